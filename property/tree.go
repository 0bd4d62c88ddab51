package property

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/wire"
)

// These laws compare a port with itself on the same arithmetic, so none has any slack.
var treeLaws = []Law{
	{
		Name: "tree/verb-ends-or-is-halted-once", Section: "4.2", Methods: []string{"tree"},
		Statement: "A verb starts with first, runs on every tick until it ends or is halted, " +
			"and is halted only while it is running.",
		generate: treeWith("verb"), holds: verbEndsOrIsHaltedOnce,
	},
	{
		Name: "tree/double-inversion", Section: "4.6", Methods: []string{"tree"},
		Statement: "Putting two inverters above every node changes nothing.",
		generate:  anyCase("tree"), holds: doubleInversion,
	},
	{
		Name: "tree/de-morgan", Section: "4.4", Methods: []string{"tree"},
		Statement: "A sequence is the inverse of a selector of its inverted children, and the other way round.",
		generate:  treeWith("sequence", "selector"), holds: deMorgan,
	},
	{
		Name: "tree/agents-are-independent", Section: "4", Methods: []string{"tree"},
		Statement: "An agent that shares a tree does just what it would do alone.",
		generate:  caseWhere("tree", func(params object) bool { return len(agentsOf(params)) > 1 }),
		holds:     agentsAreIndependent,
	},
}

// treeWith generates trees that have a node of one of these kinds.
func treeWith(kinds ...string) func(*cases.Gen) object {
	return caseWhere("tree", func(params object) (found bool) {
		rewrite(params, func(node object) object {
			found = found || slices.ContainsFunc(kinds, func(kind string) bool { return node[kind] != nil })
			return node
		})
		return found
	})
}

// rewrite returns params with every node of the tree replaced, children first.
func rewrite(params object, replace func(node object) object) object {
	var visit func(any) any
	visit = func(value any) any {
		node := maps.Clone(wire.At[object](value))
		for _, kind := range []string{"sequence", "selector", "parallel"} {
			if children, has := node[kind].(list); has {
				node[kind] = mapped(children, visit)
			}
		}
		for _, kind := range []string{"inverter", "repeat", "cooldown", "timeout"} {
			if child, has := node[kind]; has {
				node[kind] = visit(child)
			}
		}
		return replace(node)
	}
	return wire.With(params, "tree", visit(params["tree"]))
}

// withDistinctVerbs gives each verb node a verb of its own, scripted like the
// one that it had, so that an event tells which node it is from.
func withDistinctVerbs(params object) object {
	verbs := list{}
	originals := map[string]string{} // by new name
	params = rewrite(params, func(node object) object {
		if verb, is := node["verb"].(string); is {
			name := fmt.Sprintf("%.50s_%d", verb, len(verbs))
			node["verb"] = name
			verbs = append(verbs, name)
			originals[name] = verb
		}
		return node
	})
	return withSteps(wire.With(params, "verbs", verbs), mapped(stepsOf(params), func(step object) object {
		results := object{}
		for name, verb := range originals {
			if result := resultOf(step, verb); result != "running" {
				results[name] = result
			}
		}
		return wire.With(step, "results", results)
	}))
}

func verbEndsOrIsHaltedOnce(t *trial, params object) error {
	params = withDistinctVerbs(params)
	steps := stepsOf(params)
	running := map[float64][]string{} // verbs, by agent
	for i, entry := range askTrace[treeEntry](t, "tree", params) {
		agent := number(steps[i], "agent")
		var err error
		running[agent], err = followVerbs(running[agent], steps[i], entry)
		if err != nil {
			return fmt.Errorf("step %d: %w", i, err)
		}
	}
	return nil
}

// followVerbs returns the verbs that run after a step, given those that ran before it.
func followVerbs(before []string, step object, entry treeEntry) ([]string, error) {
	running := slices.Clone(before)
	unheard := slices.Clone(before) // those that have had no event yet in this step
	for _, e := range entry.Events {
		var verb string
		switch {
		case e.Halted != nil:
			verb = *e.Halted
			if !slices.Contains(running, verb) {
				return nil, fmt.Errorf("verb %q was halted when it was not running", verb)
			}
		case e.Verb == nil || e.First == nil:
			return nil, errors.New("an event is neither a halt nor a call with first")
		case step["halt"] == true && len(unheard) > 0:
			return nil, fmt.Errorf("verb %q was not halted with its brain", unheard[0])
		default:
			verb = *e.Verb
			if *e.First == slices.Contains(running, verb) {
				return nil, fmt.Errorf("verb %q was called with first = %v, when the running verbs were %q",
					verb, *e.First, running)
			}
		}
		isVerb := func(name string) bool { return name == verb }
		running = slices.DeleteFunc(running, isVerb)
		unheard = slices.DeleteFunc(unheard, isVerb)
		if e.Halted == nil && resultOf(step, verb) == "running" {
			running = append(running, verb)
		}
	}
	if len(unheard) > 0 {
		return nil, fmt.Errorf("running verb %q was neither called nor halted", unheard[0])
	}
	if len(running) > 0 && entry.Status != "running" {
		return nil, fmt.Errorf("the tree gave %q and left verb %q running", entry.Status, running[0])
	}
	return running, nil
}

func inverted(node any) any { return object{"inverter": node} }

func doubleInversion(t *trial, params object) error {
	invertTwice := func(node object) object { return object{"inverter": inverted(node)} }
	return t.sameTree("double inversion", params, invertTwice)
}

func deMorgan(t *trial, params object) error {
	return t.sameTree("De Morgan's rule", params, func(node object) object {
		for kind, dual := range map[string]string{"sequence": "selector", "selector": "sequence"} {
			if children, is := node[kind].(list); is {
				return object{"inverter": wire.With(wire.Without(node, kind), dual, mapped(children, inverted))}
			}
		}
		return node
	})
}

// sameTree checks that replacing each node keeps the trace, unless the larger tree passes a limit (3.4).
func (t *trial) sameTree(change string, params object, replace func(node object) object) error {
	rewritten := rewrite(params, replace)
	if cases.Answer("tree", withSteps(rewritten, nil)) == nil {
		return nil
	}
	before := askPlainTrace[treeEntry](t, "tree", params)
	after := askPlainTrace[treeEntry](t, "tree", rewritten)
	return sameTrace(change, before, after)
}

// agentsOf returns the agents that take a step.
func agentsOf(params object) []float64 {
	agents := mapped(stepsOf(params), func(step object) float64 { return number(step, "agent") })
	slices.Sort(agents)
	return slices.Compact(agents)
}

func agentsAreIndependent(t *trial, params object) error {
	shared := askPlainTrace[treeEntry](t, "tree", params)
	apart := make(list, len(shared))
	for _, agent := range agentsOf(params) {
		var steps []object
		var places []int
		for i, step := range stepsOf(params) {
			if number(step, "agent") == agent {
				steps = append(steps, wire.Without(step, "agent"))
				places = append(places, i)
			}
		}
		alone := wire.With(withSteps(params, steps), "genomes", list{wire.At[object](params, "genomes", int(agent))})
		for i, entry := range askPlainTrace[treeEntry](t, "tree", alone) {
			apart[places[i]] = entry
		}
	}
	return sameTrace("running each agent alone", shared, apart)
}
