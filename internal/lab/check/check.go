// Package check is `experiment check`: it finds a profile's mistakes, bounds each action's chance,
// and proves or refutes expectations. docs/check.md is its manual.
package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/jsondoc"
	"github.com/gailab/gailab/internal/lab/findings"
	"github.com/gailab/gailab/internal/lab/prove"
)

// A Profile is one that has been read with no game.
type Profile struct {
	game     *prove.Game
	document any
	lines    lines
}

// ReadProfile compiles a profile, and takes its sensors and verbs as it names them.
func ReadProfile(text []byte) (*Profile, error) {
	root, err := jsondoc.Parse("profile", text, engine.MaxProfileBytes)
	if err != nil {
		return nil, err
	}
	game, err := prove.Load(root)
	if err != nil {
		return nil, err
	}
	return &Profile{game, root.Value, linesOf(text)}, nil
}

// A Result is the file that --json writes.
type Result struct {
	Format       int                `json:"format"`
	Findings     []findings.Finding `json:"findings"` // in the order of the profile's lines
	Expectations []Outcome          `json:"expectations"`
}

const resultFormat = 1

// Unfinished returns the result of a check that an error has stopped.
func Unfinished(err error) Result {
	return Result{resultFormat, []findings.Finding{{Level: findings.Error, Message: err.Error()}}, []Outcome{}}
}

// A Verdict says what became of an expectation.
type Verdict string

// The verdicts.
const (
	Proved    Verdict = "proved"
	Refuted   Verdict = "refuted"
	Undecided Verdict = "undecided"
)

// An Outcome is the verdict on one expectation.
type Outcome struct {
	Name    string  `json:"name"`
	Verdict Verdict `json:"verdict"`
	Message string  `json:"message"`
	// Least and Greatest are what was learnt of the action's least and greatest chance, where the expectation asks.
	Least          *Interval       `json:"least,omitzero"`
	Greatest       *Interval       `json:"greatest,omitzero"`
	Counterexample *Counterexample `json:"counterexample,omitzero"`
}

// An Interval holds a number that is known to be from From to To.
type Interval struct {
	From float64 `json:"from"`
	To   float64 `json:"to"`
}

// A Counterexample is a decision in which the runtime gave the action a Probability that breaks an expectation.
type Counterexample struct {
	Genome      map[string]float64 `json:"genome"`
	Readings    map[string]float64 `json:"readings"`
	Signals     map[string]float64 `json:"signals"`
	Order       string             `json:"order"`
	Cooling     []string           `json:"cooling"`
	Probability float64            `json:"probability"`
}

// A Check is a Result, with all that is printed beside it.
type Check struct {
	Result
	profile         *Profile
	expectations    Expectations
	least, greatest []prove.Extreme // by action
}

// Run checks a profile. Each bound of an expectation may take so long.
func Run(ctx context.Context, p *Profile, e Expectations, timeout time.Duration) (*Check, error) {
	c := &Check{Result: Result{Format: resultFormat, Expectations: []Outcome{}}, profile: p, expectations: e}
	c.Findings = findings.Of(ctx, p.document, p.game, e.sensors)
	slices.SortStableFunc(c.Findings, func(a, b findings.Finding) int { return cmp.Compare(p.lines.of(a.Place), p.lines.of(b.Place)) })
	model := e.model(p.game)
	c.least, c.greatest = model.Chances(ctx)
	for _, x := range e.list {
		outcome, err := c.decide(ctx, model, x, timeout)
		if err != nil {
			return nil, err
		}
		c.Expectations = append(c.Expectations, outcome)
	}
	return c, ctx.Err()
}

func (c *Check) decide(ctx context.Context, model *prove.Model, x expectation, timeout time.Duration) (Outcome, error) {
	outcome := Outcome{Name: x.name, Verdict: Proved, Message: c.provedText(x)}
	var doubts []string
	for _, b := range x.bounds {
		question := x.question
		question.Greatest = b.isAtMost
		limited, cancel := context.WithTimeout(ctx, timeout)
		answer, err := model.Decide(limited, question, b.chance, prove.Unlimited)
		cancel()
		if errors.Is(err, prove.ErrImpossible) {
			return outcome, fmt.Errorf("%s.when: %w", x.place, err)
		}
		if b.isAtMost {
			outcome.Greatest = new(Interval(answer.Extreme))
		} else {
			outcome.Least = new(Interval(answer.Extreme))
		}
		if answer.Counterexample != nil {
			outcome.Verdict, outcome.Counterexample = Refuted, c.counterexample(answer.Counterexample)
			outcome.Message = c.refutedText(x, b, answer.Counterexample)
			break
		}
		if !answer.Proved {
			doubts = append(doubts, c.undecidedText(x, b, answer))
			outcome.Verdict, outcome.Message = Undecided, strings.Join(doubts, "\n")
		}
	}
	return outcome, nil
}

func (c *Check) counterexample(w *prove.Witness) *Counterexample {
	game := c.profile.game
	byName := func(names []string, numbers []float64) map[string]float64 {
		named := map[string]float64{}
		for i, name := range names {
			named[name] = numbers[i]
		}
		return named
	}
	example := &Counterexample{
		Genome: byName(game.Genes, w.Genes), Readings: byName(game.Sensors, w.Readings), Signals: byName(game.Signals, w.Signals),
		Order: game.ActionName(engine.Intent{Action: w.Order}), Cooling: []string{}, Probability: w.Chance,
	}
	for i, isCooling := range w.Cooling {
		if isCooling {
			example.Cooling = append(example.Cooling, game.Actions[i])
		}
	}
	return example
}
