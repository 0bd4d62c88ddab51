package checks

// Leaves.
const (
	verbA = `{"verb":"a"}`
	verbB = `{"verb":"b"}`
	verbC = `{"verb":"c"}`
	ifX   = `{"condition":{"sensor":"x"}}`
)

// node is a composite of the given kind, with any other fields.
func node(kind, fields string, children ...string) string {
	own := `"` + kind + `":` + list(children...)
	if fields == "" {
		return object(own)
	}
	return object(own, fields)
}

const reactive = `"reactive":true`

// oneAgent is the setup of a tree that one agent runs.
func oneAgent(tree string) string {
	return `"tree":` + tree + `,"genomes":[` + plainGenome + `],` + game
}

func treeChecks() []Check {
	g := group{method: "tree"}
	addLeaves(&g)
	addSequencesAndSelectors(&g)
	addHalts(&g)
	addParallels(&g)
	addRepeats(&g)
	addTimers(&g)
	addAgents(&g)
	return g.checks
}

func addLeaves(g *group) {
	g.trace("4.1", "verb-is-first-when-entering",
		"A verb is told first when it is entering, and the node gives what it returns.",
		oneAgent(verbA),
		tick("", running, noReads,
			`"events":[{"verb":"a","target":-1,"args":[],"dt":0.25,"first":true,"draw":0.6994762753602117}]`),
		tick("dt=0.5 a=success", success,
			`"events":[{"verb":"a","target":-1,"args":[],"dt":0.5,"first":false,"draw":null}]`),
		tick("a=failure", failure, `"events":[{"first":true,"draw":0.7641736117657274}]`),
		tick("", running, `"events":[{"first":true,"draw":0.11895834188908339}]`))
	g.trace("4.3", "args-are-evaluated-each-tick",
		"A verb evaluates its args on each tick, each as source * scale + offset.",
		oneAgent(`{"verb":"a","args":[-3,{"gene":"chaos","scale":4,"offset":1},{"sensor":"x"},{"sensor":"x","scale":-2}]}`),
		tick("x=5", reads("x"), `"events":[{"args":[-3,3,5,-10]}]`),
		tick("x=0.5", reads("x"), `"events":[{"args":[-3,3,0.5,-1]}]`))
	// Fused, 10 * 0.1 - 1 is 5.6e-17.
	g.trace("1.1", "value-is-not-fused", "Each operation is rounded by itself.",
		oneAgent(`{"verb":"a","args":[{"sensor":"x","scale":0.1,"offset":-1}]}`),
		tick("x=10", `"events":[{"args":[0]}]`))
	g.trace("3.2", "bare-test-means-above-zero", "A test with neither bound passes above 0.", oneAgent(ifX),
		tick("x=1e-300", success), tick("x=0", failure), tick("x=-1", failure))
	g.trace("3.2", "below-alone-has-no-above", "A test with only below has no lower bound.",
		oneAgent(`{"condition":{"sensor":"x","below":1}}`),
		tick("x=-1", success), tick("x=1", failure))
	g.trace("3.2", "bounds-are-strict-and-lazy",
		"Both bounds are strict, and below is not evaluated once above has failed.",
		oneAgent(`{"condition":{"below":{"sensor":"z"},"above":{"sensor":"y"},"sensor":"x"}}`),
		tick("x=1 y=1 z=3", failure, reads("x y")),
		tick("x=2 y=1 z=3", success, reads("x y z")),
		tick("x=3 y=1 z=3", failure, reads("x y z")))
	g.trace("4.6", "inverter-swaps-results", "An inverter swaps success with failure, and passes running on.",
		oneAgent(`{"inverter":`+verbA+`}`),
		tick("", running), tick("a=success", failure), tick("a=failure", success))
}

