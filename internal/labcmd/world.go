package labcmd

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gailab/gailab/internal/claims/contest"
	"github.com/gailab/gailab/internal/cli"
	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/lab"
	"github.com/gailab/gailab/internal/lab/watch"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/profileedit"
	"github.com/gailab/gailab/internal/sim/tuner"
)

func worldCommand(l *lab.Lab) *cobra.Command {
	command := &cobra.Command{
		Use: "world [WORLD]", Short: "List the worlds, or one's sensors, verbs, numbers and stats", Args: cobra.MaximumNArgs(1),
	}
	profile := command.Flags().Bool("profile", false, "print the world's GAI profile, to start your own from")
	command.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) == 0 && !*profile {
			for _, world := range l.Worlds {
				cli.Printf("%s\n    %s\n", world.Name, world.About)
			}
			return nil
		}
		world, err := l.World(strings.Join(args, ""))
		if err == nil && *profile {
			_, err = os.Stdout.Write(world.Profile)
		} else if err == nil {
			err = describe(world)
		}
		return err
	}
	return command
}

func describe(world *arena.World) error {
	cli.Printf("%s\nA frame is %v %s.\n", world.About, world.Dt, world.Unit)
	var table cli.Table
	heading := func(text string) {
		table.Row()
		table.Row(text)
	}
	heading("Sensors")
	for _, sensor := range world.Sensors {
		table.Row("  "+sensor.Name, sensor.About)
	}
	heading("Verbs")
	for _, verb := range world.Verbs {
		table.Row("  "+verb.Name, verb.About)
	}
	heading("Numbers")
	for _, n := range world.Numbers {
		changed := ""
		if x, ok := world.Changed[n.Name]; ok {
			changed = fmt.Sprintf("; %v in the changed world", x)
		}
		table.Row("  "+n.Name, fmt.Sprintf("%v (%v to %v%s)", n.Default, n.Min, n.Max, changed), n.About)
	}
	heading("Stats, and their weights")
	for _, name := range world.Stats() {
		table.Row("  "+name, fmt.Sprint(world.Weights[name]))
	}
	return table.Print()
}

func watchCommand(l *lab.Lab) *cobra.Command {
	var episode watch.Episode
	command := &cobra.Command{
		Use: "watch WORLD", Short: "Write a page that replays one episode",
		Long: "Writes one HTML file that replays an episode, and shows the mind of any agent that is clicked.\n" +
			"A contestant is gai, gai-bred, tree, utility, goap, fsm or random, as its first tuning run left it, or script.",
		Example: "  " + l.Program + " watch colony\n  " + l.Program + " watch corridor --contestant goap --opponent gai",
	}
	flags := command.Flags()
	contestant := flags.String("contestant", "", "have `NAME` play, in place of a profile")
	opponent := flags.String("opponent", "script", "have `NAME` play the other side, in a world with two")
	changed := flags.Bool("changed", false, "start from the changed world's numbers")
	seedFlag(command, &episode.Seed)
	files := newSetupFlags(command, false)
	out := outFlag(command, "out", "write the page to `PATH`: a file that ends in .html, or else a folder")
	for _, name := range []string{"profile", "genome", "pool"} {
		command.MarkFlagsMutuallyExclusive("contestant", name)
	}
	command.RunE = func(_ *cobra.Command, args []string) error {
		world, setup, err := files.load(l, args[0])
		if err != nil {
			return err
		}
		episode.World, episode.Numbers = world, arena.Values{}
		if *changed {
			maps.Copy(episode.Numbers, world.Changed)
		}
		maps.Copy(episode.Numbers, setup.Numbers)
		first, err := profileSide(world, setup)
		if flags.Changed("contestant") {
			first, err = contestantSide(world, *contestant)
		}
		episode.Sides = []watch.Side{first}
		if err == nil && flags.Changed("opponent") {
			var second watch.Side
			second, err = contestantSide(world, *opponent)
			episode.Sides = append(episode.Sides, second)
		}
		if err != nil {
			return err
		}
		return writeReplay(command.Context(), episode, *out)
	}
	return command
}

func writeReplay(ctx context.Context, episode watch.Episode, path string) error {
	if !strings.EqualFold(filepath.Ext(path), ".html") {
		path = filepath.Join(path, "watch-"+episode.World.Name+".html")
	}
	if err := episode.Write(ctx, path); err != nil {
		return err
	}
	cli.Printf("Replay: %s\n", path)
	return nil
}

func profileSide(world *arena.World, setup arena.Setup) (watch.Side, error) {
	brains, err := world.LoadGAI(setup.Profile, engine.Ablation{})
	if err != nil {
		return watch.Side{}, err
	}
	return watch.Side{Name: "GAI with the " + profileedit.Title(setup.Profile), Controller: brains.Controller(setup.Dealt())}, nil
}

func contestantSide(world *arena.World, id string) (side watch.Side, err error) {
	if id == "script" && world.Script != nil {
		return watch.Side{Name: "the script", Controller: world.Script}, nil
	}
	if slices.Contains(contest.Worlds, world) {
		c, err := contest.Find(id)
		if err == nil {
			side.Name = c.Name + ", as tuned for the contest"
			side.Controller, err = c.Winner(world, 0)
		}
		return side, err
	}
	if id != "random" {
		return side, errors.New("a world outside the contest has only random for a contestant; GAI plays if you name none")
	}
	side.Name = "the random picker"
	side.Controller, err = tuner.Build(world.Random(), nil)
	return side, err
}
