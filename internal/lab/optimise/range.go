package optimise

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gailab/gailab/internal/evidence/stats"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/jsondoc"
	"github.com/gailab/gailab/internal/lab/game"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/profileedit"
	"github.com/gailab/gailab/internal/sim/search"
)

// A Range is where one number may be. Its name is as in a game.Setting.
type Range struct {
	Name string  `json:"name"`
	From float64 `json:"from"`
	To   float64 `json:"to"`
}

// ParseRange reads "NAME=FROM:TO".
func ParseRange(text string) (Range, error) {
	name, span, _ := strings.Cut(text, "=")
	ends, r := strings.Split(span, ":"), Range{Name: strings.TrimSpace(name)}
	if r.Name == "" || len(ends) != 2 {
		return r, errors.New("write NAME=FROM:TO, with no count: the search picks its own values")
	}
	for i, end := range []*float64{&r.From, &r.To} {
		x, err := strconv.ParseFloat(strings.TrimSpace(ends[i]), 64)
		if err != nil || !(math.Abs(x) < 1e300) {
			return r, fmt.Errorf("%s is not a number; decimals take a point, as in 0.5", jsondoc.Quote(ends[i]))
		}
		*end = x
	}
	if r.From >= r.To {
		return r, errors.New("FROM must be less than TO")
	}
	return r, nil
}

func (r Range) String() string { return r.Name + "=" + study.Number(r.From) + ":" + study.Number(r.To) }

// An axis is a range that has been checked against a game.
type axis struct {
	Range
	whole bool
	// own is the number's value in the setup, or nil if it has none, as a random gene has not.
	own *float64
}

func newAxis(g *game.Game, setup arena.Setup, r Range) (axis, error) {
	for _, end := range []float64{r.From, r.To} {
		if _, err := g.Enter(setup, game.Setting{r.Name: end}); err != nil {
			return axis{}, fmt.Errorf("at %s = %s: %w", r.Name, study.Number(end), err)
		}
	}
	a := axis{Range: r}
	if game.InProfile(r.Name) {
		a.whole = strings.HasSuffix(r.Name, ".times") || strings.HasSuffix(r.Name, ".need")
		if x, known := profileedit.Number(setup.Profile, r.Name); known {
			a.own = &x
		}
	}
	if i := slices.IndexFunc(g.Numbers, func(n arena.Number) bool { return game.OfWorld+n.Name == r.Name }); i >= 0 {
		a.whole, a.own = g.Numbers[i].Whole, new(g.Numbers[i].Default)
	}
	if id, isGene := strings.CutPrefix(r.Name, game.OfGenome); isGene && len(setup.Genomes) == 1 {
		if x, known := setup.Genomes[0][id]; known {
			a.own = &x
		}
	}
	return a, nil
}

// checkCurves refuses ranges that are each sound, but together could put a curve's points out of order.
func checkCurves(g *game.Game, setup arena.Setup, ranges []Range) error {
	inCurves := slices.DeleteFunc(slices.Clone(ranges), func(r Range) bool { return !strings.Contains(r.Name, ".curve.") })
	for _, high := range inCurves {
		for _, low := range inCurves {
			if _, err := g.Enter(setup, game.Setting{high.Name: high.To, low.Name: low.From}); err != nil {
				return fmt.Errorf("the ranges %s and %s overlap: %w", high, low, err)
			}
		}
	}
	return nil
}

// inSearch returns the axis as the search sees it. That starts from the number's own value, or as near as the range allows.
func (a axis) inSearch() search.Axis {
	unit := search.Axis{Start: 0.5}
	if a.own != nil {
		unit.Start = min(max((*a.own-a.From)/(a.To-a.From), 0), 1)
	}
	if a.whole {
		unit.Steps = a.To - a.From
	}
	return unit
}

// at returns the value at a share of the way along, with no more digits than a ten-thousandth of the range needs.
func (a axis) at(share float64) float64 {
	x := a.From + float64(share*(a.To-a.From))
	if a.whole {
		return math.Round(x)
	}
	digits := 4
	for digits < 17 && math.Abs(stats.Significant(x, digits)-x) > (a.To-a.From)/1e4 {
		digits++
	}
	return min(max(stats.Significant(x, digits), a.From), a.To)
}
