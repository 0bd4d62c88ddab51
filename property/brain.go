package property

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/wire"
)

var brainLaws = []Law{
	{
		Name: "brain/sensor-read-once-a-tick", Section: "5.2", Methods: []string{"brain"},
		Statement: "A sensor is called at most once from the start of think to the end of act, " +
			"and a signal's sensor is called in every think.",
		generate: anyCase("brain"), holds: sensorReadOnceATick,
	},
	{
		Name: "brain/gated-action-is-never-the-intent", Section: "5.3", Methods: []string{"brain"},
		Statement: "A decision picks an open action if there is one, " +
			"and no think leaves a brain with an intent whose gate is shut.",
		generate: caseWhere("brain", hasGate), holds: gatedActionIsNeverTheIntent,
	},
	{
		Name: "brain/order-is-a-pull-not-a-leash", Section: "5.5", Methods: []string{"brain"},
		Statement: "An order raises the score of the ordered action alone, by a factor of 1.175 to 2.1. " +
			"It opens no gate, and the pick is still the softmax.",
		generate: anyCase("brain"), holds: orderIsAPullNotALeash,
	},
	{
		Name: "brain/cadence-does-not-drift", Section: "5.3", Methods: []string{"brain"},
		Statement: "Over any run of frames shorter than the cadence, " +
			"the count of decisions is within 1 of the time passed divided by the cadence.",
		generate: framesWithinCadence, holds: cadenceDoesNotDrift,
	},
}

func sensorReadOnceATick(t *trial, params object) error {
	steps := stepsOf(params)
	signals := items[object](wire.At[object](params, "profile"), "signals")
	var kept []string // the sensors that have been read in this tick
	for i, record := range askTrace[brainRecord](t, "brain", params) {
		if thinks(steps[i]) {
			kept = nil
		}
		for _, sensor := range record.Reads {
			if slices.Contains(kept, sensor) {
				return fmt.Errorf("step %d called sensor %q again within a tick", i, sensor)
			}
			kept = append(kept, sensor)
		}
		for _, signal := range signals {
			if sensor := wire.At[string](signal, "sensor"); thinks(steps[i]) && !slices.Contains(kept, sensor) {
				return fmt.Errorf("step %d did not call sensor %q for signal %q", i, sensor, signal["name"])
			}
		}
		if acts(steps[i]) {
			kept = nil
		}
	}
	return nil
}

func gateOf(action object) []object {
	if test, single := action["gate"].(object); single {
		return []object{test}
	}
	return items[object](action, "gate")
}

func hasGate(params object) bool {
	actions := items[object](wire.At[object](params, "profile"), "actions")
	return slices.ContainsFunc(actions, func(action object) bool { return len(gateOf(action)) > 0 })
}

func gatedActionIsNeverTheIntent(t *trial, params object) error {
	profile, steps := wire.At[object](params, "profile"), stepsOf(params)
	for i, record := range askTrace[brainRecord](t, "brain", params) {
		if record.Decision != nil {
			c := t.choiceIn(record, profile)
			if _, isOpen := c.picked(); !isOpen && (record.Action != "" || len(c.open()) > 0) {
				return fmt.Errorf("step %d chose %q, which is not one of its %d open actions",
					i, record.Action, len(c.open()))
			}
		}
		signals := sized(t, "signals", record.Signals, len(wire.At[list](profile, "signals")))
		seen := view{profile: profile, genome: wire.At[object](params, "genome"), script: steps[i], signals: signals}
		intent := wire.At[object](profile, "actions", indexOfName(profile, "actions", record.Action))
		for _, test := range gateOf(intent) {
			if thinks(steps[i]) && seen.surelyFails(test, t.tolerance) {
				return fmt.Errorf("after step %d the intent is %q, though its gate's test %s fails",
					i, record.Action, brief(test))
			}
		}
	}
	return nil
}

// choiceIn returns the decision of a record that must have one, as a softmax.
func (t *trial) choiceIn(record brainRecord, profile object) choice {
	made := t.decisionIn(record, profile)
	return choice{
		scores: mapped(made.Actions, func(action explanation) float64 {
			if !action.Open {
				return gated
			}
			return action.Score
		}),
		temperature:   numberOr(profile, "temperature", defaultTemperature),
		draw:          made.Draw,
		probabilities: mapped(made.Actions, func(action explanation) float64 { return action.Probability }),
		index:         float64(indexOfName(profile, "actions", record.Action)),
	}
}

// A view is what a brain's tests can see as it thinks.
type view struct {
	profile, genome, script object
	signals                 []float64
}

// evaluate returns a value (3.2), and the size that an inexact port's error in it scales with.
func (v view) evaluate(value any) (x, size float64) {
	derived, is := value.(object)
	if !is {
		return number(value), math.Abs(number(value))
	}
	var source float64
	if id, is := derived["gene"].(string); is {
		source = geneOf(v.profile, v.genome, id)
	} else if name, is := derived["signal"].(string); is {
		source = v.signals[indexOfName(v.profile, "signals", name)]
	} else if !slices.Contains(wire.At[list](v.script, "nan"), derived["sensor"]) {
		source = number(v.script, "readings", derived["sensor"])
	}
	scale, offset := numberOr(derived, "scale", 1), number(derived, "offset")
	return float64(source*scale) + offset, max(1, math.Abs(source))*math.Abs(scale) + math.Abs(offset)
}

