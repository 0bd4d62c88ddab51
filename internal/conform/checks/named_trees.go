package checks

import (
	"fmt"
	"slices"
	"strings"
)

func use(name string) string { return fmt.Sprintf(`{"use":%q}`, name) }

// trees is a profile's named trees: a name, its node, and so on.
func trees(namesAndNodes ...string) string {
	var fields []string
	for pair := range slices.Chunk(namesAndNodes, 2) {
		fields = append(fields, fmt.Sprintf("%q:%s", pair[0], pair[1]))
	}
	return `"trees":` + object(fields...)
}

// doing is an action with the given tree.
func doing(name, tree string) string { return actionWith(name, `"tree":`+tree) }

// underInverters puts a node under so many inverters.
func underInverters(count int, node string) string {
	return strings.Repeat(`{"inverter":`, count) + node + strings.Repeat(`}`, count)
}

// sequenceOf is a sequence of so many copies of a node.
func sequenceOf(count int, node string) string { return `{"sequence":` + repeated(count, node) + `}` }

// chain is the named trees t0 to t(count-1). Each is link of a use of the next, and the last is a verb.
func chain(count int, link func(next string) string) string {
	var all []string
	for i := range count - 1 {
		all = append(all, fmt.Sprint("t", i), link(use(fmt.Sprint("t", i+1))))
	}
	return trees(append(all, fmt.Sprint("t", count-1), verbA)...)
}

func namedTreeChecks() []Check {
	brain := contract2("brain")
	brain.trace("11.4", "use-stands-for-its-tree", "A use stands for the named tree, which may use others, whatever their order.",
		brain2Of(trees("all", node("sequence", "", use("constructor"), use("b")), "constructor", use("z"), "z", verbA, "b", verbC),
			doing("go", use("all"))),
		tick("a=success", running, events("+a +c")), tick("c=success", success, events("c")))
	brain.trace("11.4", "copies-have-their-own-state", "Each copy of a named tree has its own state.",
		brain2Of(trees("t", node("sequence", "", `{"wait":0.5}`, verbA)), doing("go", node("parallel", "", use("t"), use("t")))),
		tick("", noEvents), tick("", events("+a +a")), tick("halt", events("-a -a")))
	limited := trees("t", limitedBy("8", verbC))
	brain.trace("11.4", "copies-have-their-own-cooldowns", "Each copy of a named tree has its own cooldowns, in one action or in two.",
		brain2Of(everyTick+","+limited, doing("a", sequenceOf(2, use("t"))), actionWith("b", `"smell":`+sensorY+`,"tree":`+use("t"))),
		tick("c=success", success, events("+c +c")), tick("c=success", failure, noEvents),
		tick("y=1 c=success", success, events("+c")), tick("y=1", failure, noEvents))
	brain.trace("11.4", "named-tree-is-no-default", "An action with no tree runs the verb of its name, even if a tree has that name.",
		brain2Of(trees("a", verbB), actionA), tick("", events("+a")))

	save := contract2("save")
	save.check("11.4", "numbers-nodes-as-expanded", "Nodes are numbered in the expanded tree, in which a use is not a node.",
		scenario(`"of":"brain",`+brain2Of(limited, doing("a", node("sequence", "", use("t"), use("t"), verbA))), tick("c=success")),
		`{"save":{"nodes":[{"node":0},{"node":5}],"cooldowns":[{"node":1},{"node":3}],
		"shape":`+shape("sequence 3 cooldown verb c cooldown verb c verb a")+`}}`)

	tree := contract2("tree")
	tree.refuse("11.8", "use-with-no-named-trees", "The tree method's profile has no named trees.", scenario(oneAgent(use("root"))))

	g := contract2("profile")
	addNamedTreeRules(g)
	addNamedTreeCycles(g)
	return slices.Concat(g.checks, tree.checks, brain.checks, save.checks)
}

