package labcmd

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/gailab/gailab/internal/claims/contest"
	"github.com/gailab/gailab/internal/cli"
	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/lab"
	"github.com/gailab/gailab/internal/lab/game"
	"github.com/gailab/gailab/internal/lab/inspect"
	"github.com/gailab/gailab/internal/lab/watch"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/profileedit"
)

// watchFlags hold all that says which episode to watch, and where its files go.
type watchFlags struct {
	command              *cobra.Command
	contestant, opponent string
	changed              bool
	seed                 uint64
	record               string
	out                  *string
	files                *setupFlags
	games                *gameFlags
}

func watchCommand(l *lab.Lab) *cobra.Command {
	command := &cobra.Command{
		Use: "watch [WORLD] [-- GAME...]", Short: "Write a page that replays one episode",
		Long: "Plays one episode, and writes one HTML file that shows why each agent acted (docs/inspect.md).\n" + takesGame +
			"A contestant is gai, gai-bred, tree, utility, goap, fsm or random, as its first tuning run left it, or script.",
		Example: "  " + l.Program + " watch colony\n  " + l.Program + " watch corridor --contestant goap --opponent gai\n  " +
			l.Program + " watch --record shift.gairec -- node game.js",
	}
	f, flags := &watchFlags{command: command}, command.Flags()
	flags.StringVar(&f.contestant, "contestant", "", "have `NAME` play, in place of a profile")
	flags.StringVar(&f.opponent, "opponent", "script", "have `NAME` play the other side, in a world with two")
	flags.BoolVar(&f.changed, "changed", false, "start from the changed world's numbers")
	flags.Var((*folder)(&f.record), "record", "keep the recording of the GAI agents in `FILE`, for inspect")
	seedFlag(command, &f.seed)
	f.files, f.games, f.out = newSetupFlags(command, false).withProfile(command), newGameFlags(l, command), pageFlag(command)
	for _, name := range []string{"profile", "genome", "pool"} {
		command.MarkFlagsMutuallyExclusive("contestant", name)
	}
	command.RunE = func(_ *cobra.Command, args []string) error {
		worlds, argv := gameArgs(l, command, args)
		if len(worlds) != 1 || len(argv) > 0 {
			return f.watchGame(args)
		}
		world, err := l.World(worlds[0])
		if err != nil {
			return fmt.Errorf("%w\nthe command of your own game goes after --", err)
		}
		return f.watchWorld(world)
	}
	return command
}

// checkedPage returns the page's path, once it is known that neither it nor the recording would replace what it should not.
func (f *watchFlags) checkedPage(name string) (string, error) {
	page := pagePath(*f.out, "watch-"+name)
	return page, checkOutputs(nil, output{"--out", page, inspect.PageFile}, output{"--record", f.record, inspect.RecordingFile})
}

func (f *watchFlags) print(page string, facts, warnings []string) {
	printFacts(facts, warnings)
	if f.record != "" {
		cli.Printf("Recording: %s\n", f.record)
	}
	cli.Printf("Replay: %s\n", page)
}

func (f *watchFlags) watchGame(args []string) error {
	for _, name := range []string{"contestant", "opponent", "changed"} {
		if f.command.Flags().Changed(name) && f.command.ArgsLenAtDash() >= 0 {
			return fmt.Errorf("--%s is for a world; an outside game is watched through its recording, so a profile must play it", name)
		}
	}
	page, err := f.checkedPage("game")
	if err != nil {
		return err
	}
	episode := watch.OutsideEpisode{Seed: f.seed, PagePath: page, RecordingPath: f.record}
	err = f.games.with(args, filepath.Dir(page), func(g *game.Game) error {
		setup, err := f.files.load(g)
		if err != nil {
			return err
		}
		entrant, err := g.Enter(setup, nil)
		if err != nil {
			return err
		}
		return episode.Play(g, entrant)
	})
	var facts, warnings []string
	if err == nil {
		facts, warnings, err = episode.Write(f.command.Context())
	}
	if err != nil {
		return errors.Join(err, episode.Leftover())
	}
	f.print(page, facts, warnings)
	return nil
}

func (f *watchFlags) watchWorld(world *arena.World) error {
	page, err := f.checkedPage(world.Name)
	if err != nil {
		return err
	}
	setup, err := f.files.load(game.FromWorld(world, nil))
	if err != nil {
		return err
	}
	episode := watch.Episode{World: world, Seed: f.seed, Numbers: arena.Values{}}
	if f.changed {
		maps.Copy(episode.Numbers, world.Changed)
	}
	maps.Copy(episode.Numbers, setup.Numbers)
	episode.Sides, err = f.sides(world, setup)
	if err != nil {
		return err
	}
	facts, err := episode.Write(f.command.Context(), page, f.record)
	if err == nil {
		f.print(page, facts, nil)
	}
	return err
}

func (f *watchFlags) sides(world *arena.World, setup arena.Setup) ([]watch.Side, error) {
	first, err := profileSide(world, setup)
	if f.command.Flags().Changed("contestant") {
		first, err = contestantSide(world, f.contestant)
	}
	if err != nil || !f.command.Flags().Changed("opponent") {
		return []watch.Side{first}, err
	}
	second, err := contestantSide(world, f.opponent)
	return []watch.Side{first, second}, err
}

func profileSide(world *arena.World, setup arena.Setup) (watch.Side, error) {
	brains, err := world.LoadGAI(setup.Profile, engine.Ablation{})
	if err != nil {
		return watch.Side{}, err
	}
	about := "GAI with the " + profileedit.Title(setup.Profile)
	return watch.Side{Name: "GAI", About: about, Controller: brains.Controller(setup.Dealt())}, nil
}

func contestantSide(world *arena.World, id string) (side watch.Side, err error) {
	if id == "script" && world.Script != nil {
		return watch.Script(world), nil
	}
	if slices.Contains(contest.Worlds, world) {
		c, err := contest.Find(id)
		if err == nil {
			side.Name, side.About = c.Name, c.Name+", as tuned for the contest"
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
	side.Name, side.About = "random", "the random picker"
	return side, err
}
