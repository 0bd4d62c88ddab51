package swarm_test

import (
	_ "embed"
	"math"

	"github.com/gailab/gailab/gai/swarm"
	"github.com/gailab/gailab/gai/tree"
)

//go:embed testdata/forager.json
var forager []byte

//go:embed testdata/forager2.json
var forager2 []byte

// formats has a profile of each format for the meadow. The second uses every form of format 2.
var formats = []struct {
	name    string
	profile []byte
}{{"format1", forager}, {"format2", forager2}}

const plants = 40

// A meadow is a world in which foragers contest a few plants. Sensors see it as
// it was when the tick began, and a bite is only a claim until the tick ends.
type meadow struct {
	crops    [plants]float64
	foragers []animal // by id
}

type animal struct {
	place, fed, robbed, toGo float64
	claim                    int // a plant plus one, or 0
	// reads sums a number for each call of a sensor, and events hashes the verbs and halts in order.
	reads, events uint64
}

func (a *animal) note(numbers ...float64) {
	for _, x := range numbers {
		if math.IsNaN(x) { // whose bits are not specified
			x = math.MaxFloat64
		}
		a.events = (a.events^math.Float64bits(x+0))*0x9E3779B97F4A7C15 + a.events>>32
	}
}

// settle gives each plant's bites to the lowest ids while it lasts, and returns how many went without.
func (m *meadow) settle() (losers int) {
	for id := range m.foragers {
		a := &m.foragers[id]
		a.fed *= 0.97
		a.robbed = 0
		if plant := a.claim - 1; plant >= 0 && m.crops[plant] >= 1 {
			m.crops[plant]--
			a.fed = 1
		} else if plant >= 0 {
			a.robbed = 1
			losers++
		}
		a.claim = 0
	}
	for plant := range m.crops {
		m.crops[plant] = min(m.crops[plant]+0.05*float64(1+plant%7), 4)
	}
	return losers
}

func (m *meadow) plantOf(id int32) int { return (int(id) + int(m.foragers[id].place)) % plants }

func (m *meadow) forBrains() tree.Bindings[int32] {
	haltWalk := func(id int32, target int) { m.foragers[id].note(-1, float64(target)) }
	game := tree.Bindings[int32]{
		Sensors: map[string]func(int32) float64{},
		Verbs:   map[string]func(int32, tree.Call) tree.Status{"walk": m.walk, "bite": m.bite, "call": m.call},
		Halts:   map[string]func(int32, int){"walk": haltWalk},
	}
	add := func(name string, sense func(id int32) float64) {
		mark := uint64(1) << (10 * len(game.Sensors))
		game.Sensors[name] = func(id int32) float64 {
			m.foragers[id].reads += mark
			return sense(id)
		}
	}
	add("empty", func(id int32) float64 { return 1 - m.foragers[id].fed })
	add("robbed", func(id int32) float64 { return m.foragers[id].robbed })
	add("crop", func(id int32) float64 { return m.crops[m.plantOf(id)] })
	add("plant", func(id int32) float64 { return float64(m.plantOf(id) - 3) })
	add("broken", func(id int32) float64 { return []float64{0, math.NaN(), 0.5, math.Inf(-1)}[m.plantOf(id)%4] })
	return game
}

func (m *meadow) walk(id int32, call tree.Call) tree.Status {
	a := &m.foragers[id]
	if call.First {
		a.toGo = 0.2 * call.Rand.Float64()
	}
	a.note(1, a.toGo, call.Args[0], call.Dt, float64(call.Target))
	a.note(call.Args[1:]...)
	a.toGo -= call.Args[0] * call.Dt
	if a.toGo > 0 {
		return tree.Running
	}
	a.place += 0.4
	return tree.Success
}

func (m *meadow) bite(id int32, call tree.Call) tree.Status {
	m.foragers[id].note(2, float64(call.Target))
	if call.Target < 0 {
		return tree.Failure
	}
	m.foragers[id].claim = call.Target + 1
	return tree.Success
}

func (m *meadow) call(id int32, call tree.Call) tree.Status {
	draw := call.Rand.Float64()
	m.foragers[id].note(3, draw)
	m.foragers[id].note(call.Args...)
	return tree.Running + tree.Status(3*draw)
}

// inBatches turns the bindings of lone brains into those of a swarm.
func inBatches(lone tree.Bindings[int32]) swarm.Bindings {
	game := swarm.Bindings{
		Sensors: map[string]func([]int32, []float64){},
		Verbs:   map[string]func(*swarm.Batch){},
		Halts:   map[string]func(_, _ []int32){},
	}
	for name, sense := range lone.Sensors {
		game.Sensors[name] = func(agents []int32, readings []float64) {
			for i, id := range agents {
				readings[i] += sense(id) // which also checks that readings start as 0
			}
		}
	}
	for name, verb := range lone.Verbs {
		game.Verbs[name] = func(batch *swarm.Batch) { runEach(batch, verb) }
	}
	for name, halt := range lone.Halts {
		game.Halts[name] = func(agents, targets []int32) {
			for i, id := range agents {
				halt(id, int(targets[i]))
			}
		}
	}
	return game
}

type batchRand struct {
	batch *swarm.Batch
	i     int
}

func (r batchRand) Float64() float64 { return r.batch.Rand(r.i) }

func runEach(batch *swarm.Batch, verb func(int32, tree.Call) tree.Status) {
	for i, id := range batch.Agents {
		call := tree.Call{Dt: batch.Dt, First: batch.First(i), Target: batch.Target(i), Rand: batchRand{batch, i}}
		for _, arg := range batch.Args {
			call.Args = append(call.Args, arg[i])
		}
		status := verb(id, call)
		switch status {
		case tree.Success:
			batch.Succeed(i)
		case tree.Failure:
			batch.Fail(i)
		}
	}
}
