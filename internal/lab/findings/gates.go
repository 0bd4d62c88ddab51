package findings

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/lab/prove"
)

func (l *linter) neverPass(tests ...engine.Test) bool {
	return l.ctx.Err() == nil && l.model.RulesOut(l.condition(tests...))
}

func (l *linter) alwaysPass(tests ...engine.Test) bool {
	return l.ctx.Err() == nil && l.model.RulesOut(nil, l.condition(tests...))
}

// checkGate reports whether an action's gate may open.
func (l *linter) checkGate(action int, at place) bool {
	tests := l.game.ActionTable[action].Gate
	if l.neverPass(tests...) {
		problem := fmt.Sprintf("the gate of %q can never open, because %s", l.game.Actions[action], l.whyNever(tests))
		l.report(Error, at, "never", problem, "Correct the bounds, or remove the action")
		return false
	}
	for i, t := range tests {
		l.checkPassable(t, at.item(i))
	}
	return true
}

// checkPassable checks a test that may pass, and reports whether it may also fail.
func (l *linter) checkPassable(t engine.Test, at place) bool {
	if l.alwaysPass(t) {
		problem := fmt.Sprintf("the test is always true: %s%s", l.describe(t), l.rangeHint(t))
		l.report(Error, at, "always", problem, "Correct the bounds, or remove the test")
		return false
	}
	if t.Origin != engine.FromAny {
		return true
	}
	for i, option := range l.game.Anys[t.Index] {
		if l.neverPass(option) {
			problem := "the test can never pass, because " + l.whyNever([]engine.Test{option})
			l.report(Error, at.key("any").item(i), "never", problem, "Correct the bounds, or remove the test")
		}
	}
	return true
}

// whyNever names those of some tests that are enough to keep them from all passing.
func (l *linter) whyNever(tests []engine.Test) string {
	for i := len(tests) - 1; i >= 0; i-- {
		if fewer := slices.Delete(slices.Clone(tests), i, i+1); l.neverPass(fewer...) {
			tests = fewer
		}
	}
	var needs []string
	for _, t := range tests {
		needs = append(needs, l.describe(t))
	}
	return "it needs " + strings.Join(needs, ", and also ") + l.rangeHint(tests[0])
}

// rangeHint gives the range of a gene or a signal, if a test has a constant bound that is not inside it.
func (l *linter) rangeHint(t engine.Test) string {
	isOutside := func(v engine.Value) bool { return v.Origin == engine.Constant && (v.Offset < 0 || v.Offset > 1) }
	isAtEnd := t.Above.Origin == engine.Constant && t.Above.Offset == 1 || t.Below.Origin == engine.Constant && t.Below.Offset == 0
	if kind, _ := l.sourceName(t.Source); (kind == "gene" || kind == "signal") && (isOutside(t.Above) || isOutside(t.Below) || isAtEnd) {
		return fmt.Sprintf(" (a %s runs from 0 to 1)", kind)
	}
	return ""
}

func (l *linter) sourceName(s engine.Source) (kind, name string) {
	switch s.Origin {
	case engine.FromGene:
		return "gene", l.game.Genes[s.Index]
	case engine.FromSensor:
		return "sensor", l.game.Sensors[s.Index]
	case engine.FromSignal:
		return "signal", l.game.Signals[s.Index]
	}
	return "", ""
}

func (l *linter) describe(t engine.Test) string {
	var words []string
	if t.Origin == engine.FromAny {
		for _, option := range l.game.Anys[t.Index] {
			words = append(words, l.describe(option))
		}
		return strings.Join(words, " or ")
	}
	if t.Above.Origin != engine.Absent {
		words = append(words, "above "+l.describeBound(t.Above))
	}
	if t.Below.Origin != engine.Absent {
		words = append(words, "below "+l.describeBound(t.Below))
	}
	_, name := l.sourceName(t.Source)
	return name + " " + strings.Join(words, " and ")
}

func (l *linter) describeBound(v engine.Value) string {
	_, text := l.sourceName(v.Source)
	switch v.Origin {
	case engine.Constant:
		return prove.Number(v.Offset)
	case engine.FromProduct:
		return "a product"
	case engine.FromCurve:
		_, name := l.sourceName(l.game.Curves[v.Index].Source)
		text = "curve(" + name + ")"
	}
	if v.Scale != 1 {
		text += " * " + prove.Number(v.Scale)
	}
	if v.Offset != 0 {
		text += strings.Replace(" + "+prove.Number(v.Offset), "+ -", "- ", 1)
	}
	return text
}

// gateTests returns the tests of all the gates, with each any opened up.
func (l *linter) gateTests() (tests []engine.Test) {
	for _, a := range l.game.ActionTable {
		tests = append(tests, slices.Concat(l.condition(a.Gate...)...)...)
	}
	return tests
}

// likelyRanges returns readings that the profile's author surely expects: from 0 to 1, and out to each gate's thresholds.
func (l *linter) likelyRanges() []prove.Range {
	ranges := slices.Repeat([]prove.Range{{Max: 1}}, len(l.game.Sensors))
	for _, t := range l.gateTests() {
		for _, bound := range []engine.Value{t.Above, t.Below} {
			if t.Origin == engine.FromSensor && bound.Origin == engine.Constant {
				r := &ranges[t.Index]
				r.Min, r.Max = min(r.Min, bound.Offset), max(r.Max, bound.Offset)
			}
		}
	}
	return ranges
}

// checkAllShut looks for a decision with no open action. It counts on cooldowns only if it has to.
func (l *linter) checkAllShut(sensors []prove.Range) {
	model := prove.NewModel(l.game, sensors)
	var all, steady []prove.Condition
	var cooling []string
	for i, a := range l.game.ActionTable {
		all = append(all, l.condition(a.Gate...))
		if a.Cooldown.Origin == engine.Absent {
			steady = append(steady, all[i])
		} else {
			cooling = append(cooling, l.game.Actions[i])
		}
	}
	var facts []string
	point := model.Find(nil, all...)
	if point == nil && len(cooling) > 0 {
		all = steady
		point = model.Find(nil, all...)
		for _, name := range cooling {
			facts = append(facts, name+" is cooling")
		}
	}
	if point == nil {
		return
	}
	facts = append(l.numbersIn(all, point), facts...)
	l.report(Warning, l.document.key("actions"), "all shut", "every gate is shut, and the agent idles, when "+listed(facts),
		"Add an action with no gate and no cooldown, or let the gates overlap")
}

// numbersIn says what each source of some conditions is at a point.
func (l *linter) numbersIn(conditions []prove.Condition, point *prove.Point) (facts []string) {
	numbers := map[engine.Origin][]float64{
		engine.FromGene: point.Genes, engine.FromSensor: point.Readings, engine.FromSignal: point.Signals,
	}
	var add func(s engine.Source)
	add = func(s engine.Source) {
		switch s.Origin {
		case engine.FromCurve:
			add(l.game.Curves[s.Index].Source)
		case engine.FromProduct:
			for _, factor := range l.game.Products[s.Index] {
				add(factor.Source)
			}
		case engine.FromGene, engine.FromSensor, engine.FromSignal:
			_, name := l.sourceName(s)
			if fact := name + " is " + prove.Number(numbers[s.Origin][s.Index]); !slices.Contains(facts, fact) {
				facts = append(facts, fact)
			}
		}
	}
	for _, t := range slices.Concat(slices.Concat(conditions...)...) {
		add(t.Source)
		add(t.Above.Source)
		add(t.Below.Source)
	}
	return facts
}

func listed(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}
