package contest

import (
	"embed"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/tuner"
)

// tuningRuns is how many times each contestant is tuned in each world, each time from the start.
const tuningRuns = 10

//go:embed tuned
var committed embed.FS

// A tuning is the outcome of a contestant's tuning runs in one world.
type tuning struct {
	Format      int      `json:"format"`
	Checkpoints []int    `json:"checkpoints"`
	Names       []string `json:"names"`
	// Probe is a score of the first winner. If that changes, so has the world or the entry since the tuning.
	Probe float64 `json:"probe"`
	// Runs has each run's best numbers at each checkpoint.
	Runs [][][]float64 `json:"runs"`

	player
}

func fileName(world *arena.World, c Contestant) string { return world.Name + "-" + c.ID + ".json" }

// tuned returns the committed tuning.
func (c Contestant) tuned(world *arena.World) (*tuning, error) {
	t, name := new(tuning), fileName(world, c)
	text, err := committed.ReadFile("tuned/" + name)
	if err == nil {
		err = json.Unmarshal(text, t)
	}
	if err == nil {
		t.player, err = c.in(world)
	}
	if err == nil && (t.Format != 1 || len(t.Runs) != tuningRuns || !slices.Equal(t.Names, t.names) || !slices.Equal(t.Checkpoints, tuner.Checkpoints)) {
		err = fmt.Errorf("%s is for other numbers or budgets", name)
	}
	if err != nil {
		return nil, fmt.Errorf("%w; run make tune", err)
	}
	return t, nil
}

func (t *tuning) winner(run int) (arena.Controller, error) {
	return t.controller(t.Runs[run][len(t.Checkpoints)-1])
}

// Winner returns the controller that a tuning run, from 0, ended on in one of our worlds.
func (c Contestant) Winner(world *arena.World, run int) (arena.Controller, error) {
	t, err := c.tuned(world)
	if err != nil {
		return nil, err
	}
	return t.winner(run)
}

func (t *tuning) probe(world *arena.World) (float64, error) {
	controller, err := t.winner(0)
	if err != nil {
		return 0, err
	}
	play, err := world.Run(0, nil, controller)
	if err != nil {
		return 0, err
	}
	return play.Score(0), nil
}

// write puts each checkpoint on a line of its own.
func (t *tuning) write(out io.Writer) error {
	text, err := json.Marshal(t)
	if err == nil {
		_, err = fmt.Fprintln(out, strings.NewReplacer(`"runs":[`, "\n\"runs\":[\n", "]],[", "]],\n\n[", "],[", "],\n [").Replace(string(text)))
	}
	return err
}
