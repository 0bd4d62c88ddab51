// Serve is "conformance serve" with nothing but the Go runtime in it, so that
// it cross-compiles in seconds to each platform whose bits are checked.
package main

import (
	"log"
	"os"

	"github.com/gailab/gailab/internal/adapter"
	"github.com/gailab/gailab/internal/wire"
)

func main() {
	if err := wire.Serve(os.Stdin, os.Stdout, adapter.Handle); err != nil {
		log.Fatal(err)
	}
}
