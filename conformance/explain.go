package conformance

import (
	"context"
	"slices"
	"time"

	"github.com/gailab/gailab/conformance/port"
	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/wire"
)

const (
	shrinkTime  = 2500 * time.Millisecond // for one failure
	explainTime = 30 * time.Second        // for all of them
	// maxShrinkFaults limits the restarts spent on shrinking a crash.
	maxShrinkFaults = 12
	// hastyTimeout stands in for the real one while a hang is shrunk.
	hastyTimeout = 200 * time.Millisecond
	// smallCheck is the length of params up to which a check is shown as written.
	smallCheck = 300
)

// A group is the failures that seem to have one cause.
type group struct {
	Failure
	method  string
	flaw    flaw
	suspect *suspect // the mistake that gives the same answers, if one does
}

// explain groups the run's failures, and makes a small counterexample for each group.
func (r *run) explain(ctx context.Context, p port.Port) []Failure {
	ctx, cancel := context.WithTimeout(ctx, explainTime)
	defer cancel()
	var groups []*group
	for _, t := range r.tests {
		if t.finding == nil || t.known || joinGroup(ctx, groups, t) {
			continue
		}
		g := r.newGroup(ctx, p, t)
		// A case can look like a new cause only because it shows two at once.
		twin := slices.IndexFunc(groups, func(other *group) bool {
			return other.Cause == g.Cause && (g.suspect != nil || other.method == g.method && other.flaw == g.flaw)
		})
		if twin >= 0 {
			groups[twin].Tests = append(groups[twin].Tests, t.name)
		} else {
			groups = append(groups, g)
		}
	}
	failures := []Failure{}
	for _, g := range groups {
		failures = append(failures, g.Failure)
	}
	return failures
}

// joinGroup adds a failed test to the group that accounts for it, if there is one.
func joinGroup(ctx context.Context, groups []*group, t *tally) bool {
	f := t.finding
	for _, g := range groups {
		alike := g.flaw == f.flaw || f.violation != nil
		sameMethod := g.method == t.method && alike && (g.suspect == nil || f.law != nil || !t.isCheck())
		if sameMethod || g.suspect != nil && g.suspect.gives(ctx, f) {
			g.Tests = append(g.Tests, t.name)
			return true
		}
	}
	for _, g := range groups {
		if cases.Lookup(t.method).DependsOn(g.method) && (g.flaw == f.flaw || f.violation != nil) {
			g.Downstream = append(g.Downstream, t.name)
			return true
		}
	}
	return false
}

func (r *run) newGroup(ctx context.Context, p port.Port, t *tally) *group {
	f, repeats := t.finding, true
	if !t.isCheck() || len(f.params) > smallCheck {
		f, repeats = r.shrink(ctx, p, f)
	}
	g := &group{Failure: f.describe(t.name, r.Tolerance), method: t.method, flaw: f.flaw}
	g.Rule, g.Tests = t.rule, []string{t.name}
	if t.rule != "" && f.fault == nil {
		g.Section = t.section
	}
	switch {
	case !repeats && f.flaw != garbles:
		g.Cause = "it passed when sent again: the port keeps state between requests, or is not deterministic"
	case t.stage == echoStage && f.fault == nil:
		g.Summary, g.Cause = "numbers change on their way through the port's JSON", echoCause(ctx, p)
	case f.fault == nil:
		if g.suspect = r.findSuspect(ctx, p, f); g.suspect != nil {
			g.Cause, g.Section = "this is what "+g.suspect.Cause+" gives", g.suspect.Section
		}
	}
	return g
}

// shrink returns a small finding of the same kind, and whether the case still failed when sent again.
func (r *run) shrink(ctx context.Context, p port.Port, f *finding) (smallest *finding, repeats bool) {
	if f.flaw != hangs {
		if again, _ := r.judge().ask(ctx, p, f.question); again == nil && ctx.Err() == nil {
			return f, false
		}
	}
	if smallest = r.search(ctx, p, f); f.flaw == hangs && smallest != f { // it was judged in haste
		if smallest, _ = r.judge().ask(ctx, p, smallest.question); smallest == nil || smallest.flaw != hangs || ctx.Err() != nil {
			return f, true
		}
	}
	return smallest, true
}

func (r *run) search(ctx context.Context, p port.Port, f *finding) (smallest *finding) {
	ctx, cancel := context.WithTimeout(ctx, shrinkTime)
	defer cancel()
	params, _ := wire.Decode(f.params) // our own JSON
	smallest, faults := f, 0
	cases.Shrink(ctx, f.method, params, func(candidate wire.Object) bool {
		attempt := ctx
		if f.flaw == hangs {
			_, _ = greet(ctx, p) // a restart is not part of the hang
			var stop context.CancelFunc
			attempt, stop = context.WithTimeoutCause(ctx, hastyTimeout, f.fault)
			defer stop()
		}
		found, _ := r.judge().ask(attempt, p, r.fit(question{method: f.method, params: wire.Encode(candidate), law: f.law}))
		if found == nil || ctx.Err() != nil {
			return false
		}
		if faults += count(found.fault != nil); faults >= maxShrinkFaults {
			cancel()
		}
		if found.kind() != f.kind() {
			return false
		}
		smallest = found
		return true
	})
	return smallest
}

// fieldSections gives the section that defines a field of a loop method's result.
var fieldSections = map[string]string{
	"signals": "2.7", "decision": "5.3", "actions": "5.5", "score": "2.4", "probability": "2.6", "action": "5.5",
	"events": "4", "status": "4", "reads": "5.2", "nanReadings": "5.2", "leader": "6.2", "fitness": "2.8",
}

func sectionOf(f *finding) string {
	switch {
	case f.fault != nil || f.method == unknownMethod:
		return "9.1"
	case f.difference != nil && f.difference.Path.Step() >= 0 && f.difference.Path[0] == "trace":
		for _, key := range slices.Backward(f.difference.Path.Keys()) {
			if section, ok := fieldSections[key]; ok {
				return section
			}
		}
	}
	return cases.Lookup(f.method).Section
}
