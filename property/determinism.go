package property

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/gailab/gailab/internal/wire"
)

// Even an inexact port must agree with itself to the bit, so these laws have no slack.
var determinismLaws = []Law{
	{
		Name: "determinism/replay", Section: "1.1", Methods: []string{"brain"},
		Statement: "The same request gives the same trace.",
		generate:  anyCase("brain"), holds: replay,
	},
	{
		Name: "determinism/key-order", Section: "1.1", Methods: []string{"brain"},
		Statement: "The order of the keys of a JSON object changes nothing.",
		generate:  anyCase("brain"), holds: keyOrder,
	},
	{
		Name: "determinism/tick-is-think-then-act", Section: "5.3", Methods: []string{"brain"},
		Statement: "Calling think and then act is the same as a tick.",
		generate:  anyCase("brain"), holds: tickIsThinkThenAct,
	},
	{
		Name: "determinism/verbs-do-not-shift-decisions", Section: "5.1", Methods: []string{"brain"},
		Statement: "A brain's nth decision has the same draw whether or not its verbs have run and drawn.",
		generate:  anyCase("brain"), holds: verbsDoNotShiftDecisions,
	},
	{
		Name: "determinism/one-draw-a-decision", Section: "5.5", Methods: []string{"brain", "hash", "random"},
		Statement: "A brain's nth decision has the nth draw of the stream that its genome seeds, " +
			"even at T = 0 or with every gate shut.",
		generate: anyCase("brain"), holds: oneDrawADecision,
	},
}

func replay(t *trial, params object) error {
	first := askPlainTrace[brainRecord](t, "brain", params)
	return sameTrace("asking again", first, askPlainTrace[brainRecord](t, "brain", params))
}

func keyOrder(t *trial, params object) error {
	traceWith := func(order func(a, b string) int) list {
		return plainTrace[brainRecord](t, "brain", params, t.callText("brain", wire.EncodeOrdered(params, order)))
	}
	descending := func(a, b string) int { return cmp.Compare(b, a) }
	return sameTrace("reversing the order of the keys", traceWith(cmp.Compare[string]), traceWith(descending))
}

func tickIsThinkThenAct(t *trial, params object) error {
	var halves []object
	for _, step := range stepsOf(params) {
		if thinks(step) && acts(step) {
			halves = append(halves, wire.With(step, "only", "think"))
			step = wire.With(wire.Without(step, "order", "halt", "decide"), "only", "act")
		}
		halves = append(halves, step)
	}
	whole := askPlainTrace[brainRecord](t, "brain", params)
	records := askPlainTrace[brainRecord](t, "brain", withSteps(params, halves))
	joined := mapped(stepsOf(params), func(step object) any {
		record := records[0]
		records = records[1:]
		if thinks(step) && acts(step) {
			record = joinHalves(wire.At[object](record), wire.At[object](records, 0))
			records = records[1:]
		}
		return record
	})
	return sameTrace("calling think and act apart", whole, joined)
}

// joinHalves returns the record of a tick, from those of its halves.
func joinHalves(think, act object) object {
	reads := slices.Concat(items[string](think, "reads"), items[string](act, "reads"))
	slices.Sort(reads)
	tick := wire.With(act, "reads", mapped(reads, func(sensor string) any { return sensor }))
	tick["events"] = append(list{}, slices.Concat(wire.At[list](think, "events"), wire.At[list](act, "events"))...)
	if made, decided := think["decision"]; decided {
		tick["decision"] = made
	}
	return tick
}

// decisionDraws returns the draw of each decision. A brain that thinks after it
// has been asked, as a new one has, must make one.
func (t *trial) decisionDraws(params object) (draws []float64) {
	steps := stepsOf(params)
	asked := true
	for i, record := range askTrace[brainRecord](t, "brain", params) {
		asked = asked || steps[i]["decide"] == true || steps[i]["halt"] == true
		if record.Decision != nil || asked && thinks(steps[i]) {
			draws = append(draws, t.decisionIn(record, wire.At[object](params, "profile")).Draw)
			asked = false
		}
	}
	return draws
}

// A step makes at most one decision, so deciding in each gives enough draws to compare with.
func verbsDoNotShiftDecisions(t *trial, params object) error {
	draws := t.decisionDraws(params)
	undisturbed := t.decisionDraws(withSteps(params, mapped(stepsOf(params), forcedDecision)))
	for i, draw := range draws {
		if draw != undisturbed[i] {
			return fmt.Errorf("decision %d drew %v, but %v when no verb runs", i, draw, undisturbed[i])
		}
	}
	return nil
}

func oneDrawADecision(t *trial, params object) error {
	draws := t.decisionDraws(params)
	seed := t.hash(object{"genome": params["genome"], "salt": number(params, "salt")})
	if seed != math.Trunc(seed) || !within(seed, 0, math.MaxUint32, 0) {
		return fmt.Errorf("the genome's seed is %v, which is not a uint32", seed)
	}
	for i, want := range t.random(seed, len(draws)) {
		if draws[i] != want {
			return fmt.Errorf("decision %d drew %v, but that draw of seed %.0f is %v", i, draws[i], seed, want)
		}
	}
	return nil
}