// surelyFails reports whether a test fails by a margin that the tolerance cannot close.
func (v view) surelyFails(test object, tolerance float64) bool {
	source, sourceSize := v.evaluate(test)
	fails := func(bound any, side float64) bool {
		x, size := v.evaluate(bound)
		return side*(source-x) <= -tolerance*(sourceSize+size)
	}
	above, below := test["above"], test["below"]
	if above == nil && below == nil {
		above = 0.0
	}
	return above != nil && fails(above, 1) || below != nil && fails(below, -1)
}

// The brain takes the case's first step, and then time stands still while it
// decides with no order, and with an order for each action in turn.
func orderIsAPullNotALeash(t *trial, params object) error {
	profile, steps := wire.At[object](params, "profile"), stepsOf(params)
	if len(steps) == 0 {
		return nil
	}
	still := wire.With(forcedDecision(steps[0]), "dt", 0.0)
	steps = []object{steps[0], wire.With(still, "order", "")}
	for _, action := range items[object](profile, "actions") {
		steps = append(steps, wire.With(still, "order", action["name"]))
	}
	trace := askTrace[brainRecord](t, "brain", withSteps(params, steps))
	free := trace[1] // the decision with no order
	teamwork := geneOf(profile, wire.At[object](params, "genome"), "teamwork")
	for ordered, record := range trace[2:] {
		if !t.exact() && !slices.Equal(record.Signals, free.Signals) {
			continue // its exp(0) is not quite 1, so time did not stand still
		}
		pull := t.checkPull(t.decisionIn(free, profile), t.decisionIn(record, profile), ordered, teamwork)
		if err := cmp.Or(pull, t.checkChoice(t.choiceIn(record, profile))); err != nil {
			return fmt.Errorf("under the order %q, %w", steps[2+ordered]["order"], err)
		}
	}
	return nil
}

// An order adds 0.55 * (0.35 to 1) to a pull of 0.5 to 1.1. Each of the two
// scores is within 12 roundings, and the bound here within 2.
func (t *trial) checkPull(free, under decision, ordered int, teamwork float64) error {
	for i, after := range under.Actions {
		before := free.Actions[i]
		if after.Open != before.Open {
			return fmt.Errorf("action %d went from open = %v to %v", i, before.Open, after.Open)
		}
		if i != ordered || !after.Open {
			if after.Order != 0 || after.Score != before.Score {
				return fmt.Errorf("action %d has order %v and score %v, not 0 and %v",
					i, after.Order, after.Score, before.Score)
			}
			continue
		}
		if !within(after.Score, 1.175*before.Score, 2.1*before.Score, after.Score*t.roundings(26)+2*t.underflow()) {
			return fmt.Errorf("its score went from %v to %v", before.Score, after.Score)
		}
		if err := t.checkOrderStrength(after.Order, teamwork); err != nil {
			return err
		}
	}
	return nil
}

func (t *trial) checkChoice(c choice) error {
	switch {
	case len(c.open()) == 0:
		return nil
	case c.temperature == 0:
		return t.checkFirstBest(c)
	case t.isSoft(c):
		return cmp.Or(t.checkOdds(c), t.checkDraw(c))
	}
	return t.checkDraw(c)
}

// onlyCadence returns params for a brain that has no reason to decide but the beat.
func onlyCadence(params object, cadence float64, frames []object) object {
	profile := wire.Without(wire.At[object](params, "profile"), "signals")
	profile["cadence"] = cadence
	profile["actions"] = list{object{"name": "idle", "gene": "chaos", "tree": object{"wait": 1.0}}}
	return withSteps(wire.With(params, "profile", profile), frames)
}

func framesWithinCadence(g *cases.Gen) object {
	cadence := cases.OneOf(g, 0, 0.1, 0.25, 1, g.Between(0, 2), g.Between(0, 2))
	steady := cadence * cases.OneOf(g, 0.25, 0.4, 0.7, g.Between(0.1, 0.9))
	frames := make([]object, g.Count(16, 32))
	for i := range frames {
		frames[i] = object{"dt": cases.OneOf(g, steady, steady, steady, cadence*g.Between(0, 0.9))}
	}
	return onlyCadence(g.Params("brain"), cadence, frames)
}

// lag, the beats due less the decisions made, is 1 - timer / cadence plus a
// constant, so it stays in a band 1 wide. A frame rounds the timer twice and
// lag 3 times, and an inexact port rounds dt too.
func cadenceDoesNotDrift(t *trial, params object) error {
	cadence := numberOr(wire.At[object](params, "profile"), "cadence", 0.25)
	if t.confuses(cadence, 0) {
		return nil
	}
	frames := mapped(stepsOf(params), func(step object) object {
		return object{"dt": min(number(step, "dt"), 0.9*cadence)}
	})
	var lag, least, most float64
	for i, record := range askTrace[brainRecord](t, "brain", onlyCadence(params, cadence, frames)) {
		if i == 0 || cadence == 0 { // a new brain has been asked to decide
			if record.Decision == nil {
				return fmt.Errorf("at cadence %v, step %d brought no decision", cadence, i)
			}
			continue
		}
		lag += number(frames[i], "dt") / cadence
		if record.Decision != nil {
			lag--
		}
		least, most = min(least, lag), max(most, lag)
		if most-least > 1+t.roundings(6*float64(i)) {
			return fmt.Errorf("by step %d, decisions had drifted %v beats from a cadence of %v", i, most-least, cadence)
		}
	}
	return nil
}