func addNamedTreeRules(g *group) {
	g.check("11.1", "accepts-no-named-trees", "The map of named trees may be empty.", fmt.Sprintf(inProfile2, trees()), accepted)
	const atMost256 = "A profile has at most 256 named trees, and a use adds nothing to a tree's depth."
	alias := func(next string) string { return next }
	g.check("11.1", "accepts-256-named-trees", atMost256, compiling(format2Of(chain(256, alias), doing("a", use("t0")))), accepted)
	g.refuseFaults("11.1", atMost256, inProfile2, []fault{{"257-named-trees", chain(257, alias), "trees: must have from 0 to 256 items"}})
	g.refuseFaults("11.1", "The named trees are an object that maps names to nodes.", inProfile2, []fault{
		{"list-for-the-named-trees", `"trees":[]`, "trees: must be an object, not a list"},
		{"tree-name-that-is-no-name", trees("1a", "0"),
			`trees: "1a" is not a name: use a letter, then letters, digits or _, up to 64 in all`},
		{"text-for-a-named-tree", trees("t", `"a"`), `trees.t: must be an object, not the text "a"`},
	})
	g.refuseFaults("11.4", "Every named tree is checked, used or not, in id order.", inProfile2, []fault{
		{"unused-trees-with-faults", trees("a", `{"wait":-1}`, "Z", `{"verb":"toString"}`),
			lines(`trees.Z.verb: unknown verb "toString"`, "trees.a.wait"+notSeconds)},
		{"unused-tree-that-uses-no-tree", trees("t", use("missing")), `trees.t.use: unknown tree "missing"`},
	})
	g.refuseFaults("11.4", "A use holds a name in trees, and has no other key.",
		compiling(format2Of(trees("fire", verbA), doing("a", "%s"))),
		[]fault{
			{"use-of-a-misspelt-tree", use("fier"), atTree + `.use: unknown tree "fier"; did you mean "fire"?`},
			{"use-of-an-object-member", use("toString"), atTree + `.use: unknown tree "toString"`},
			{"use-of-an-action", use("a"), atTree + `.use: unknown tree "a"`},
			{"node-for-a-use", `{"use":` + verbA + `}`, atTree + ".use: must be text, not an object"},
			{"use-with-args", `{"use":"fire","args":[]}`, atTree + `: unknown key "args"`},
		})
	g.refuseFaults("11.9", "A fault in a named tree is reported once, where it is written.", compiling("%s"), []fault{
		{"faulty-tree-used-twice", format2Of(trees("t", `{"wait":-1}`), doing("a", sequenceOf(2, use("t")))), "trees.t.wait" + notSeconds},
	})
}

func addNamedTreeCycles(g *group) {
	g.check("11.4", "tree-reached-by-two-routes", "A tree that is reached by two routes does not use itself.",
		fmt.Sprintf(inProfile2, trees("a", node("sequence", "", use("b"), use("c"), use("d")), "b", use("d"), "c", use("d"), "d", verbA)),
		accepted)
	g.refuseFaults("11.4", "A named tree is refused if it uses itself, directly or through others, even if no action uses it.", inProfile2,
		[]fault{
			{"tree-that-is-itself", trees("t", use("t")), "trees.t: uses itself"},
			{"tree-that-holds-itself", trees("t", node("selector", "", verbA, underInverters(1, use("t")))), "trees.t: uses itself"},
			{"ring-of-trees", trees("b", use("a"), "a", use("Z"), "Z", use("b")), "trees.Z: uses itself"},
			{"tree-that-leads-into-a-ring", trees("a", use("c"), "b", use("c"), "c", use("b")), "trees.b: uses itself"},
		})
	g.refuseFaults("11.9", "A tree that uses itself is looked for only if there is no problem so far, and reading then stops.",
		compiling("%s"), []fault{
			{"ring-after-another-problem", format2Of(`"cadence":-1,`+trees("t", use("t")),
				actionWith("a", `"cooldown":-1,"tree":`+use("t"))),
				lines("cadence"+notSeconds, "actions[0].cooldown"+notSeconds)},
			{"ring-before-another-problem", format2Of(trees("t", use("t")), actionWith("a", `"cooldown":-1`)), "trees.t: uses itself"},
		})
}
