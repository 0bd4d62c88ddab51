package property

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/gailab/gailab/internal/conform/compare"
	"github.com/gailab/gailab/internal/wire"
)

// ask returns a port's result as a struct whose fields are its keys,
// capitalised. Only a pointer field may be missing.
func ask[T any](t *trial, method string, params object) T {
	return read[T](t, method, t.call(method, params))
}

// read is ask for a result that the port has already given.
func read[T any](t *trial, method string, result object) T {
	var typed T
	if problem := fill(reflect.ValueOf(&typed).Elem(), result); problem != "" {
		t.fail(fmt.Errorf("%s: result%s", method, problem))
	}
	return typed
}

// fill stores a JSON value. It returns "", or else the path to a misfit and what is wrong there.
func fill(into reflect.Value, value any) string {
	switch kind := into.Kind(); {
	case value == nil && kind == reflect.Pointer:
		return ""
	case value == nil:
		return " is missing"
	case kind == reflect.Pointer:
		into.Set(reflect.New(into.Type().Elem()))
		return fill(into.Elem(), value)
	case reflect.TypeOf(value) == into.Type():
		into.Set(reflect.ValueOf(value))
		return ""
	}
	switch value := value.(type) {
	case list:
		if into.Kind() == reflect.Slice {
			return fillSlice(into, value)
		}
	case object:
		if into.Kind() == reflect.Struct {
			return fillStruct(into, value)
		}
	}
	return " is of the wrong type: " + brief(value)
}

func fillSlice(into reflect.Value, values list) string {
	into.Set(reflect.MakeSlice(into.Type(), len(values), len(values)))
	for i, value := range values {
		if problem := fill(into.Index(i), value); problem != "" {
			return fmt.Sprintf("[%d]%s", i, problem)
		}
	}
	return ""
}

func fillStruct(into reflect.Value, values object) string {
	for field, place := range into.Fields() {
		key := strings.ToLower(field.Name)
		if problem := fill(place, values[key]); problem != "" {
			return "." + key + problem
		}
	}
	return ""
}

// sized fails the trial unless a result's list has n items. It returns n items
// either way, so that a law can index them without looking.
func sized[T any](t *trial, name string, got []T, n int) []T {
	if len(got) != n {
		t.fail(fmt.Errorf("the length of %s is %d, not %d", name, len(got), n))
		return make([]T, n)
	}
	return got
}

// askTrace returns a loop method's entry for each step.
func askTrace[Entry any](t *trial, method string, params object) []Entry {
	return readTrace[Entry](t, method, params, t.call(method, params))
}

func readTrace[Entry any](t *trial, method string, params, result object) []Entry {
	return sized(t, "the trace", read[struct{ Trace []Entry }](t, method, result).Trace, len(stepsOf(params)))
}

// plainTrace returns a trace as JSON values, for comparing whole. Each must hold an Entry.
func plainTrace[Entry any](t *trial, method string, params, result object) list {
	readTrace[Entry](t, method, params, result)
	return sized(t, "the trace", wire.At[list](result, "trace"), len(stepsOf(params)))
}

func askPlainTrace[Entry any](t *trial, method string, params object) list {
	return plainTrace[Entry](t, method, params, t.call(method, params))
}

// sameTrace returns an error if a change that should make no difference made one.
func sameTrace(change string, before, after list) error {
	d := compare.Exact(object{"trace": before}, object{"trace": after})
	if d == nil {
		return nil
	}
	return fmt.Errorf("%s changed %s from %s to %s", change, d.Path, brief(d.Want), brief(d.Got))
}

// brief returns the start of a value's JSON.
func brief(value any) string {
	if value == (compare.Absent{}) {
		return "nothing"
	}
	const most = 100
	text := []rune(string(wire.Encode(value)))
	if len(text) > most {
		return string(text[:most]) + "..."
	}
	return string(text)
}

// The entries of traces (9.4 and 9.5), as far as the laws read them.
type (
	event struct {
		Verb, Halted *string
		First        *bool
	}
	treeEntry struct {
		Status string
		Reads  []string
		Events []event
	}
	brainRecord struct {
		Action, Status string
		Target         float64
		Signals        []float64
		Reads          []string
		Events         []event
		Decision       *decision
	}
	decision struct {
		Draw    float64
		Actions []explanation
	}
	explanation struct {
		Open                      bool
		Order, Score, Probability float64
	}
	squadEntry struct {
		Leader  float64
		Order   string
		Members []squadMember
	}
	squadMember struct {
		ID    float64
		Alive bool
		Brain brainRecord
	}
	poolEntry struct {
		Generation float64
		Members    []struct{ ID, Born float64 }
	}
)

// decisionIn returns the decision of a record that must have one.
func (t *trial) decisionIn(record brainRecord, profile object) decision {
	var made decision
	if record.Decision == nil {
		t.fail(errors.New("the brain made no decision when one was due"))
	} else {
		made = *record.Decision
	}
	made.Actions = sized(t, "a decision's actions", made.Actions, len(wire.At[list](profile, "actions")))
	return made
}
