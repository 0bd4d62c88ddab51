package bench

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/gai/swarm"
	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/npc/goap"
	"github.com/gailab/gailab/npc/utility"
)

const (
	choiceName        = "Decision"
	options, choosers = 8, 1024
)

// choiceContest has each architecture choose among 8 options, from needs that
// change at every step, and carry out its choice. An operation is one choice.
func choiceContest(p *peers) contest {
	return contest{name: choiceName, steps: 50, ops: choosers, sides: []side{
		choiceSide("swarm", "softmax", (*needs).bySwarm),
		choiceSide("brain", "softmax", (*needs).byBrains),
		choiceSide("tree", "", (*needs).byTree),
		choiceSide("utility", "highest need", (*needs).byUtility),
		choiceSide("bare", "highest need", (*needs).byBareLoop),
		choiceSide("goap", "", (*needs).byPlanning),
		p.side("yuka", "highest need", "arbitrate.js", "yuka", choosers),
	}}
}

// needs is the world of a choice, as peers/arbitrate.js also has it.
type needs struct {
	frame uint32
	done  []float64 // by agent: the sum of the options that it has carried out
}

func (n *needs) need(id int32, option int) float64 {
	return float64((uint32(id)*options+uint32(option)+n.frame*8191)*0x2c1b3c6d>>22+1) / 1024
}

func (n *needs) verb(option int) func(int32, tree.Call) tree.Status {
	return func(id int32, _ tree.Call) tree.Status { n.done[id] += float64(option); return tree.Success }
}

func optionName(option int) string { return fmt.Sprint("option", option) }

// choiceSide makes a side from a function that returns the step in which every agent chooses.
func choiceSide(name, work string, prepare func(*needs) (func() error, error)) side {
	return side{name, work, func(context.Context) (*runner, error) {
		n := &needs{done: make([]float64, choosers)}
		step, err := prepare(n)
		return inProcess(func() error { n.frame++; return step() }, func() uint32 { return checksum(n.done) }), err
	}}
}

func choiceSpec() ([]byte, error) {
	spec := gai.Spec{Cadence: new(0.0)}
	for option := range options {
		name := optionName(option)
		spec.Actions = append(spec.Actions, gai.ActionSpec{Name: name, Gene: kernel.CoreGenes[option], Smell: tree.Sensor(name, 1, 0)})
	}
	return spec.MarshalJSON()
}

func (n *needs) bySwarm() (func() error, error) {
	game := swarm.Bindings{Sensors: map[string]func([]int32, []float64){}, Verbs: map[string]func(*swarm.Batch){}}
	for option := range options {
		game.Sensors[optionName(option)] = func(agents []int32, readings []float64) {
			for i, id := range agents {
				readings[i] = n.need(id, option)
			}
		}
		game.Verbs[optionName(option)] = func(batch *swarm.Batch) {
			for i, id := range batch.Agents {
				n.done[id] += float64(option)
				batch.Succeed(i)
			}
		}
	}
	profile, err := choiceSpec()
	if err != nil {
		return nil, err
	}
	s, err := newSwarm(profile, game, choosers)
	return func() error { return s.Tick(frameDt) }, err
}

func (n *needs) bindings() tree.Bindings[int32] {
	game := tree.Bindings[int32]{Sensors: map[string]func(int32) float64{}, Verbs: map[string]func(int32, tree.Call) tree.Status{}}
	for option := range options {
		game.Sensors[optionName(option)] = func(id int32) float64 { return n.need(id, option) }
		game.Verbs[optionName(option)] = n.verb(option)
	}
	return game
}

func (n *needs) byBrains() (func() error, error) {
	profile, err := choiceSpec()
	if err != nil {
		return nil, err
	}
	brains, err := newBrains(profile, n.bindings(), choosers)
	return func() error { return tickAll(brains) }, err
}

type ticker interface {
	Tick(dt float64) (tree.Status, error)
}

// tickers starts each agent, and returns the step that ticks them all.
func tickers[T ticker](start func(id int32) (T, error)) (step func() error, err error) {
	agents := make([]T, choosers)
	for id := 0; id < choosers && err == nil; id++ {
		agents[id], err = start(int32(id))
	}
	return func() error {
		for _, agent := range agents {
			if _, err := agent.Tick(frameDt); err != nil {
				return err
			}
		}
		return nil
	}, err
}

// urgent is the need above which a tree or a planner attends to an option.
const urgent = 0.8

// byTree takes the first option whose need is urgent, or else the last.
func (n *needs) byTree() (func() error, error) {
	var branches []tree.Node
	for option := range options - 1 {
		name := optionName(option)
		branches = append(branches, tree.Sequence(tree.Condition(tree.Test{Sensor: name, Above: tree.Const(urgent)}), tree.Verb(name)))
	}
	compiled, err := tree.Compile(tree.Selector(append(branches, tree.Verb(optionName(options-1)))...), n.bindings())
	if err != nil {
		return nil, err
	}
	return tickers(func(id int32) (*tree.Runner[int32], error) { return compiled.NewRunner(id, nil, 0) })
}

func (n *needs) utilityActions() (actions []utility.Action[int32]) {
	for option := range options {
		weight := 1 + float64(option)/61
		actions = append(actions, utility.Action[int32]{
			Name:   optionName(option),
			Run:    n.verb(option),
			Weight: func(int32) float64 { return weight },
			Considerations: []utility.Consideration[int32]{
				{Name: "need", Input: func(id int32, _ int) float64 { return n.need(id, option) }},
			},
		})
	}
	return actions
}

// byBareLoop makes byUtility's choice with the least that any Go library could do: it only calls the game's functions.
func (n *needs) byBareLoop() (func() error, error) {
	actions := n.utilityActions()
	return func() error {
		for id := range int32(choosers) {
			best, highest := 0, uint64(0)
			for i := range actions {
				score := math.Float64bits(actions[i].Weight(id) * actions[i].Considerations[0].Input(id, -1))
				if score > highest {
					best, highest = i, score
				}
			}
			actions[best].Run(id, tree.Call{})
		}
		return nil
	}, nil
}

// byUtility takes the option with the highest weighted need.
func (n *needs) byUtility() (func() error, error) {
	reasoner, err := utility.Compile(n.utilityActions(), utility.Options{})
	if err != nil {
		return nil, err
	}
	return tickers(func(id int32) (*utility.Runner[int32], error) {
		return reasoner.NewRunner(id, rand.New(rand.NewPCG(1, uint64(id))))
	})
}

// byPlanning finds the cheapest plan that meets every urgent need.
func (n *needs) byPlanning() (func() error, error) {
	spec := goap.Spec[int32]{Flags: map[string]func(int32) bool{}, Goals: []goap.Goal[int32]{{Name: "content", Priority: 1}}}
	for option := range options {
		name := optionName(option)
		spec.Flags[name] = func(id int32) bool { return n.need(id, option) <= urgent }
		spec.Actions = append(
			spec.Actions,
			goap.Action[int32]{Name: name, Cost: float64(1 + option), Effects: []goap.Effect{goap.Set(name)}},
		)
		spec.Goals[0].Wants = append(spec.Goals[0].Wants, goap.Is(name))
	}
	domain, err := goap.Compile(spec)
	if err != nil {
		return nil, err
	}
	planner, state, plan := domain.NewPlanner(), domain.NewState(), new(goap.Plan)
	return func() error {
		for id := range int32(choosers) {
			if err := planner.Plan(plan, id, state, "content"); err != nil {
				return err
			}
			n.done[id] += plan.Cost
		}
		return nil
	}, nil
}
