package check

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/jsondoc"
	"github.com/gailab/gailab/internal/lab/prove"
)

// maxTests limits a when. A gate has fewer, but a when may want to bound every gene and sensor.
const maxTests = 1024

// Expectations are a file of them, read for one profile. The zero value has none, and declares no range.
type Expectations struct {
	sensors map[string]prove.Range
	list    []expectation
	lines   lines
}

type expectation struct {
	name, place string
	question    prove.Question
	bounds      []bound // atLeast, atMost or both
}

type bound struct {
	isAtMost bool
	chance   float64
}

// ReadExpectations reads a file of expectations about a profile. Its error has every problem, one to a line.
func ReadExpectations(text []byte, p *Profile) (Expectations, error) {
	root, err := jsondoc.Parse("expectations", text, engine.MaxProfileBytes)
	if err != nil {
		return Expectations{}, err
	}
	if !root.Versioned("", "sensors", "expect") {
		return Expectations{}, root.Err()
	}
	e := Expectations{sensors: readRanges(root.Key("sensors").Or(map[string]any{}), p.game.Sensors), lines: linesOf(text)}
	items := root.Key("expect").Or([]any{}).Items()
	for i, n := range items {
		if n.Object("name", "when", "order", "action", "atLeast", "atMost") {
			x := e.readExpectation(n, p.game)
			x.place = "expect[" + strconv.Itoa(i) + "]"
			e.list = append(e.list, x)
		}
	}
	if root.Sound() {
		e.refuseImpossible(items, p.game)
	}
	return e, root.Err()
}

func readRanges(n jsondoc.Node, sensors []string) map[string]prove.Range {
	ranges := map[string]prove.Range{}
	for name := range n.Names() {
		if !slices.Contains(sensors, name) {
			n.Problem("%s", unknownSensor(name, sensors))
		}
		entry := n.Key(name)
		if _, isObject := entry.Value.(map[string]any); !isObject {
			if entry.Value != "flag" {
				entry.WrongType(`"flag" or an object with min and max`)
			}
			ranges[name] = prove.Range{Max: 1, Flag: true}
			continue
		}
		entry.Object("min", "max")
		end := func(key string, otherwise float64) float64 {
			return entry.Key(key).Or(otherwise).Number(-prove.MaxReading, prove.MaxReading)
		}
		r := prove.Range{Min: end("min", 0), Max: end("max", 1)}
		if r.Min > r.Max && entry.Sound() {
			entry.Problem("has a min of %s, which is above its max of %s", prove.Number(r.Min), prove.Number(r.Max))
		}
		ranges[name] = r
	}
	return ranges
}

func unknownSensor(name string, sensors []string) string {
	message := jsondoc.Unknown("sensor", name, sensors)
	if !strings.HasSuffix(message, "?") {
		message += "; the profile does not read it"
	}
	return message
}

func (e *Expectations) readExpectation(n jsondoc.Node, game *prove.Game) expectation {
	x := expectation{name: n.Key("name").Text(), question: prove.Question{Order: prove.AnyOrder}}
	isTaken := slices.ContainsFunc(e.list, func(earlier expectation) bool { return earlier.name == x.name })
	if n.Key("name").Value == "" {
		n.Key("name").Problem("must not be empty")
	} else if isTaken && x.name != "" {
		n.Key("name").Problem("%s is already taken", jsondoc.Quote(x.name))
	}
	x.question.When = readWhen(n.Key("when"), game)
	if order := n.Key("order"); order.Value == "" {
		x.question.Order = engine.None
	} else if order.Present {
		x.question.Order = order.Choice("action", game.Actions)
	}
	x.question.Action = n.Key("action").Choice("action", game.Actions)
	for _, key := range []string{"atLeast", "atMost"} {
		if n.Key(key).Present {
			x.bounds = append(x.bounds, bound{key == "atMost", n.Key(key).Number(0, 1)})
		}
	}
	if len(x.bounds) == 0 {
		n.Problem("must have atLeast or atMost")
	} else if len(x.bounds) == 2 && x.bounds[0].chance > x.bounds[1].chance && n.Sound() {
		n.Problem("has an atLeast that is above its atMost")
	}
	return x
}

