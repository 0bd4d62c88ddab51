package main

import (
	"context"
	"fmt"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/gailab/gailab/internal/evidence/stats"
	"github.com/gailab/gailab/internal/evidence/trials"
	"github.com/gailab/gailab/internal/sim/search"
)

const (
	budget = 2000 // episodes for one run of an optimiser
	runs   = 20
	// testEpisodes is how many fresh episodes value an answer in a world. Every answer gets the same seeds.
	testEpisodes = 400
)

// An answer is where one run ended, and the mean score there.
type answer struct {
	Score float64   `json:"score"`
	Point []float64 `json:"point"`
}

// answers are one optimiser's, by problem and then by run.
type answers struct {
	Format   int                 `json:"format"`
	Problems map[string][]answer `json:"problems"`
}

func (o optimiser) runAll(ctx context.Context, python string) (answers, error) {
	all := answers{Format: 1, Problems: map[string][]answer{}}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, p := range problems {
		found := make([]answer, runs)
		all.Problems[p.name] = found
		for run := range runs {
			group.Go(func() (err error) {
				found[run], err = o.runOnce(ctx, python, p, run)
				return err
			})
		}
	}
	return all, group.Wait()
}

func (o optimiser) runOnce(ctx context.Context, python string, p problem, run int) (answer, error) {
	task, start := p.instance(run)
	spent := 0
	play := func(batch []search.Trial) (scores []float64, err error) {
		spent += len(batch)
		if spent > budget {
			return nil, fmt.Errorf("%s went over the budget in %s", o.name, p.name)
		}
		scores = make([]float64, len(batch))
		for i := 0; i < len(batch) && err == nil; i++ {
			scores[i], err = task.play(batch[i].Point, trials.Seed("tuning %s %d %d", p.name, run, batch[i].Seed))
		}
		return scores, err
	}
	point, err := o.solve(ctx, python, start, run, play)
	if err != nil {
		return answer{}, err
	}
	score, err := task.value(point)
	return answer{score, point}, err
}

// value returns the mean score at a point.
func (task instance) value(point []float64) (mean float64, err error) {
	if task.mean != nil {
		return task.mean(point), nil
	}
	scores := make([]float64, testEpisodes)
	for i := 0; i < len(scores) && err == nil; i++ {
		scores[i], err = task.play(point, trials.Seed("tuning test %d", i))
	}
	return stats.Average(scores), err
}
