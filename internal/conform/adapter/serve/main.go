// Serve is "conformance serve" with nothing but the Go runtimes in it, so that
// it cross-compiles in seconds to each platform whose bits are checked.
package main

import (
	"flag"
	"log"
	"os"

	"github.com/gailab/gailab/internal/conform/adapter"
	"github.com/gailab/gailab/internal/wire"
)

func main() {
	swarm := flag.Bool("swarm", false, "serve gai/swarm")
	flag.Parse()
	handle := adapter.Go.Session()
	if *swarm {
		handle = adapter.Swarm.Session()
	}
	if err := wire.Serve(os.Stdin, os.Stdout, handle); err != nil {
		log.Fatal(err)
	}
}