// readWhen reads a list of tests, or one test, as a gate may be.
func readWhen(n jsondoc.Node, game *prove.Game) (when prove.Condition) {
	items := []jsondoc.Node{n}
	if _, isOneTest := n.Value.(map[string]any); !isOneTest {
		items = n.Or([]any{}).List(0, maxTests)
	}
	for _, item := range items {
		options := []jsondoc.Node{item}
		if item.Key("any").Present {
			item.Object("any")
			options = item.Key("any").List(2, 16)
		}
		var clause []engine.Test
		for _, option := range options {
			clause = append(clause, readTest(option, game))
		}
		when = append(when, clause)
	}
	return when
}

func readTest(n jsondoc.Node, game *prove.Game) (t engine.Test) {
	key, ok := n.Variant([]string{"gene", "sensor", "signal"}, jsondoc.Keys{Known: []string{"above", "below"}})
	if !ok {
		return t
	}
	n.Object(key, "above", "below")
	switch source := n.Key(key); key {
	case "gene":
		t.Source = engine.Source{Origin: engine.FromGene, Index: int32(source.Choice(key, game.Genes))}
	case "signal":
		t.Source = engine.Source{Origin: engine.FromSignal, Index: int32(source.Choice(key, game.Signals))}
	default:
		name := source.Text()
		t.Source = engine.Source{Origin: engine.FromSensor, Index: int32(slices.Index(game.Sensors, name))}
		if t.Index < 0 && source.Value == name {
			source.Problem("%s", unknownSensor(name, game.Sensors))
		}
	}
	constant := func(n jsondoc.Node) engine.Value {
		return engine.Value{Source: engine.Source{Origin: engine.Constant}, Offset: n.Number(-engine.MaxNumber, engine.MaxNumber)}
	}
	above, below := n.Key("above"), n.Key("below")
	if above.Present || !below.Present {
		t.Above = constant(above.Or(0.0))
	}
	if below.Present {
		t.Below = constant(below)
	}
	return t
}

// refuseImpossible reports each when that nothing satisfies, since anything could be proved of it.
func (e *Expectations) refuseImpossible(items []jsondoc.Node, game *prove.Game) {
	model := e.model(game)
	for i, x := range e.list {
		if !model.RulesOut(x.question.When) {
			continue
		}
		hint := ""
		for _, t := range slices.Concat(x.question.When...) {
			if t.Origin == engine.FromSensor && e.isBeyondAssumed(game, t) {
				hint = "; " + game.Sensors[t.Index] + ` runs from 0 to 1 unless "sensors" gives its range`
			}
		}
		items[i].Key("when").Problem("%v%s", prove.ErrImpossible, hint)
	}
}

// isBeyondAssumed reports whether a test of a sensor shows that it reads more than the 0 to 1 that it is taken to.
func (e *Expectations) isBeyondAssumed(game *prove.Game, t engine.Test) bool {
	_, isDeclared := e.sensors[game.Sensors[t.Index]]
	isAbove := t.Above.Origin == engine.Constant && (t.Above.Offset < 0 || t.Above.Offset >= 1)
	isBelow := t.Below.Origin == engine.Constant && (t.Below.Offset <= 0 || t.Below.Offset > 1)
	return !isDeclared && (isAbove || isBelow)
}

func (e *Expectations) model(game *prove.Game) *prove.Model {
	ranges := slices.Repeat([]prove.Range{{Max: 1}}, len(game.Sensors))
	for i, name := range game.Sensors {
		if r, isDeclared := e.sensors[name]; isDeclared {
			ranges[i] = r
		}
	}
	return prove.NewModel(game, ranges)
}
