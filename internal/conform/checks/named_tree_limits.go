package checks

import (
	"fmt"
	"strings"
)

// Messages of section 10, each to follow a place.
const (
	tooDeep = ": is deeper than 64 nodes"
	tooMany = ": is past the limit of 10000 nodes"
)

// withBigTree is named trees, after two more: row has 101 nodes, and big has 1 + 99 * 101, which is 10,000.
func withBigTree(namesAndNodes ...string) string {
	return trees(append([]string{"row", sequenceOf(100, `{"wait":0}`), "big", sequenceOf(99, use("row"))}, namesAndNodes...)...)
}

// withDeepTree is named trees, after two more: half is 32 nodes deep, and deep is 64.
func withDeepTree(namesAndNodes ...string) string {
	return trees(append([]string{"half", underInverters(31, verbA), "deep", underInverters(32, use("half"))}, namesAndNodes...)...)
}

func namedTreeLimitChecks() []Check {
	g := contract2("profile")
	whole := compiling("%s")

	const depth = "A tree is at most 64 nodes deep as expanded, whether it is named or is an action's."
	g.check("11.4", "accepts-64-levels-of-uses", depth,
		compiling(format2Of(withDeepTree(), doing("a", use("deep")), doing("b", underInverters(32, use("half"))))), accepted)
	g.refuseFaults("11.4", depth, whole, []fault{
		{"named-tree-of-65-levels", format2Of(withDeepTree("t", node("sequence", "", verbA, use("deep"), verbA)), actionA),
			"trees.t" + tooDeep},
		{"use-that-reaches-level-65", format2Of(withDeepTree(), doing("a", underInverters(1, use("deep")))),
			atTree + ".inverter" + tooDeep},
	})

	const size = "A named tree expands to at most 10,000 nodes, and only the copies in actions count toward the profile's 10,000."
	g.check("11.4", "unused-trees-do-not-count", size, fmt.Sprintf(inProfile2, withBigTree("twin", use("big"))), accepted)
	doubling := chain(40, func(next string) string { return sequenceOf(2, next) })
	g.refuseFaults("11.4", size, whole, []fault{
		{"named-tree-of-10001-nodes", format2Of(withBigTree("t", underInverters(1, use("big"))), actionA), "trees.t" + tooMany},
		{"named-tree-of-a-trillion-nodes", format2Of(doubling, doing("a", use("t0"))), "trees.t0" + tooMany},
		{"use-that-reaches-node-10001", format2Of(withBigTree(), actionA, doing("b", use("big"))), "actions[1].tree" + tooMany},
	})

	tooDeepAndMany := underInverters(63, use("big"))
	g.refuseFaults("11.9", "A tree that uses itself is reported first, and else the first past a limit, by its depth before its size.",
		whole,
		[]fault{
			{"ring-after-a-tree-past-a-limit", format2Of(withDeepTree("a", underInverters(1, use("deep")), "z", use("z")), actionA),
				"trees.z: uses itself"},
			{"named-tree-past-both-limits", format2Of(withBigTree("t", tooDeepAndMany), actionWith("a", `"cooldown":-1`)),
				"trees.t" + tooDeep},
			{"use-past-both-limits", format2Of(withBigTree(), doing("a", node("sequence", "", underInverters(61, use("big"))))),
				atTree + ".sequence[0]" + strings.Repeat(".inverter", 61) + tooDeep},
			{"two-named-trees-past-limits", format2Of(withBigTree("a", tooDeepAndMany, "Z", sequenceOf(2, use("big"))), actionA),
				"trees.Z" + tooMany},
		})
	g.refuseFaults("11.9", "A named tree is first read as written, and after an earlier problem a use counts as one node.", whole, []fault{
		{"named-tree-written-too-deep", format2Of(trees("t", underInverters(64, use("u")), "u", verbA), actionA),
			"trees.t" + strings.Repeat(".inverter", 64) + tooDeep},
		{"large-uses-after-another-problem", format2Of(`"cadence":-1,`+withBigTree(), doing("a", sequenceOf(2, use("big")))),
			"cadence" + notSeconds},
		{"large-use-with-a-problem", format2Of(withBigTree(), actionA, doing("b", `{"use":"big","args":[]}`)),
			`actions[1].tree: unknown key "args"`},
	})

	// These make a port read or expand 10,000 nodes, so they come last.
	half := sequenceOf(5000, `{"wait":0}`)
	g.check("11.9", "named-trees-are-counted-apart", "Each named tree is read with its own count of nodes.",
		fmt.Sprintf(inProfile2, trees("a", half, "b", half)), accepted)
	g.check("11.4", "accepts-10000-nodes-of-uses", size, compiling(format2Of(withBigTree(), doing("a", use("big")))), accepted)
	g.refuseFaults("11.4", size, whole, []fault{
		{"node-after-a-use-of-10000", format2Of(withBigTree(), doing("a", use("big")), actionB), "actions[1].tree" + tooMany},
	})
	return g.checks
}
