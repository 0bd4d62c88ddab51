package experiments

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/jsondoc"
	"github.com/gailab/gailab/internal/lab"
	"github.com/gailab/gailab/internal/lab/game"
	"github.com/gailab/gailab/internal/lab/sweep"
	"github.com/gailab/gailab/internal/sim/arena"
)

// A World is a simulation of your own, whose value for an agent has type A. Every command can play it.
// The report compares its profile with the same profile picking evenly among its open actions.
//
// Episodes run on several goroutines at once, so they must share nothing that changes.
type World[A any] struct {
	// Name is lower-case letters, digits and hyphens. About is a paragraph for the report.
	Name, About string
	// Dt is the seconds in a frame.
	Dt float64
	// Game has the sensors and verbs. They are called only as a profile says.
	Game tree.Bindings[A]
	// Profile is the JSON of a GAI profile.
	Profile []byte
	// Squad makes the agents one squad, which shares its leader's order.
	Squad bool
	// Weights give an agent's score from its stats. Every stat needs one, which may be 0.
	// No stat may be named score, variety or format.
	Weights map[string]float64
	// Numbers are the world's own settings, for a sweep to vary.
	Numbers map[string]Number
	// Start begins an episode, given a value for each of Numbers. All its chance must come from r.
	Start func(r *rand.Rand, numbers map[string]float64) Episode[A]
}

// A Number is a setting of a world. Values outside Min to Max are refused.
type Number struct{ Default, Min, Max float64 }

// An Episode is one run of a world.
type Episode[A any] struct {
	Agents []A
	// Advance moves the world on a frame, once every agent has had its tick, and reports whether more follow.
	Advance func() (more bool)
	// Stats returns what an agent has achieved.
	Stats func(agent A) map[string]float64
	// Alive, if given, takes an agent out for good once it is false.
	Alive func(agent A) bool
	// Place, if given, puts an agent on the map of a replay, whose sides run from 0 to 1.
	Place func(agent A) (x, y float64)
}

// Play runs one episode of the profile, with random genomes, for a [Claim] to measure.
// It returns "score", "variety" (the entropy of the verbs used, in bits), and the mean of each stat.
//
// Settings are named as in a sweep: a path in the profile such as "temperature" or
// "actions.hide.bias", "genome." and a gene to fix in every agent, or "world." and one of Numbers.
func (w World[A]) Play(seed uint64, settings map[string]float64) (map[string]float64, error) {
	world, err := w.convert()
	if err != nil {
		return nil, err
	}
	g, setting := game.FromWorld(world, nil), game.Setting{}
	for name, x := range settings {
		setting[name] = x
	}
	entrant, err := g.Enter(arena.Setup{Profile: w.Profile}, setting)
	if err != nil {
		return nil, err
	}
	measured, err := g.Measure(seed, entrant, w.Weights)
	for _, share := range game.Shares(entrant.Actions) {
		delete(measured, share.Key)
	}
	return measured, err
}

func (w World[A]) addTo(l *lab.Lab) (*study.Claim, error) {
	world, err := w.convert()
	if err != nil {
		return nil, err
	}
	// A world of the user's hides one of ours with the same name.
	l.Worlds = append(slices.DeleteFunc(l.Worlds, func(other *arena.World) bool { return other.Name == w.Name }), world)
	return sweep.AgainstRandom(game.FromWorld(world, nil))
}

func (w World[A]) check() error {
	weights := jsondoc.Read("Weights", jsondoc.Numbers(w.Weights))
	weights.NamedNumbers(-engine.MaxNumber, engine.MaxNumber)
	for _, reserved := range []string{"score", "variety", "format"} {
		if _, used := w.Weights[reserved]; used {
			weights.Key(reserved).Problem("is a reserved name")
		}
	}
	_, profileErr := gai.Load(w.Profile, w.Game)
	errs := []error{checkID(w.Name), weights.Err(), profileErr}
	if !(w.Dt > 0 && w.Dt <= engine.MaxNumber) {
		errs = append(errs, fmt.Errorf("its Dt must be a number of seconds above 0, not %v", w.Dt))
	}
	if w.Start == nil || len(w.Weights) == 0 {
		errs = append(errs, errors.New("it needs Start and Weights"))
	}
	return errors.Join(errs...)
}

func (w World[A]) convert() (*arena.World, error) {
	world := &arena.World{Name: w.Name, About: w.About, Dt: w.Dt, Unit: "s", Profile: w.Profile, Squads: w.Squad, Weights: w.Weights}
	defaults := map[string]float64{}
	for _, name := range slices.Sorted(maps.Keys(w.Numbers)) {
		n := w.Numbers[name]
		defaults[name] = n.Default
		world.Numbers = append(world.Numbers, arena.Number{Name: name, Default: n.Default, Min: n.Min, Max: n.Max})
	}
	names := jsondoc.Read("Numbers", jsondoc.Numbers(defaults))
	names.NamedNumbers(-engine.MaxCount, engine.MaxCount)
	_, rangeErr := arena.Fill(world.Numbers, nil)
	if err := errors.Join(w.check(), cmp.Or(names.Err(), rangeErr)); err != nil {
		return nil, fmt.Errorf("world %q: %w", w.Name, err)
	}
	w.bind(world)
	world.Start = func(seed uint64, numbers arena.Values) arena.Episode {
		return adopt(w.Start(arena.Stream(seed, 0), numbers))
	}
	return world, nil
}

func (w World[A]) bind(world *arena.World) {
	for _, name := range slices.Sorted(maps.Keys(w.Game.Sensors)) {
		if read := w.Game.Sensors[name]; read != nil {
			world.Sensors = append(world.Sensors, arena.NewSensor(name, "", func(b *body[A]) float64 { return read(b.agent) }))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(w.Game.Verbs)) {
		do, halt := w.Game.Verbs[name], w.Game.Halts[name]
		if do == nil {
			continue
		}
		world.Verbs = append(world.Verbs, arena.NewVerb(name, "", func(b *body[A], call tree.Call) tree.Status {
			b.target = call.Target
			return do(b.agent, call)
		}, func(b *body[A]) {
			if halt != nil {
				halt(b.agent, b.target)
			}
		}))
	}
}
