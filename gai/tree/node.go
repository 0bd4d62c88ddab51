package tree

import (
	"encoding/json"
	"errors"

	"github.com/gailab/gailab/internal/jsondoc"
)

// An object is a JSON object. Nodes and values are kept in their JSON form, so
// that a tree built in code is checked by the same reader as one from a file.
type object = map[string]any

// A Value is a number in a tree or a profile: a constant, or one derived from
// a gene, a sensor or a signal. The zero Value means that none is given.
type Value struct{ form any }

// Const is the constant x.
func Const(x float64) Value { return Value{jsondoc.Number(x)} }

// Gene is gene * scale + offset.
func Gene(id string, scale, offset float64) Value { return derived("gene", id, scale, offset) }

// Sensor is reading * scale + offset.
func Sensor(name string, scale, offset float64) Value { return derived("sensor", name, scale, offset) }

// Signal is signal * scale + offset. Only a brain has signals.
func Signal(name string, scale, offset float64) Value { return derived("signal", name, scale, offset) }

func derived(key, name string, scale, offset float64) Value {
	return Value{object{key: name, "scale": jsondoc.Number(scale), "offset": jsondoc.Number(offset)}}
}

// Through returns a gene's, sensor's or signal's value with a response curve, which applies before its scale and offset.
// The curve has 2 to 32 points {x, y}, by rising x. A profile needs format 2 for it.
func (v Value) Through(points ...[2]float64) Value {
	curve := make([][]any, len(points))
	for i, point := range points {
		curve[i] = []any{jsondoc.Number(point[0]), jsondoc.Number(point[1])}
	}
	source, _ := v.form.(object) // a curve with no source is refused when it is compiled
	form := object{"curve": curve}
	for key, value := range source {
		if key != "curve" {
			form[key] = value
		}
	}
	return Value{form}
}

// Product multiplies 2 to 8 values, none a product. A profile needs format 2 for it.
func Product(factors ...Value) Value { return Value{object{"product": append([]Value{}, factors...)}} }

// MarshalJSON writes the value as a profile has it.
func (v Value) MarshalJSON() ([]byte, error) { return json.Marshal(v.form) }

// A Test compares exactly one of a gene, a sensor and a signal with strict
// bounds. With neither bound, it passes above 0.
type Test struct {
	Gene   string `json:"gene,omitempty"`
	Sensor string `json:"sensor,omitempty"`
	Signal string `json:"signal,omitempty"`
	Above  Value  `json:"above,omitzero"`
	Below  Value  `json:"below,omitzero"`
}

// An anyOf is the form of the Above of a test from Any. A new field in Test would break literals that name no fields.
type anyOf []Test

// Any passes if one of 2 to 16 tests does, none from Any. A profile needs format 2 for it.
func Any(tests ...Test) Test { return Test{Above: Value{append(anyOf{}, tests...)}} }

// MarshalJSON writes the test as a profile has it.
func (t Test) MarshalJSON() ([]byte, error) {
	type fields Test
	tests, isAny := t.Above.form.(anyOf)
	if !isAny {
		return json.Marshal(fields(t))
	}
	t.Above = Value{}
	return json.Marshal(struct {
		fields
		Any anyOf `json:"any"`
	}{fields(t), tests})
}

// A Node is a tree that has not been compiled. One Node may stand in several
// places, each of which then has its own progress.
type Node struct{ form object }

// MarshalJSON writes the tree as a profile has it.
func (n Node) MarshalJSON() ([]byte, error) { return json.Marshal(n.form) }

// UnmarshalJSON fails, where the default would drop the tree in silence. Use Load.
func (*Node) UnmarshalJSON([]byte) error { return errors.New("tree: read JSON with tree.Load") }

// Verb calls the game's verb of that name.
func Verb(name string, args ...Value) Node {
	if len(args) == 0 {
		return Node{object{"verb": name}}
	}
	return Node{object{"verb": name, "args": append([]Value(nil), args...)}}
}

// Condition succeeds if the test passes, and otherwise fails.
func Condition(test Test) Node { return Node{object{"condition": test}} }

// Sequence runs its children in turn until one fails, going on each tick from
// the one that was running.
func Sequence(children ...Node) Node { return Node{object{"sequence": forms(children)}} }

// Selector runs its children in turn until one succeeds, going on each tick
// from the one that was running.
func Selector(children ...Node) Node { return Node{object{"selector": forms(children)}} }

// ReactiveSequence is a Sequence that starts from its first child on every
// tick, so that a guard can halt the work behind it.
func ReactiveSequence(children ...Node) Node {
	return Node{object{"sequence": forms(children), "reactive": true}}
}

// ReactiveSelector is a Selector that starts from its first child on every
// tick, so that an earlier child can take over. The child that it displaces is
// halted after the new one has had its first tick.
func ReactiveSelector(children ...Node) Node {
	return Node{object{"selector": forms(children), "reactive": true}}
}

// Parallel runs its children side by side until all succeed or one fails.
func Parallel(children ...Node) Node { return Node{object{"parallel": forms(children)}} }

// ParallelNeed runs its children side by side until need of them have
// succeeded, or no longer can, and halts the rest.
func ParallelNeed(need Value, children ...Node) Node {
	return Node{object{"parallel": forms(children), "need": need}}
}

// Inverter swaps its child's success and failure.
func Inverter(child Node) Node { return Node{object{"inverter": child.form}} }

// Repeat runs its child until it has succeeded that many times, or fails. It
// ticks the child once a tick.
func Repeat(times Value, child Node) Node { return Node{object{"repeat": child.form, "times": times}} }

// Forever is Repeat with no end but the child's failure.
func Forever(child Node) Node { return Node{object{"repeat": child.form}} }

// Wait runs for that many seconds, to within one tick, then succeeds. It counts
// all of its first tick, so waits in a row may each end up to a tick early.
func Wait(seconds Value) Node { return Node{object{"wait": seconds}} }

// Cooldown fails, without running its child, for that many seconds after the
// child has succeeded.
func Cooldown(seconds Value, child Node) Node {
	return Node{object{"cooldown": child.form, "seconds": seconds}}
}

// Timeout halts its child and fails once the child has run for that many seconds.
func Timeout(seconds Value, child Node) Node {
	return Node{object{"timeout": child.form, "seconds": seconds}}
}

func forms(nodes []Node) []object {
	list := make([]object, len(nodes))
	for i, n := range nodes {
		list[i] = n.form
	}
	return list
}
