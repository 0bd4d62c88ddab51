package whatif

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gailab/gailab/internal/core/engine"
)

const resultFormat = 1

// notSimulated starts the caveat.
const notSimulated = "The world's response is not simulated"

// Caveat goes with every result.
const Caveat = notSimulated + ": each decision is taken again from its recorded state and draw. " +
	"Edits to the cadence, to trees and to the timing of signals cannot show here."

// A Result is the file that --json writes. docs/inspect.md describes it.
type Result struct {
	Format    int `json:"format"`
	Decisions int `json:"decisions"` // the sum of the next three
	Changed   int `json:"changed"`
	Unchanged int `json:"unchanged"`
	Unknown   int `json:"unknown"`
	// UnknownTargets counts those of Changed whose other action's target was never read.
	UnknownTargets int      `json:"unknownTargets"`
	Changes        []Change `json:"changes"` // the commonest first, and Needs likewise
	Needs          []Need   `json:"needs"`
	UnseenEdits    []string `json:"unseenEdits"`
	Profiles       []Share  `json:"profiles,omitempty"` // in the order in which they appear
	Note           string   `json:"note"`
}

// A Change counts the decisions in which one action gives way to another. "" is no action. Where they are equal, the target changes.
type Change struct {
	From  string `json:"from"`
	To    string `json:"to"`
	Count int    `json:"count"`
	First Place  `json:"first"`
}

// A Need counts the unknown decisions that lack one thing.
type Need struct {
	What  string `json:"what"`
	Count int    `json:"count"`
	First Place  `json:"first"`
}

// A Place finds a decision in the recording.
type Place struct {
	Agent string  `json:"agent"`
	Time  float64 `json:"time"`
	frame int     // gives Time, once the frames are known
}

// Unchanged returns the result for so many decisions under their own profile.
func Unchanged(decisions int) Result {
	t := newTally()
	t.result.Unchanged = decisions
	return t.Result(nil)
}

type tally struct {
	result  Result
	changes map[[2]string]*Change
	needs   map[string]*Need
	shares  []*Share
	shareOf map[*engine.Program]*Share
}

func newTally() tally {
	result := Result{Format: resultFormat, Changes: []Change{}, Needs: []Need{}, UnseenEdits: []string{}, Note: Caveat}
	return tally{result: result, changes: map[[2]string]*Change{}, needs: map[string]*Need{}, shareOf: map[*engine.Program]*Share{}}
}

func (t *tally) noteUnseen(edits []string) {
	for _, edit := range edits {
		if !slices.Contains(t.result.UnseenEdits, edit) {
			t.result.UnseenEdits = append(t.result.UnseenEdits, edit)
		}
	}
}

func (t *tally) count(r *Recorded, answer Answer, other *engine.Program) {
	switch answer.Verdict {
	case Same:
		t.result.Unchanged++
	case Unknown:
		t.result.Unknown++
		if t.needs[answer.Needs] == nil {
			t.needs[answer.Needs] = &Need{What: answer.Needs, First: Place{Agent: r.Agent, frame: r.Frame}}
		}
		t.needs[answer.Needs].Count++
	case Changed:
		t.result.Changed++
		if answer.Needs != "" {
			t.result.UnknownTargets++
		}
		pair := [2]string{r.Program.ActionName(r.Picked), other.ActionName(answer.Decision.Picked)}
		if t.changes[pair] == nil {
			t.changes[pair] = &Change{From: pair[0], To: pair[1], First: Place{Agent: r.Agent, frame: r.Frame}}
		}
		t.changes[pair].Count++
	}
}

// Result sums up the answers so far. It takes the time of each frame.
func (t *tally) Result(times []float64) Result {
	r := t.result
	r.Decisions = r.Changed + r.Unchanged + r.Unknown
	for change := range maps.Values(t.changes) {
		change.First.Time = times[change.First.frame]
		r.Changes = append(r.Changes, *change)
	}
	for need := range maps.Values(t.needs) {
		need.First.Time = times[need.First.frame]
		r.Needs = append(r.Needs, *need)
	}
	for _, share := range t.shares {
		share.First.Time = times[share.First.frame]
		r.Profiles = append(r.Profiles, *share)
	}
	slices.SortFunc(r.Changes, func(a, b Change) int {
		return cmp.Or(b.Count-a.Count, strings.Compare(a.From, b.From), strings.Compare(a.To, b.To))
	})
	slices.SortFunc(r.Needs, func(a, b Need) int { return cmp.Or(b.Count-a.Count, strings.Compare(a.What, b.What)) })
	return r
}

// Summary words the result's counts, for the profile of that name.
func (r Result) Summary(profile string) string {
	text := fmt.Sprintf("%s changes %d of %d decisions", profile, r.Changed, r.Decisions)
	if len(r.Profiles) > 1 {
		text += fmt.Sprintf(", across %d recorded profiles", len(r.Profiles))
	}
	if r.Unknown > 0 {
		text += fmt.Sprintf("; %d more cannot be told from the recording", r.Unknown)
	}
	return text + "."
}

// ShortCaveat is the part of the caveat that is always in sight.
func (Result) ShortCaveat() string { return notSimulated + "." }

// Warnings word what the result cannot show.
func (r Result) Warnings() []string {
	warnings := []string{r.Note}
	if len(r.UnseenEdits) > 0 && len(r.Profiles) <= 1 { // or else Breakdown has them
		warnings = append(warnings, "So these edits are not seen: "+strings.Join(r.UnseenEdits, "; ")+".")
	}
	if r.UnknownTargets > 0 {
		const form = "In %d of the changed decisions, the other action's target was never read."
		warnings = append(warnings, fmt.Sprintf(form, r.UnknownTargets))
	}
	return warnings
}

// String words a change, as in "patrol → hide".
func (c Change) String() string {
	if c.From == c.To {
		return c.From + ", with another target"
	}
	return cmp.Or(c.From, "nothing") + " → " + cmp.Or(c.To, "nothing")
}

// String words a need.
func (n Need) String() string {
	if n.What == RuntimeDiffers {
		return "unknown: the game's runtime differs from Go"
	}
	return "unknown: needs the " + n.What + ", which was not taken"
}
