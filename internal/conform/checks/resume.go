package checks

import (
	"fmt"
	"slices"
)

func resumeChecks() []Check {
	g := group{method: "resume"}
	addResumedBrains(&g)
	addBadBrainSaves(&g)
	addResumedSquads(&g)
	addResumedPools(&g)
	return g.checks
}

// resumingBrain is the setup that resumes a save under savedProfile.
func resumingBrain(save string) string {
	return `"of":"brain","save":` + save + `,"profile":` + savedProfile + `,` + game
}

// resaves checks the save that follows from resuming and running no steps.
func (g *group) resaves(section, name, says, setup, want string) {
	g.check(section, name, says, scenario(setup), `{"trace":[],"save":`+want+`}`)
}

// A change gives one key of a save a value that must be refused.
type change struct{ name, key, value string }

// pastEnds gives a key the values that lie just outside either end of a range.
func pastEnds(name, key, template, below, above string) (changes []change) {
	for _, v := range outside(name, template, below, above) {
		changes = append(changes, change{v.name, key, v.json})
	}
	return changes
}

func addResumedBrains(g *group) {
	saved := resumingBrain(brainSave.with())
	g.resaves("8.1", "brain-round-trip", "Under the same profile, everything in a save is restored.", saved,
		brainSave.with())
	// The wait has 0.75 left, the next beat is 0.21 away, and the cooldown is ready at 2.25.
	g.trace("8.1", "brain-carries-on",
		"A resumed brain carries on with its tree, timer, streams, signals and cooldowns.", saved,
		tick("dt=0", undecided, running, events("a"), `"target":3,"nanReadings":1`),
		tick("x=1 z=3 a=success", drew("0.9339687449391931"), running, events("a"), `"signals":[0.2032965301065383]`),
		tick("dt=0.5", success, undecided, noEvents),
		tick("z=3 dt=1", failure, noEvents),
		tick("", running, events("+c")))
	g.trace("8.1", "resumed-verb-is-halted", "A verb that was running when saved is told when it is halted.",
		resumingBrain(brainSave.with("intent", `{"action":"b","target":-1}`, "verbStream", "340478028")),
		tick("only=act", undecided,
			`"events":[{"halted":"a","target":3},{"verb":"b","first":true,"draw":0.6994762753602117}]`))
	g.trace("8.1", "restores-a-waiting-beat", "A saved beat brings its decision.",
		resumingBrain(brainSave.with("beat", "true")), tick("dt=0", decided))

	// No run leaves two children of a sequence running, but a save may.
	bothRunning := brainSave.with("profile",
		fingerprint("#0.14 #0.25 action a chaos"+plainTerms+"sequence 0 2 verb a 0 verb b 0"),
		"nodes", runningNodes(0, 1, 2), "cooldowns", "[]")
	g.trace("4.4", "sequence-starts-at-first-running-child",
		"A sequence that is not reactive starts at the first child whose state is running.",
		`"of":"brain","save":`+bothRunning+`,"profile":`+
			profileOf("", `{"name":"a","gene":"chaos","tree":{"sequence":[{"verb":"a"},{"verb":"b"}]}}`)+`,`+game,
		tick("only=act", running, `"events":[{"verb":"a","first":false},{"halted":"b","target":3}]`))

	// These nodes and this intent would be refused under the same fingerprint.
	otherSignals := list(signalNamed(`"constructor"`), signalNamed(`"fear"`))
	otherProfile := `"of":"brain","profile":` + profileOf(`"cadence":1,"signals":`+otherSignals, actionB) +
		`,` + game + `,"save":`
	stale := brainSave.with("signals", `{"fear":0.5,"gone":1}`, "beat", "true")
	g.resaves("8.1", "other-profile-keeps-only-the-basics",
		"Under another profile only the streams, order, counts and same-named signals are restored.",
		otherProfile+stale,
		`{"decisionStream":4154960874,"verbStream":1540208171,"order":"flee","decisions":1,"nanReadings":1,
		"signals":{"fear":0.5,"constructor":0,"gone":null},"clock":0,"timer":0.4636394972912967,"beat":false,"asked":true,
		"intent":`+noIntent+`,"active":`+noIntent+`,"status":"idle","nodes":[],"cooldowns":[]}`)
	g.trace("8.1", "other-profile-starts-afresh",
		"Under another profile the brain decides on its next tick, and halts nothing.",
		otherProfile+stale, tick("dt=0", drew("0.9339687449391931"), `"signals":[0,0.5]`, events("+b")))
	g.refuse("8.1", "bad-number-under-another-profile",
		"A number out of range is refused, even one that would not be restored.",
		scenario(otherProfile+brainSave.with("clock", "-1")))

	const oddGenome = `{"chaos":0.5,"zeal":0.25}`
	g.resaves("8.1", "keeps-unknown-genes", "Genes unknown to the profile are kept, not refused.",
		resumingBrain(brainSave.with("genome", oddGenome)), `{"genome":`+oddGenome+`}`)
	const strayTarget = `{"action":"","target":7}`
	g.resaves("8.1", "no-action-means-no-target", "An intent or active with no action resumes with target -1.",
		resumingBrain(brainSave.with("intent", strayTarget, "active", strayTarget, "status", `"idle"`, "nodes", "[]")),
		`{"intent":`+noIntent+`,"active":`+noIntent+`}`)
	g.resaves("8.1", "later-cooldown-counts", "Of two entries for one cooldown, the later counts.",
		resumingBrain(brainSave.with("cooldowns",
			`[{"action":"a","node":1,"readyAt":9},{"action":"a","node":1,"readyAt":4}]`)),
		`{"cooldowns":[{"action":"a","node":1,"readyAt":4}]}`)

	const bothEnds = "Ranges include both ends."
	lowest := brainSave.with("decisionStream", "0", "verbStream", "0", "signals", `{"fear":0}`, "decisions", "0",
		"nanReadings", "0",
		"clock", "0", "timer", "0", "intent", `{"action":"a","target":-1}`, "nodes", rootWith("-1e9"),
		"cooldowns", `[{"action":"a","node":1,"readyAt":0}]`)
	g.check("8.1", "brain-numbers-at-their-lowest", bothEnds, scenario(resumingBrain(lowest)), accepted)
	highest := brainSave.with("salt", maxUint32, "decisionStream", maxUint32, "verbStream", maxUint32, "signals",
		`{"fear":2}`,
		"decisions", "1e12", "nanReadings", "1e12", "clock", "1e12", "timer", "1e9",
		"intent", `{"action":"a","target":2147483647}`, "nodes", rootWith("1e9"), "cooldowns", "[]")
	g.resaves("8.1", "brain-numbers-at-their-highest", bothEnds, resumingBrain(highest), highest)
}