func addSequencesAndSelectors(g *group) {
	g.trace("4.4", "sequence-resumes-at-its-running-child",
		"A sequence that is not reactive starts at its running child.",
		oneAgent(node("sequence", "", ifX, verbA, verbB)),
		tick("x=1 a=success", running, events("+a +b")),
		tick("x=0", running, events("b"), noReads),
		tick("b=success", success, events("b")),
		tick("x=1 a=failure", failure, events("+a")))
	g.trace("4.4", "selector-resumes-at-its-running-child", "A selector goes on while its children fail.",
		oneAgent(node("selector", "", verbA, verbB, verbC)),
		tick("a=failure", running, events("+a +b")),
		tick("a=success b=failure c=failure", failure, events("b +c")),
		tick("a=success", success, events("+a")))

	guarded := oneAgent(node("sequence", reactive, ifX, verbA))
	g.trace("4.4", "reactive-guard-halts-once",
		"When a reactive guard fails, the running verb is halted once, in that tick.", guarded,
		tick("x=1", running, events("+a")),
		tick("x=1", running, events("a")),
		tick("x=0", failure, events("-a")),
		tick("x=0", failure, noEvents))
	g.trace("4.2", "ended-verb-is-not-halted", "A verb that has ended is not told of a halt.", guarded,
		tick("x=1", running, events("+a")),
		tick("x=1 a=success", success, events("a")),
		tick("x=0", failure, noEvents),
		tick("x=1 a=failure", failure, events("+a")),
		tick("halt x=0", failure, noEvents))
	g.trace("4.4", "displaced-child-starts-afresh",
		"A child that an earlier one displaces is halted after it, and later starts afresh.",
		oneAgent(node("sequence", reactive, verbA, node("sequence", "", verbB, verbC))),
		tick("a=success b=success", running, events("+a +b +c")),
		tick("a=success", running, events("+a c")),
		tick("", running, events("+a -c")),
		tick("a=success", running, events("a +b")))
	g.trace("4.4", "reactive-selector-is-taken-over",
		"An earlier child of a reactive selector takes over, whether it runs or succeeds.",
		oneAgent(node("selector", reactive, verbA, verbB)),
		tick("a=failure", running, events("+a +b")),
		tick("", running, events("+a -b")),
		tick("a=failure", running, events("a +b")),
		tick("a=success", success, events("+a -b")))
}

func addHalts(g *group) {
	for _, parent := range (namedVariants{
		{"an-inverter", `{"inverter":` + verbA + `}`},
		{"a-repeat", `{"repeat":` + verbA + `,"times":2}`},
		{"a-cooldown", `{"cooldown":` + verbA + `,"seconds":8}`},
		{"a-timeout", `{"timeout":` + verbA + `,"seconds":8}`},
	}) {
		g.trace("4.2", "halt-passes-through-"+parent.name,
			"Halting the root halts the running verb under any decorator.",
			oneAgent(parent.json),
			tick("", running, events("+a")),
			tick("halt", running, events("-a +a")))
	}
	g.trace("4.2", "halts-children-from-first-to-last", "A running node halts its children from first to last.",
		oneAgent(node("parallel", "", node("sequence", "", verbC), node("selector", "", verbA), verbB)),
		tick("b=success", running, events("+c +a +b")),
		tick("halt", running, events("-c -a +c +a +b")))
}

func addParallels(g *group) {
	g.trace("4.5", "parallel-does-not-rerun-an-ended-child",
		"A parallel ticks only children that have not ended, until all succeed.",
		oneAgent(node("parallel", "", verbA, verbB)),
		tick("", running, events("+a +b")),
		tick("a=success", running, events("a b")),
		tick("b=success", success, events("b")),
		tick("", running, events("+a +b")))
	g.trace("4.5", "parallel-fails-once-success-is-impossible",
		"A parallel fails as soon as it cannot succeed, and halts the rest.",
		oneAgent(node("parallel", "", verbA, verbB, verbC)),
		tick("", running, events("+a +b +c")),
		tick("b=failure", failure, events("a b -a -c")))
	g.trace("4.5", "parallel-succeeds-in-mid-tick",
		"A parallel succeeds as soon as enough children have, without ticking the later ones.",
		oneAgent(node("parallel", `"need":1`, verbA, verbB, verbC)),
		tick("b=success", success, events("+a +b -a")))
	g.trace("4.5", "parallel-bears-spare-failures",
		"A parallel fails only when more than n - need children have failed.",
		oneAgent(node("parallel", `"need":2`, verbA, verbB, verbC)),
		tick("a=failure", running, events("+a +b +c")),
		tick("b=success", running, events("b c")),
		tick("c=failure", failure, events("c")))
	g.trace("4.5", "need-is-clamped-and-floored-on-entry",
		"On entering, a parallel needs floor(clamp(need, 1, n)) successes.",
		oneAgent(node("parallel", `"need":{"sensor":"x"}`, verbA, verbB)),
		tick("x=1.75 a=success", success, events("+a")),
		tick("x=-5", running, events("+a +b"), reads("x")),
		tick("x=2 a=success", success, events("a -b"), noReads),
		tick("x=9 a=success b=success", success, events("+a +b")))
}

