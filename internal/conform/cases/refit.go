package cases

import (
	"cmp"
	"math"
	"reflect"
	"slices"

	"github.com/gailab/gailab/internal/wire"
)

// Refit returns edited params, with the fingerprints, shapes and node numbers in any save following
// the edit, so that a profile can shrink without counting as changed.
func Refit(original, edited wire.Object) wire.Object {
	if edited["save"] == nil {
		return edited
	}
	before, after := fingerprints(original), fingerprints(edited)
	if len(before) != len(after) || slices.Equal(before, after) {
		return edited
	}
	save := edited["save"]
	wire.Walk(save, func(path []any, value any) {
		isFingerprint := len(path) > 0 && path[len(path)-1] == "profile"
		if i := slices.Index(before, wire.At[float64](value)); i >= 0 && isFingerprint {
			save = wire.Replace(save, path, after[i])
		}
	})
	from, to := Profiles(original), Profiles(edited)
	if edited["of"] == "brain" {
		save = renumber(wire.At[object](save), from[0], to[0])
	}
	for i, member := range wire.At[list](save, "members") {
		if brain, id := wire.At[object](member, "brain"), wire.At[float64](member, "id"); brain["shape"] != nil && id >= 0 {
			used := int(math.Mod(id, float64(len(from))))
			save = wire.Replace(save, []any{"members", i, "brain"}, renumber(brain, from[used], to[used]))
		}
	}
	return wire.With(edited, "save", save)
}

// A treeEdit is what an edit did to one action's tree.
type treeEdit struct {
	shapeBefore, shapeAfter float64
	moves                   map[float64]float64
}

// renumber has a brain's save follow its nodes to their new numbers, and forget those that are gone. An edit copies
// only the nodes above the change, which keep their numbers, so the others are known by their addresses.
// What was saved from a tree of another shape stays as it is.
func renumber(save, before, after object) object {
	before, after = Expanded(before), Expanded(after)
	edits := map[string]treeEdit{} // by action
	editOf := func(action string) treeEdit {
		if _, known := edits[action]; !known {
			old, edited := TreeOf(ActionNamed(before, action)), TreeOf(ActionNamed(after, action))
			edits[action] = treeEdit{TreeShape(old), TreeShape(edited), movesIn(old, edited)}
		}
		return edits[action]
	}
	// follow returns a holder of a shape with the new one, and false if its shape is not that of the tree.
	follow := func(holder object, action string) (object, bool) {
		if edit := editOf(action); holder["shape"] == edit.shapeBefore {
			return wire.With(holder, "shape", edit.shapeAfter), true
		}
		return holder, holder["shape"] == nil
	}
	active := wire.At[string](save, "active", "action")
	save, activeFits := follow(save, active)
	for _, key := range []string{"nodes", "cooldowns"} {
		kept := list{}
		for _, item := range wire.At[list](save, key) {
			action := cmp.Or(wire.At[string](item, "action"), active)
			entry, fits := follow(wire.At[object](item), action)
			if !fits || key == "nodes" && !activeFits {
				kept = append(kept, entry)
			} else if number, stays := editOf(action).moves[wire.At[float64](entry, "node")]; stays {
				kept = append(kept, wire.With(entry, "node", number))
			}
		}
		if save[key] != nil {
			save = wire.With(save, key, kept)
		}
	}
	return save
}

// movesIn maps the numbers of a tree's nodes to those that they have after an edit.
func movesIn(before, after any) map[float64]float64 {
	old, edited := Nodes(before), Nodes(after)
	address := func(n Node) uintptr { return reflect.ValueOf(n.Fields).Pointer() }
	numbers := map[uintptr]int{}
	for number, node := range old {
		numbers[address(node)] = number
	}
	moves := map[float64]float64{}
	for number, node := range edited {
		was, known := numbers[address(node)]
		if !known || len(old) == len(edited) {
			was = number
		}
		moves[float64(was)] = float64(number)
	}
	return moves
}

func fingerprints(params object) (prints []float64) {
	for _, profile := range Profiles(params) {
		prints = append(prints, wire.At[float64](fingerprintOf(profile, params)))
	}
	return prints
}

// fingerprintOf returns a profile's fingerprint in the game that some params name, or nil if it is refused.
func fingerprintOf(profile, params object) any {
	return Answer("profile", object{"profile": profile, "sensors": params["sensors"], "verbs": params["verbs"]})["fingerprint"]
}
