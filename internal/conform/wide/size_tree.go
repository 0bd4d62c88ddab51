package wide

import (
	"slices"

	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/wire"
)

// Nodes that end at once, and leave nothing in a trace.
func succeeds() any { return object{"wait": 0.0} }
func fails() any    { return object{"condition": neverPasses()} }

// mostLiveFillers bounds the fillers that cost something in every step.
const mostLiveFillers = 1100

// ownChildren returns the star's tree between two verbs, and n cut to the nodes that the profile has room for.
func (s *scene) ownChildren(n int) (own list, fitting int) {
	return list{object{"verb": s.anyName("verbs")}, s.star["tree"], object{"verb": s.anyName("verbs")}}, min(n, mostNodes-s.countNodes())
}

// growChildren makes a sequence or selector of n children, whose fillers let the tick through to the scene's own.
func (s *scene) growChildren(n int) {
	own, n := s.ownChildren(n)
	kind := cases.OneOf(s.Gen, "sequence", "selector")
	filler := s.filler(map[string]string{"sequence": "success", "selector": "failure"}[kind], n)
	s.star["tree"] = object{kind: pad(s.Gen, own, n, func(int) any { return filler() }), "reactive": s.Chance(0.4)}
}

// filler returns a source of nodes with one result: verbs, or else nodes that a trace does not show.
func (s *scene) filler(result string, n int) func() any {
	if n <= mostLiveFillers && s.Chance(0.4) {
		return func() any { return s.addVerb(result+"Verb", result) }
	}
	return map[string]func() any{
		"success": succeeds, "failure": fails, "running": func() any { return object{"wait": 100.0} },
	}[result]
}

// growParallel returns a growth to a parallel of n children, whose fillers have these results.
// Its need is such that the last fillers or the scene's own children decide it.
func growParallel(results ...string) func(s *scene, n int) {
	return func(s *scene, n int) {
		own, n := s.ownChildren(n)
		fillers, counts := map[string]func() any{}, map[string]int{}
		for _, result := range results {
			fillers[result] = s.filler(result, n)
		}
		children := pad(s.Gen, own, n, func(int) any {
			result := cases.OneOf(s.Gen, results...)
			counts[result]++
			return fillers[result]()
		})
		need := counts["success"] + s.IntN(len(own)+1)
		if counts["failure"] > 0 && s.Chance(0.5) {
			need = n - counts["failure"] + 1 - s.IntN(2)
		}
		constant := float64(min(max(need, 1), n))
		derived := object{"gene": "greed", "scale": 0.0, "offset": constant + 0.5}
		s.star["tree"] = object{"parallel": children, "need": cases.OneOf[any](s.Gen, constant, derived)}
	}
}

// growNodes brings the profile to n nodes. The fillers come before the star's own, in its tree or in an earlier action's.
func (s *scene) growNodes(n int) {
	s.precede(s.visibleCooldown(1))
	n -= s.countNodes()
	if n < 4 {
		return
	}
	switch place := s.IntN(4); {
	case place == 0 && n <= mostLiveFillers:
		first := shutAction("first", bush(n))
		s.profile()["actions"] = append(list{first}, wire.At[list](s.profile(), "actions")...)
	case place == 1 && n <= mostLiveFillers:
		s.precede(bush(n - 1))
	default: // the fillers are never ticked, which keeps a large case cheap
		s.precede(object{"selector": list{succeeds(), bush(n - 3)}})
	}
}

func (s *scene) countNodes() (n int) {
	if s.kind == "tree" {
		return len(cases.Nodes(s.star["tree"]))
	}
	for _, action := range wire.At[list](s.profile(), "actions") {
		n += len(cases.Nodes(cases.TreeOf(action)))
	}
	return n
}

// bush returns a tree of n nodes that succeeds at once. No node has many children.
func bush(n int) any {
	if n == 1 {
		return succeeds()
	}
	children := make(list, min(8, n-1))
	for i := range children {
		children[i] = bush((n - 1 + i) / len(children))
	}
	return object{"sequence": children}
}

// growDepth wraps the star's tree until it is n deep.
func (s *scene) growDepth(n int) {
	kinds := slices.Concat(cases.Composites, cases.Decorators)
	if s.Chance(0.5) {
		kinds = []string{cases.OneOf(s.Gen, kinds...)}
	}
	for range n - depthOf(s.star["tree"]) {
		s.star["tree"] = s.wrap(cases.OneOf(s.Gen, kinds...), s.star["tree"])
	}
}

func depthOf(tree any) (depth int) {
	for _, node := range cases.Nodes(tree) {
		depth = max(depth, node.Depth)
	}
	return depth
}

// wrap returns a node of a kind that lets every tick through to a child.
func (s *scene) wrap(kind string, child any) object {
	switch kind {
	case "sequence", "parallel":
		return object{kind: list{succeeds(), child}[s.IntN(2):]}
	case "selector":
		return object{kind: list{fails(), child}[s.IntN(2):]}
	case "repeat":
		return object{kind: child, "times": 1.0}
	case "cooldown":
		return object{kind: child, "seconds": 0.0}
	case "timeout":
		return object{kind: child, "seconds": 1000.0}
	}
	return object{kind: child}
}

// visibleCooldown returns a node that always succeeds, and calls a verb whenever its cooldown is over.
func (s *scene) visibleCooldown(seconds float64) any {
	verb := wire.With(s.addVerb("fire", "success"), "args", list{seconds})
	return object{"selector": list{object{"cooldown": verb, "seconds": seconds}, succeeds()}}
}

// growCooldowns starts n cooldowns of different lengths. The trace shows the first and last of them.
func (s *scene) growCooldowns(n int) {
	const shown = 4
	nodes := make(list, n)
	for i := range nodes {
		seconds := float64(1+s.IntN(12)) / 8
		nodes[i] = object{"selector": list{object{"cooldown": succeeds(), "seconds": 100 * seconds}, succeeds()}}
		if i < shown || i >= n-shown {
			nodes[i] = s.visibleCooldown(seconds)
		}
	}
	s.precede(nodes...)
}

func (s *scene) growArgs(n int) {
	s.witness(object{"sensor": s.anyName("sensors")})
	for _, node := range cases.Nodes(s.star["tree"]) {
		if node.Kind == "verb" {
			node.Fields["args"] = pad(s.Gen, wire.At[list](node.Fields, "args"), n, func(int) any { return s.Float64() })
		}
	}
}

// growAgents gives a tree n agents, and ticks the last and one that it may be confused with.
func (s *scene) growAgents(n int) {
	s.params["genomes"] = cases.ListOf(n, func() object { return object{"chaos": s.Float64()} })
	for _, step := range s.steps() {
		step["agent"] = float64(cases.OneOf(s.Gen, n-1, aliasOf(n-1)))
	}
}
