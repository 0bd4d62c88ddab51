package claims

import (
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/dsp/fourier"

	"github.com/gailab/gailab/internal/evidence/stats"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/sim/arena"
)

// In seconds.
const (
	settling      = 32 // before the watch begins
	briefWatch    = 64 // the watch of a control, or of a quick run
	metronomeTurn = 16 // on each job, under the metronome
	drawnEvery    = 4  // between the points of a job's curve
)

var colonyJobs = []string{"forage", "dig", "nurse", "guard", "explore", "rest"}

// Indexes into colonyJobs.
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
	// seconds is the length of the watch. It is a power of two, so that the spectrum falls into octaves.
	seconds int
	// metronome orders all ants to forage and dig by turns.
	metronome bool
	shares    []*study.Curve // the share of ants on each of colonyJobs, over time
	spectrum  *study.Curve   // how much the share of foragers moves, by octave of periods
}

func newJobWatch(seconds int) jobWatch {
	w := jobWatch{seconds: seconds}
	w.spectrum = &study.Curve{
		Key:      "spectrum",
		Label:    "deviation of the share of foragers",
		Variable: "longest period of the octave (s)",
	}
	for period := 4; period <= seconds; period *= 2 {
		w.spectrum.X = append(w.spectrum.X, float64(period))
	}
	for _, job := range colonyJobs {
		w.shares = append(w.shares, &study.Curve{Key: job, Label: job, X: steps(0, float64(seconds-1), drawnEvery)})
	}
	return w
}

func (w jobWatch) measures() []study.Measure {
	all := []study.Measure{standing, swung, severalHeld, topShare, jobs, mostForaging, mostDigging, division, score}
	all = append(all, w.spectrum.Points()...)
	for _, curve := range w.shares {
		all = append(all, curve.Points()...)
	}
	return all
}

// run watches one episode. It gives the shares over time too, if they are to be drawn.
func (w jobWatch) run(colony scenario, seed uint64, drawn bool) (m measures, err error) {
	err = colony.eachEpisode(seed, 1, func(s squad) error {
		shares, picks, err := w.sample(s)
		if err != nil {
			return err
		}
		m = w.summarise(shares)
		excess, ok := stats.ExcessDivision(picks, arena.Stream(seed, controlStream))
		if ok {
			m[division.Key] = excess
		}
		if drawn {
			w.putShares(m, shares)
		}
		m[score.Key] = s.Score(0)
		return nil
	})
	return m, err
}

// sample returns the shares of living ants by second and job, and their picks by ant and job.
// The shares end once half the ants are dead, as a few survivors are no colony.
func (w jobWatch) sample(s squad) (shares, picks [][]float64, err error) {
	shares = matrix(w.seconds, len(colonyJobs))
	picks = matrix(len(s.players), len(colonyJobs))
	perSecond := int(math.Round(1 / s.World.Dt))
	seen := make([]int64, len(s.players)) // each ant's count of decisions, as of the last frame
	watched := 0                          // seconds
	err = s.Finish(func() {
		second := s.Frame/perSecond - settling
		sampled := second >= 0 && second < w.seconds && s.Frame%perSecond == 0
		living := 0.0 // stays 0 in a frame that is not sampled
		for i, player := range s.players {
			brain := s.Inside(i)
			if w.metronome {
				brain.SetOrder(colonyJobs[s.Frame/perSecond/metronomeTurn%2])
			}
			decided := brain.Decisions > seen[i] && second >= 0
			seen[i] = brain.Decisions
			wanted := decided || sampled
			if !wanted || !player.Body.Alive() {
				continue
			}
			job := slices.Index(colonyJobs, s.intent(i))
			picks[i][job] += indicator(decided)
			if sampled {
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

// matrix returns rows of zeros.
func matrix(rows, columns int) [][]float64 {
	return slices.Collect(slices.Chunk(make([]float64, rows*columns), columns))
}

// summarise measures the shares by second and job. A watch that ended early has no spectrum.
func (w jobWatch) summarise(shares [][]float64) measures {
	m := measures{}
	n := float64(len(shares))
	foragers := make([]float64, len(shares))
	for second, now := range shares {
		held := 0.0
		for _, share := range now {
			held += indicator(share >= jobShare)
		}
		m[jobs.Key] += held / n
		m[severalHeld.Key] += indicator(held >= severalJobs) / n
		m[topShare.Key] += slices.Max(now) / n
		m[mostForaging.Key] = max(m[mostForaging.Key], now[foraging])
		m[mostDigging.Key] = max(m[mostDigging.Key], now[digging])
		foragers[second] = now[foraging]
	}
	m[swung.Key] = indicator(min(m[mostForaging.Key], m[mostDigging.Key]) >= monoculture)
	m[standing.Key] = n / float64(w.seconds)
	if len(shares) >= w.seconds {
		w.putSpectrum(m, foragers)
	}
	return m
}

// putSpectrum stores the deviation of the share of foragers in each octave.
func (w jobWatch) putSpectrum(m measures, foragers []float64) {
	// Coefficient k has a period of n/k, and the variances of all of them sum to the series' own.
	n := float64(len(foragers))
	coefficients := fourier.NewFFT(len(foragers)).Coefficients(nil, foragers)
	variances := make([]float64, len(w.spectrum.X))
	for k := 1; k < len(foragers)/2; k++ {
		c := coefficients[k]
		octave := len(variances) - bits.Len(uint(k))
		variances[octave] += 2 * (float64(real(c)*real(c)) + float64(imag(c)*imag(c))) / (n * n)
	}
	for i, period := range w.spectrum.X {
		m[w.spectrum.At(period)] = math.Sqrt(variances[i])
	}
}

// putShares stores the points of each job's curve.
func (w jobWatch) putShares(m measures, shares [][]float64) {
	for second := 0; second < len(shares); second += drawnEvery {
		for job, curve := range w.shares {
			m[curve.At(float64(second))] = shares[second][job]
		}
	}
}
