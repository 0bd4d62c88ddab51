package stats

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

// Scores are a contestant's results, by task and then by independent run.
type Scores [][]float64

// IQM returns the interquartile mean of all the scores: their mean without the lowest and highest quarter.
func (s Scores) IQM() float64 {
	all := slices.Concat(s...)
	slices.Sort(all)
	cut := len(all) / 4
	return Average(all[cut : len(all)-cut])
}

// ShareAbove returns the share of the scores that exceed a level: a point of a performance profile.
func (s Scores) ShareAbove(level float64) float64 {
	all, above := slices.Concat(s...), 0.0
	for _, score := range all {
		if score > level {
			above++
		}
	}
	return above / float64(len(all))
}

// Improvement returns the chance that a run of s beats a run of other on a task picked at random. A tie is half a win.
func (s Scores) Improvement(other Scores) float64 {
	sum := 0.0
	for task := range s {
		wins := 0.0
		for _, ours := range s[task] {
			for _, theirs := range other[task] {
				if ours > theirs {
					wins++
				} else if ours == theirs {
					wins += 0.5
				}
			}
		}
		sum += wins / float64(len(s[task])*len(other[task]))
	}
	return sum / float64(len(s))
}

const resamples = 2000

// Bootstrap returns a statistic of some contestants' scores, with a stratified
// bootstrap interval: runs are resampled within each task. All have the same runs,
// on shared seeds, so all get the same resample. Its draws are seeded.
//
// A plain percentile interval of ten runs covers only about 89%. This one takes
// wider percentiles, by as much as Student's t is wider than the normal (Hesterberg's expanded interval).
func Bootstrap(statistic func(...Scores) float64, contestants ...Scores) Estimate {
	tasks, runs := len(contestants[0]), len(contestants[0][0])
	drawn := make([]Scores, len(contestants))
	for c := range drawn {
		for range tasks {
			drawn[c] = append(drawn[c], make([]float64, runs))
		}
	}
	r, values := rand.New(rand.NewPCG(1, 2)), make([]float64, resamples)
	for i := range values {
		for task := range tasks {
			for run := range runs {
				pick := r.IntN(runs)
				for c := range drawn {
					drawn[c][task][run] = contestants[c][task][pick]
				}
			}
		}
		values[i] = statistic(drawn...)
	}
	slices.Sort(values)
	n := float64(runs)
	cut := int(resamples * distuv.UnitNormal.CDF(-math.Sqrt(n/max(n-1, 1))*tQuantile(float64(tasks)*max(n-1, 1))))
	return Estimate{statistic(contestants...), values[cut], values[resamples-1-cut], runs}
}
