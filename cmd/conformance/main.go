// Conformance checks that a port of GAI computes what the specification says.
// It is the command line of package conformance, with a file for each subcommand.
package main

import (
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/gailab/gailab/internal/cli"
)

const about = `Checks that a port of GAI computes what docs/spec.md says, bit for bit.

A port is a program that answers JSON-RPC 2.0 on stdin and stdout, one message to
a line. It flushes after each reply, and exits when stdin ends:

  > {"jsonrpc":"2.0","id":1,"method":"hello","params":{"contract":2}}
  < {"jsonrpc":"2.0","id":1,"result":{"contract":1,"name":"mine","methods":["echo","order"]}}
  > {"jsonrpc":"2.0","id":2,"method":"echo","params":{"values":[0.1]}}
  < {"jsonrpc":"2.0","id":2,"result":{"values":[0.1]}}
  > {"jsonrpc":"2.0","id":3,"method":"order","params":{"teamwork":0}}
  < {"jsonrpc":"2.0","id":3,"result":{"strength":0.35}}

It refuses bad params with "error":{"code":-32602,"message":"..."}, and an unknown
method with -32601. Start with these few methods, and add the rest one by one:

  conformance run --partial -- ./my-port
  conformance vectors --only pick --cases 1      shows a method's requests and replies

The first hello asks for contract 2, which adds section 11 of the specification. A
port that answers 1, as above, is tested under contract 1.

Exit status: 0 conforms; 1 does not, or the run was incomplete; 2 bad usage or
input, or the port would not start; 130 interrupted.`

func main() {
	// The live heap is small and the garbage plentiful, so the default would collect all the time.
	debug.SetGCPercent(400)
	os.Exit(cli.Execute(rootCommand()))
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{Use: "conformance", Long: about}
	root.AddCommand(runCommand(), replayCommand(), serveCommand(), vectorsCommand(), mutantsCommand())
	return root
}
