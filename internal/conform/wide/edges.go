package wide

import (
	_ "embed"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/wire"
)

// wholeBrain is a brain case whose profile has every key and every kind of node.
//
//go:embed edges.json
var wholeBrain []byte

// edgeFamilies change one place of a document at a time, to every value in a list. They use no chance.
var edgeFamilies = sync.OnceValue(func() []Family {
	brain, _ := wire.Decode(wholeBrain) // the tests of this package play it
	profile := object{"profile": brain["profile"], "sensors": brain["sensors"], "verbs": brain["verbs"]}
	resumed := resumeAt("brain", brain, 1)
	walker := object{"format": 1.0, "actions": list{object{"name": "walk", "gene": "greed"}}}
	outdated := wire.With(resumed, "profile", walker) // the save is checked even where it is not restored
	outdated["steps"] = wire.At[list](resumed, "steps")[:1]
	squad := resumeAt("squad", object{
		"profiles": list{walker},
		"sensors":  list{}, "verbs": list{"walk"},
		"steps": list{object{"dt": 1.0, "join": list{
			object{"id": 0.0, "genome": object{"greed": 1.0}}, object{"id": 1.0, "genome": object{"greed": 0.0}},
		}}, object{"dt": 1.0}},
	}, 1)
	pool := resumeAt("pool", object{"seed": 1.0, "weights": object{"kills": 1.0}, "steps": list{
		object{"add": list{object{"a": 0.25}}, "record": list{object{"id": 1.0, "stats": object{"kills": 2.0}}}, "child": true},
		object{"child": true, "breed": true},
	}}, 1)
	outsideBrains := func(path []any, value any) list {
		if slices.Contains(path, any("brain")) && path[len(path)-1] != "kind" && path[len(path)-1] != "format" {
			return nil
		}
		return saveEdges(path, value)
	}
	return []Family{
		edgeFamily("profile", profile, "profile", profileEdges),
		edgeFamily("resume/brain", resumed, "save", saveEdges),
		edgeFamily("resume/outdated", outdated, "save", saveEdges),
		edgeFamily("resume/squad", squad, "save", outsideBrains),
		edgeFamily("resume/pool", pool, "save", saveEdges),
	}
})

// edgeFamily has a case for each place under a key of some params, and each value that edges offers for it.
func edgeFamily(name string, params object, key string, edges func(path []any, value any) list) Family {
	type change struct {
		path  []any
		value any
	}
	var changes []change
	wire.Walk(params[key], func(path []any, value any) {
		path = append([]any{key}, path...)
		for _, edge := range edges(path, value) {
			changes = append(changes, change{path, edge})
		}
	})
	method, _, _ := strings.Cut(name, "/")
	return Family{Name: "edge/" + name, Method: method, Cases: len(changes), generate: func(_ *cases.Gen, index int) object {
		return wire.At[object](wire.Replace(params, changes[index].path, changes[index].value))
	}}
}

func above(x float64) float64 { return math.Nextafter(x, math.Inf(1)) }

// profileEdges are null, other types, the ends of every range from both sides, and a key less or in another case.
func profileEdges(_ []any, value any) list {
	edges := list{nil, false, "1", 1.0, list{}, object{}}
	switch value := value.(type) {
	case float64:
		edges = append(edges, -above(1e9), -1e9, -above(0), math.Copysign(0, -1), 0.5, above(1), 4.0,
			1e6, above(1e6), 1e9, above(1e9), 0x1p32+1)
	case string:
		edges = append(edges, "", value+" ", strings.ToUpper(value))
	case object:
		for _, key := range kernel.IDs(value) {
			edges = append(edges, wire.Without(value, key), wire.With(wire.Without(value, key), strings.ToUpper(key), value[key]))
		}
	}
	return edges
}

// saveEdges keep a save's keys and types, as section 9.6 promises.
func saveEdges(path []any, value any) (edges list) {
	switch value := value.(type) {
	case float64:
		edges = list{-above(1e9), -2.0, -1.0, -above(0), 0.0, 0.5, above(1), above(2), 101.0, 1e9, above(1e9), mostSent}
		for _, boundary := range []float64{1 << 8, 1 << 16, 1 << 31, 1 << 32} {
			edges = append(edges, boundary-1, boundary+math.Trunc(value))
		}
		edges = append(edges, 0x1p31, 0x1p32)
	case string:
		edges = list{"", "idle", "running", "success", "failure", "rest", value + " ", strings.ToUpper(value)}
	case bool:
		edges = list{!value}
	case list:
		for i := range value {
			edges = append(edges, slices.Delete(slices.Clone(value), i, i+1), slices.Insert(slices.Clone(value), 0, value[i]))
		}
	case object:
		if key := wire.At[string](path, len(path)-1); slices.Contains([]string{"genome", "signals", "stats", "weights"}, key) {
			edges = list{object{}, object{"A": 0.5}, wire.With(value, "other", 0.5), wire.With(value, "no name", 0.5)}
		}
	}
	return edges
}
