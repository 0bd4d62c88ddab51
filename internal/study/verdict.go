package study

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/gailab/gailab/internal/stats"
)

// A Verdict is what the evidence says of a claim, a part or a condition.
type Verdict string

// The verdicts. Measured is for what is reported with no rule to meet.
const (
	Reproduced    Verdict = "reproduced"
	NotReproduced Verdict = "not-reproduced"
	Inconclusive  Verdict = "inconclusive"
	Measured      Verdict = "measured"
)

// A Row is the outcome of one trial: one run of one arm.
type Row struct {
	Arm int `json:"arm"`
	Run int `json:"run"`
	// Values are in the order of the claim's Measures.
	Values []float64 `json:"values"`
}

// A Result is a claim with its evidence. It marshals to an entry of results.json.
type Result struct {
	Claim     *Claim       `json:"-"`
	ID        string       `json:"id"`
	Verdict   Verdict      `json:"verdict"`
	Statement string       `json:"statement"`
	Runs      int          `json:"runs"`
	Parts     []PartResult `json:"parts"`
	Controls  []Finding    `json:"controls"`
	Effects   []Finding    `json:"effects"`
	// Rows are by arm, and then by run.
	Rows []Row `json:"-"`
}

// A PartResult is the verdict on one part.
type PartResult struct {
	Statement string    `json:"statement"`
	Verdict   Verdict   `json:"verdict"`
	Findings  []Finding `json:"findings"`
}

// A Finding is a condition with its estimate.
type Finding struct {
	Label    string         `json:"label"`
	Rule     string         `json:"rule,omitempty"`
	Estimate stats.Estimate `json:"estimate"`
	Verdict  Verdict        `json:"verdict"`
	// HoldsAt is where on the grid the rule does hold, given for one that did not.
	HoldsAt []Region `json:"holdsAt,omitempty"`
}

// A Region is the values of X at which a rule holds in a series. There may be none.
type Region struct {
	Series   string    `json:"series"`
	Variable string    `json:"variable"`
	X        []float64 `json:"x"`
}

// Judge reaches the verdict on a claim from all its rows, in order.
func Judge(claim *Claim, rows []Row) *Result {
	r := &Result{Claim: claim, ID: claim.ID, Statement: claim.Statement, Runs: len(rows) / len(claim.Arms), Rows: rows}
	r.Controls, r.Effects = r.findAll(claim.Controls), r.findAll(claim.Effects)
	trusted := overall(r.Controls) == Reproduced || len(r.Controls) == 0
	var all []Finding
	for _, part := range claim.Parts {
		result := PartResult{part.Statement, Inconclusive, r.findAll(part.Conditions)}
		if trusted {
			result.Verdict = overall(result.Findings)
		}
		r.Parts, all = append(r.Parts, result), append(all, result.Findings...)
	}
	if r.Verdict = Inconclusive; trusted {
		r.Verdict = overall(all)
	}
	return r
}

// overall is reproduced if all are, and not reproduced if one is not.
func overall(findings []Finding) Verdict {
	for _, verdict := range []Verdict{NotReproduced, Inconclusive, Reproduced} {
		if slices.ContainsFunc(findings, func(f Finding) bool { return f.Verdict == verdict }) {
			return verdict
		}
	}
	return Measured
}

func (r *Result) findAll(conditions []Condition) []Finding {
	findings := []Finding{}
	for _, c := range conditions {
		estimate := r.estimate(c.Measure, c.Cell, c.Less)
		f := Finding{Label: c.Label, Rule: c.Rule.String(), Estimate: estimate, Verdict: c.Rule.judge(estimate)}
		if f.Verdict != Reproduced {
			for _, series := range c.Scan {
				f.HoldsAt = append(f.HoldsAt, r.scan(c, series))
			}
		}
		findings = append(findings, f)
	}
	return findings
}

func (r *Result) scan(c Condition, series string) Region {
	region := Region{series, r.Claim.VariableOf(series), []float64{}}
	for _, arm := range r.Claim.Arms {
		if arm.Series == series && c.Rule.judge(r.Estimate(c.Measure, arm.Cell)) == Reproduced {
			region.X = append(region.X, arm.X)
		}
	}
	return region
}

// judge says whether an interval is wholly inside the rule's range, wholly outside it, or neither.
func (r Rule) judge(e stats.Estimate) Verdict {
	switch {
	case r == Rule{}:
		return Measured
	case e.N < MinRuns:
		return Inconclusive
	case e.High <= r.low || e.Low >= r.high || r.never && e.Value > 0:
		return NotReproduced
	case e.Low > r.low && e.High < r.high:
		return Reproduced
	}
	return Inconclusive
}

// Estimate returns a measure's mean in an arm. It panics if the claim has no such measure or arm.
func (r *Result) Estimate(measure string, cell Cell) stats.Estimate {
	return r.estimate(measure, cell, nil)
}

func (r *Result) estimate(measure string, cell Cell, less *Cell) stats.Estimate {
	values, interval := r.values(measure, cell), stats.Mean
	if less != nil {
		for run, value := range r.values(measure, *less) {
			values[run] -= value
		}
	} else if r.Claim.Measure(measure).Binary {
		interval = stats.Proportion
	}
	e := interval(values)
	return stats.Estimate{Value: round(e.Value), Low: round(e.Low), High: round(e.High), N: e.N}
}

// round keeps six digits, which hides the last bits in which CPUs differ.
func round(x float64) float64 {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', 6, 64), 64)
	return x
}

func (r *Result) values(measure string, cell Cell) []float64 {
	arm := slices.IndexFunc(r.Claim.Arms, func(a Arm) bool { return a.Cell == cell })
	if arm < 0 {
		panic(fmt.Sprintf("claim %s has no arm %v", r.ID, cell))
	}
	column, values := slices.Index(r.Claim.Measures, r.Claim.Measure(measure)), make([]float64, r.Runs)
	for run := range values {
		values[run] = r.Rows[arm*r.Runs+run].Values[column]
	}
	return values
}

// Measure returns the measure with a key. It panics if there is none.
func (c *Claim) Measure(key string) Measure {
	i := slices.IndexFunc(c.Measures, func(m Measure) bool { return m.Key == key })
	if i < 0 {
		panic(fmt.Sprintf("claim %s has no measure %q", c.ID, key))
	}
	return c.Measures[i]
}
