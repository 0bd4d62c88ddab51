package checks

const saysBadDt = "A dt that is not from 0 to 1e9 is refused."

// brainWith is the setup of a brain with the given profile and genome.
func brainWith(profile, genome string) string {
	return `"profile":` + profile + `,"genome":` + genome + `,` + game
}

// brainOf is the setup of a brain with the plain genome.
func brainOf(fields string, actions ...string) string {
	return brainWith(profileOf(fields, actions...), plainGenome)
}

// fearOfX is a profile's one signal. With the plain genome its tau is 2 * (0.6 + 0.5).
const fearOfX = `"signals":[{"name":"fear","sensor":"x","base":2,"gene":"chaos","gain":1}]`

func brainChecks() []Check {
	g := group{method: "brain"}
	addBrainState(&g)
	addReadings(&g)
	addThinking(&g)
	addActing(&g)
	addDeciding(&g)
	return g.checks
}

func addBrainState(g *group) {
	plain := brainOf("", actionA)
	g.trace("5.1", "starts-with-no-intent", "A new brain has no intent, and has been asked for a decision.", plain,
		tick("only=act", action(""), `"target":-1,"signals":[],"nanReadings":0`, idle, undecided, noEvents, noReads),
		tick("dt=0", action("a"), running, drew("0.9370788400992751"), events("+a")))
	// The seed is 1270589481, from "chaos:0.5000;#4294967295".
	g.trace("5.1", "salt-seeds-both-streams",
		"The streams are seeded from the hash of the genome as given, with the salt.",
		plain+`,"salt":`+maxUint32,
		tick("", drew("0.49048826307989657"), `"events":[{"draw":0.47942703729495406}]`))
	g.trace("5.1", "missing-genes-take-defaults",
		"A gene that the genome lacks has its default, or 0.5 if it is a core gene.",
		brainWith(profileOf(`"genes":[{"id":"zeal","default":0.25},{"id":"constructor"},{"id":"awe","default":1}]`,
			`{"name":"a","gene":"chaos","tree":{"verb":"a","args":[{"gene":"zeal"},{"gene":"constructor"},{"gene":"awe"},
			{"gene":"greed"},{"gene":"chaos"}]}}`), `{"awe":0,"chaos":0}`),
		tick("", `"events":[{"args":[0.25,0.5,0,0.5,0]}]`))

	g.refuseEach("5.1",
		"A brain is refused if its genome is bad, or has a gene that is neither core nor in the profile.",
		scenario(brainWith(profileOf("", actionA), "%s")),
		namedVariants{
			{"empty-genome", `{}`},
			{"gene-too-high", `{"chaos":` + aboveOne + `}`},
			{"unknown-gene", `{"chaos":0.5,"toString":0.5}`},
		})
	g.refuseEach("9.1", "A salt is a uint32.", scenario(plain+",%s"), outside("salt", `"salt":%s`, "-1", pastUint32))
	g.refuse("9.5", "bad-profile", "A bad profile is refused, even with no steps.", scenario(brainOf("")))
	for _, half := range []string{"think", "act"} {
		g.refuse("5.3", "negative-dt-in-"+half, saysBadDt, scenario(plain, tick("only="+half+" dt="+belowZero)))
		g.refuse("5.3", "dt-too-high-in-"+half, saysBadDt, scenario(plain, tick("only="+half+" dt="+above1e9)))
	}
}

