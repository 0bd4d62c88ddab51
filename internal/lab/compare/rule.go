package compare

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gailab/gailab/internal/evidence/stats"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/jsondoc"
)

const diffPrefix = "diff."

// blindRuns is the fewest runs that decide a rule about a measure that was always 0.
// So many miss something that happens in one episode of 20 only 2.5% of the time.
const blindRuns = 72

// A Rule is a requirement on the last candidate.
type Rule struct {
	// Measure is a key, or diffPrefix and a key.
	Measure string
	AtLeast bool
	Bound   float64
}

var ruleForm = regexp.MustCompile(`(?s)^\s*(.*\S)\s*(>=|<=)\s*(.*?)\s*$`)

// ParseRule reads "MEASURE >= NUMBER" or "MEASURE <= NUMBER".
func ParseRule(text string) (Rule, error) {
	parts := ruleForm.FindStringSubmatch(text)
	if parts == nil {
		return Rule{}, errors.New("write 'MEASURE >= NUMBER' or 'MEASURE <= NUMBER', in quotes so that the shell leaves it whole")
	}
	bound, err := strconv.ParseFloat(strings.Replace(parts[3], "−", "-", 1), 64) // our own tables have that minus
	if err != nil || math.IsNaN(bound) || math.IsInf(bound, 0) {
		return Rule{}, fmt.Errorf("%s is not a number, such as 0.05", jsondoc.Quote(parts[3]))
	}
	return Rule{parts[1], parts[2] == ">=", bound}, nil
}

func (r Rule) String() string {
	if r.AtLeast {
		return r.Measure + " >= " + study.Number(r.Bound)
	}
	return r.Measure + " <= " + study.Number(r.Bound)
}

// check refuses a rule unless it is about one of the last candidate's keys, or its difference in one that the baseline has too.
func (r Rule) check(last, baseline []string, alone bool) error {
	known := slices.Clone(last)
	for _, key := range last {
		if slices.Contains(baseline, key) {
			known = append(known, diffPrefix+key)
		}
	}
	switch {
	case !slices.Contains(known, r.Measure):
		return fmt.Errorf("%s: %s\nthe measures are %s", r, jsondoc.Unknown("measure", r.Measure, known), strings.Join(last, ", "))
	case alone && !slices.Contains(last, r.Measure):
		return fmt.Errorf("%s: a difference needs a baseline; give two candidates, with --profile or --controller", r)
	}
	return nil
}

// The verdicts on a rule.
const (
	Holds     = "holds"
	Fails     = "fails"
	Undecided = "undecided"
)

// A Judgement is the verdict on a rule.
type Judgement struct {
	Rule     string         `json:"rule"`
	Verdict  string         `json:"verdict"`
	Estimate stats.Estimate `json:"estimate"`
	// RunsNeeded is about how many runs would decide an undecided rule. It is 0 if more than a comparison may have.
	RunsNeeded int `json:"runsNeeded,omitempty"`
	// Note says what to do next, or what was assumed.
	Note string `json:"note,omitempty"`
}

// verdict is what so many runs like the sample's would decide.
func (r Rule) verdict(x sample, runs int) string {
	e := x.estimateWith(runs)
	switch {
	case runs < study.MinRuns || x.blind && runs < blindRuns:
		return Undecided
	case r.AtLeast && e.Low >= r.Bound || !r.AtLeast && e.High <= r.Bound:
		return Holds
	case e.High < r.Bound || e.Low > r.Bound:
		return Fails
	}
	return Undecided
}

func (r Rule) judge(x sample) Judgement {
	j := Judgement{Rule: r.String(), Verdict: r.verdict(x, len(x.values)), Estimate: x.estimate().Rounded()}
	if j.Verdict == Undecided {
		j.RunsNeeded = r.runsNeeded(x)
		j.Note = fmt.Sprintf("About %d runs would decide it, if the mean stays where it is.", j.RunsNeeded)
	}
	if j.Verdict == Undecided && j.RunsNeeded == 0 {
		j.Note = fmt.Sprintf("The mean is so near the bound that even %d runs would not decide it.", maxRuns)
	}
	if x.blind {
		assumed := fmt.Sprintf(" It was 0 in every run, so the interval assumes that no run could be further than %s from 0.",
			study.Number(stats.Significant(x.high, 3)))
		j.Note = strings.TrimSpace(j.Note + assumed)
	}
	return j
}

func (r Rule) runsNeeded(x sample) int {
	for runs := max(len(x.values)+1, study.MinRuns); runs <= maxRuns; runs = int(stats.Significant(float64(runs)*1.1+1, 2)) {
		if r.verdict(x, runs) != Undecided {
			return runs
		}
	}
	if r.verdict(x, maxRuns) != Undecided {
		return maxRuns
	}
	return 0
}
