package study

import (
	"math"
	"slices"
	"testing"
)

// judged gives a claim two arms whose runs are 0.1 either side of 0 and of 1, and a
// binary measure that is 1 in the first run of the second arm.
func judged(runs int, parts [][]Condition, controls ...Condition) *Result {
	claim := &Claim{
		Measures: []Measure{{Key: "m"}, {Key: "b", Binary: true}}, Controls: controls,
		Arms: []Arm{{Cell: Cell{"s", 0}}, {Cell: Cell{"s", 1}}},
	}
	for _, conditions := range parts {
		claim.Parts = append(claim.Parts, Part{Conditions: conditions})
	}
	rows := make(heldRows, 2)
	for arm := range 2 {
		for run := range runs {
			rows[arm] = append(rows[arm], []float64{float64(arm) + 0.2*float64(run%2) - 0.1, float64(max(0, arm-run))})
		}
	}
	return Judge(claim, rows)
}

type heldRows [][][]float64

func (h heldRows) Arm(arm int) [][]float64 { return h[arm] }

func sample(rule Rule, values ...float64) Condition {
	return Condition{Rule: rule, Sample: func(*Result) []float64 { return slices.Repeat(values, 5) }}
}

func on(measure string, x float64, rule Rule) Condition {
	return Condition{Measure: measure, Cell: Cell{"s", x}, Rule: rule, Scan: []string{"s"}}
}

func TestVerdicts(t *testing.T) {
	holds, fails, unclear := on("m", 1, Above(0.5)), on("m", 1, Within(0.5)), on("m", 1, Below(1.01))
	paired := Condition{Measure: "m", Cell: Cell{"s", 1}, Less: &Cell{"s", 0}, Rule: Above(0.999)} // the noise is shared, and cancels
	for name, c := range map[string]struct {
		result *Result
		want   Verdict
	}{
		"inside":               {judged(10, [][]Condition{{holds}, {paired}}), Reproduced},
		"straddling":           {judged(10, [][]Condition{{holds}, {unclear}}), Inconclusive},
		"one part outside":     {judged(10, [][]Condition{{unclear}, {holds, fails}}), NotReproduced},
		"too few runs":         {judged(9, [][]Condition{{fails}}), Inconclusive},
		"a control fails":      {judged(10, [][]Condition{{holds}}, fails), Inconclusive},
		"never, and enough":    {judged(200, [][]Condition{{on("b", 0, Never(0.05))}}), Reproduced},
		"never, but too few":   {judged(20, [][]Condition{{on("b", 0, Never(0.05))}}), Inconclusive},
		"never, but once":      {judged(200, [][]Condition{{on("b", 1, Never(0.05))}}), NotReproduced},
		"a sample of its own":  {judged(10, [][]Condition{{sample(Above(0), 1, 2)}}), Reproduced},
		"runs without a value": {judged(10, [][]Condition{{sample(Above(0), 1, math.NaN())}}), Inconclusive},
		"measured, but badly":  {judged(10, nil, fails), Inconclusive},
		"nothing to be judged": {judged(10, nil), Measured},
	} {
		if c.result.Verdict != c.want {
			t.Errorf("%s: %s, want %s", name, c.result.Verdict, c.want)
		}
	}
	if region := judged(10, [][]Condition{{fails}}).Parts[0].Findings[0].HoldsAt[0]; !slices.Equal(region.X, []float64{0}) {
		t.Errorf("the failed rule would hold at %v, want only 0", region.X)
	}
}
