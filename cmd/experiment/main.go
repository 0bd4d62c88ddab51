// Experiment tests the claims of GAI's overview, and tries profiles in simulated worlds.
package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/gailab/gailab/internal/cli"
	"github.com/gailab/gailab/internal/lab"
	"github.com/gailab/gailab/internal/labcmd"
	_ "github.com/gailab/gailab/reports" // for verify
)

func main() { os.Exit(cli.Execute(rootCommand())) }

func rootCommand() *cobra.Command {
	root := labcmd.Root(lab.Ours())
	root.AddCommand(labcmd.TuneCommand(), benchCommand())
	return root
}
