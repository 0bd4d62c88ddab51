package check

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gailab/gailab/internal/cli"
	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/lab/prove"
)

func (b bound) String() string {
	if b.isAtMost {
		return "at most " + prove.Number(b.chance)
	}
	return "at least " + prove.Number(b.chance)
}

func (c *Check) actionOf(x expectation) string { return c.profile.game.Actions[x.question.Action] }

func (c *Check) provedText(x expectation) string {
	var bounds []string
	for _, b := range x.bounds {
		bounds = append(bounds, b.String())
	}
	return fmt.Sprintf("The chance of %s is %s.", c.actionOf(x), strings.Join(bounds, " and "))
}

func (c *Check) refutedText(x expectation, b bound, w *prove.Witness) string {
	game, example := c.profile.game, c.counterexample(w)
	why := ""
	if w.Cooling[x.question.Action] {
		why = ", where it is cooling"
	} else if w.IsShut {
		why = ", where its gate is shut"
	}
	lines := []string{fmt.Sprintf("The chance of %s should be %s, and is %s here%s:", c.actionOf(x), b, apartFrom(w.Chance, b.chance), why)}
	add := func(label string, items []string) {
		if len(items) > 0 {
			lines = append(lines, fmt.Sprintf("  %-9s %s", label, strings.Join(items, ", ")))
		}
	}
	add("genome", unusual(game.Genes, w.Genes, game.GeneDefaults, "at their defaults"))
	add("readings", unusual(game.Sensors, w.Readings, make([]float64, len(w.Readings)), "0"))
	add("signals", unusual(game.Signals, w.Signals, make([]float64, len(w.Signals)), "0"))
	if w.Order == engine.None {
		example.Order = "(none)"
	}
	add("order", []string{example.Order})
	add("cooling", example.Cooling)
	return strings.Join(lines, "\n")
}

// unusual lists the numbers that are not the usual ones, and then sums up the rest. It lists a few in any case.
func unusual(names []string, numbers, usual []float64, usually string) (items []string) {
	const few = 4
	for i, name := range names {
		if numbers[i] != usual[i] || len(names) <= few {
			items = append(items, name+" "+prove.Number(numbers[i]))
		}
	}
	switch len(items) {
	case len(names):
		return items
	case 0:
		return []string{"all " + usually}
	}
	return append(items, "the others "+usually)
}

// apartFrom writes a chance with four digits, or with as many more as show on which side of a bound it is.
func apartFrom(chance, bound float64) string {
	for digits := 4; digits < 17; digits++ {
		text := strconv.FormatFloat(chance, 'g', digits, 64)
		if shown, _ := strconv.ParseFloat(text, 64); shown != bound && shown < bound == (chance < bound) {
			return text
		}
	}
	return prove.Number(chance)
}

func (c *Check) undecidedText(x expectation, b bound, answer prove.Answer) string {
	extreme, why := "least", "That is within rounding of the bound, so loosen the bound a little."
	if b.isAtMost {
		extreme = "greatest"
	}
	if answer.Stopped {
		why = `The time ran out: raise --timeout, loosen the bound, or narrow "when".`
	}
	return fmt.Sprintf("The chance of %s should be %s. Its %s chance is from %s to %s.\n%s",
		c.actionOf(x), b, extreme, prove.Number(answer.From), prove.Number(answer.To), why)
}

// figure writes a least or greatest chance. It never claims more than is known.
func figure(e prove.Extreme) string {
	const step = 0.001
	switch {
	case e.To == 0:
		return "0"
	case e.From == 1:
		return "1"
	case e.To < step:
		return "under 0.001"
	case e.From > 1-step:
		return "over 0.999"
	case e.To-e.From <= step:
		return fmt.Sprintf("%.3f", (e.From+e.To)/2)
	}
	return fmt.Sprintf("%.3f to %.3f", math.Floor(e.From/step)*step, math.Ceil(e.To/step)*step)
}

func (c *Check) chancesText() string {
	var table cli.Table
	table.Row("Chance in one decision, over all genomes, readings, signals and orders:")
	table.Row("  action", "least", "greatest")
	for i, name := range c.profile.game.Actions {
		table.Row("  "+name, figure(c.least[i]), figure(c.greatest[i]))
	}
	legend := "0 and 1 are exact, and other figures are right to 0.001."
	if slices.ContainsFunc(slices.Concat(c.least, c.greatest), func(e prove.Extreme) bool { return strings.Contains(figure(e), " to ") }) {
		legend += " Where there are two, the search stopped with the truth between them."
	}
	return table.String() + legend + "\n" + c.assumptionsText()
}

// assumptionsText says which sensors were taken to run from 0 to 1, and where the profile itself suggests otherwise.
func (c *Check) assumptionsText() string {
	game, e := c.profile.game, &c.expectations
	var assumed, doubtful []string
	for _, name := range game.Sensors {
		if _, isDeclared := e.sensors[name]; !isDeclared {
			assumed = append(assumed, name)
		}
	}
	if len(assumed) == 0 {
		return ""
	}
	for _, a := range game.ActionTable {
		for _, t := range slices.Concat(prove.ConditionOf(game.Program, a.Gate...)...) {
			if t.Origin == engine.FromSensor && e.isBeyondAssumed(game, t) {
				doubtful = append(doubtful, game.Sensors[t.Index])
			}
		}
	}
	text := "Sensors taken to run from 0 to 1: " + strings.Join(assumed, ", ") + ".\n"
	if len(doubtful) > 0 {
		slices.Sort(doubtful)
		text += "A gate tests for more than that in: " + strings.Join(slices.Compact(doubtful), ", ") +
			`. Give the true range under "sensors" in the file of --expect.` + "\n"
	}
	return text
}
