package labcmd

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gailab/gailab/internal/cli"
	"github.com/gailab/gailab/internal/lab"
	"github.com/gailab/gailab/internal/lab/game"
	"github.com/gailab/gailab/internal/sim/arena"
)

func worldCommand(l *lab.Lab) *cobra.Command {
	command := &cobra.Command{
		Use: "world [WORLD] [-- GAME...]", Short: "List the worlds, or one's sensors, verbs, numbers and stats",
		Long: "Lists the worlds, or describes one.\n" + takesGame,
	}
	profile := command.Flags().Bool("profile", false, "print the world's GAI profile, to start your own from")
	games := newGameFlags(l, command)
	command.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) == 0 && !*profile && command.ArgsLenAtDash() < 0 {
			for _, world := range l.Worlds {
				cli.Printf("%s\n    %s\n", world.Name, world.About)
			}
			return nil
		}
		return games.with(args, "", func(g *game.Game) error {
			if *profile {
				return printProfile(g)
			}
			return describe(l, g)
		})
	}
	return command
}

func printProfile(g *game.Game) error {
	text, err := g.OwnProfile()
	if err == nil {
		_, err = os.Stdout.Write(text)
	}
	return err
}

// describe lists what a game has. A Go world adds a word on each.
func describe(l *lab.Lab, g *game.Game) error {
	var table cli.Table
	heading := func(text string) {
		table.Row()
		table.Row(text)
	}
	world := outline(g)
	if g.Outside() {
		table.Row(strings.TrimSuffix(g.Name+": "+g.About, ": "))
		table.Row(fmt.Sprintf("Agents: %d", g.Agents))
	} else {
		world, _ = l.World(g.Name) // the game was made from it
		cli.Printf("%s\nA frame is %v %s.\n", world.About, world.Dt, world.Unit)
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
	for _, n := range g.Numbers {
		more := ""
		if x, ok := world.Changed[n.Name]; ok {
			more = fmt.Sprintf("; %v in the changed world", x)
		} else if n.Whole && g.Outside() {
			more = "; whole"
		}
		table.Row("  "+n.Name, fmt.Sprintf("%v (%v to %v%s)", n.Default, n.Min, n.Max, more), n.About)
	}
	heading("Stats, and their weights")
	for _, name := range g.Stats() {
		table.Row("  "+name, fmt.Sprint(g.Weights[name]))
	}
	heading("Controllers")
	for _, name := range controllerNames(g) {
		table.Row("  " + name)
	}
	if err := table.Print(); err != nil {
		return err
	}
	_, err := new(setupFlags).readProfile(g)
	return err
}

// outline returns a world that has only the names of a game's sensors and verbs.
func outline(g *game.Game) *arena.World {
	world := new(arena.World)
	for _, name := range g.Sensors {
		world.Sensors = append(world.Sensors, arena.Sensor{Name: name})
	}
	for _, name := range g.Verbs {
		world.Verbs = append(world.Verbs, arena.Verb{Name: name})
	}
	return world
}
