package tuner

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/sim/arena"
)

// The optimiser's settings. A spread is a standard deviation, as a share of a number's range.
const (
	candidates  = 20 // tried in a round
	elite       = 7  // the best of those, which set the next centre and spread
	firstSpread = 0.15
	leastSpread = 0.02
	spreadRate  = 0.3 // share of the way that a round moves the spread toward the elite's
)

// An optimiser is the cross-entropy method with mirrored samples. Its answer is the
// centre of its samples and not the best seen, which in a noisy world is only the luckiest.
// That, and its use of math.Exp, rule out gonum's CMA-ES.
type optimiser struct {
	entry          arena.Entry
	rand           *rand.Rand
	centre, spread []float64 // by number, with its range scaled to run from 0 to 1
}

// Optimiser returns the search that every entry gets. It starts from the entry's defaults.
func Optimiser(entry arena.Entry, seed uint64) Search {
	o := &optimiser{entry: entry, rand: arena.Stream(seed, 0)}
	for _, n := range entry.Numbers {
		o.centre = append(o.centre, (n.Default-n.Min)/(n.Max-n.Min))
		o.spread = append(o.spread, firstSpread)
	}
	return o
}

// A candidate is a point of the unit cube, and its score in one episode.
type candidate struct {
	point []float64
	score float64
}

func (o *optimiser) Round(budget *Budget) error {
	tried := o.sample()
	for i := range tried {
		controller, err := Build(o.entry, o.numbers(tried[i].point))
		if err != nil {
			return err
		}
		play, err := budget.Play(controller)
		if err != nil {
			return err
		}
		tried[i].score = play.Score(0)
	}
	slices.SortStableFunc(tried, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	o.refit(tried[:elite])
	return nil
}

// refit moves the centre to the elite's mean, and the spread toward their deviation from the old centre.
func (o *optimiser) refit(best []candidate) {
	for d, old := range o.centre {
		sum, squares := 0.0, 0.0
		for _, c := range best {
			sum += c.point[d]
			squares += float64((c.point[d] - old) * (c.point[d] - old))
		}
		o.centre[d] = sum / elite
		deviation := math.Sqrt(squares / elite)
		o.spread[d] = max(leastSpread, o.spread[d]+float64(spreadRate*(deviation-o.spread[d])))
	}
}

// sample draws a round's candidates, in pairs that mirror each other about the centre.
func (o *optimiser) sample() []candidate {
	var sampled []candidate
	for range candidates / 2 {
		point, mirror := make([]float64, len(o.centre)), make([]float64, len(o.centre))
		for d, centre := range o.centre {
			step := float64(o.spread[d] * arena.Normal(o.rand))
			point[d], mirror[d] = kernel.Clamp01(centre+step), kernel.Clamp01(centre-step)
		}
		sampled = append(sampled, candidate{point: point}, candidate{point: mirror})
	}
	return sampled
}

func (o *optimiser) Best() []float64 { return o.numbers(o.centre) }

// numbers maps a point of the unit cube to values of the entry's Numbers, in their order.
func (o *optimiser) numbers(point []float64) []float64 {
	numbers := make([]float64, len(point))
	for d, n := range o.entry.Numbers {
		x := sixPlaces(n.Min + float64(point[d]*(n.Max-n.Min)))
		if n.Whole {
			x = math.Round(x)
		}
		numbers[d] = kernel.Clamp(x, n.Min, n.Max)
	}
	return numbers
}

// sixPlaces keeps stored winners short.
func sixPlaces(x float64) float64 { return math.Round(x*1e6) / 1e6 }

// Build returns an entry's controller for numbers in the order of its Numbers. With none, it has the defaults.
func Build(entry arena.Entry, numbers []float64) (arena.Controller, error) {
	given := arena.Values{}
	for i, x := range numbers {
		given[entry.Numbers[i].Name] = x
	}
	values, err := arena.Fill(entry.Numbers, given)
	if err != nil {
		return nil, err
	}
	return entry.Build(values)
}
