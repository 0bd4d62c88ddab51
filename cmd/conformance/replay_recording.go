package main

import (
	"fmt"
	"io"

	"github.com/gailab/gailab/internal/cli"
	"github.com/gailab/gailab/internal/conform/recording"
)

// replayRecording runs a game's recording again in Go, and fails if the game's runtime did anything else.
func replayRecording(path string, file io.Reader) error {
	data, err := io.ReadAll(file)
	if err != nil {
		return err
	}
	s, err := recording.Replay(data, recording.Observer{})
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	cli.Printf("Recorded by %s, from %.3f s to %.3f s. Agents: %d. Ticks: %d. Decisions: %d.\n",
		s.Runtime, s.From, s.To, s.Agents, s.Ticks, s.Decisions)
	if s.Cut {
		cli.Printf("The file is cut short, and was read up to the cut.\n")
	}
	if s.Threw > 0 {
		cli.Printf("Ticks in which the game's code threw, which are not checked: %d.\n", s.Threw)
	}
	if d := s.First; d != nil {
		cli.Printf("The first difference is in tick %d of %q, at %.3f s:\n  %s\n", d.Tick, d.Agent, d.Time, d.What)
		return cli.ErrFailed
	}
	cli.Printf("Every tick agrees with Go.\n")
	return nil
}
