package property

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/conform/compare"
	"github.com/gailab/gailab/internal/wire"
)

// These laws compare a port with itself on the same arithmetic, so none has any slack.
var patchLaws = []Law{
	{
		Name: "resume/format-two-brain-continues", Section: "11.6", Contract: 2, Methods: []string{"brain", "save", "resume"},
		Statement: "A brain of format 2 that is saved and resumed continues as if it had never stopped.",
		generate:  brainWithCooldowns, holds: resumeLaw("brain", "8.1").holds,
	},
	{
		Name: "resume/patch-of-numbers-drops-nothing", Section: "11.6", Contract: 2, Methods: []string{"save", "resume"},
		Statement: "Under a profile with another temperature and other times, a format 2 save resumes whole: " +
			"nothing is dropped, and saving again changes only the fingerprint.",
		generate: func(g *cases.Gen) object { return wire.With(format2Brain(g), "of", "brain") },
		holds:    patchOfNumbersDropsNothing,
	},
	{
		Name: "reload/same-profile-changes-nothing", Section: "11.7", Contract: 2, Methods: []string{"brain"},
		Statement: "Reloading a brain with its own profile between ticks drops nothing, and changes nothing.",
		generate:  func(g *cases.Gen) object { return withoutReloads(g.Params2("brain")) },
		holds:     sameProfileChangesNothing,
	},
	{
		Name: "reload/equals-save-and-resume", Section: "11.7", Contract: 2, Methods: []string{"brain", "save", "resume"},
		Statement: "A brain of format 2 that reloads drops the same, and then does the same, as its save does under the new profile. " +
			"The one difference is that it halts its verbs if the progress is dropped.",
		generate: brainThatReloads, holds: reloadEqualsSaveAndResume,
	},
	{
		Name: "pool/added-then-removed-gene-changes-nothing", Section: "11.7", Contract: 2, Methods: []string{"pool"},
		Statement: "Adding a gene gives it to every member and changes nothing else, and removing it again leaves no trace.",
		generate:  func(g *cases.Gen) object { return g.Params2("pool") },
		holds:     addedThenRemovedGeneChangesNothing,
	},
}

// A resumed is the result of a resume request that lists what it drops.
type resumed struct {
	Dropped []string
	Save    object
}

// resumeUnder has the port save a brain before a step, and returns the request that resumes it there under a profile.
// That is nil if the save cannot be sent, which is an error unless its clock has passed the largest number that may be.
func (t *trial) resumeUnder(profile, params object, step int) (object, error) {
	saving, resume := cases.Split("brain", params, step)
	resume["profile"], resume["listDropped"] = profile, true
	if !cases.WellFormed("resume", wire.With(resume, "save", cases.Answer("save", saving)["save"])) {
		return nil, nil
	}
	resume["save"] = ask[struct{ Save object }](t, "save", saving).Save
	if !cases.WellFormedUnder(2, "resume", resume) || cases.Answer("resume", withSteps(resume, nil)) == nil {
		return nil, errors.New("the save breaks a rule of section 11.6: " + brief(resume["save"]))
	}
	return resume, nil
}

// retuned returns a profile with another temperature, and with its constant times halved, apart from the cadence.
func retuned(profile object) object {
	patched := wire.Clone(profile)
	patched["temperature"] = numberOr(profile, "temperature", defaultTemperature)/2 + 0.5
	wire.Walk(patched, func(_ []any, value any) {
		for _, key := range []string{"wait", "seconds", "cooldown", "base", "rise"} {
			if seconds, isConstant := wire.At[any](value, key).(float64); isConstant {
				wire.At[object](value)[key] = seconds / 2
			}
		}
	})
	return patched
}

func patchOfNumbersDropsNothing(t *trial, params object) error {
	if params["of"] != "brain" {
		return nil
	}
	params = asFormat2(withoutReloads(params))
	resume, err := t.resumeUnder(retuned(profileOf(params)), params, len(stepsOf(params)))
	if resume == nil {
		return err
	}
	result := ask[resumed](t, "resume", resume)
	if len(result.Dropped) > 0 {
		return fmt.Errorf("a patch of numbers dropped %q", result.Dropped)
	}
	before, after := wire.Without(wire.At[object](resume, "save"), "profile"), wire.Without(result.Save, "profile")
	if d := compare.Exact(before, after); d != nil {
		return fmt.Errorf("a patch of numbers changed the save's %s from %s to %s", d.Path, brief(d.Want), brief(d.Got))
	}
	return nil
}

