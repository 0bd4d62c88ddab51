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

// growChildren puts the star's tree and two verbs at the end of a composite with n children. The fillers let the
// tick through to them.
func (s *scene) growChildren(n int) {
	n = min(n, mostNodes-s.countNodes())
	own := list{object{"verb": s.anyName("verbs")}, s.star["tree"], object{"verb": s.anyName("verbs")}}
	kind := cases.OneOf(s.Gen, "sequence", "selector", "parallel", "parallel")
	if kind == "parallel" {
		s.star["tree"] = s.wideParallel(own, n)
		return
	}
	result := map[string]string{"sequence": "success", "selector": "failure"}[kind]
	filler := s.filler(result, n)
	s.star["tree"] = object{kind: pad(s.Gen, own, n, func(int) any { return filler() }), "reactive": s.Chance(0.5)}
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

// wideParallel sets its need so that the scene's own children decide it, whatever the fillers give.
func (s *scene) wideParallel(own list, n int) object {
	results := cases.OneOf(s.Gen, []string{"success"}, []string{"failure"}, []string{"running"}, []string{"success", "failure", "running"})
	fillers := map[string]func() any{}
	for _, result := range results {
		fillers[result] = s.filler(result, n)
	}
	successes := 0
	node := object{"parallel": pad(s.Gen, own, n, func(int) any {
		result := cases.OneOf(s.Gen, results...)
		if result == "success" {
			successes++
		}
		return fillers[result]()
	})}
	need := float64(successes + 1 + s.IntN(len(own)))
	if successes+len(own) < n || s.Chance(0.5) {
		node["need"] = cases.OneOf[any](s.Gen, need, object{"gene": "greed", "scale": 0.0, "offset": need + 0.5})
	}
	return node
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
	depth := 0
	for _, node := range cases.Nodes(s.star["tree"]) {
		depth = max(depth, node.Depth)
	}
	for range n - depth {
		s.star["tree"] = s.wrap(cases.OneOf(s.Gen, kinds...), s.star["tree"])
	}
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