func addReadings(g *group) {
	const usesXEverywhere = `{"name":"a","gene":"chaos","gate":{"sensor":"x","above":-1},"smell":{"sensor":"x"},"target":"x",
		"tree":{"verb":"a","args":[{"sensor":"x","offset":3}]}}`
	g.trace("5.2", "calls-a-sensor-once-a-tick", "A reading is kept and reused for the whole tick.",
		brainOf(everyTick+","+fearOfX, usesXEverywhere),
		tick("x=1", reads("x"), `"events":[{"args":[4]}]`),
		tick("x=1.5", reads("x"), `"events":[{"args":[4.5]}]`))
	g.trace("5.2", "readings-last-from-think-to-act",
		"Readings are forgotten at the start of think and at the end of act.",
		brainOf(everyTick, usesXEverywhere),
		tick("only=think x=1", reads("x")),
		tick("only=think x=2", reads("x"), `"target":2`),
		tick("only=act x=5", noReads, `"events":[{"args":[5]}]`),
		tick("only=act x=7", reads("x"), `"events":[{"args":[10]}]`))
	g.trace("5.2", "nan-counts-as-zero", "A NaN reading counts as 0, and adds 1 to nanReadings at the call.",
		brainOf(everyTick+","+fearOfX, usesXEverywhere),
		tick("x=nan y=nan", `"nanReadings":1,"target":0,"signals":[0]`, `"events":[{"args":[3]}]`),
		tick("x=0", `"nanReadings":1`),
		tick("x=nan", `"nanReadings":2`))
}

func addThinking(g *group) {
	g.trace("5.3", "signals-follow-their-sensors",
		"Thinking steps each signal towards its sensor's reading, before deciding.",
		brainOf(whenAsked+","+fearOfX, `{"name":"a","gene":"chaos","smell":{"signal":"fear"}}`),
		tick("x=1", `"signals":[0.10741752767967616]`, `"decision":{"actions":[{"smell":0.10741752767967616}]}`),
		tick("x=9", `"signals":[0.2032965301065383]`, undecided),
		tick("x=1 only=act", `"signals":[0.2032965301065383]`, noReads),
		tick("dt=0.5", `"signals":[0.16196705095317965]`))

	// At cadence 1 the timer starts at the phase, so beats fall at 0.46, 1.46, 2.46 and so on.
	eachSecond := brainOf(`"cadence":1`, actionA)
	beat, noBeat := tick("", decided), tick("", undecided)
	g.trace("5.3", "first-beat-falls-at-the-phase",
		"The timer starts at cadence * phase, and a beat falls when it reaches 0.", eachSecond,
		tick("dt=0", decided), tick("dt=0.4636394972912966", undecided), tick("dt=1e-15", decided))
	g.trace("5.3", "timer-at-exactly-zero-beats", "A beat falls when the timer is 0 or less.", eachSecond,
		tick("dt=0", decided), tick("dt=0.4636394972912967", decided), tick("dt=0.75", undecided), beat)
	g.trace("5.3", "lateness-carries-over", "Lateness carries over, so the cadence does not drift.", eachSecond,
		tick("dt=0.75", decided), tick("dt=0.75", decided), tick("dt=0.75", undecided), beat)
	g.trace("5.3", "long-frame-is-one-beat", "A long frame is one beat.", eachSecond,
		tick("dt=0", decided), tick("dt=1e9", drew("0.9339687449391931")), noBeat,
		tick("", drew("0.41308036376722157")))
	g.trace("5.6", "asking-does-not-move-the-beat", "Asking brings one decision, and leaves the timer alone.",
		eachSecond,
		tick("dt=0", decided), tick("decide", decided), beat, noBeat)
	g.trace("5.3", "cadence-0-decides-every-tick", "A cadence of 0 decides on every tick.", brainOf(everyTick, actionA),
		tick("dt=0", decided), tick("dt=0", decided), beat)

	const gatedA = `{"name":"a","gene":"chaos","gate":{"sensor":"x"}}`
	g.trace("5.3", "shut-gate-brings-a-decision",
		"A brain decides at once when its intent's gate shuts, but not when another opens.",
		brainOf(whenAsked, gatedA, actionB),
		tick("x=1", action("a"), decided),
		tick("x=1", action("a"), undecided, reads("x")),
		tick("x=0", action("b"), decided, reads("x"), events("-a +b")),
		tick("x=1", action("b"), undecided, noReads))
	g.trace("5.3", "idles-until-the-next-beat",
		"With no intent, the brain idles until it is asked or the next beat comes.",
		brainOf(`"cadence":1`, gatedA),
		tick("dt=0", action(""), idle, decided),
		tick("x=1", action(""), idle, undecided, noReads),
		tick("x=1", action("a"), running, decided))

	const heldA = `{"name":"a","gene":"chaos","hold":true,"gate":{"sensor":"x","below":1}}`
	// The one beat falls in the second tick.
	g.trace("5.3", "hold-puts-off-a-beat", "A beat that falls during a hold brings a decision once the hold is over.",
		brainOf(`"temperature":0,"cadence":1`, heldA, rivalB),
		tick("", action("a"), decided),
		tick("y=1", action("a"), undecided),
		tick("y=1 a=success", action("a"), success, undecided),
		tick("y=1", action("b"), decided, events("+b")))
	g.trace("5.3", "hold-yields-to-asking-and-gates", "A holding brain still decides if it is asked or its gate shuts.",
		brainOf(everyTick, heldA, rivalB),
		beat, noBeat, tick("decide", action("a"), decided), tick("x=1", action("b"), decided, events("-a +b")))
	g.trace("5.3", "hold-needs-the-intent-to-be-active",
		"A brain holds only if its intent is the one whose tree is running.",
		brainOf(everyTick, heldA, rivalB),
		tick("y=1", action("b"), running),
		tick("only=think", action("a"), running),
		tick("only=think y=1", action("b"), decided))
}

