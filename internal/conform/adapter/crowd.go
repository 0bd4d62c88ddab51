package adapter

import (
	"encoding/json"
	"math"
	"math/rand/v2"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/gai/swarm"
	"github.com/gailab/gailab/gai/tree"
)

// extras is how many unscripted agents a crowd has. They take the even ids, and
// scripted agents the odd ones, so that the two share vectors and batches.
const extras = 14

// A crowd is a swarm of scripted agents among extras, whose readings and
// results are random. Nothing that an extra does may show in a trace.
type crowd struct {
	*swarm.Swarm
	bindings swarm.Bindings   // for a reload
	actors   map[int32]*actor // of the scripted agents, by id
	noise    *rand.Rand       // the source of all that extras do
	// firstPlace is the number of extras that come before the scripted agents.
	firstPlace int
}

// A crowdAgent is a scripted agent of a crowd.
type crowdAgent struct {
	swarm.Agent
	crowd *crowd
	actor *actor
}

func newCrowd(r *request, profile json.RawMessage) (*crowd, error) {
	// Any seed will do that is the same for the same request.
	noise := rand.New(rand.NewPCG(uint64(len(profile)), uint64(len(r.Steps))))
	c := &crowd{actors: map[int32]*actor{}, noise: noise, firstPlace: noise.IntN(extras)}
	c.bindings = c.game(r)
	var err error
	c.Swarm, err = swarm.Load(profile, c.bindings)
	if err != nil {
		return nil, err
	}
	for i := range extras {
		genome := gai.Genome{"chaos": noise.Float64(), "caution": noise.Float64()}
		if err := c.Join(2*i, genome, 0); err != nil {
			return nil, err
		}
	}
	return c, nil
}

// newAgent returns a scripted agent with a new id, which has yet to join.
func (c *crowd) newAgent() *crowdAgent {
	id := 2*(len(c.actors)+c.firstPlace) + 1
	p := &crowdAgent{c.Agent(id), c, new(actor)}
	c.actors[int32(id)] = p.actor
	return p
}

func (c *crowd) game(r *request) swarm.Bindings {
	game := swarm.Bindings{
		Sensors: map[string]func([]int32, []float64){},
		Verbs:   map[string]func(*swarm.Batch){},
		Halts:   map[string]func(_, _ []int32){},
	}
	for _, name := range r.Sensors {
		game.Sensors[name] = func(agents []int32, readings []float64) {
			for i, id := range agents {
				readings[i] = c.sense(name, id)
			}
		}
	}
	for _, name := range r.Verbs {
		game.Verbs[name] = func(batch *swarm.Batch) { c.perform(name, batch) }
		game.Halts[name] = func(agents, targets []int32) {
			for i, id := range agents {
				if a := c.actors[id]; a != nil {
					a.halt(name, int(targets[i]))
				}
			}
		}
	}
	return game
}

var extraReadings = []float64{0, 0, 1, 1, 0.3, 0.7, -2, 5, math.NaN(), math.Inf(1)}

func (c *crowd) sense(name string, id int32) float64 {
	if a := c.actors[id]; a != nil {
		return a.sense(name)
	}
	return extraReadings[c.noise.IntN(len(extraReadings))]
}

func (c *crowd) perform(name string, batch *swarm.Batch) {
	for i, id := range batch.Agents {
		result := tree.Running + tree.Status(c.noise.IntN(3))
		if a := c.actors[id]; a != nil {
			result = a.perform(name, callOf(batch, i))
		}
		switch result {
		case tree.Success:
			batch.Succeed(i)
		case tree.Failure:
			batch.Fail(i)
		}
	}
}

// callOf returns what a lone brain's verb would be told, for the agent at an index of a batch.
func callOf(batch *swarm.Batch, i int) tree.Call {
	call := tree.Call{Dt: batch.Dt, First: batch.First(i), Target: batch.Target(i), Rand: batchStream{batch, i}}
	for _, arg := range batch.Args {
		call.Args = append(call.Args, arg[i])
	}
	return call
}

// A batchStream is the verb stream of the agent at index i of a batch.
type batchStream struct {
	batch *swarm.Batch
	i     int
}

func (s batchStream) Float64() float64 { return s.batch.Rand(s.i) }
