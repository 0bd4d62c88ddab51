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
		if t.finding == nil || t.known {
			continue
		}
		if g := groupWithSameCause(ctx, groups, t); g != nil {
			g.Tests = append(g.Tests, t.name)
			continue
		}
		if g := groupUpstreamOf(groups, t); g != nil {
			g.Downstream = append(g.Downstream, t.name)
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

// groupWithSameCause returns the group that accounts for a failed test, or nil.
func groupWithSameCause(ctx context.Context, groups []*group, t *tally) *group {
	f := t.finding
	for _, g := range groups {
		// A check joins a group that has a suspect only if the suspect fails it in the same way.
		needsProof := g.suspect != nil && t.isCheck()
		if g.method == t.method && g.failsLike(f) && !needsProof {
			return g
		}
		if g.suspect != nil && g.suspect.gives(ctx, f) {
			return g
		}
	}
	return nil
}

// groupUpstreamOf returns a group that failed alike in a method that the test's builds on, or nil.
func groupUpstreamOf(groups []*group, t *tally) *group {
	for _, g := range groups {
		if cases.Lookup(t.method).DependsOn(g.method) && g.failsLike(t.finding) {
			return g
		}
	}
	return nil
}

// failsLike reports whether a finding has the group's flaw. Any flaw can break a law.
func (g *group) failsLike(f *finding) bool { return g.flaw == f.flaw || f.violation != nil }

// newGroup shrinks a test's failing case, and looks for its cause.
func (r *run) newGroup(ctx context.Context, p port.Port, t *tally) *group {
	f, repeats := t.finding, true
	if !t.isCheck() || len(f.params) > smallCheck {
		f, repeats = r.shrink(ctx, p, f)
	}
	g := &group{Failure: f.describe(t.name, r.Tolerance), method: t.method, flaw: f.flaw}
	g.Rule = t.rule
	g.Tests = []string{t.name}
	if t.rule != "" && f.fault == nil {
		g.Section = t.section
	}
	switch {
	case !repeats && f.flaw != garbles:
		g.Cause = "it passed when sent again: the port keeps state between requests, or is not deterministic"
	case t.stage == echoStage && f.fault == nil:
		g.Summary = "numbers change on their way through the port's JSON"
		g.Cause = echoCause(ctx, p)
	case f.fault == nil:
		g.suspect = r.findSuspect(ctx, p, f)
		if g.suspect != nil {
			g.Cause = "this is what " + g.suspect.Cause + " gives"
			g.Section = g.suspect.Section
		}
	}
	return g
}

// shrink returns a small finding of the same kind, and whether the case still failed when sent again.
func (r *run) shrink(ctx context.Context, p port.Port, f *finding) (smallest *finding, repeats bool) {
	if f.flaw != hangs {
		again, _ := r.judge().ask(ctx, p, f.question)
		if again == nil && ctx.Err() == nil {
			return f, false
		}
	}
	smallest = r.searchSmaller(ctx, p, f)
	if f.flaw != hangs || smallest == f {
		return smallest, true
	}
	// The search allowed only hastyTimeout, so the hang must show again with the real one.
	confirmed, _ := r.judge().ask(ctx, p, smallest.question)
	if confirmed == nil || confirmed.flaw != hangs || ctx.Err() != nil {
		return f, true
	}
	return confirmed, true
}

// searchSmaller returns the smallest finding of the same kind that it meets within shrinkTime, which may be f.
func (r *run) searchSmaller(ctx context.Context, p port.Port, f *finding) (smallest *finding) {
	ctx, cancel := context.WithTimeout(ctx, shrinkTime)
	defer cancel()
	params, _ := wire.Decode(f.params) // our own JSON
	smallest = f
	faults := 0
	cases.Shrink(ctx, f.method, params, func(candidate wire.Object) bool {
		attempt := ctx
		if f.flaw == hangs {
			_, _ = greet(ctx, p) // a restart is not part of the hang
			var stop context.CancelFunc
			attempt, stop = context.WithTimeoutCause(ctx, hastyTimeout, f.fault)
			defer stop()
		}
		q := r.fit(question{method: f.method, params: wire.Encode(candidate), law: f.law})
		found, _ := r.judge().ask(attempt, p, q)
		if found == nil || ctx.Err() != nil {
			return false
		}
		if found.fault != nil {
			faults++
		}
		if faults >= maxShrinkFaults {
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
