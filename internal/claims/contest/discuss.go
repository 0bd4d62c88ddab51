package contest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gailab/gailab/internal/claims/prose"
	"github.com/gailab/gailab/internal/evidence/stats"
	"github.com/gailab/gailab/internal/evidence/study"
)

// discuss adds the contest's headline scores, notes and tables to its result.
func discuss(r *study.Result, text prose.Text) {
	r.Effects = append(r.Effects, headlines(r)...)
	r.Notes = notes(r, text)
	r.Tables = tables(r)
}

// headlines are the pooled scores of both GAIs and of the best rival.
func headlines(r *study.Result) []study.Finding {
	best := slices.MaxFunc(rivals(), func(a, b Contestant) int {
		return cmp.Compare(pooled.iqm(r, score, a).Value, pooled.iqm(r, score, b).Value)
	})
	finding := func(label string, c Contestant) study.Finding {
		return study.Finding{Label: label + c.Name, Estimate: pooled.iqm(r, score, c), Verdict: study.Measured, Headline: true}
	}
	const pooledScoreOf = "Pooled score (random 0, script 1) of "
	return []study.Finding{
		finding(pooledScoreOf, tunedGAI),
		finding(pooledScoreOf, bredGAI),
		finding("The same of the best rival, ", best),
	}
}

func notes(r *study.Result, text prose.Text) []string {
	if r.Runs < study.MinRuns {
		return []string{text.Section("note few runs")}
	}
	return []string{
		text.With(prose.Values{"records": recordsByScope(r, score)}).Section("note tuned worlds"),
		text.With(prose.Values{"records": recordsByScope(r, changedScore)}).Section("note changed worlds"),
		text.With(prose.Values{"record": duelRecord(r)}).Section("note duels"),
		text.With(prose.Values{"failures": noBetterThanRandom(r)}).Section("note random picker"),
	}
}

// record words GAI's outcomes against the rivals, as in "beats tree and GOAP; loses to utility".
func record(lead func(rival Contestant) stats.Estimate) string {
	namesByOutcome := map[string][]string{}
	for _, rival := range rivals() {
		result := outcome(lead(rival))
		namesByOutcome[result] = append(namesByOutcome[result], rival.Name)
	}
	var clauses []string
	for _, kind := range []struct{ outcome, verb string }{{win, "beats"}, {tie, "ties with"}, {loss, "loses to"}} {
		if names := namesByOutcome[kind.outcome]; len(names) > 0 {
			clauses = append(clauses, kind.verb+" "+joinWithAnd(names))
		}
	}
	return strings.Join(clauses, "; ")
}

// joinWithAnd lists one or more names, as in "a, b and c".
func joinWithAnd(names []string) string {
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}

// recordsByScope gives a sentence on GAI's record in each world, and one on the worlds pooled.
func recordsByScope(r *study.Result, m study.Measure) string {
	recordIn := func(s scope) string {
		return record(func(rival Contestant) stats.Estimate { return s.lead(r, m, tunedGAI, rival) })
	}
	var sentences []string
	for _, s := range singleWorlds() {
		sentences = append(sentences, "In the "+s.name+" it "+recordIn(s)+".")
	}
	sentences = append(sentences, "Pooled, it "+recordIn(pooled)+".")
	return strings.Join(sentences, " ")
}

func duelRecord(r *study.Result) string {
	return record(func(rival Contestant) stats.Estimate {
		share := duelShare(r, tunedGAI, rival)
		return stats.Estimate{Low: share.Low - 0.5, High: share.High - 0.5, N: share.N}
	})
}

// noBetterThanRandom lists who does not clearly beat the random picker, and where. It is "" if all do.
func noBetterThanRandom(r *study.Result) string {
	var failures []string
	for _, s := range singleWorlds() {
		for _, c := range serious() {
			if outcome(s.lead(r, score, c, random)) != win {
				failures = append(failures, c.Name+" in the "+s.name)
			}
			if outcome(s.lead(r, changedScore, c, random)) != win {
				failures = append(failures, c.Name+" in the changed "+s.name)
			}
		}
	}
	return strings.Join(failures, "; ")
}
