// Cast plays a scene with one of seven agents, each built on the toolkit as a
// game would build it, and prints what the agent does.
//
//	go run ./npc/cast [-difficulty hard] [-seed N] [-why | -graphviz] guard
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/gailab/gailab/npc/difficulty"
)

var scenes = map[string]func(*stage) scene{
	"guard":    guardScene,
	"enemy":    enemyScene,
	"boss":     bossScene,
	"unit":     unitScene,
	"creature": creatureScene,
	"hybrid":   hybridScene,
	"squad":    squadScene,
}

const frameTime = 1.0 / 60

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "cast:", err)
		os.Exit(2)
	}
}

func run(args []string, out io.Writer) error {
	flags := flag.NewFlagSet("cast", flag.ExitOnError)
	level := flags.String("difficulty", "normal", "easy, normal, hard or nightmare")
	seed := flags.Uint64("seed", 1, "seed of all randomness")
	why := flags.Bool("why", false, "print the controller's reasons at each change")
	graphviz := flags.Bool("graphviz", false, "print only the tree, machine or longest plan, for Graphviz")
	_ = flags.Parse(args) // it exits on an error
	preset := slices.IndexFunc(difficulty.Presets(), func(s difficulty.Settings) bool { return s.Name == *level })
	switch {
	case flags.NArg() != 1 || scenes[flags.Arg(0)] == nil:
		return fmt.Errorf("after any flags, name one of %s", strings.Join(slices.Sorted(maps.Keys(scenes)), ", "))
	case preset < 0:
		return fmt.Errorf("the difficulty must be easy, normal, hard or nightmare, not %q", *level)
	}
	s := newStage(difficulty.Presets()[preset], *seed, frameTime)
	c := scenes[flags.Arg(0)](s)
	if *graphviz {
		return printDiagram(out, s, c)
	}
	return printActions(out, s, c, *why)
}

// printDiagram plays a scene, so that a planner has a plan to draw, and prints its controller for Graphviz.
func printDiagram(out io.Writer, s *stage, c scene) error {
	if c.graphviz == nil {
		return errors.New("scores have no diagram; use -why")
	}
	err := s.play(c, func() {})
	fmt.Fprint(out, c.graphviz())
	return err
}

// printActions plays a scene, and prints each change of action, with its reasons if why is set.
func printActions(out io.Writer, s *stage, c scene, why bool) error {
	err := s.play(c, func() {
		fmt.Fprintf(out, "%5.2f s  %s\n", s.now, c.doing())
		if why {
			for line := range strings.Lines(strings.TrimSpace(c.why()) + "\n") {
				fmt.Fprint(out, "           ", line)
			}
		}
	})
	fmt.Fprintf(out, "The player took %.0f damage.\n", s.player.damage)
	return err
}
