// Package reach measures how far cases go: their size in each dimension, and the features that they combine.
// Package conformance uses the sizes to name the threshold of a failure. The tests of this package make
// reports/reach.md from a default run, and fail if that has shrunk.
package reach

import (
	"unicode/utf8"

	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/wire"
)

type (
	object = wire.Object
	list   = wire.List
)

// A Dimension is something that a request has a number of. Its text follows that number, as in "33 actions".
type Dimension string

// The dimensions.
const (
	Sensors      Dimension = "sensors"
	Verbs        Dimension = "verbs"
	Cooldowns    Dimension = "cooldowns"
	Actions      Dimension = "actions"
	ExtraGenes   Dimension = "extra genes"
	Signals      Dimension = "signals"
	GateTests    Dimension = "tests in a gate"
	Args         Dimension = "arguments of a verb"
	Depth        Dimension = "levels in a tree"
	Children     Dimension = "children of a node"
	TreeNodes    Dimension = "nodes in a tree"
	Nodes        Dimension = "nodes in a profile"
	NameLength   Dimension = "characters in a name"
	OrderLength  Dimension = "characters in an order"
	Agents       Dimension = "agents of a tree"
	Profiles     Dimension = "profiles in a squad"
	SquadMembers Dimension = "squad members"
	PoolMembers  Dimension = "genomes to breed"
	Genes        Dimension = "genes in a genome"
	Stats        Dimension = "stats"
	Scores       Dimension = "scores to pick from"
	Steps        Dimension = "steps"

	Points          Dimension = "points in a curve"
	Factors         Dimension = "values in a product"
	AnyTests        Dimension = "tests in an any"
	NamedTrees      Dimension = "named trees"
	ActionCooldowns Dimension = "actions with a cooldown"
	Reloads         Dimension = "reloads"
)

// Contract2Dimensions lists those that only section 11 has.
var Contract2Dimensions = []Dimension{Points, Factors, AnyTests, NamedTrees, ActionCooldowns, Reloads}

// Dimensions lists those of contract 1. One that often grows along with another comes after it.
var Dimensions = []Dimension{
	Sensors, Verbs, Cooldowns, Actions, ExtraGenes, Signals, GateTests, Args, Depth, Children, TreeNodes, Nodes,
	NameLength, OrderLength, Agents, Profiles, SquadMembers, PoolMembers, Genes, Stats, Scores, Steps,
}

// Sizes holds a request's size in each dimension.
type Sizes map[Dimension]int

func (s Sizes) note(d Dimension, size int) { s[d] = max(s[d], size) }

// Measure returns the sizes of a request.
func Measure(params wire.Object) Sizes {
	s := Sizes{}
	for _, profile := range ProfilesOf(params) {
		s.noteProfile(profile)
	}
	s.noteContract2(params)
	for key, d := range map[string]Dimension{"sensors": Sensors, "verbs": Verbs, "profiles": Profiles, "scores": Scores, "steps": Steps} {
		s.note(d, len(wire.At[list](params, key)))
	}
	for _, key := range []string{"sensors", "verbs"} {
		for _, name := range wire.At[list](params, key) {
			s.note(NameLength, len(wire.At[string](name)))
		}
	}
	genomes := wire.At[list](params, "genomes")
	if params["tree"] != nil {
		s.note(Agents, len(genomes))
	} else {
		s.note(PoolMembers, len(genomes))
	}
	save := wire.At[object](params, "save")
	for _, holder := range append(list{params, save, object{"genome": wire.At[any](genomes, 0)}}, wire.At[list](save, "members")...) {
		s.noteHolder(holder)
	}
	s.noteSteps(wire.At[list](params, "steps"), save)
	return s
}

// ProfilesOf returns a request's profiles, with their named trees expanded. A tree case has one, with one action.
func ProfilesOf(params wire.Object) []wire.Object {
	if params["tree"] != nil {
		return []object{{"actions": list{object{"tree": params["tree"]}}}}
	}
	profiles := cases.Profiles(params)
	for i := range profiles {
		profiles[i] = cases.Expanded(profiles[i])
	}
	return profiles
}

func (s Sizes) noteProfile(profile object) {
	for key, d := range map[string]Dimension{"actions": Actions, "genes": ExtraGenes, "signals": Signals} {
		s.note(d, len(wire.At[list](profile, key)))
		for _, item := range wire.At[list](profile, key) {
			s.note(NameLength, max(len(wire.At[string](item, "name")), len(wire.At[string](item, "id"))))
		}
	}
	total, cooldowns := 0, 0
	for _, action := range wire.At[list](profile, "actions") {
		s.note(GateTests, len(wire.At[list](action, "gate")))
		nodes := cases.Nodes(cases.TreeOf(action))
		s.note(TreeNodes, len(nodes))
		total += len(nodes)
		for _, node := range nodes {
			s.note(Depth, node.Depth)
			s.note(Children, len(node.Children()))
			s.note(Args, len(wire.At[list](node.Fields, "args")))
			if node.Kind == "cooldown" {
				cooldowns++
			}
		}
	}
	s.note(Nodes, total)
	s.note(Cooldowns, cooldowns)
}

// noteHolder measures the genome, stats, weights and order of an object that may have any of them.
func (s Sizes) noteHolder(holder any) {
	for key, d := range map[string]Dimension{"genome": Genes, "stats": Stats, "weights": Stats} {
		s.note(d, len(wire.At[object](holder, key)))
		for name := range wire.At[object](holder, key) {
			s.note(NameLength, len(name))
		}
	}
	s.noteOrder(holder)
}

func (s Sizes) noteOrder(holder any) {
	s.note(OrderLength, utf8.RuneCountInString(wire.At[string](holder, "order")+wire.At[string](holder, "command")))
}

// noteSteps follows the members of a squad or a pool as they come and go.
func (s Sizes) noteSteps(steps list, save object) {
	group, members := PoolMembers, len(wire.At[list](save, "members"))
	if save["kind"] == "squad" {
		group = SquadMembers
	}
	s.note(group, members)
	for _, step := range steps {
		count := func(key string) int { return len(wire.At[list](step, key)) }
		if count("join") > 0 {
			group = SquadMembers
		}
		members += count("join") + count("add")
		s.note(group, members)
		members -= count("leave") + count("remove")
		if wire.At[bool](step, "child") {
			members++
			s.note(group, members)
		}
		s.noteOrder(step)
		for _, record := range wire.At[list](step, "record") {
			s.noteHolder(record)
		}
		if count("add") > 0 {
			s.noteHolder(object{"genome": wire.At[any](step, "add", 0)})
		}
	}
}
