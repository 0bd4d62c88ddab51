package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/gailab/gailab/conformance"
)

func vectorsCommand() *cobra.Command {
	var s selection
	command := &cobra.Command{
		Use:   "vectors",
		Short: "Print the cases with their right replies, for a port that cannot be a process",
		Long: "Prints the checks and generated cases of a run as JSON, one to a line:\n" +
			`  {"format":1,"test":"fuzz/order","request":{...},"reply":{...}}` + "\n" +
			"Compare results as numbers, not as text, and errors by their code alone.\n" +
			`A case with "contract":2 is asked after a hello for that contract.`,
		Args: cobra.NoArgs,
	}
	s.addFlags(command, "print the cases of a port that has contract `N` (default 1)")
	command.RunE = func(command *cobra.Command, _ []string) error {
		if err := s.parse(command); err != nil {
			return err
		}
		out := bufio.NewWriter(os.Stdout)
		printed := 0
		for c := range conformance.Vectors(s.Options) {
			if err := errors.Join(command.Context().Err(), json.NewEncoder(out).Encode(c)); err != nil {
				return err
			}
			printed++
		}
		if printed == 0 {
			return fmt.Errorf("no test's name matches %q", s.only)
		}
		return out.Flush()
	}
	return command
}