// rootWith is the nodes of a tree whose root alone is running.
func rootWith(progress string) string {
	return `[{"node":0,"state":"running","progress":` + progress + `}]`
}

// runningNodes is a save's nodes, all running.
func runningNodes(numbers ...int) string {
	entries := make([]string, len(numbers))
	for i, number := range numbers {
		entries[i] = fmt.Sprintf(`{"node":%d,"state":"running","progress":0}`, number)
	}
	return list(entries...)
}

const saysBadValue = "A save is refused for a value that its table does not allow."

func addBadBrainSaves(g *group) {
	refuseEach := func(says string, changes []change) {
		for _, c := range changes {
			g.refuse("8.1", "brain-"+c.name, says, scenario(resumingBrain(brainSave.with(c.key, c.value))))
		}
	}
	refuseEach(saysBadValue, slices.Concat(
		pastEnds("fingerprint", "profile", "%s", "-1", pastUint32),
		pastEnds("signal", "signals", `{"fear":%s}`, belowZero, "2.0000000000000004"),
		pastEnds("timer", "timer", "%s", belowZero, above1e9),
		pastEnds("target", "intent", `{"action":"a","target":%s}`, "-2", "2147483648"),
		pastEnds("progress", "nodes", rootWith("%s"), "-"+above1e9, above1e9),
		[]change{
			{"format-2", "format", "2"},
			{"of-another-kind", "kind", `"squad"`},
			{"with-a-bad-genome", "genome", `{"chaos":2}`},
			{"salt-too-high", "salt", pastUint32},
			{"decision-stream-too-high", "decisionStream", pastUint32},
			{"verb-stream-too-low", "verbStream", "-1"},
			{"fractional-decisions", "decisions", "0.5"},
			{"nan-readings-too-low", "nanReadings", "-1"},
			{"clock-too-low", "clock", belowZero},
			{"fractional-target", "active", `{"action":"a","target":0.5}`},
			{"unknown-status", "status", `"done"`},
			{"idle-node", "nodes", `[{"node":0,"state":"idle","progress":0}]`},
			{"ready-at-too-low", "cooldowns", `[{"action":"a","node":1,"readyAt":` + belowZero + `}]`},
		}))
	g.onlyUnderContract1("refuses-brain-format-2")
	const strayAction = "A save is refused if intent or active names an action that the profile lacks."
	refuseEach(strayAction, []change{{"unknown-intent", "intent", `{"action":"constructor","target":-1}`}})
	g.refuse("8.1", "brain-unknown-active", strayAction,
		scenario(resumingBrain(brainSave.with("active", `{"action":"c","target":-1}`, "nodes", "[]"))))
	refuseEach("Each entry of nodes is in the active tree, by rising number, under a parent that is listed as running.",
		[]change{
			{"node-past-the-tree", "nodes", runningNodes(0, 3, 7)},
			{"nodes-with-no-active-tree", "active", noIntent},
			{"nodes-out-of-order", "nodes", runningNodes(0, 3, 6, 5)},
			{"repeated-node", "nodes", runningNodes(0, 0)},
			{"node-with-no-parent", "nodes", runningNodes(0, 4)},
			{"node-under-an-ended-parent", "nodes",
				`[{"node":0,"state":"success","progress":0},{"node":1,"state":"running","progress":0}]`},
		})
	refuseEach("Each entry of cooldowns is a cooldown node of that action's tree.", []change{
		{"cooldown-on-another-node", "cooldowns", `[{"action":"a","node":2,"readyAt":9}]`},
		{"cooldown-past-the-tree", "cooldowns", `[{"action":"b","node":1,"readyAt":9}]`},
		{"cooldown-of-an-unknown-action", "cooldowns", `[{"action":"c","node":1,"readyAt":9}]`},
	})
}

