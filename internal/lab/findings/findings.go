// Package findings looks for the mistakes that a profile can have and still load.
//
// It says that something never happens only if package prove has shown that. It never takes a sensor to run from 0 to 1,
// since real ones count and measure: a sensor with no declared range may read anything.
package findings

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/lab/prove"
)

// A Level says how sure it is that a finding is a mistake.
type Level string

// An Error is wrong whatever the sensors read. A Warning rests on their ranges, or may be meant.
const (
	Error   Level = "error"
	Warning Level = "warning"
)

// A Finding is a mistake at a place in a profile, such as "actions[2].gate". Its message ends with a remedy.
type Finding struct {
	Level   Level  `json:"level"`
	Place   string `json:"place"`
	Message string `json:"message"`
}

// A linter gathers findings in passes: with any readings, and then with narrower ones.
type linter struct {
	ctx      context.Context
	game     *prove.Game
	document place
	model    *prove.Model
	assuming string // what a later pass takes the readings to be, as its findings begin
	found    []Finding
	reported map[topic]bool
}

// A topic is one kind of finding at one place. Each is reported once, however many passes or copies of a tree have it.
type topic struct{ path, kind string }

// Of returns the findings of a game, which was compiled from the decoded document. Ranges are by sensor, where declared.
func Of(ctx context.Context, document any, game *prove.Game, ranges map[string]prove.Range) []Finding {
	l := &linter{ctx: ctx, game: game, document: place{value: document}, found: []Finding{}, reported: map[topic]bool{}}
	sensors := slices.Repeat([]prove.Range{{Min: -prove.MaxReading, Max: prove.MaxReading}}, len(game.Sensors))
	l.pass(sensors)
	if len(ranges) > 0 {
		l.assuming = "with the sensors' declared ranges, "
		l.pass(l.withDeclared(sensors, ranges))
	}
	l.assuming = "unless a sensor can read below 0 (if so, declare its range), "
	l.passTerms(l.withDeclared(l.unsignedRanges(), ranges))
	l.assuming = ""
	l.checkAllShut(l.withDeclared(l.likelyRanges(), ranges))
	l.checkUnused()
	return l.found
}

func (l *linter) withDeclared(sensors []prove.Range, ranges map[string]prove.Range) []prove.Range {
	for i, name := range l.game.Sensors {
		if r, isDeclared := ranges[name]; isDeclared {
			sensors[i] = r
		}
	}
	return sensors
}

func (l *linter) pass(sensors []prove.Range) {
	l.model = prove.NewModel(l.game, sensors)
	trees := treeChecker{linter: l, known: map[string]outcomes{}}
	for i := range l.game.ActionTable {
		if l.ctx.Err() != nil {
			return
		}
		at := l.document.key("actions").item(i)
		canOpen := l.checkGate(i, at.key("gate"))
		l.checkTerms(i, at, canOpen)
		if canOpen {
			l.checkPickable(i, at)
		}
		trees.checkAction(i, at)
	}
}

// unsignedRanges take a sensor to read 0 or more, unless the profile shows that it is signed:
// a gate tests it below 0, or one term takes its positive side and another its negative side.
func (l *linter) unsignedRanges() []prove.Range {
	sensors := slices.Repeat([]prove.Range{{Max: prove.MaxReading}}, len(l.game.Sensors))
	firstScale := map[int32]float64{} // by sensor, among the terms with no offset
	for _, a := range l.game.ActionTable {
		for _, t := range slices.Concat(l.condition(a.Gate...)...) {
			isSigned := t.Above.Offset < 0 || t.Below.Origin != engine.Absent && t.Below.Offset <= 0
			if t.Origin == engine.FromSensor && isSigned {
				sensors[t.Index].Min = -prove.MaxReading
			}
		}
		for _, term := range []engine.Value{a.Smell, a.Demand, a.Personal, a.Bias} {
			if term.Origin != engine.FromSensor || term.Offset != 0 {
				continue
			}
			firstScale[term.Index] = cmp.Or(firstScale[term.Index], term.Scale)
			if firstScale[term.Index]*term.Scale < 0 {
				sensors[term.Index].Min = -prove.MaxReading
			}
		}
	}
	return sensors
}

// passTerms looks only at the terms by themselves.
func (l *linter) passTerms(sensors []prove.Range) {
	l.model = prove.NewModel(l.game, sensors)
	for i := 0; i < len(l.game.ActionTable) && l.ctx.Err() == nil; i++ {
		l.checkTerms(i, l.document.key("actions").item(i), false)
	}
}

// report records a problem and its remedy. A level of Error holds only in the first pass.
func (l *linter) report(level Level, at place, kind, problem, remedy string) {
	if l.reported[topic{at.path, kind}] {
		return
	}
	l.reported[topic{at.path, kind}] = true
	if l.assuming != "" {
		level, problem = Warning, l.assuming+problem
	}
	l.found = append(l.found, Finding{level, at.path, problem + ". " + remedy + "."})
}

func (l *linter) condition(tests ...engine.Test) prove.Condition {
	return prove.ConditionOf(l.game.Program, tests...)
}

// A place is a value of the document, with its path.
type place struct {
	path  string
	value any // nil if the document leaves it out
}

func (p place) key(key string) place {
	object, _ := p.value.(map[string]any)
	if p.path == "" {
		return place{key, object[key]}
	}
	return place{p.path + "." + key, object[key]}
}

// item returns an item of a list. Anything else is its own only item, as a gate of one test is.
func (p place) item(i int) place {
	if list, isList := p.value.([]any); isList {
		return place{fmt.Sprintf("%s[%d]", p.path, i), list[i]}
	}
	return p
}
