// Package study defines a claim as data, and reaches its verdict from the rows of
// its trials. It runs nothing and draws nothing.
package study

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
)

// MinRuns is the fewest runs that can give a verdict.
const MinRuns = 10

// A Claim is a statement, and the test of it that was fixed beforehand.
type Claim struct {
	ID, Title string
	// Statement is the claim in our words. Setup says how it is tested, and
	// Limits what the test cannot show.
	Statement, Setup, Limits string
	Runs, QuickRuns          int
	// Variable names what an arm's X is, except in the series of OtherVariables.
	Variable       string
	OtherVariables map[string]string
	Measures       []Measure
	Arms           []Arm
	// The claim is reproduced if every condition of every part holds.
	Parts []Part
	// Controls test the measures. Unless all hold, the claim is inconclusive.
	Controls []Condition
	// Effects are reported with their intervals, and not judged.
	Effects []Condition
	Figures []Figure
}

// VariableOf names what X is in a series.
func (c *Claim) VariableOf(series string) string { return cmp.Or(c.OtherVariables[series], c.Variable) }

// A Measure is a number that each trial gives.
type Measure struct {
	Key, Label string
	// Binary is true if it is always 0 or 1.
	Binary bool
}

// A Cell names an arm: a series, and a value of the claim's variable.
type Cell struct {
	Series string
	X      float64
}

// An Arm is one setting under test.
type Arm struct {
	Cell
	// Run makes one independent run, and returns every measure by key. All arms
	// get the same seeds. It uses no function whose bits depend on the CPU.
	Run func(seed uint64) (map[string]float64, error)
}

// A Part is a piece of a claim with a verdict of its own.
type Part struct {
	Statement  string
	Conditions []Condition
}

// A Condition is a rule about one measure in one arm.
type Condition struct {
	// Label says what is measured, as in "correlation, plain term".
	Label   string
	Measure string
	Cell
	// Less, if set, is an arm whose value is subtracted, run by run.
	Less *Cell
	Rule Rule
	// Scan lists the series in which to look for where the rule would hold.
	Scan []string
}

// A Rule is an open range that a value is claimed to be in.
type Rule struct {
	low, high float64
	never     bool
}

// Above claims more than x.
func Above(x float64) Rule { return Rule{low: x, high: math.Inf(1)} }

// Below claims less than x.
func Below(x float64) Rule { return Rule{low: math.Inf(-1), high: x} }

// Within claims less than margin in size.
func Within(margin float64) Rule { return Rule{low: -margin, high: margin} }

// Never claims that a binary measure is always 0. One run refutes it, and it
// holds once there are enough runs to put the share below the bound.
func Never(bound float64) Rule { return Rule{low: math.Inf(-1), high: bound, never: true} }

func (r Rule) String() string {
	switch {
	case r == Rule{}:
		return ""
	case r.never:
		return "in no run, and below " + Number(r.high)
	case math.IsInf(r.high, 1):
		return "above " + Number(r.low)
	case math.IsInf(r.low, -1):
		return "below " + Number(r.high)
	}
	return fmt.Sprintf("within ±%s", Number(r.high))
}

// Number writes a setting or a threshold in its shortest form.
func Number(x float64) string { return strconv.FormatFloat(x, 'g', -1, 64) }

// A Figure plots one measure against the claim's variable, a line for each series.
type Figure struct {
	Name, Caption string
	Measure       string
	Series        []string
	LogX          bool
	// Threshold, if set, is drawn as a level line. Band, if set, shades a range of X.
	Threshold *float64
	Band      []float64
}
