package gai

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/gailab/gailab/internal/core/kernel"
)

// An Explanation is the working of one decision.
type Explanation struct {
	// Picked is the chosen action, or "" if every gate was shut.
	Picked string
	// Draw is the random number, from 0 up to 1, that made the pick.
	Draw float64
	// Actions are in the profile's order.
	Actions []ActionScore
}

// An ActionScore is how one action fared in a decision. The terms are those of
// the score after clamping. If the gate was shut, every number is 0.
type ActionScore struct {
	Name string
	// Open is true if the action's gate let it be scored.
	Open bool
	// These are the terms of the score, as section 2 of docs/spec.md defines them.
	Gene, Order, Smell, Demand, Personal, Bias float64
	// Probability is the action's chance of being picked, from 0 to 1.
	Score, Probability float64
}

// Explain returns the working of the last decision. It reports false if the
// brain has not decided since it was made or resumed.
func (b *Brain[A]) Explain() (Explanation, bool) {
	game, last := b.agent().Game, &b.agent().ColdOrZero().Last
	if !last.Made {
		return Explanation{}, false
	}
	e := Explanation{
		Picked:  game.ActionName(last.Picked),
		Draw:    last.Draw,
		Actions: make([]ActionScore, len(game.Actions)),
	}
	for i, name := range game.Actions {
		if last.Scores[i] == kernel.Gated {
			e.Actions[i] = ActionScore{Name: name}
			continue
		}
		terms := last.Terms[i]
		e.Actions[i] = ActionScore{
			Name:        name,
			Open:        true,
			Gene:        terms.Gene,
			Order:       terms.Order,
			Smell:       terms.Smell,
			Demand:      terms.Demand,
			Personal:    terms.Personal,
			Bias:        terms.Bias,
			Score:       last.Scores[i],
			Probability: last.Probabilities[i],
		}
	}
	return e, true
}

// String lays the decision out as a table, for a log or a debug overlay.
func (e Explanation) String() string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "action\tgene\torder\tsmell\tdemand\tpersonal\tbias\tscore\tchance")
	for _, a := range e.Actions {
		if !a.Open {
			fmt.Fprintf(table, "%s\t-\t-\t-\t-\t-\t-\t-\tgated\n", a.Name)
			continue
		}
		fmt.Fprintf(table, "%s\t%.2f\t%.2f\t%.2f\t%.2f\t%.2f\t%.2f\t%.3f\t%.1f%%",
			a.Name, a.Gene, a.Order, a.Smell, a.Demand, a.Personal, a.Bias, a.Score, 100*a.Probability)
		if a.Name == e.Picked {
			fmt.Fprintf(table, ", picked by draw %.3f", e.Draw)
		}
		fmt.Fprintln(table)
	}
	table.Flush()
	return text.String()
}