// A reload forgets the readings, so none is put before an act that has no think.
func sameProfileChangesNothing(t *trial, params object) error {
	const stepsApart = 4 // each reload costs a compilation
	params = withoutReloads(params)
	steps, want := stepsOf(params), askPlainTrace[brainRecord](t, "brain", params)
	for i := len(steps) - 1; i >= 0; i -= stepsApart {
		if thinks(steps[i]) {
			steps[i] = wire.With(steps[i], "reload", params["profile"])
			want[i] = wire.With(wire.At[object](want[i]), "dropped", list{})
		}
	}
	return sameTrace("reloading the same profile", want, askPlainTrace[brainRecord](t, "brain", withSteps(params, steps)))
}

func firstReload(params object) int {
	return slices.IndexFunc(stepsOf(params), func(step object) bool { return step["reload"] != nil })
}

// brainThatReloads generates a brain that takes one patch, in the second half of its steps.
func brainThatReloads(g *cases.Gen) object {
	params := format2Brain(g)
	steps := stepsOf(params)
	at := len(steps) - 1 - g.IntN((len(steps)+1)/2)
	steps[at]["reload"] = g.Patched(profileOf(params), params)
	return params
}

func reloadEqualsSaveAndResume(t *trial, params object) error {
	params = asFormat2(params)
	at := firstReload(params)
	if at < 0 {
		return nil
	}
	steps := stepsOf(params)
	profile := wire.At[object](steps[at], "reload")
	steps[at] = wire.Without(steps[at], "reload")
	resume, err := t.resumeUnder(profile, withSteps(params, steps), at)
	if resume == nil {
		return err
	}
	reloaded := askPlainTrace[brainRecord](t, "brain", params)
	result := t.call("resume", resume)
	dropped := read[resumed](t, "resume", result).Dropped
	rest := plainTrace[brainRecord](t, "resume", resume, result)
	rest[0] = wire.With(wire.At[object](rest[0]), "dropped", result["dropped"])
	if slices.ContainsFunc(dropped, func(text string) bool { return strings.HasPrefix(text, "progress ") }) {
		reloaded[at] = withoutFirstHalts(wire.At[object](reloaded[at]))
	}
	return sameTrace("saving and resuming in place of a reload", reloaded, slices.Concat(reloaded[:at], rest))
}

// withoutFirstHalts returns a brain record without the halts that come before any call of a verb.
func withoutFirstHalts(record object) object {
	events := wire.At[list](record, "events")
	for len(events) > 0 && wire.At[string](events[0], "halted") != "" {
		events = events[1:]
	}
	return wire.With(record, "events", events)
}

// After each step of the case, one more step adds a gene, and another removes it.
func addedThenRemovedGeneChangesNothing(t *trial, params object) error {
	const id, value = "aPassingGene", 0.75
	if strings.Contains(string(wire.Encode(params)), id) {
		return nil
	}
	add, remove := object{"addGenes": list{object{"id": id, "value": value}}}, object{"removeGenes": list{id}}
	var steps []object
	var want list
	plain := askPlainTrace[poolEntry](t, "pool", params)
	for i, step := range stepsOf(params) {
		entry := wire.At[object](plain[i])
		given := mapped(items[object](entry, "members"), func(member object) any {
			return wire.With(member, "genome", wire.With(wire.At[object](member, "genome"), id, value))
		})
		steps = append(steps, step, add, remove)
		want = append(want, entry, wire.With(entry, "members", given), entry)
	}
	got := askPlainTrace[poolEntry](t, "pool", withSteps(params, steps))
	if t.mayHaveCulledID(params) {
		t.failed = nil
		return nil
	}
	return sameTrace("adding and removing a gene after each step", want, got)
}
