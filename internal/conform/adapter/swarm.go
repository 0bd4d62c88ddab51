package adapter

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/core/vector"
)

var swarms = subjects{"brain": newSwarmBrain, "squad": newSwarmSquad, "pool": newPool}

// swarmMethods answers with gai/swarm wherever that has code of its own.
var swarmMethods = func() map[string]method {
	all := maps.Clone(methods)
	maps.Copy(all, map[string]method{
		"exp":    kernelMethod(columns.answerExp),
		"score":  kernelMethod(columns.answerScore),
		"pick":   kernelMethod(columns.answerPick),
		"signal": kernelMethod(columns.answerSignal),
		"tree":   loopMethod(runSwarmTree),
		"brain":  swarms.traceMethod("brain"),
		"squad":  swarms.traceMethod("squad"),
		"save":   loopMethod(swarms.save),
		"resume": loopMethod(swarms.resume),
	})
	return all
}()

// Swarm is the runtime of package gai/swarm.
var Swarm = Runtime{"gai/swarm (Go)", swarmMethods}

// columns computes each number in a column long enough for the vector path.
var columns = arithmetic{exp: columnExp, score: columnScore, pick: columnPick, signal: columnSignal}

const columnLength = 64

func column(x float64) []float64 { return slices.Repeat([]float64{x}, columnLength) }

func columnExp(x float64) float64 {
	xs := column(x)
	vector.Exp(xs)
	return xs[0]
}

func columnScore(gene, order, smell, demand, personal, bias float64) float64 {
	scores := column(0)
	vector.Score(scores, &vector.Terms{
		Gene: column(gene), Order: column(order), Smell: column(smell),
		Demand: column(demand), Personal: column(personal), Bias: column(bias),
	})
	return scores[0]
}

func columnPick(scores []float64, temperature, draw float64, probabilities []float64) int {
	var table []float64
	for _, score := range scores {
		table = append(table, column(score)...)
	}
	picks := make([]int32, columnLength)
	vector.Softmax(table, columnLength, temperature)
	vector.Pick(picks, table, column(draw))
	if int(picks[0]) == len(scores) { // no action is open
		return -1
	}
	total := 0.0
	for i := range scores {
		total += table[i*columnLength]
	}
	for i := range scores {
		probabilities[i] = table[i*columnLength] / total
	}
	return int(picks[0])
}

func columnSignal(value, target, factor float64) float64 {
	values := column(value)
	vector.StepSignals(values, column(target), column(factor), []uint64{1})
	return values[0]
}

// A swarmBrain is one scripted agent in a crowd.
type swarmBrain struct{ *crowdAgent }

func newSwarmBrain(r *request) (subject, error) {
	c, err := newCrowd(r, r.Profile)
	if err != nil {
		return nil, err
	}
	p := c.newAgent()
	if r.Save != nil {
		return swarmBrain{p}, c.Resume(p.ID(), r.Save)
	}
	return swarmBrain{p}, c.Join(p.ID(), r.Genome, r.Salt.n)
}

func (b swarmBrain) step(s *step) (object, error) {
	b.actor.beginBrainStep(b, s.script)
	if s.Reload != nil {
		if err := b.crowd.Reload(s.Reload, b.crowd.bindings); err != nil {
			return nil, err
		}
	}
	err := b.play(s)
	record := b.actor.brainRecord(b)
	if s.Reload != nil {
		record["dropped"] = b.dropped()
	}
	return record, err
}

func (b swarmBrain) dropped() any { return append([]string{}, b.Dropped()...) }

// play runs a step that has begun.
func (b swarmBrain) play(s *step) (err error) {
	if s.Order != nil {
		err = b.SetOrder(*s.Order)
	}
	if s.Halt {
		err = errors.Join(err, b.Halt())
	}
	if s.Decide {
		err = errors.Join(err, b.RequestDecision())
	}
	run := b.crowd.Tick
	switch s.Only {
	case "think":
		run = b.crowd.Think
	case "act":
		run = b.crowd.Act
	}
	return errors.Join(err, run(s.Dt))
}

// runSwarmTree gives each genome a crowd of its own, as a step ticks one agent and a swarm ticks all.
func runSwarmTree(r *request) (object, error) {
	if _, err := tree.Load(r.Tree, r.game()); err != nil { // so that a bad tree is refused in the words of a tree
		return nil, err
	}
	brain := *r // a copy, as contract 1 would refuse a request that held this profile
	brain.Profile = fmt.Appendf(nil, `{"format": 2, "actions": [{"name": "root", "gene": "chaos", "tree": %s}]}`, r.Tree)
	var agents []swarmBrain
	for _, genome := range r.Genomes {
		brain.Genome = genome
		agent, err := newSwarmBrain(&brain)
		if err != nil {
			return nil, err
		}
		agents = append(agents, agent.(swarmBrain))
	}
	trace, err := r.trace(func(s *step) (object, error) {
		i := int(s.Agent.n)
		if i < 0 || i >= len(agents) {
			return nil, fmt.Errorf("agent: %d is not an index of genomes", i)
		}
		agents[i].actor.begin(s.script)
		err := agents[i].play(s)
		return agents[i].actor.record(agents[i].Status()), err
	})
	return object{"trace": trace}, err
}
