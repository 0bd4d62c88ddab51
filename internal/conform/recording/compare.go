package recording

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/core/tape"
)

// A comparison is of one call, as the game's runtime and Go made it. Each of its methods words a difference, or returns "".
type comparison struct {
	agent        *Agent
	theirs, ours *Call
	wasActive    int // the action whose tree was active before the call
}

// firstDifference looks in the order in which one difference leads to another.
func (c comparison) firstDifference() string {
	return cmp.Or(c.whetherDecided(), c.scores(), c.pick(), c.verbs(), c.readings(), c.status(), c.check())
}

func (c comparison) whetherDecided() string {
	switch {
	case c.theirs.Decided && !c.ours.Decided:
		return "the game's runtime made a decision, and Go makes none (spec 5.3)"
	case c.ours.Decided && !c.theirs.Decided:
		return "Go makes a decision, and the game's runtime made none (spec 5.3)"
	}
	return ""
}

func both(subject string, theirs, ours any, section string) string {
	return fmt.Sprintf("%s was %v in the game's runtime, and is %v in Go (spec %s)", subject, theirs, ours, section)
}

func (c comparison) scores() string {
	if !c.ours.Decided || !c.theirs.Decided {
		return ""
	}
	for i, ours := range c.ours.Decision.Scores {
		name, theirs := c.agent.Profile.Game.Actions[i], c.theirs.Decision.Scores[i]
		switch {
		case theirs == ours:
		case theirs < 0:
			return both("the gate of "+name, "shut", "open", "3.2")
		case ours < 0:
			return both("the gate of "+name, "open", "shut", "3.2")
		default:
			return both("the score of "+name, theirs, ours, "2.4")
		}
	}
	return ""
}

func (c comparison) pick() string {
	theirs, ours, game := &c.theirs.Decision, &c.ours.Decision, c.agent.Profile.Game
	switch {
	case !c.ours.Decided || !c.theirs.Decided:
		return ""
	case theirs.Draw != ours.Draw:
		return both("the draw", theirs.Draw, ours.Draw, "2.3")
	case theirs.Action != ours.Action:
		return both("the pick", cmp.Or(game.ActionName(theirs.Intent), "nothing"), cmp.Or(game.ActionName(ours.Intent), "nothing"), "2.6")
	case theirs.Target != ours.Target:
		return both("the target", theirs.Target, ours.Target, "5.5")
	}
	return ""
}

func (c comparison) verbs() string {
	if slices.Equal(c.theirs.Verbs, c.ours.Verbs) {
		return ""
	}
	return fmt.Sprintf("the game's runtime %s, and Go %s (spec 4)", c.describeVerbs(c.theirs), c.describeVerbs(c.ours))
}

func (c comparison) describeVerbs(call *Call) string {
	var steps []string
	ticked := false
	for _, step := range call.Verbs {
		ticked = ticked || step.Result != engine.Idle
		action, did := c.agent.Brain.Active.Action, "continued"
		if !ticked {
			action = c.wasActive
		}
		if step.Result == engine.Idle {
			did = "halted"
		} else if step.First {
			did = "started"
		}
		steps = append(steps, did+" "+c.verbName(action, step.Node))
	}
	return cmp.Or(strings.Join(steps, ", "), "called no verb")
}

func (c comparison) verbName(action, node int) string {
	game := c.agent.Profile.Game
	if action != engine.None {
		if tree := game.ActionTable[action].Tree; node < len(tree) && tree[node].Kind == engine.VerbNode {
			return fmt.Sprintf("%s (node %d)", game.Verbs[tree[node].Slot], node)
		}
	}
	return fmt.Sprint("node ", node)
}

// readings compares the sensors that were called, in any order, as the port protocol does.
func (c comparison) readings() string {
	theirNames, ourNames := c.agent.Profile.Sensors, c.agent.Profile.Game.Recordable.Sensors
	same := func(theirs, ours Reading) bool { return theirNames[theirs.Sensor] == ourNames[ours.Sensor] }
	if slices.EqualFunc(c.theirs.Readings, c.ours.Readings, same) {
		return ""
	}
	theirs, ours := sensorsRead(c.theirs, theirNames), sensorsRead(c.ours, ourNames)
	if theirs == ours {
		return ""
	}
	return fmt.Sprintf("the game's runtime read %s, and Go reads %s (spec 5.2)", theirs, ours)
}

func sensorsRead(call *Call, names []string) string {
	var read []string
	for _, reading := range call.Readings {
		read = append(read, names[reading.Sensor])
	}
	slices.Sort(read)
	return cmp.Or(strings.Join(read, ", "), "no sensor")
}

func (c comparison) status() string {
	if c.theirs.Status == c.ours.Status {
		return ""
	}
	return both("the tree's status", engine.StatusNames[c.theirs.Status], engine.StatusNames[c.ours.Status], "5.4")
}

func (c comparison) check() string {
	const cause = "; a fused multiply-add or the platform's own exp would do that"
	switch {
	case c.theirs.check == c.ours.check:
		return ""
	case c.theirs.Kind != tape.Think:
		return "a verb's args are not Go's to the bit (spec 3.2); a fused multiply-add would do that"
	case c.ours.Decided:
		return "a signal or a probability is not Go's to the bit (spec 2.6 and 2.7)" + cause
	}
	return "a signal is not Go's to the bit (spec 2.7)" + cause
}

// compareSaves words the first difference between Go's brain, which may be nil, and the one that the game saved.
func compareSaves(ours, theirs *engine.Agent[*feed], fingerprint float64) string {
	game := theirs.Game
	if fingerprint != float64(game.Fingerprint) {
		const cause = "; a JSON library that misreads a number would do that"
		return both("the profile's fingerprint", int64(fingerprint), game.Fingerprint, "3.5") + cause
	}
	if seed := kernel.Stream(kernel.Hash(theirs.Genome, theirs.Salt)); theirs.Decisions == 0 && theirs.DecisionStream != seed {
		return both("the genome's seed", theirs.DecisionStream, seed, "2.2")
	}
	if ours == nil {
		return ""
	}
	ours.VerbStream = theirs.VerbStream // the draws of verbs are not recorded
	theirFields, ourFields := saveFields(theirs), saveFields(ours)
	for _, key := range kernel.IDs(ourFields) {
		if !reflect.DeepEqual(theirFields[key], ourFields[key]) {
			theirText, _ := json.Marshal(theirFields[key])
			ourText, _ := json.Marshal(ourFields[key])
			return both("the save's "+key, string(theirText), string(ourText), "8.1")
		}
	}
	return ""
}

// saveFields returns the save of a brain that is between calls, which cannot fail, as JSON values.
func saveFields(brain *engine.Agent[*feed]) (fields map[string]any) {
	save, _ := brain.Save()
	text, _ := json.Marshal(save)
	_ = json.Unmarshal(text, &fields)
	return fields
}
