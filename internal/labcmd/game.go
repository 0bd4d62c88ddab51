package labcmd

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/gailab/gailab/internal/claims/contest"
	"github.com/gailab/gailab/internal/cli"
	"github.com/gailab/gailab/internal/evidence/trials"
	"github.com/gailab/gailab/internal/lab"
	"github.com/gailab/gailab/internal/lab/game"
	"github.com/gailab/gailab/internal/sim/arena"
)

const takesGame = "In place of WORLD, -- GAME... is the command of a program that speaks the game protocol (docs/games.md).\n"

// gameArgs splits a command's arguments into names of worlds and an outside game's command.
func gameArgs(l *lab.Lab, command *cobra.Command, args []string) (worlds, argv []string) {
	dash := command.ArgsLenAtDash()
	// A released script may put its one world after the dashes.
	if dash < 0 || len(args) == 1 && slices.Contains(arena.Names(l.Worlds), args[0]) {
		return args, nil
	}
	return args[:dash], args[dash:]
}

// A gameFlags holds what says how an outside game is run.
type gameFlags struct {
	lab     *lab.Lab
	command *cobra.Command
	timeout time.Duration
}

func newGameFlags(l *lab.Lab, command *cobra.Command) *gameFlags {
	f := &gameFlags{lab: l, command: command}
	command.Flags().DurationVar(&f.timeout, "timeout", 30*time.Second, "stop if an outside game takes longer than `TIME` over an episode")
	return f
}

// with calls work with the world or the outside game that the arguments name. A request that fails is saved in dir.
func (f *gameFlags) with(args []string, dir string, work func(*game.Game) error) error {
	worlds, argv := gameArgs(f.lab, f.command, args)
	switch {
	case f.timeout <= 0:
		return errors.New("--timeout must be above 0, as in 90s")
	case len(worlds) == 1 && len(argv) == 0:
		world, err := f.lab.World(worlds[0])
		if err != nil {
			return fmt.Errorf("%w\nthe command of your own game goes after --", err)
		}
		return work(game.FromWorld(world, contestants(world)))
	case len(worlds) > 0 || len(argv) == 0:
		return fmt.Errorf("%s takes one world, or -- and a game's command, and files go after flags such as --profile; see %s --help",
			f.command.Name(), f.command.CommandPath())
	}
	go func() { _, _ = trials.Build() }() // the journal needs this hash, which takes about as long as a game's start
	warn := func(warning string) { fmt.Fprintln(os.Stderr, "warning: "+warning) }
	program, err := game.Start(f.command.Context(), game.Options{Argv: argv, Timeout: f.timeout, Dir: dir, Warn: warn})
	if err != nil {
		return err
	}
	defer program.Close()
	err = work(program.Game)
	if dir != "" && (err == nil || errors.Is(err, cli.ErrFailed)) {
		return cmp.Or(program.ForgetFailure(), err)
	}
	return err
}

// contestants returns the other ways to play a world: for one of ours, its script and the contest's entries.
func contestants(world *arena.World) map[string]arena.Controller {
	if !slices.Contains(contest.Worlds, world) {
		return nil
	}
	controllers := map[string]arena.Controller{"script": world.Script}
	for _, c := range contest.Contestants {
		winner := sync.OnceValues(func() (arena.Controller, error) { return c.Winner(world, 0) })
		controllers[c.ID] = func(side arena.Side) (arena.Team, error) {
			controller, err := winner()
			if err != nil {
				return nil, err
			}
			return controller(side)
		}
	}
	return controllers
}