func addRepeats(g *group) {
	thrice := oneAgent(`{"repeat":` + verbA + `,"times":3}`)
	start, finish := tick("", running, events("+a")), tick("a=success", running, events("a"))
	finishLast := tick("a=success", success, events("a"))
	g.trace("4.6", "repeat-counts-completions", "Three repeats of a two-tick verb take six ticks.", thrice,
		start, finish, start, finish, start, finishLast)
	g.trace("4.6", "halted-repeat-counts-afresh", "A repeat that is halted and entered again starts a new count.",
		thrice,
		start, finish, start, finish,
		tick("halt", running, events("+a")), finish, start, finish, start, finishLast)
	g.trace("4.6", "failure-ends-a-repeat", "A repeat fails when its child does.", thrice,
		tick("a=success", running), tick("a=failure", failure, events("+a")))
	g.trace("4.6", "repeat-0-runs-nothing", "A repeat of 0 times succeeds without ticking its child.",
		oneAgent(`{"repeat":`+verbA+`,"times":0}`), tick("", success, noEvents))
	instant := tick("a=success", running, events("+a"))
	g.trace("4.6", "endless-repeat-returns-each-tick", "A repeat ticks its child at most once a tick.",
		oneAgent(`{"repeat":`+verbA+`}`), instant, instant, instant, tick("a=failure", failure))
	g.trace("4.6", "times-is-clamped-and-floored-on-entry", "On entering, a repeat counts floor(clamp(times, 0, 1e9)).",
		oneAgent(`{"repeat":`+verbA+`,"times":{"sensor":"x"}}`),
		tick("x=-1", success, noEvents),
		tick("x=0.75", success, noEvents),
		tick("x=2.75 a=success", running, reads("x")),
		tick("x=9 a=success", success, noReads))
}

