// Package experiments tests the claims of GAI's overview, and writes a report.
//
// Data runs one way: a claim lists its trials, their rows go to disk, estimates
// come from the rows, the verdict from the estimates, and figures and pages last.
package experiments

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/gailab/gailab/internal/claims"
	"github.com/gailab/gailab/internal/doc"
	"github.com/gailab/gailab/internal/page"
	"github.com/gailab/gailab/internal/study"
	"github.com/gailab/gailab/internal/trials"
)

// A Summary names a claim. After a run it also has the verdict: "reproduced",
// "not-reproduced", "inconclusive" or "measured".
type Summary struct {
	ID, Title, Verdict string
}

// List returns every claim, in the report's order.
func List() []Summary {
	var list []Summary
	for _, claim := range claims.All() {
		list = append(list, Summary{ID: claim.ID, Title: claim.Title})
	}
	return list
}

// Options adjust a run.
type Options struct {
	// IDs selects claims; none means all.
	IDs  []string
	Seed uint64
	// Quick uses fewer runs, and other seeds than a full run.
	Quick bool
	// Workers is how many trials run at once; 0 means one for each core. It does not change the report.
	Workers int
	// Progress, if set, is told the share of trials that is done, from one goroutine at a time.
	Progress func(share float64)
}

// Run tests claims and writes their report into dir. If it is cut short, the same
// call goes on from the trials that were finished.
func Run(ctx context.Context, dir string, options Options) ([]Summary, error) {
	plans, err := options.plans()
	if err != nil {
		return nil, err
	}
	done, total := 0, 0
	for _, plan := range plans {
		total += plan.Size()
	}
	finished := func() {
		if done++; options.Progress != nil {
			options.Progress(float64(done) / float64(total))
		}
	}
	journals := filepath.Join(dir, "unfinished")
	var results []*study.Result
	var summaries []Summary
	for _, plan := range plans {
		rows, err := trials.Run(ctx, plan, journals, cmp.Or(options.Workers, runtime.GOMAXPROCS(0)), finished)
		if err != nil {
			return nil, err
		}
		result := study.Judge(plan.Claim, rows)
		results, summaries = append(results, result), append(summaries, Summary{result.ID, plan.Claim.Title, string(result.Verdict)})
	}
	if err := page.Write(dir, options.Seed, options.Quick, results); err != nil {
		return nil, err
	}
	for _, plan := range plans {
		err = errors.Join(err, trials.Forget(plan, journals))
	}
	return summaries, err
}

func (o Options) plans() ([]trials.Plan, error) {
	if o.Workers < 0 {
		return nil, errors.New("workers must not be negative")
	}
	var plans []trials.Plan
	var known []string
	for _, claim := range claims.All() {
		if known = append(known, claim.ID); len(o.IDs) == 0 || slices.Contains(o.IDs, claim.ID) {
			plans = append(plans, trials.Plan{Claim: claim, Seed: o.Seed, Quick: o.Quick})
		}
	}
	for _, id := range o.IDs {
		if !slices.Contains(known, id) {
			return nil, fmt.Errorf("%s\nthe claims are %s", doc.Unknown("claim", id, known), strings.Join(known, ", "))
		}
	}
	return plans, nil
}
