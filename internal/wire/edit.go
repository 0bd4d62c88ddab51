package wire

import (
	"maps"
	"slices"
)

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

// MapTexts returns a deep copy of a value, with f applied to each text and each key.
func MapTexts(value any, f func(string) string) any {
	switch value := value.(type) {
	case string:
		return f(value)
	case List:
		list := make(List, len(value))
		for i, item := range value {
			list[i] = MapTexts(item, f)
		}
		return list
	case Object:
		object := make(Object, len(value))
		for _, key := range slices.Sorted(maps.Keys(value)) { // in order, as f may give two keys one text
			object[f(key)] = MapTexts(value[key], f)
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
			value = nil
			if step >= 0 && step < len(list) {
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