func addTimers(g *group) {
	g.trace("4.7", "wait-counts-its-first-tick",
		"A wait takes off dt from its first tick on, and carries nothing over.",
		oneAgent(`{"wait":0.5}`),
		tick("", running), tick("", success), tick("dt=8", success), tick("", running), tick("halt", running),
		tick("", success))
	// Four subtractions of 0.1 from 0.4 leave 2.8e-17, though four additions of 0.1 make 0.4.
	g.trace("4.7", "wait-counts-down", "A wait takes dt off what is left, and does not add up the time gone.",
		oneAgent(`{"wait":0.4}`),
		tick("dt=0.1", running), tick("dt=0.1", running), tick("dt=0.1", running), tick("dt=0.1", running),
		tick("dt=0.1", success))
	g.trace("4.7", "wait-is-evaluated-on-entry", "A wait's duration is evaluated on entering, and clamped to 0 to 1e9.",
		oneAgent(`{"wait":{"sensor":"x"}}`),
		tick("x=0.5", running, reads("x")), tick("x=9", success, noReads),
		tick("x=-1 dt=0", success), tick("x=1e12 dt=1e9", success))
	g.trace("4.7", "timeout-halts-its-child",
		"A timeout that has run out halts its child and fails, without ticking it.",
		oneAgent(`{"timeout":`+verbA+`,"seconds":0.5}`),
		tick("", running, events("+a")),
		tick("", running, events("a")),
		tick("a=success", failure, events("-a")),
		tick("dt=8 a=success", success, events("+a")))
	g.trace("4.7", "timeout-is-evaluated-on-entry",
		"A timeout's seconds are evaluated on entering, and at 0 the child never starts.",
		oneAgent(`{"timeout":`+verbA+`,"seconds":{"sensor":"x"}}`),
		tick("x=0", failure, noEvents), tick("x=1", running, reads("x")),
		tick("x=0 a=failure", failure, noReads, events("a")))

	// While x reads above 0, the cooldown's branch is not visited. It succeeds at 0.25, so is ready at 2.25.
	const cooling = `{"cooldown":` + verbA + `,"seconds":2}`
	diverted := oneAgent(node("selector", reactive, ifX, cooling))
	fire := tick("a=success", success, events("+a"))
	g.trace("4.8", "cooldown-runs-on-unvisited", "A cooldown runs on whether or not its branch is visited.", diverted,
		fire, tick("x=1 dt=3", success, noEvents), tick("dt=0", running, events("+a")))
	g.trace("4.8", "cooldown-outlasts-leaving-its-branch",
		"Leaving and returning neither clears nor restarts a cooldown.", diverted,
		fire, tick("x=1 dt=0.5", success, noEvents), tick("dt=0.5", failure, noEvents),
		tick("dt=0.75", failure, noEvents), tick("", running, events("+a")))
	g.trace("4.2", "halt-leaves-a-cooldown-alone", "Halting does not change readyAt.",
		oneAgent(node("sequence", "", cooling, verbB)),
		tick("a=success", running, events("+a +b")), tick("halt", failure, events("-b")))
	g.trace("4.8", "cooldown-starts-on-success-only",
		"A cooldown evaluates its seconds, and starts, when its child succeeds.",
		oneAgent(`{"cooldown":`+verbA+`,"seconds":{"sensor":"x"}}`),
		tick("x=9 a=failure", failure, events("+a"), noReads),
		tick("x=9", running, events("+a"), noReads),
		tick("x=0.5 a=success", success, reads("x")),
		tick("", failure, noEvents, noReads),
		tick("", running, events("+a")))
}

func addAgents(g *group) {
	twoAgents := func(tree string) string {
		return `"tree":` + tree + `,"genomes":[{"chaos":0.5},{"chaos":0.25}],` + game
	}
	const ownState = "The tree is shared, and each agent has its own state for each node."
	g.trace("4", "agents-keep-their-own-place", ownState, twoAgents(node("sequence", "", verbA, verbB)),
		tick("agent=0", running, events("+a")),
		tick("agent=1", running, `"events":[{"verb":"a","first":true,"draw":0.7123090247623622}]`),
		tick("agent=0 a=success", running, events("a +b")),
		tick("agent=1", running, events("a")),
		tick("agent=1 halt", running, events("-a +a")),
		tick("", running, events("b")))
	// The agents wait for 1 and 0.5 seconds.
	g.trace("4", "agents-keep-their-own-timers", ownState,
		twoAgents(`{"cooldown":{"wait":{"gene":"chaos","scale":2}},"seconds":8}`),
		tick("agent=0 dt=0.5", running), tick("agent=1", running), tick("agent=1", success), tick("agent=1", failure),
		tick("agent=0", running), tick("agent=0", success))

	for _, agent := range (namedVariants{{"agent-too-low", "-1"}, {"agent-too-high", "2"}}) {
		g.refuse("9.5", agent.name, "An agent that is not an index of genomes is refused.",
			scenario(twoAgents(verbA), tick("agent="+agent.json)))
	}
	g.refuse("9.5", "bad-tree", "The tree is compiled as part of a profile.", scenario(oneAgent(`{"verb":"d"}`)))
	g.refuse("9.5", "unknown-gene-of-an-idle-agent", "A brain is made for each genome, ticked or not.",
		scenario(`"tree":`+verbA+`,"genomes":[{"chaos":0.5},{"zeal":0.5}],`+game, tick("")))
	g.refuse("5.3", "negative-dt-in-a-late-step", saysBadDt, scenario(oneAgent(verbA), tick(""), tick("dt="+belowZero)))
}
