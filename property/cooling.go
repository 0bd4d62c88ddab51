package property

import (
	"fmt"
	"math"

	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/wire"
)

var coolingLaws = []Law{
	{
		Name: "brain/cooling-action-is-never-picked", Section: "11.3", Contract: 2, Methods: []string{"brain"},
		Statement: "From a success until its cooldown has passed, an action is shut, and no think leaves it as the intent. " +
			"At any other time, an action with no gate is open.",
		generate: brainWithCooldowns, holds: coolingActionIsNeverPicked,
	},
}

// brainWithCooldowns generates a brain each of whose actions has a constant cooldown of a few of its steps.
func brainWithCooldowns(g *cases.Gen) object {
	params := format2Brain(g)
	frames := append(mapped(stepsOf(params), func(step object) float64 { return number(step, "dt") }), 0.25)
	return withEach(params, "actions", func(action object) object {
		return wire.With(action, "cooldown", min(1e9, cases.OneOf(g, frames...)*cases.OneOf(g, 1, 2, 3, g.Between(0, 8))))
	})
}

// The clock and each readyAt are worked out here as 5.4 and 11.3 say, so only an inexact port gets a margin.
func coolingActionIsNeverPicked(t *trial, params object) error {
	params = withoutReloads(params)
	profile, steps := profileOf(params), stepsOf(params)
	actions := items[object](profile, "actions")
	clock, readyAt := 0.0, make([]float64, len(actions))
	for i, record := range askTrace[brainRecord](t, "brain", params) {
		for a, action := range actions {
			_, isUnknown := action["cooldown"].(object)
			tooClose := readyAt[a] > 0 && math.Abs(clock-readyAt[a]) < float64(i+1)*t.tolerance*max(1, clock)
			if isUnknown || tooClose || !thinks(steps[i]) {
				continue
			}
			if problem := t.coolingProblem(record, profile, a, clock < readyAt[a]); problem != "" {
				return fmt.Errorf("in step %d, at clock %v, action %q is ready at %v but %s", i, clock, action["name"], readyAt[a], problem)
			}
		}
		if !acts(steps[i]) {
			continue
		}
		clock += number(steps[i], "dt")
		intent := indexOfName(profile, "actions", record.Action)
		if intent >= 0 && record.Status == "success" && actions[intent]["cooldown"] != nil {
			readyAt[intent] = clock + number(actions[intent], "cooldown")
		}
	}
	return nil
}

// coolingProblem says what a think did wrong with the profile's action at an index, or returns "".
func (t *trial) coolingProblem(record brainRecord, profile object, index int, cooling bool) string {
	action := wire.At[object](profile, "actions", index)
	if cooling && record.Action == action["name"] {
		return "is the intent"
	}
	if record.Decision == nil {
		return ""
	}
	switch open := t.decisionIn(record, profile).Actions[index].Open; {
	case cooling && open:
		return "is open"
	case !cooling && !open && len(gateOf(action)) == 0:
		return "is shut, and has no gate"
	}
	return ""
}