func addResumedSquads(g *group) {
	// Even ids have the profile that the brains were saved under, and odd ids another.
	resuming := func(save string) string {
		return `"of":"squad","save":` + save + `,` + squadOf(savedProfile, profileOf(everyTick, actionA, actionB))
	}
	entry := func(id string, alive bool, brain string) string {
		return fmt.Sprintf(`{"id":%s,"alive":%t,"brain":%s}`, id, alive, brain)
	}
	brain := brainSave.with()
	halted := brainSave.with("genome", `{"leadership":1}`, "order", `""`, "asked", "true",
		"intent", noIntent, "active", noIntent, "status", `"idle"`, "nodes", "[]")
	squad := document{
		{"format", "1"}, {"kind", `"squad"`}, {"command", `"b"`},
		{"members", list(entry("4", false, halted), entry("0", true, brain))},
	}
	g.resaves("8.2", "squad-round-trip", "A squad's command and members are restored, in order.",
		resuming(squad.with()), squad.with())
	g.trace("8.2", "squad-carries-on", "Each member resumes under the profile that the game supplies for its id.",
		resuming(squad.with("members",
			list(entry("4", false, halted), entry("0", true, brain), entry("2147483647", true, brain)))),
		stepOf(`"dt":0`, leads(0, "b"), members(dead(4, undecided, noEvents), living(0, undecided, events("a")),
			living(2147483647, ordered("0", "0.675"), events("+b")))))

	for _, c := range []change{
		{"format-2", "format", "2"},
		{"of-another-kind", "kind", `"pool"`},
		{"repeated-id", "members", list(entry("0", true, brain), entry("0", false, halted))},
		{"id-too-low", "members", list(entry("-2", true, brain))},
		{"id-too-high", "members", list(entry("2147483648", true, brain))},
		{"with-a-bad-brain", "members", list(entry("0", false, brainSave.with("timer", "-1")))},
	} {
		g.refuse("8.2", "squad-"+c.name, "A squad's save is refused for a repeated id or a bad value.",
			scenario(resuming(squad.with(c.key, c.value))))
	}
}

