// Package profileedit changes the JSON of a profile, for an experiment to load.
// Sweeps, claims and the genetic entry Apply edits to a profile, and hand the result to arena.World.LoadGAI.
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

// Apply makes the edits, in order, to a profile that is known to load. The result is not checked.
// It is compact JSON with sorted keys, so one profile gives the same bytes however its text was laid out.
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

// Title returns the word "profile", followed by the profile's name in quotation marks if it has one.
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
// An item of a list goes by its id if it has one and otherwise its name, or by its index from 0.
// The last key need not be there yet. It is an error for the path to hold anything but a number or null.
func Set(path string, x float64) Edit {
	return func(profile Object) error {
		found, err := find(profile, path)
		if err != nil {
			return err
		}
		switch found.value.(type) {
		case nil, float64:
			found.put(x)
			return nil
		case Object:
			return fmt.Errorf("%s: is not a number; name one inside it, such as its scale or offset", path)
		case bool:
			return fmt.Errorf("%s: is not a number, but true or false", path)
		}
		return fmt.Errorf("%s: is not a number", path)
	}
}

// Switch is Set for a key that is true or false.
func Switch(path string, on bool) Edit {
	return func(profile Object) error {
		found, err := find(profile, path)
		if err != nil {
			return err
		}
		if _, isBool := found.value.(bool); !isBool && found.value != nil {
			return fmt.Errorf("%s: is not a key that is true or false", path)
		}
		found.put(on)
		return nil
	}
}

// Put is Set for any value, whatever the path holds.
func Put(path string, value any) Edit {
	return func(profile Object) error {
		found, err := find(profile, path)
		if err == nil {
			found.put(value)
		}
		return err
	}
}

// A place is where a path leads.
type place struct {
	value any       // nil if the last key is missing
	put   func(any) // replaces the value
	route []string  // the keys on the way, and for each list an index
}

func find(profile Object, path string) (at place, err error) {
	steps := strings.Split(path, ".")
	at.value = profile
	for i, step := range steps {
		at, err = at.child(step, i == len(steps)-1)
		if err != nil {
			return at, fmt.Errorf("%s: %w", strings.Join(steps[:i+1], "."), err)
		}
	}
	return at, nil
}

// child takes one step of a path. The last step may name a key that is missing.
func (p place) child(step string, last bool) (place, error) {
	var known []string
	switch parent := p.value.(type) {
	case Object:
		if value, ok := parent[step]; ok || last {
			return place{value, func(x any) { parent[step] = x }, append(p.route, step)}, nil
		}
		known = slices.Sorted(maps.Keys(parent))
	case []any:
		for i, item := range parent {
			name := itemName(item, i)
			if step == name || step == strconv.Itoa(i) {
				return place{item, func(x any) { parent[i] = x }, append(p.route, strconv.Itoa(i))}, nil
			}
			known = append(known, name)
		}
	default:
		return p, fmt.Errorf("the value before %s has nothing inside it", jsondoc.Quote(step))
	}
	return p, fmt.Errorf("%s (there are %s)", jsondoc.Unknown("key", step, known), strings.Join(known, ", "))
}

// itemName returns a list item's id, or else its name, or else its index.
func itemName(item any, index int) string {
	object, _ := item.(Object)
	for _, key := range []string{"id", "name"} {
		if text, ok := object[key].(string); ok {
			return text
		}
	}
	return strconv.Itoa(index)
}
