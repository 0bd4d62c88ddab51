package conformance

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/gailab/gailab/internal/conform/cases"
)

const (
	explainTime = 40 * time.Second // for all failures
	// smallCheck is the length of params up to which a check is shown as written.
	smallCheck = 300
)

// A group is the failures that seem to have one cause.
type group struct {
	Failure
	method  string
	flaw    flaw
	suspect *suspect // the mistake that gives the same answers, if one does
	leaks   bool     // its failure needs earlier requests
}

// explain groups the run's failures, and makes a small counterexample for each group.
func (r *run) explain(ctx context.Context, p *session) []Failure {
	ctx, cancel := context.WithTimeout(ctx, explainTime)
	defer cancel()
	var groups []*group
	for _, t := range r.tests {
		if t.finding == nil || t.known {
			continue
		}
		leak := slices.IndexFunc(groups, func(g *group) bool { return g.leaks })
		if leak >= 0 && r.askFresh(ctx, p, t.finding.question) == nil {
			groups[leak].Tests = append(groups[leak].Tests, t.name)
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
func (r *run) newGroup(ctx context.Context, p *session, t *tally) *group {
	f, alone := r.isolate(ctx, p, t)
	if t.exchange == nil && (alone || len(f.before) > 0) {
		f = r.underFirstContract(ctx, p, f)
	}
	g := &group{Failure: f.describe(t.name, r.Tolerance), method: t.method, flaw: f.flaw, leaks: len(f.before) > 0 && t.exchange == nil}
	g.Tests = []string{t.name}
	if t.rule != "" && f.breaksRule() {
		g.Rule, g.Section = t.rule, t.section
	}
	switch {
	case t.exchange != nil:
		g.Rule, g.Section = t.rule, t.section
	case !alone && f.flaw == garbles: // it has met an extra line from the request before, as its own words say
	case g.leaks:
		g.Cause, g.Rule, g.Section = leakCause(f), "", "9.1"
	case !alone:
		g.Cause = notRepeatable
	case t.stage == echoStage && f.fault == nil:
		g.Summary = "numbers change on their way through the port's JSON"
		g.Cause = r.echoCause(ctx, p)
	case f.flaw != hangs:
		var passed *finding
		g.Cause, passed = r.findThreshold(ctx, p, f)
		g.suspect = r.findSuspect(ctx, p, f, passed)
	}
	if g.suspect != nil {
		g.Cause = strings.TrimSpace("this is what " + g.suspect.Cause + " gives\n" + g.Cause)
		g.Section = g.suspect.Section
	}
	return g
}

// isolate returns a small form of a test's failure, and whether it fails in a fresh process with no earlier request.
func (r *run) isolate(ctx context.Context, p *session, t *tally) (f *finding, alone bool) {
	f = t.finding
	if t.exchange != nil {
		return f, false
	}
	if r.askFresh(ctx, p, f.question) == nil && ctx.Err() == nil {
		return cmp.Or(r.traceLeak(ctx, p, f), f), false
	}
	if t.isCheck() && len(f.params) <= smallCheck {
		return f, true
	}
	smallest := r.shrink(ctx, p, f)
	if smallest == f {
		return f, true
	}
	// The search ran in one process, and gave a hang little time. So its result must show again.
	confirmed := r.askFresh(ctx, p, smallest.question)
	if confirmed != nil && confirmed.flaw == smallest.flaw {
		return confirmed, true
	}
	if f.flaw == hangs {
		return f, true
	}
	if leak := r.traceLeak(ctx, p, smallest); leak != nil {
		return leak, false
	}
	return f, true
}