func addActing(g *group) {
	rivals := brainOf(everyTick, actionA, rivalB)
	g.trace("5.4", "new-intent-halts-the-old-tree",
		"A new intent halts the old tree before its own is ticked; the same one carries on.", rivals,
		tick("", action("a"), events("+a")),
		tick("", decided, events("a")),
		tick("y=1", action("b"), events("-a +b")))
	g.trace("5.4", "intent-replaced-before-its-first-tick",
		"An intent that is replaced before it acts is neither ticked nor halted.", rivals,
		tick("only=think", action("a"), idle, noEvents),
		tick("only=think y=1", action("b"), idle, noEvents),
		tick("only=act", action("b"), running, undecided, events("+b")))
	g.trace("5.4", "intent-restored-before-acting", "Only act compares the intent with the active one.", rivals,
		tick("", events("+a")), tick("only=think y=1", action("b"), noEvents), tick("", action("a"), events("a")))
	const aimedA = `{"name":"a","gene":"chaos","target":"z","gate":{"sensor":"x","below":1}}`
	g.trace("5.4", "new-target-restarts-the-tree",
		"A change of target halts the verb with the target that it ran with.",
		brainOf(everyTick, aimedA),
		tick("z=3", `"events":[{"verb":"a","target":3,"first":true}]`),
		tick("z=3.5", `"events":[{"verb":"a","target":3,"first":false}]`),
		tick("z=4", `"events":[{"halted":"a","target":3},{"verb":"a","target":4,"first":true}]`),
		tick("x=1", action(""), idle, `"target":-1,"events":[{"halted":"a","target":4}]`))
	g.trace("5.5", "target-is-floored-and-capped",
		"The target is -1 for a negative reading, and otherwise floor(min(reading, 2147483647)).",
		brainOf(everyTick, aimedA),
		tick("z=0.75", `"target":0`), tick("z=-0.25", `"target":-1`), tick("z=-7", `"target":-1`),
		tick("z=2147483646.5", `"target":2147483646`), tick("z=1e12", `"target":2147483647`))
	g.trace("5.4", "decide-on-end", "A tree that ends asks for a decision only if its action has decideOnEnd.",
		brainOf(whenAsked, `{"name":"a","gene":"chaos","decideOnEnd":true}`, rivalB),
		tick("", decided), tick("a=success", undecided), tick("a=failure", decided),
		tick("y=1 b=success", action("b"), decided), tick("", undecided, events("+b")))
	g.trace("5.4", "clock-runs-only-in-act", "The clock advances in act, whichever tree is active.",
		brainOf(everyTick, `{"name":"a","gene":"chaos","tree":{"cooldown":{"verb":"a"},"seconds":2}}`, rivalB),
		tick("a=success", success), tick("only=think dt=8"), tick("", failure),
		tick("y=1 dt=1.25", events("+b")), tick("", failure, events("-b")), tick("", running, events("+a")))
	g.trace("5.6", "halt-clears-the-intent-and-asks",
		"Halting a brain halts its tree, clears its intent and asks for a decision.",
		brainOf(whenAsked, aimedA),
		tick("z=3", running),
		tick("halt only=act", action(""), idle, undecided, `"target":-1,"events":[{"halted":"a","target":3}]`),
		tick("", decided, events("+a")))
}

