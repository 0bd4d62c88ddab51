package experiments

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/lab"
)

// A Claim is a statement of your own, and its test. Every series is run at every value
// of the variable, on the same seeds, and each measure gets a figure. Fix the rules before you look.
type Claim struct {
	// ID is lower-case letters, digits and hyphens.
	ID string
	// Title and Statement say what is claimed, and Setup how it is tested.
	Title, Statement, Setup string
	// Variable names what takes the Values.
	Variable string
	Values   []float64
	Series   []Series
	// Measures are the keys that every run gives.
	Measures []string
	// Shares are those of the Measures that are always 0 or 1. Their interval then stays honest when every run agrees.
	Shares []string
	// The claim is reproduced if all its Rules hold, and not reproduced if one does not.
	// With none it is only measured. Unless all its Controls hold, it is inconclusive.
	Rules, Controls []Rule
	// Runs is how many independent runs each setting gets: 0 for 30. A verdict needs 10, which is the most that a quick run has.
	Runs int
}

// A Series is one line of a claim's figures.
type Series struct {
	Name string
	// Run makes one run at a value of the variable. All its chance must come from the
	// seed. It is called from several goroutines at once.
	Run func(x float64, seed uint64) (map[string]float64, error)
}

// A Setting is a series at a value of the variable. An empty Series means the first.
type Setting struct {
	Series string
	X      float64
}

// A Rule holds if the whole 95% interval of a mean is inside its bounds, and fails if the whole is outside.
type Rule struct {
	// Label says what the mean is of.
	Label, Measure string
	At             Setting
	// Less, if set, is subtracted run by run.
	Less *Setting
	// Above and Below are the bounds. At least one is needed.
	Above, Below *float64
}

const usualRuns = 30

func (c Claim) addTo(*lab.Lab) (*study.Claim, error) {
	claim, err := c.convert()
	if err != nil {
		return nil, fmt.Errorf("claim %q: %w", c.ID, err)
	}
	return claim, nil
}

func (c Claim) convert() (*study.Claim, error) {
	runs := cmp.Or(c.Runs, usualRuns)
	claim := &study.Claim{
		ID: c.ID, Title: cmp.Or(c.Title, c.ID), Statement: c.Statement, Setup: c.Setup,
		Variable: c.Variable, Runs: runs, QuickRuns: min(runs, study.MinRuns),
	}
	var names []string
	for _, series := range c.Series {
		names = append(names, series.Name)
		for _, x := range slices.Sorted(slices.Values(c.Values)) {
			run := func(t study.Trial) (map[string]float64, error) { return series.Run(x, t.Seed) }
			claim.Arms = append(claim.Arms, study.Arm{Cell: study.Cell{Series: series.Name, X: x}, Run: run})
		}
	}
	if err := errors.Join(checkID(c.ID), c.check(names, runs)); err != nil {
		return nil, err
	}
	for i, key := range c.Measures {
		claim.Measures = append(claim.Measures, study.Measure{Key: key, Label: key, Binary: slices.Contains(c.Shares, key)})
		claim.Figures = append(claim.Figures, study.Figure{
			Name: fmt.Sprint(i + 1), Measure: key, Series: names, Caption: "The mean " + key + " against " + c.Variable + ".",
		})
	}
	rules, err := c.conditions(c.Rules, names)
	for _, rule := range rules {
		rule.Scan = []string{rule.Series}
		claim.Parts = append(claim.Parts, study.Part{
			Statement: rule.Label + ": " + rule.Rule.String(), Conditions: []study.Condition{rule},
		})
	}
	var controlsErr error
	claim.Controls, controlsErr = c.conditions(c.Controls, names)
	return claim, errors.Join(err, controlsErr)
}

func distinct[T cmp.Ordered](items []T) bool {
	return len(items) > 0 && len(slices.Compact(slices.Sorted(slices.Values(items)))) == len(items)
}

func (c Claim) check(seriesNames []string, runs int) error {
	switch {
	case !distinct(c.Values) || slices.ContainsFunc(c.Values, func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) }):
		return errors.New("it needs Values, all finite and none twice")
	case !distinct(seriesNames) || slices.ContainsFunc(c.Series, func(s Series) bool { return s.Run == nil }):
		return errors.New("it needs Series, each with a Run and a name of its own")
	case !distinct(c.Measures):
		return errors.New("it needs Measures, none twice")
	case slices.ContainsFunc(c.Shares, func(key string) bool { return !slices.Contains(c.Measures, key) }):
		return errors.New("its Shares must be among its Measures")
	case runs < 2:
		return fmt.Errorf("an interval needs 2 Runs or more, not %d", runs)
	}
	return nil
}

func (c Claim) conditions(rules []Rule, seriesNames []string) (conditions []study.Condition, err error) {
	for i, rule := range rules {
		fail := func(format string, args ...any) {
			err = errors.Join(err, fmt.Errorf("rule %d, %q: %s", i+1, rule.Label, fmt.Sprintf(format, args...)))
		}
		cell := func(s Setting) study.Cell {
			s.Series = cmp.Or(s.Series, seriesNames[0])
			if !slices.Contains(seriesNames, s.Series) || !slices.Contains(c.Values, s.X) {
				fail("the claim has no series %q at %v", s.Series, s.X)
			}
			return study.Cell(s)
		}
		low, high := *cmp.Or(rule.Above, new(math.Inf(-1))), *cmp.Or(rule.Below, new(math.Inf(1)))
		if !(low < high) || math.IsInf(low, -1) && math.IsInf(high, 1) {
			fail("it needs Above, Below or both, with Above the lower")
		}
		if !slices.Contains(c.Measures, rule.Measure) {
			fail("the claim has no measure %q", rule.Measure)
		}
		condition := study.Condition{
			Label: cmp.Or(rule.Label, rule.Measure), Measure: rule.Measure, Cell: cell(rule.At), Rule: study.Between(low, high),
		}
		if rule.Less != nil {
			condition.Less = new(cell(*rule.Less))
		}
		conditions = append(conditions, condition)
	}
	return conditions, err
}
