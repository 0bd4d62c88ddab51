// Package trials runs a claim's trials on several cores. Each row goes to disk as
// it is finished, so a run that is cut short resumes where it stopped.
package trials

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"golang.org/x/sync/errgroup"

	"github.com/gailab/gailab/internal/study"
)

// A Plan says which trials a claim has. They are all known before any runs.
type Plan struct {
	Claim *study.Claim
	Seed  uint64
	Quick bool
}

// Runs returns the number of runs of each arm.
func (p Plan) Runs() int {
	if p.Quick {
		return p.Claim.QuickRuns
	}
	return p.Claim.Runs
}

// Size returns the number of trials.
func (p Plan) Size() int { return p.Runs() * len(p.Claim.Arms) }

// RunSeed returns the seed of a run. It comes from the run's identity and not its
// turn. Arms share it, and a quick run's seeds are not a full run's.
func (p Plan) RunSeed(run int) uint64 {
	digest := sha256.Sum256(fmt.Appendf(nil, "%s %d %t %d", p.Claim.ID, p.Seed, p.Quick, run))
	return binary.BigEndian.Uint64(digest[:])
}

// Run makes the trials that the journal in dir lacks, and returns every row, by
// arm and then by run. It calls finished for each trial, from one goroutine at a time.
func Run(ctx context.Context, plan Plan, dir string, workers int, finished func()) ([]study.Row, error) {
	j, err := openJournal(dir, plan, finished)
	if err != nil {
		return nil, err
	}
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(workers)
	for _, index := range j.missing() {
		if running.Err() != nil {
			break
		}
		group.Go(func() error {
			row, err := plan.trial(index/plan.Runs(), index%plan.Runs())
			if err != nil {
				return err
			}
			return j.add(row)
		})
	}
	if err := errors.Join(group.Wait(), j.file.Close(), ctx.Err()); err != nil {
		return nil, err
	}
	return j.rows, nil
}

func (p Plan) trial(arm, run int) (study.Row, error) {
	row, setting := study.Row{Arm: arm, Run: run}, p.Claim.Arms[arm]
	values, err := setting.Run(p.RunSeed(run))
	for _, measure := range p.Claim.Measures {
		value, ok := values[measure.Key]
		if err == nil && (!ok || math.IsNaN(value) || math.IsInf(value, 0)) {
			err = fmt.Errorf("it gave no finite %s", measure.Key)
		}
		row.Values = append(row.Values, value)
	}
	if err != nil {
		return row, fmt.Errorf("%s: run %d of %s at %v: %w", p.Claim.ID, run, setting.Series, setting.X, err)
	}
	return row, nil
}
