package cases

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/gailab/gailab/internal/wire"
)

// Refit returns edited params, with the fingerprints and node numbers in any save following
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
	return wire.With(edited, "save", renumber(save, original["profile"], edited["profile"]))
}

// renumber has a brain's save follow its nodes to their new numbers, and forget those that are gone. An edit copies
// only the nodes above the change, which keep their numbers, so the others are known by their addresses.
func renumber(save, before, after any) any {
	for _, key := range []string{"nodes", "cooldowns"} {
		entries, isBrain := wire.At[any](save, key).(list)
		if !isBrain {
			continue
		}
		moves := map[string]map[float64]float64{} // by action
		kept := list{}
		for _, entry := range entries {
			action := cmp.Or(wire.At[string](entry, "action"), wire.At[string](save, "active", "action"))
			if moves[action] == nil {
				moves[action] = movesIn(TreeOf(ActionNamed(before, action)), TreeOf(ActionNamed(after, action)))
			}
			if number, stays := moves[action][wire.At[float64](entry, "node")]; stays {
				kept = append(kept, wire.With(wire.At[object](entry), "node", number))
			}
		}
		save = wire.With(wire.At[object](save), key, kept)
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
		result := Answer("profile", object{"profile": profile, "sensors": params["sensors"], "verbs": params["verbs"]})
		prints = append(prints, wire.At[float64](result, "fingerprint"))
	}
	return prints
}
