package labcmd

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gailab/gailab/internal/claims/contest"
	"github.com/gailab/gailab/internal/cli"
	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/lab"
	"github.com/gailab/gailab/internal/lab/game"
	"github.com/gailab/gailab/internal/lab/watch"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/profileedit"
)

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
	files := newSetupFlags(command, false).withProfile(command)
	out := outFlag(command, "out", "write the page to `PATH`: a file that ends in .html, or else a folder")
	for _, name := range []string{"profile", "genome", "pool"} {
		command.MarkFlagsMutuallyExclusive("contestant", name)
	}
	command.RunE = func(_ *cobra.Command, args []string) error {
		world, err := watchedWorld(l, command, args)
		if err != nil {
			return err
		}
		setup, err := files.load(game.FromWorld(world, nil))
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

func watchedWorld(l *lab.Lab, command *cobra.Command, args []string) (*arena.World, error) {
	worlds, argv := gameArgs(l, command, args)
	if len(argv) > 0 {
		return nil, errors.New("watch cannot show an outside game, as the lab does not see its frames")
	}
	if len(worlds) != 1 {
		return nil, fmt.Errorf("watch takes one world, and files go after flags such as --profile; see %s --help", command.CommandPath())
	}
	return l.World(worlds[0])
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
	evenly, err := game.Evenly(world.Profile)
	if err != nil {
		return side, err
	}
	side, err = profileSide(world, arena.Setup{Profile: evenly})
	side.Name = "the random picker"
	return side, err
}
