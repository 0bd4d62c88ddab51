package claims

import (
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/profileedit"
	"github.com/gailab/gailab/internal/sim/worlds"
)

// The sizes that claims in a world share.
const (
	corridorRuns = 50
	quickRuns    = 2
)

// size picks the length of something for a full run or a quick one.
func size(quick bool, full, short int) int {
	if quick {
		return short
	}
	return full
}

// A playing is a world's own GAI profile in that world, with what an arm changes.
type playing struct {
	world    *arena.World
	numbers  arena.Values
	edits    []profileedit.Edit
	ablation engine.Ablation
	// genomes are random if not given.
	genomes arena.Genomes
	// reseeded draws other salts and genomes for the same episodes.
	reseeded bool
	// verbsGoOn lets a verb keep its own progress when its tree is restarted.
	verbsGoOn bool
}

var inCorridor = playing{world: worlds.Corridor}

func (p playing) edited(edits ...profileedit.Edit) playing {
	p.edits = slices.Concat(p.edits, edits)
	return p
}

func (p playing) ablated(ablation engine.Ablation) playing {
	p.ablation = ablation
	return p
}

func (p playing) withOtherDraws() playing {
	p.reseeded = true
	return p
}

func (p playing) load() (*arena.GAI, error) {
	profile, err := profileedit.Apply(p.world.Profile, p.edits...)
	if err != nil {
		return nil, err
	}
	world := *p.world
	world.VerbsGoOn = p.verbsGoOn
	return world.LoadGAI(profile, p.ablation)
}

func (p playing) controller() (arena.Controller, error) {
	brains, err := p.load()
	if err != nil {
		return nil, err
	}
	if p.genomes == nil {
		p.genomes = arena.RandomGenomes
	}
	if p.reseeded {
		return brains.Controller(p.genomes).Redrawn(), nil
	}
	return brains.Controller(p.genomes), nil
}

// A squad is the side under test in an episode that has begun.
type squad struct {
	*arena.Play
	*arena.Brains
	players []*arena.Player
}

// intent returns what an agent has chosen to do, or "".
func (s squad) intent(agent int) string {
	action, _ := s.Brains.Brains[agent].Intent()
	return action
}

// episodes begins a run's episodes in turn, for play to finish.
func (p playing) episodes(seed uint64, count int, play func(squad) error) error {
	controller, err := p.controller()
	seeds := arena.Stream(seed, worldStream)
	for i := 0; i < count && err == nil; i++ {
		var begun *arena.Play
		if begun, err = p.world.Begin(seeds.Uint64(), p.numbers, controller); err == nil {
			err = play(squad{begun, begun.Teams[0].(*arena.Brains), begun.Sides[0]})
		}
	}
	return err
}

var score = study.Measure{Key: "score", Label: "score"}

// A ratio gathers a share or a mean over a run's episodes.
type ratio struct{ sum, count float64 }

func (r *ratio) add(x float64) { r.sum, r.count = r.sum+x, r.count+1 }

// put leaves the measure out if there was nothing to count.
func (r ratio) put(into measures, m study.Measure) {
	if r.count > 0 {
		into[m.Key] = r.sum / r.count
	}
}

// one returns the single arm of a series.
func one(name string, x float64, run func(seed uint64) (measures, error)) []study.Arm {
	return series(name, []float64{x}, func(_ float64, seed uint64) (measures, error) { return run(seed) })
}

// versus is a condition on the difference between two arms.
func versus(label string, m study.Measure, cell, less study.Cell, rule study.Rule, scan ...string) study.Condition {
	return study.Condition{Label: label, Measure: m.Key, Cell: cell, Less: &less, Rule: rule, Scan: scan}
}

// level is a condition on one arm.
func level(label string, m study.Measure, cell study.Cell, rule study.Rule, scan ...string) study.Condition {
	return study.Condition{Label: label, Measure: m.Key, Cell: cell, Rule: rule, Scan: scan}
}

func part(statement string, conditions ...study.Condition) study.Part {
	return study.Part{Statement: statement, Conditions: conditions}
}

func headline(c study.Condition) study.Condition {
	c.Headline = true
	return c
}

// unjudged is the rule of an effect.
var unjudged study.Rule

// steps returns from, from + step and so on, up to to, without the drift of repeated sums.
func steps(from, to, step float64) (xs []float64) {
	const places = 1e6
	for i := 0.0; from+float64(i*step) <= to+1/places; i++ {
		xs = append(xs, float64(int((from+float64(i*step))*places+0.5))/places)
	}
	return xs
}

// ledBy gives random genomes, of which the first is the leader's and has the given genes.
func ledBy(genes gai.Genome) arena.Genomes {
	return func(r *rand.Rand, ids []string, n int) []gai.Genome {
		genomes := arena.RandomGenomes(r, ids, n)
		maps.Copy(genomes[0], genes)
		genomes[0]["leadership"] = 1
		return genomes
	}
}