func addDeciding(g *group) {
	// a scores 1.7 * 0.8 * 2 * 0.5, and b 1.15 * (0.5 + 0.55 * 0.675).
	g.trace("5.5", "explains-its-decision",
		"The explanation has the clamped terms, score and probability, all 0 for a gated action.",
		brainWith(profileOf("",
			`{"name":"a","gene":"aggression","smell":0.25,"demand":{"sensor":"x"},"personal":2,"bias":0.5}`,
			`{"name":"b","gene":"caution"}`,
			`{"name":"c","gene":"greed","gate":{"sensor":"y"},"smell":1}`), `{"aggression":0.75,"teamwork":0.5}`),
		tick("order=b x=2", action("a"), `"decision":{"draw":0.6382796897087246,"actions":[
			{"open":true,"gene":0.75,"order":0,"smell":0.25,"demand":1,"personal":2,"bias":0.5,
				"score":1.3600000000000003,"probability":0.9280817180560953},
			{"open":true,"gene":0.5,"order":0.675,"smell":0,"demand":0,"personal":1,"bias":1,
				"score":1.0019375000000001,"probability":0.07191828194390475},
			{"open":false,"gene":0,"order":0,"smell":0,"demand":0,"personal":0,"bias":0,"score":0,"probability":0}]}`))
	g.trace("5.5", "picks-by-the-decision-stream", "Each decision picks with the next draw of the decision stream.",
		brainOf(`"cadence":0`, actionA, actionB),
		tick("", drew("0.9370788400992751"), action("b")), tick("", drew("0.9339687449391931"), action("b")),
		tick("", drew("0.41308036376722157"), action("a")), tick("", drew("0.11966876545920968"), action("a")))
	g.trace("5.5", "always-takes-a-draw", "A decision takes one draw, even at T = 0 or with every gate shut.",
		brainOf(everyTick, `{"name":"a","gene":"chaos","gate":{"sensor":"x"}}`),
		tick("", drew("0.9370788400992751"), action("")), tick("x=1", drew("0.9339687449391931"), action("a")),
		tick("", drew("0.41308036376722157"), action("")))
	g.trace("5.5", "reads-no-more-than-it-needs",
		"A gate stops at its first failure, and nothing more is read for a gated action.",
		brainOf(everyTick, `{"name":"a","gene":"chaos","gate":[{"sensor":"y"},{"sensor":"x"}],"smell":{"sensor":"z"}}`),
		tick("", reads("y")), tick("y=1", reads("x y")), tick("x=1 y=1", reads("x y z"), action("a")))
	g.trace("5.5", "reads-only-the-picked-target", "Only the picked action's target is read.",
		brainOf(everyTick, `{"name":"a","gene":"chaos","target":"z"}`, rivalB),
		tick("y=1 z=3", action("b"), `"target":-1`, reads("y")), tick("z=3", action("a"), `"target":3`, reads("y z")))
	g.trace("2.11", "bias-0-does-not-shut-an-action", "An action with bias 0 scores 0 and can still be picked.",
		brainOf("", `{"name":"a","gene":"chaos","personal":{"sensor":"x"},"bias":{"sensor":"y"}}`),
		tick("x=1e9 y=-1", action("a"),
			`"decision":{"actions":[{"open":true,"personal":1e6,"bias":0,"score":0,"probability":1}]}`))
	g.trace("5.6", "order-lasts-and-brings-no-decision",
		"An order brings no decision, lasts until it is changed, and may name no action.",
		brainOf(whenAsked, actionA, actionB),
		tick("", action("a")), tick("order=b", action("a"), undecided), tick("decide", action("b")),
		tick("halt", action("b")),
		tick("order= decide", action("a")),
		tick("order=constructor decide", `"decision":{"actions":[{"order":0},{"order":0}]}`))
}
