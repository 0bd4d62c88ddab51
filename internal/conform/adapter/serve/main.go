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
	swarm, handle := flag.Bool("swarm", false, "serve gai/swarm"), adapter.Handle
	if flag.Parse(); *swarm {
		handle = adapter.HandleSwarm
	}
	if err := wire.Serve(os.Stdin, os.Stdout, handle); err != nil {
		log.Fatal(err)
	}
}
