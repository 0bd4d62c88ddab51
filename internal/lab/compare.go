package lab

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/gailab/gailab/internal/evidence/study"
)

// differences says how a fresh result is not the stored one. Unless they must be
// exact, it is enough that verdicts are the same and intervals overlap.
func differences(stored, fresh *study.Result, exact bool) (found []string) {
	if stored.Verdict != fresh.Verdict {
		found = append(found, fmt.Sprintf("the verdict was %s, and is now %s", stored.Verdict, fresh.Verdict))
	}
	before, now := findings(stored), findings(fresh)
	if len(before) != len(now) {
		return append(found, fmt.Sprintf("it had %d findings, and now has %d", len(before), len(now)))
	}
	for i, was := range before {
		is := now[i]
		apart := was.Estimate.High < is.Estimate.Low || is.Estimate.High < was.Estimate.Low
		if apart || was.Rule != is.Rule || exact && (was.Estimate != is.Estimate || was.Verdict != is.Verdict) {
			found = append(found, fmt.Sprintf("%s: was %s, and is now %s", is.Label, describe(was), describe(is)))
		}
	}
	if !exact || len(found) > 0 {
		return found
	}
	if stored.Digests != fresh.Digests {
		return []string{"its runs give other numbers, though no finding has moved"}
	}
	// Both marshal, as one was read from JSON and the other has been written as JSON.
	was, _ := json.Marshal(stored)
	is, _ := json.Marshal(fresh)
	if !bytes.Equal(was, is) {
		return []string{"its words or its tables have changed"}
	}
	return nil
}

func findings(r *study.Result) []study.Finding {
	all := slices.Concat(r.Controls, r.Effects)
	for _, part := range r.Parts {
		all = append(all, part.Findings...)
	}
	return all
}

func describe(f study.Finding) string {
	e := f.Estimate
	text := fmt.Sprintf("%v [%v, %v]", e.Value, e.Low, e.High)
	if f.Rule != "" {
		text += fmt.Sprintf(" (%s: %s)", f.Rule, f.Verdict)
	}
	return text
}
