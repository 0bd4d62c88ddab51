package findings

import (
	"fmt"
	"math"

	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/lab/prove"
)

// checkTerms looks for terms that their clamps hold still.
func (l *linter) checkTerms(action int, at place, canOpen bool) {
	a := &l.game.ActionTable[action]
	for _, term := range []struct {
		key     string
		value   engine.Value
		ceiling float64
	}{
		{"smell", a.Smell, 1}, {"demand", a.Demand, 1},
		{"personal", a.Personal, kernel.MaxMultiplier}, {"bias", a.Bias, kernel.MaxMultiplier},
	} {
		level := Error
		problem, remedy := l.stuckTerm(term.value, term.ceiling, nil)
		if problem == "" && canOpen && len(a.Gate) > 0 {
			level = Warning
			problem, remedy = l.stuckTerm(term.value, term.ceiling, l.condition(a.Gate...))
		}
		if problem == "" {
			continue
		}
		problem = fmt.Sprintf("the %s of %q %s", term.key, l.game.Actions[action], problem)
		if level == Warning {
			problem = "while the gate is open, " + problem
		}
		l.report(level, at.key(term.key), "stuck", problem, remedy)
	}
}

// stuckTerm returns what is wrong with a term that is clamped from 0 to a ceiling, or "".
func (l *linter) stuckTerm(v engine.Value, ceiling float64, while prove.Condition) (problem, remedy string) {
	const rescale = "Change its scale or offset, or write a constant"
	within := func(least, greatest float64) bool { return l.model.StaysWithin(v, least, greatest, while) }
	isNeverPositive := within(math.Inf(-1), 0)
	switch {
	case isNeverPositive && ceiling > 1:
		return "is never positive, so the action always scores 0", "Raise it; to keep the action from being picked, use a gate"
	case isNeverPositive && !within(0, 0):
		return "is never above 0, so it is always clamped to 0", rescale
	case within(ceiling, math.Inf(1)) && !within(ceiling, ceiling):
		return fmt.Sprintf("is never below %s, so it is always clamped to %[1]s", prove.Number(ceiling)), rescale
	}
	return "", ""
}

// negligible is the chance up to which an action is practically never picked.
const negligible = 0.001

func (l *linter) checkPickable(action int, at place) {
	question := prove.Question{Action: action, Greatest: true, Order: prove.AnyOrder}
	answer, err := l.model.Decide(l.ctx, question, negligible, prove.SecondOfWork/(2*len(l.game.Actions)))
	if err != nil || !answer.Proved {
		return
	}
	const remedy = "Raise its personal or bias, lower or gate the actions that outscore it, or raise the temperature"
	name := l.game.Actions[action]
	if l.game.Temperature == 0 {
		l.report(Error, at, "unpicked", fmt.Sprintf("%q can never be picked, even when it is ordered", name), remedy)
		return
	}
	problem := fmt.Sprintf("%q can practically never be picked: its chance is at most %v, even when it is ordered", name, negligible)
	l.report(Warning, at, "unpicked", problem, remedy)
}
