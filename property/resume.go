package property

import (
	"errors"
	"slices"

	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/wire"
)

var resumeLaws = []Law{
	resumeLaw("brain", "8.1"),
	resumeLaw("squad", "8.2"),
	resumeLaw("pool", "8.3"),
	{
		Name: "resume/save-is-portable", Section: "8", Methods: []string{"save", "brain", "squad", "pool"},
		Statement: "The Go runtime resumes an exact port's save, and continues that port's own trace.",
		generate:  anyCase("save"), holds: saveIsPortable,
	},
}

func resumeLaw(kind, section string) Law {
	return Law{
		Name: "resume/" + kind + "-continues", Section: section, Methods: []string{kind, "save", "resume"},
		Statement: "A " + kind + " that is saved and resumed continues as if it had never stopped.",
		generate:  anyCase(kind),
		holds: func(t *trial, params object) error {
			inPort := func(resume object) object { return t.call("resume", resume) }
			err := t.continues(kind, params, "resuming a save", inPort)
			if t.mayHaveCulledID(params) {
				t.failed = nil
				return nil
			}
			return err
		},
	}
}

func saveIsPortable(t *trial, params object) error {
	if !t.exact() {
		return nil
	}
	inGo := func(resume object) object { return cases.Answer("resume", resume) }
	kind := wire.At[string](params, "of")
	return t.continues(kind, wire.Without(params, "of"), "resuming the port's save in the Go runtime", inGo)
}

// plainTraces holds the reader of each kind's trace.
var plainTraces = map[string]func(t *trial, method string, params, result object) list{
	"brain": plainTrace[brainRecord], "squad": plainTrace[squadEntry], "pool": plainTrace[poolEntry],
}

// continues has the port save halfway, and checks that resumer gives the rest
// of the port's unbroken trace. A save holds the whole state, so there is no slack.
func (t *trial) continues(kind string, params object, change string, resumer func(object) object) error {
	steps := stepsOf(params)
	split := len(steps) / 2
	for split > 0 && !thinks(steps[split]) {
		split-- // readings are not saved, so an act may not come first (8.1)
	}
	saving, resume := cases.Split(kind, params, split)
	unbroken := plainTraces[kind](t, kind, params, t.call(kind, params))
	resume["save"] = ask[struct{ Save object }](t, "save", saving).Save
	if !cases.WellFormed("resume", resume) || cases.Answer("resume", withSteps(resume, nil)) == nil {
		if !cases.WellFormed("resume", wire.With(resume, "save", cases.Answer("save", saving)["save"])) {
			return nil // the clock has passed the largest number that may be sent
		}
		return errors.New("the save breaks a rule of section 8: " + brief(resume["save"]))
	}
	rest := plainTraces[kind](t, "resume", resume, resumer(resume))
	return sameTrace(change, unbroken, append(slices.Clone(unbroken[:split]), rest...))
}