func addResumedPools(g *group) {
	resuming := func(changes ...string) string { return `"of":"pool","save":` + poolSave.with(changes...) }
	entry := document{{"id", "1"}, {"genome", `{"a":0.5}`}, {"stats", "{}"}, {"parents", "[]"}, {"born", "0"}}
	only := func(key, value string) string { return list(entry.with(key, value)) }

	extremes := []string{"stream", maxUint32, "generation", "1e12", "nextId", "1e12", "parents", "1e9", "members", list(
		entry.with("id", "999999999999", "stats", `{"up":1e12,"down":-1e12}`, "parents", "[0,1e12]", "born", "1e12"),
		entry.with("parents", "[7]"))}
	g.resaves("8.3", "pool-round-trip", "Everything in a pool's save is restored.", resuming(extremes...),
		poolSave.with(extremes...))
	g.trace("8.3", "pool-carries-on", "A resumed pool carries on with its stats, stream, generation and next id.",
		resuming("generation", "6", "nextId", "20"),
		stepOf(`"breed":true`, `"generation":7`, members(member(2), member(4),
			member(20, withGenome(firstChild), `"parents":[4,2],"born":7`), member(21, withGenome(secondChild)))))

	refuseEach := func(says string, changes []change) {
		for _, c := range changes {
			g.refuse("8.3", "pool-"+c.name, says, scenario(resuming(c.key, c.value)))
		}
	}
	refuseEach(saysBadValue, []change{
		{"format-2", "format", "2"},
		{"of-another-kind", "kind", `"brain"`},
		{"weight-too-high", "weights", `{"wins":` + above1e9 + `}`},
		{"cull-percent-too-high", "cullPercent", "101"},
		{"with-no-parents", "parents", "0"},
		{"rate-too-high", "rate", aboveOne},
		{"step-too-low", "step", belowZero},
		{"stream-too-high", "stream", pastUint32},
		{"generation-too-low", "generation", "-1"},
		{"fractional-next-id", "nextId", "5.5"},
		{"id-too-low", "members", only("id", "0")},
		{"with-a-bad-genome", "members", only("genome", "{}")},
		{"stat-that-is-no-name", "members", only("stats", `{"a b":1}`)},
		{"member-with-three-parents", "members", only("parents", "[1,2,3]")},
		{"parent-too-low", "members", only("parents", "[-1]")},
		{"fractional-born", "members", only("born", "0.5")},
	})
	g.refuse("8.3", "pool-next-id-too-low", saysBadValue, scenario(resuming("nextId", "0", "members", "[]")))
	refuseEach("A repeated id, an id that is not below nextId, and genomes whose ids differ are refused.", []change{
		{"repeated-id", "members", repeated(2, entry.with())},
		{"id-equal-to-next-id", "nextId", "4"},
		{"genomes-of-other-ids", "members", list(entry.with(), entry.with("id", "2", "genome", `{"b":0.5}`))},
	})
}
