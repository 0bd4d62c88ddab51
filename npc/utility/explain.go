package utility

import (
	"fmt"
	"math"
	"strings"
)

// An Explanation is the working of a runner's last think. Its phrases are for
// people to read, and their wording may change.
type Explanation struct {
	// Chosen is an index into Candidates, or -1.
	Chosen int
	Reason string
	// Candidates are in the order of the actions and their targets.
	Candidates []Candidate
}

// A Candidate is one action scored for one target.
type Candidate struct {
	Action string
	// Target is -1 if there is none.
	Target int
	Weight float64
	// Terms stop at a veto, as later inputs are not read.
	Terms []Term
	// Score includes the weight. Candidates are compared by Score * Noise.
	Score, Noise float64
	// RuledOut says why it could not be chosen, or is empty.
	RuledOut string
}

// A Term is one consideration's part in a score.
type Term struct {
	Name string
	// Input is the number as read, and Value is what the curve made of it.
	Input, Value float64
}

var exclusionText = [...]string{
	noTargets:    "no targets",
	badTarget:    "negative target",
	badWeight:    "bad weight",
	badInput:     "NaN input",
	zeroWeight:   "no weight",
	vetoed:       "vetoed",
	failedLately: "failed lately",
	tooLow:       "not above the threshold",
}

var reasonText = [...]string{
	notYet:         "it has not thought yet",
	nothingToDo:    "every candidate is ruled out",
	scoresHighest:  "it scores highest",
	keptByMomentum: "momentum keeps it",
	keptByCommit:   "it is committed",
	takenAsUrgent:  "it is urgent",
}

// Explain returns a copy of the numbers behind the last choice. It reads no
// input and draws no random number, so it cannot change what the agent does.
func (r *Runner[A]) Explain() Explanation {
	if r.reasoner == nil {
		return Explanation{Chosen: -1, Reason: reasonText[notYet]}
	}
	e := Explanation{Chosen: r.last.chosen, Reason: reasonText[r.last.reason]}
	inputs := r.last.inputs
	for _, c := range r.last.candidates {
		a := &r.reasoner.actions[c.action]
		shown := Candidate{Action: a.Name, Target: c.target, Weight: c.weight, Score: c.score, Noise: 1}
		shown.RuledOut = exclusionText[c.ruledOut]
		scored := c.ruledOut == eligible || c.ruledOut == tooLow
		if scored {
			shown.Noise = r.noise(&c)
		}
		if scored || c.ruledOut == vetoed || c.ruledOut == badInput {
			shown.Terms = a.terms(inputs)
			inputs = inputs[len(shown.Terms):]
		}
		e.Candidates = append(e.Candidates, shown)
	}
	return e
}

// terms works out the terms of the candidate whose inputs come first. They stop where its scoring did.
func (a *action[A]) terms(inputs []float64) (terms []Term) {
	for i, k := range a.Considerations {
		value := k.Curve.At((inputs[i] - k.From) / (k.To - k.From))
		terms = append(terms, Term{k.Name, inputs[i], value})
		if math.IsNaN(inputs[i]) || k.MeanWeight == 0 && value == 0 {
			break
		}
	}
	return terms
}

// String gives the choice and its reason on one line, then a line for each
// candidate and each of its terms.
func (e Explanation) String() string {
	var b strings.Builder
	chosen := "nothing"
	if e.Chosen >= 0 && e.Chosen < len(e.Candidates) {
		chosen = e.Candidates[e.Chosen].label()
	}
	fmt.Fprintf(&b, "%s: %s", chosen, e.Reason)
	for _, c := range e.Candidates {
		fmt.Fprintf(&b, "\n  %s scores %.3g", c.label(), c.Score)
		if c.Weight != 1 {
			fmt.Fprintf(&b, " at weight %.3g", c.Weight)
		}
		if c.Noise != 1 {
			fmt.Fprintf(&b, ", or %.3g with noise", c.Score*c.Noise)
		}
		if c.RuledOut != "" {
			fmt.Fprintf(&b, " (%s)", c.RuledOut)
		}
		for _, t := range c.Terms {
			fmt.Fprintf(&b, "\n    %q: %.4g -> %.3g", t.Name, t.Input, t.Value)
		}
	}
	return b.String()
}

func (c Candidate) label() string {
	if c.Target == noTarget {
		return fmt.Sprintf("%q", c.Action)
	}
	return fmt.Sprintf("%q on %d", c.Action, c.Target)
}
