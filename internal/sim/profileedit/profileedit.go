// Package profileedit changes the JSON of a profile, for an experiment to load.
package profileedit

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/gailab/gailab/internal/jsondoc"
)

// An Object is a JSON object.
type Object = map[string]any

// An Edit changes a profile.
type Edit func(profile Object) error

// Apply returns a profile that is known to load, after some edits. The same
// profile gives the same bytes, however its text was laid out.
func Apply(text []byte, edits ...Edit) ([]byte, error) {
	var profile Object
	if err := json.Unmarshal(bytes.TrimPrefix(text, []byte("\ufeff")), &profile); err != nil {
		return nil, err
	}
	for _, edit := range edits {
		if err := edit(profile); err != nil {
			return nil, err
		}
	}
	return json.Marshal(profile)
}

// Title returns the word "profile", and then the name of one that loads, if it has one.
func Title(text []byte) string {
	var profile struct{ Name string }
	if json.Unmarshal(text, &profile) != nil || profile.Name == "" {
		return "profile"
	}
	return "profile “" + profile.Name + "”"
}

// EachAction changes every action.
func EachAction(change func(action Object)) Edit {
	return func(profile Object) error {
		for _, action := range profile["actions"].([]any) {
			change(action.(Object))
		}
		return nil
	}
}

// Without takes keys out of every action, which then have their defaults.
func Without(keys ...string) Edit {
	return EachAction(func(action Object) {
		for _, key := range keys {
			delete(action, key)
		}
	})
}

// Set puts a number at a path such as "temperature" or "actions.hide.smell.scale".
// An item of a list goes by its name, or by its place from 0. The last key need not be there yet.
func Set(path string, x float64) Edit {
	return func(profile Object) error {
		steps := strings.Split(path, ".")
		var place any = profile
		for i, step := range steps {
			value, put, err := child(place, step, i == len(steps)-1)
			if err != nil {
				return fmt.Errorf("%s: %w", strings.Join(steps[:i+1], "."), err)
			}
			if place = value; i < len(steps)-1 {
				continue
			}
			switch value.(type) {
			case nil, float64:
				put(x)
			case Object:
				return fmt.Errorf("%s: is not a number; name one inside it, such as its scale or offset", path)
			default:
				return fmt.Errorf("%s: is not a number", path)
			}
		}
		return nil
	}
}

func child(parent any, step string, last bool) (value any, put func(float64), err error) {
	var known []string
	switch parent := parent.(type) {
	case Object:
		if value, ok := parent[step]; ok || last {
			return value, func(x float64) { parent[step] = x }, nil
		}
		known = slices.Sorted(maps.Keys(parent))
	case []any:
		for i, item := range parent {
			object, _ := item.(Object)
			name := strconv.Itoa(i)
			for _, key := range []string{"name", "id"} {
				if text, ok := object[key].(string); ok {
					name = text
				}
			}
			if known = append(known, name); step == name || step == strconv.Itoa(i) {
				return item, func(x float64) { parent[i] = x }, nil
			}
		}
	default:
		return nil, nil, fmt.Errorf("the value before %s has nothing inside it", jsondoc.Quote(step))
	}
	return nil, nil, fmt.Errorf("%s (there are %s)", jsondoc.Unknown("key", step, known), strings.Join(known, ", "))
}
