// Package wire holds the port protocol's plain JSON values and its JSON-RPC framing.
package wire

import (
	"cmp"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"maps"
	"math"
	"slices"
	"strconv"
)

// An Object is a JSON object. Its values are nil, bool, float64, string, List or Object.
type Object = map[string]any

// A List is a JSON array.
type List = []any

// Decode reads a JSON object.
func Decode(text []byte) (Object, error) {
	var object Object
	if err := json.Unmarshal(text, &object); err != nil {
		return nil, err
	}
	if object == nil {
		return nil, fmt.Errorf("null is not an object")
	}
	return object, nil
}

// Encode writes a value as the harness sends it. The protocol's keys are in
// reading order. Other keys, such as gene ids, are in a fixed order that is not
// id order, which exposes a port that forgets to sort them.
func Encode(value any) json.RawMessage { return appendValue(nil, value, readingOrder) }

// EncodeOrdered is Encode with the keys of every object sorted by order.
func EncodeOrdered(value any, order func(a, b string) int) json.RawMessage {
	return appendValue(nil, value, order)
}

var keyRank = func() map[string]int {
	rank := map[string]int{}
	for i, key := range []string{
		"of", "format", "kind", "id", "name", "verb", "halted", "condition", "sequence", "selector", "parallel", "inverter", "repeat",
		"wait", "cooldown", "timeout", "sensor", "signal", "base", "gene", "gain", "value", "above", "below", "scale", "offset",
		"profile", "profiles", "genes", "scores", "temperature", "cadence", "signals", "actions", "gate", "order", "smell",
		"demand", "personal", "bias", "tree", "genome", "genomes", "fitness", "salt", "seed", "weights", "stats", "save",
		"sensors", "verbs", "dt", "target", "readings", "results", "steps",
	} {
		rank[key] = i - 1000
	}
	return rank
}()

func readingOrder(a, b string) int {
	if byRank := cmp.Compare(keyRank[a], keyRank[b]); byRank != 0 {
		return byRank
	}
	return cmp.Or(cmp.Compare(crc32.ChecksumIEEE([]byte(a)), crc32.ChecksumIEEE([]byte(b))), cmp.Compare(a, b))
}

func appendValue(text []byte, value any, order func(a, b string) int) []byte {
	switch value := value.(type) {
	case float64:
		return append(text, FormatNumber(value)...)
	case List:
		text = append(text, '[')
		for i, item := range value {
			if i > 0 {
				text = append(text, ',')
			}
			text = appendValue(text, item, order)
		}
		return append(text, ']')
	case Object:
		text = append(text, '{')
		for i, key := range slices.SortedFunc(maps.Keys(value), order) {
			if i > 0 {
				text = append(text, ',')
			}
			text = appendValue(append(appendValue(text, key, order), ':'), value[key], order)
		}
		return append(text, '}')
	case nil, bool, string:
		scalar, _ := json.Marshal(value) // these always encode
		return append(text, scalar...)
	}
	panic(fmt.Sprintf("wire: %T is not a plain JSON value", value))
}

// FormatNumber returns the shortest JSON text that reads back as x.
func FormatNumber(x float64) string {
	switch size := math.Abs(x); {
	case x == 0 && math.Signbit(x):
		return "-0.0" // many readers take "-0" for the integer 0
	case x != 0 && (size < 1e-6 || size >= 1e15):
		return strconv.FormatFloat(x, 'e', -1, 64)
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

// Clone returns a deep copy of a value.
func Clone[V any](value V) V {
	copied, _ := MapNumbers(value, func(x float64) float64 { return x }).(V)
	return copied
}

// MapNumbers returns a deep copy of a value, with f applied to each number.
func MapNumbers(value any, f func(float64) float64) any {
	switch value := value.(type) {
	case float64:
		return f(value)
	case List:
		list := make(List, len(value))
		for i, item := range value {
			list[i] = MapNumbers(item, f)
		}
		return list
	case Object:
		object := make(Object, len(value))
		for key, item := range value {
			object[key] = MapNumbers(item, f)
		}
		return object
	}
	return value
}

// At follows a path of keys (strings) and indexes (ints) into a value. It
// returns V's zero value if the path leads nowhere, or to another type.
func At[V any](value any, path ...any) V {
	for _, step := range path {
		switch step := step.(type) {
		case string:
			object, _ := value.(Object)
			value = object[step]
		case int:
			list, _ := value.(List)
			if value = nil; step >= 0 && step < len(list) {
				value = list[step]
			}
		}
	}
	found, _ := value.(V)
	return found
}

// With returns a shallow copy of an object, with one key set.
func With(object Object, key string, value any) Object {
	changed := make(Object, len(object)+1)
	maps.Copy(changed, object)
	changed[key] = value
	return changed
}

// Without returns a shallow copy of an object, less some keys.
func Without(object Object, keys ...string) Object {
	changed := maps.Clone(object)
	for _, key := range keys {
		delete(changed, key)
	}
	return changed
}

// Walk calls visit for a value and everything in it, parents first and keys in
// id order. The path is reused after each call.
func Walk(value any, visit func(path []any, value any)) { walk(nil, value, visit) }

func walk(path []any, value any, visit func([]any, any)) {
	visit(path, value)
	switch value := value.(type) {
	case List:
		for i, item := range value {
			walk(append(path, i), item, visit)
		}
	case Object:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			walk(append(path, key), value[key], visit)
		}
	}
}

// Replace returns root with the value at a path replaced. It copies only what
// is along the path.
func Replace(root any, path []any, value any) any {
	if len(path) == 0 {
		return value
	}
	if i, isIndex := path[0].(int); isIndex {
		list := slices.Clone(At[List](root))
		list[i] = Replace(list[i], path[1:], value)
		return list
	}
	key, _ := path[0].(string)
	object := At[Object](root)
	return With(object, key, Replace(object[key], path[1:], value))
}
