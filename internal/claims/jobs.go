package claims

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/dsp/fourier"

	"github.com/gailab/gailab/internal/evidence/figure"
	"github.com/gailab/gailab/internal/evidence/stats"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/sim/arena"
)

// In seconds.
const (
	settling      = 32
	briefly       = 64
	metronomeTurn = 16
	drawnEvery    = 4
)

var colonyJobs = []string{"forage", "dig", "nurse", "guard", "explore", "rest"}

const foraging, digging = 0, 1

var (
	standing     = study.Measure{Key: "standing", Label: "share of the time with half the ants alive"}
	swung        = study.Measure{Key: "swung", Label: "swung", Binary: true}
	severalHeld  = study.Measure{Key: "severalHeld", Label: "share of the time with several jobs"}
	mostForaging = study.Measure{Key: "mostForaging", Label: "most foraging"}
	mostDigging  = study.Measure{Key: "mostDigging", Label: "most digging"}
	division     = study.Measure{Key: "division", Label: "division of labour, less its null", Optional: true}
)

// A jobWatch samples a colony's jobs once a second.
type jobWatch struct {
	// seconds is a power of two, so that the spectrum falls into octaves.
	seconds int
	// metronome orders all ants to forage and dig by turns.
	metronome bool
	shares    []*study.Curve // by job
	spectrum  *study.Curve
}

func newJobWatch(seconds int) jobWatch {
	w := jobWatch{seconds: seconds, spectrum: &study.Curve{Key: "spectrum", Label: "deviation of the share of foragers", Variable: "longest period of the octave (s)"}}
	for period := 4; period <= seconds; period *= 2 {
		w.spectrum.X = append(w.spectrum.X, float64(period))
	}
	for _, job := range colonyJobs {
		w.shares = append(w.shares, &study.Curve{Key: job, Label: job, X: steps(0, float64(seconds-1), drawnEvery)})
	}
	return w
}

func (w jobWatch) measures() []study.Measure {
	all := append([]study.Measure{standing, swung, severalHeld, topShare, jobs, mostForaging, mostDigging, division, score}, w.spectrum.Points()...)
	for _, curve := range w.shares {
		all = append(all, curve.Points()...)
	}
	return all
}

// run gives the shares over time too, if they are to be drawn.
func (w jobWatch) run(p playing, seed uint64, drawn bool) (m measures, err error) {
	err = p.episodes(seed, 1, func(s squad) error {
		shares, picks, err := w.sample(s)
		m = w.summarise(shares)
		if excess, ok := stats.ExcessDivision(picks, arena.Stream(seed, controlStream)); ok {
			m[division.Key] = excess
		}
		for second := 0; drawn && second < len(shares); second += drawnEvery {
			for job, curve := range w.shares {
				m[curve.At(float64(second))] = shares[second][job]
			}
		}
		m[score.Key] = s.Score(0)
		return err
	})
	return m, err
}

// sample returns the shares of living ants by second and job, and their picks by ant and job.
// The shares end once half the ants are dead, as a few survivors are no colony.
func (w jobWatch) sample(s squad) (shares, picks [][]float64, err error) {
	perSecond, seen := int(math.Round(1/s.World.Dt)), make([]int64, len(s.players))
	shares, picks = grid(w.seconds, len(colonyJobs)), grid(len(s.players), len(colonyJobs))
	watched := 0
	err = s.Finish(func() {
		second, living := s.Frame/perSecond-settling, 0.0
		sampled := second >= 0 && second < w.seconds && s.Frame%perSecond == 0
		for i, player := range s.players {
			brain := s.Inside(i)
			if w.metronome {
				brain.SetOrder(colonyJobs[s.Frame/perSecond/metronomeTurn%2])
			}
			decided := brain.Decisions > seen[i] && second >= 0
			if seen[i] = brain.Decisions; !decided && !sampled || !player.Body.Alive() {
				continue
			}
			job := slices.Index(colonyJobs, s.intent(i))
			if picks[i][job] += indicator(decided); sampled {
				shares[second][job]++
				living++
			}
		}
		if 2*living >= float64(len(s.players)) {
			for job := range colonyJobs {
				shares[second][job] /= living
			}
			watched++
		}
	})
	return shares[:watched], picks, err
}

func grid(rows, columns int) [][]float64 {
	return slices.Collect(slices.Chunk(make([]float64, rows*columns), columns))
}

func (w jobWatch) summarise(shares [][]float64) measures {
	m, foragers, n := measures{}, make([]float64, len(shares)), float64(len(shares))
	for second, now := range shares {
		held := 0.0
		for _, share := range now {
			held += indicator(share >= jobShare)
		}
		m[jobs.Key] += held / n
		m[severalHeld.Key] += indicator(held >= severalJobs) / n
		m[topShare.Key] += slices.Max(now) / n
		m[mostForaging.Key], m[mostDigging.Key] = max(m[mostForaging.Key], now[foraging]), max(m[mostDigging.Key], now[digging])
		foragers[second] = now[foraging]
	}
	m[swung.Key] = indicator(min(m[mostForaging.Key], m[mostDigging.Key]) >= monoculture)
	if m[standing.Key] = n / float64(w.seconds); len(shares) < w.seconds {
		return m
	}
	// Coefficient k has a period of n/k, and the variances of all of them sum to the series' own.
	variances := make([]float64, len(w.spectrum.X))
	for k, c := range fourier.NewFFT(len(foragers)).Coefficients(nil, foragers)[1 : len(foragers)/2] {
		variances[len(variances)-bits.Len(uint(k+1))] += 2 * (float64(real(c)*real(c)) + float64(imag(c)*imag(c))) / (n * n)
	}
	for i, period := range w.spectrum.X {
		m[w.spectrum.At(period)] = math.Sqrt(variances[i])
	}
	return m
}

// rhythm words the peak of an arm's spectrum.
func (w jobWatch) rhythm(r *study.Result, cell study.Cell) string {
	peak := slices.MaxFunc(r.Trace("", w.spectrum, cell).Points, func(a, b figure.Point) int { return cmp.Compare(a.Value, b.Value) })
	return fmt.Sprintf("at T = %v the share of foragers moves most at periods of %v to %v s, with a deviation of %s", cell.X, peak.X/2, peak.X, peak.Estimate)
}
