package checks

// Patches of savedProfile2.
var (
	// retuned has other numbers, tests and args, and the same shapes.
	retuned = edited(savedProfile2, `"seconds":2`, `"seconds":64`, `{"wait":1}`, `{"wait":32}`, verbA, `{"verb":"a","args":[7]}`)
	// reshaped has a tree for a that differs in its last verb.
	reshaped = edited(savedProfile2, verbA, verbC)
	// withCoolingB gives b a cooldown of its own.
	withCoolingB = edited(savedProfile2, `"name":"b"`, `"name":"b","cooldown":1`)
)

// Fields of the save that follows from resuming brainSave or brainSave2.
var (
	keptProgress = brainSave.fields("intent", "active", "status", "nodes", "asked")
	noProgress   = `"intent":` + noIntent + `,"active":` + noIntent + `,"status":"idle","nodes":[],"asked":true`
	keptTime     = brainSave.fields("clock", "timer")
	keptCooldown = `"cooldowns":[{"action":"a","node":1,"readyAt":2.25}]`
)

const (
	noCooldowns = `"cooldowns":[]`
	intentB     = `{"action":"b","target":-1}`
	intentGone  = `{"action":"gone","target":-1}`
)

// resumingUnder is the setup that resumes a brain's save under a profile, and lists what is dropped.
func resumingUnder(profile, save string) string {
	return `"of":"brain","listDropped":true,"save":` + save + `,"profile":` + profile + `,` + game
}

// patches checks what resuming a save under a profile drops, and the fields of the save that follows.
func (g *group) patches(name, says, profile, save, wantDropped string, wantSave ...string) {
	g.check("11.6", name, says, scenario(resumingUnder(profile, save)), object(wantDropped, `"save":`+object(wantSave...)))
}

// atRest is a save with no intent and no cooldowns, after any more changes.
func atRest(save document, changes ...string) string {
	return save.changed("intent", noIntent, "active", noIntent, "status", `"idle"`, "nodes", "[]", "cooldowns", "[]").with(changes...)
}

func patchedSaveChecks() []Check {
	g := contract2("resume")
	addSameFingerprint(g)
	addBothFormat1(g)
	addKeptTime(g)
	addKeptProgress(g)
	addKeptCooldowns(g)
	addMovedCooldowns(g)
	addKeptCooling(g)
	addDroppedLists(g)
	addBadFormat2Saves(g)
	return g.checks
}

func addSameFingerprint(g *group) {
	const says = "With the same fingerprint, a save of either format is restored whole, and is next saved in the profile's format."
	g.patches("format-2-round-trip", says, savedProfile2, brainSave2.with(), dropped(), brainSave2.fields())
	g.patches("format-1-save-under-format-2", says, savedProfile2, brainSave.with(), dropped(), brainSave2.fields())
	g.patches("format-2-save-under-format-1", says, savedProfile, brainSave2.with(), dropped(), brainSave.fields(),
		`"shape":null,"cooling":null`)
	g.patches("same-fingerprint-ignores-shapes", "With the same fingerprint, no shape is looked at.", savedProfile2,
		brainSave2.with("shape", maxUint32, "cooldowns", list(cooldownEntry("a", "1", "2.25", "0"))), dropped(), brainSave2.fields())
	g.patches("same-fingerprint-keeps-a-long-timer", "With the same fingerprint, a timer is restored even if it is above the cadence.",
		savedProfile2, brainSave2.with("timer", "5"), dropped(), `"timer":5`)
	g.patches("same-fingerprint-drops-stray-cooling", "With the same fingerprint too, signals and cooling actions can be dropped.",
		savedProfile2, brainSave2.with("signals", `{"gone":1}`, "cooling", list(coolingEntry("b", "9"))),
		dropped("signal gone", "cooldown b"), keptProgress, `"cooling":[]`)
	g.patches("same-fingerprint-restores-cooling", "With the same fingerprint, a cooling action is restored.", withCoolingB,
		brainSave2.with("profile", fingerprint(edited(savedWords, "0 0 verb b 0", "0 0 cools #1 verb b 0")),
			"cooling", list(coolingEntry("b", "9"))),
		dropped(), `"cooling":`+list(coolingEntry("b", "9")))
}

func addBothFormat1(g *group) {
	patched := edited(savedProfile, `"seconds":2`, `"seconds":3`)
	const says = "If save and profile are of format 1 and differ in fingerprint, the clock, the progress and every cooldown are dropped."
	g.patches("format-1-patch-drops-all", says, patched,
		brainSave.with("intent", intentB, "cooldowns", list(cooldownEntry("a", "1", "9", ""), cooldownEntry("gone", "0", "0", ""))),
		dropped("clock", "progress a", "cooldown a node 1", "cooldown gone node 0"), noProgress, noCooldowns, `"clock":0`)
	g.patches("format-1-patch-drops-an-intent", says, patched, atRest(brainSave, "intent", intentB),
		dropped("clock", "progress b"), noProgress)
	g.patches("format-1-patch-at-rest", says, patched, atRest(brainSave, "signals", `{"gone":0}`, "clock", "0"),
		dropped("signal gone", "clock"), noProgress)
}

func addKeptTime(g *group) {
	g.patches("patch-keeps-the-clock-and-flags", "A patch keeps the clock, timer, beat and asked, with the streams and counts.",
		retuned, brainSave2.with("beat", "true", "asked", "true"), dropped(), keptTime, `"beat":true,"asked":true`,
		brainSave.fields("decisionStream", "verbStream", "signals", "order", "decisions", "nanReadings"))
	const says = "A timer is restored unless it is greater than the cadence, and then it is as in a new brain."
	hasty := edited(savedProfile2, `"cadence":1`, `"cadence":0.125`)
	g.patches("timer-equal-to-the-cadence", says, hasty, brainSave2.with("timer", "0.125"), dropped(), `"timer":0.125`)
	g.patches("timer-above-the-cadence", says, hasty, brainSave2.with(), dropped(), `"timer":0.05795493716141209`) // 0.125 * phase
}

func addKeptProgress(g *group) {
	const kept = "The progress is kept if the intent's action is still there, and the active tree has the same shape."
	g.patches("patch-of-numbers-drops-nothing", kept, retuned, brainSave2.with(), dropped(), keptProgress, keptCooldown)
	g.patches("format-2-save-under-a-format-1-patch", kept, edited(retuned, `"format":2`, `"format":1`), brainSave2.with(),
		dropped(), `"format":1`, keptTime, keptProgress, keptCooldown)
	g.patches("progress-follows-the-name", kept, edited(savedProfile2, `"actions":[`, `"actions":[`+doing("c", verbC)+","),
		brainSave2.with(), dropped(), keptProgress, keptCooldown)
	g.patches("intent-may-have-another-tree", kept, edited(savedProfile2, `"name":"b"`, `"name":"b","tree":`+verbC),
		brainSave2.with("intent", intentB), dropped(), `"intent":`+intentB, brainSave.fields("active", "nodes", "asked"))
	g.patches("no-progress-to-drop", "With no intent and no active tree, nothing is dropped and no decision is asked for.",
		reshaped, atRest(brainSave2, "shape", "0"), dropped(), `"asked":false`)
	g.patches("format-1-intent-is-kept", "A format 1 save keeps its intent under a format 2 patch, if no tree is active.",
		retuned, atRest(brainSave, "intent", intentB), dropped(), keptTime, `"asked":false,"intent":`+intentB)
	// The wait has 0.75 left, and the cooldown is ready at 2.25.
	g.trace("11.6", "kept-times-are-not-scaled", "A wait or a cooldown that is under way runs for as long as the old profile set.",
		resumingUnder(retuned, brainSave2.with()),
		tick("only=act dt=0.5 a=success", running, `"events":[{"verb":"a","first":false,"args":[7]}]`),
		tick("only=act", success), tick("only=act dt=1", failure), tick("only=act", running, events("+c")))

	const lost = "Progress that cannot be kept is dropped under the name of the active action, or else of the intent."
	progressOnly := brainSave2.changed("cooldowns", "[]")
	drops := func(name, profile, save, action string) {
		g.patches(name, lost, profile, save, dropped("progress "+action), noProgress, keptTime)
	}
	drops("other-shape-drops-progress", reshaped, progressOnly.with("intent", intentB), "a")
	drops("renamed-action-drops-progress", edited(savedProfile2, `"name":"a"`, `"name":"c"`), progressOnly.with("intent", intentB), "a")
	drops("lost-intent-drops-progress", retuned, progressOnly.with("intent", intentGone), "a")
	drops("lost-intent-with-no-active-tree", retuned, atRest(brainSave2, "intent", intentGone, "shape", "0"), "gone")
	drops("format-1-save-has-no-unchanged-tree", retuned, brainSave.with("cooldowns", "[]"), "a")
	drops("dropped-nodes-need-not-fit", reshaped, progressOnly.with("nodes", runningNodes(9, 4)), "a")
	g.trace("11.6", "dropped-progress-halts-nothing", "A brain whose progress is dropped decides on its next tick, and halts nothing.",
		resumingUnder(reshaped, progressOnly.with()), tick("dt=0", drew("0.9339687449391931"), events("+c")))
}

func addKeptCooldowns(g *group) {
	g.patches("cooldown-outlasts-dropped-progress", "A cooldown in an unchanged tree is restored, whatever becomes of the progress.",
		edited(savedProfile2, `"name":"b"`, `"name":"b","tree":`+verbC),
		brainSave2.with("intent", intentB, "active", intentB, "nodes", runningNodes(0), "shape", shape("verb b")),
		dropped("progress b"), keptCooldown)
	g.patches("other-shape-drops-a-cooldown", "A format 2 save's cooldown in a changed tree is dropped, even if its node is a cooldown.",
		reshaped, brainSave2.with(), dropped("progress a", "cooldown a node 1"), noCooldowns)

	const byNumber = "Under a format 2 patch, a format 1 save's cooldown is kept if the node of that number is a cooldown."
	g.patches("format-1-cooldown-is-kept-by-number", byNumber, reshaped, brainSave.with(), dropped("progress a"), keptTime, keptCooldown)
	g.patches("format-1-cooldowns-that-fit-no-node", byNumber, retuned, atRest(brainSave, "cooldowns", list(
		cooldownEntry("a", "2", "9", ""), cooldownEntry("a", "1e12", "9", ""), cooldownEntry("b", "0", "9", ""),
		cooldownEntry("constructor", "1", "9", ""), cooldownEntry("", "1", "9", ""))),
		dropped("cooldown a node 2", "cooldown a node 1000000000000", "cooldown b node 0", "cooldown constructor node 1",
			"cooldown  node 1"),
		noCooldowns)
}

// limitedBy is a cooldown node over a child.
func limitedBy(seconds, child string) string {
	return `{"cooldown":` + child + `,"seconds":` + seconds + `}`
}

func addMovedCooldowns(g *group) {
	const says = "A cooldown at a changed tree's root moves to the action, if that has a cooldown and its root is not one."
	oldShape := shape("cooldown verb a")
	rootSave := atRest(brainSave2, "shape", "0", "cooldowns", list(cooldownEntry("a", "0", "9", oldShape)))
	rootSave1 := atRest(brainSave, "cooldowns", list(cooldownEntry("a", "0", "9", "")))
	onAction := format2Of(fearOfX, actionWith("a", `"cooldown":1`))
	onBoth := func(child string) string {
		return format2Of(fearOfX, actionWith("a", `"cooldown":1,"tree":`+limitedBy("1", child)))
	}
	moved := `"cooling":` + list(coolingEntry("a", "9"))
	const atRoot, notCooling = `"cooldowns":[{"action":"a","node":0,"readyAt":9}]`, `"cooling":[]`

	g.patches("root-cooldown-moves-to-the-action", says, onAction, rootSave, dropped(), moved, noCooldowns)
	g.patches("format-1-root-cooldown-moves", says, onAction, rootSave1, dropped(), moved, noCooldowns)
	g.patches("unchanged-root-cooldown-stays", says, onBoth(verbA), rootSave, dropped(), notCooling, atRoot)
	g.patches("format-1-root-cooldown-stays", says, onBoth(verbB), rootSave1, dropped(), notCooling, atRoot)
	g.patches("changed-root-cooldown-is-dropped", says, onBoth(verbB), rootSave, dropped("cooldown a node 0"), notCooling, noCooldowns)
	g.patches("root-cooldown-with-nowhere-to-move", says, format2Of(fearOfX, actionA), rootSave, dropped("cooldown a node 0"), notCooling)
	g.patches("inner-cooldown-does-not-move", says, onAction, edited(rootSave, `"node":0`, `"node":1`),
		dropped("cooldown a node 1"), notCooling)
	g.patches("cooling-comes-after-a-moved-cooldown", "An entry of cooling sets readyAt after any cooldown that has moved there.",
		onAction, edited(rootSave, notCooling, `"cooling":`+list(coolingEntry("a", "4"))), dropped(), `"cooling":[{"readyAt":4}]`)

	// Nodes 1 and 2 of each tree are cooldowns.
	tree := node("sequence", "", limitedBy("1", limitedBy("1", verbA)))
	two := format2Of(fearOfX, actionWith("a", `"cooldown":1,"tree":`+tree), doing("b", tree))
	entries := func(each ...string) string { return atRest(brainSave, "cooldowns", list(each...)) }
	const renumbered = "After a format 1 save's root cooldown has moved, that action's later entries are for the node numbered 1 less."
	g.patches("moved-root-renumbers-its-tree", renumbered, two,
		entries(cooldownEntry("a", "0", "9", ""), cooldownEntry("a", "2", "5", ""), cooldownEntry("a", "3", "6", ""),
			cooldownEntry("a", "1", "7", ""), cooldownEntry("b", "2", "8", "")),
		dropped("cooldown a node 1"), moved,
		`"cooldowns":`+list(cooldownEntry("a", "1", "5", ""), cooldownEntry("a", "2", "6", ""), cooldownEntry("b", "2", "8", "")))
	g.patches("moved-root-renumbers-only-later-entries", renumbered, two,
		entries(cooldownEntry("a", "1", "5", ""), cooldownEntry("a", "0", "4", ""), cooldownEntry("a", "0", "9", ""),
			cooldownEntry("a", "3", "6", "")),
		dropped(), moved, `"cooldowns":`+list(cooldownEntry("a", "1", "5", ""), cooldownEntry("a", "2", "6", "")))
}

func addKeptCooling(g *group) {
	// The save's clock is 0.25, so this is 600 seconds from then.
	saved := atRest(brainSave2, "shape", "0", "asked", "true", "cooling", list(coolingEntry("a", "600.25")))
	g.trace("11.6", "long-cooldown-outlasts-a-patch", "A cooldown of 600 seconds outlasts a change of temperature, tree and cooldown.",
		resumingUnder(format2Of(`"temperature":0.15`, favourite(`"cooldown":1,"tree":`+verbC), actionB), saved),
		tick("dt=599.5", cooling), tick("dt=0.5", cooling), tick("", ready))
	g.patches("cooling-needs-a-cooldown", "An entry of cooling is dropped unless its action has a cooldown; of two, the later counts.",
		withCoolingB, brainSave2.with("cooling", list(coolingEntry("gone", "9"), coolingEntry("b", "9"), coolingEntry("a", "0"),
			coolingEntry("b", "4"))),
		dropped("cooldown gone", "cooldown a"), `"cooling":`+list(coolingEntry("b", "4")))
}

func addDroppedLists(g *group) {
	g.patches("dropped-in-order", "The list has signals in id order, then progress, then cooldowns and cooling in the save's order.",
		reshaped, brainSave2.with("signals", `{"b":0,"fear":1,"constructor":1,"Z":1}`,
			"cooling", list(coolingEntry("b", "9"), coolingEntry("a", "9")),
			"cooldowns", list(cooldownEntry("b", "3", "9", "1"), cooldownEntry("a", "1", "0", savedShape))),
		dropped("signal Z", "signal b", "signal constructor", "progress a", "cooldown b node 3", "cooldown a node 1", "cooldown b",
			"cooldown a"),
		`"signals":{"fear":1}`)

	const onRequest = "The result has dropped only if listDropped is true."
	asking := scenario(resumingUnder(reshaped, brainSave2.with()))
	g.check("11.8", "list-not-wanted", onRequest, edited(asking, `"listDropped":true`, `"listDropped":false`), `{"dropped":null}`)
	g.check("11.8", "list-not-asked-for", onRequest, edited(asking, `"listDropped":true,`, ""), `{"dropped":null}`)

	squad := `{"format":1,"kind":"squad","command":"",` + members(
		living(3, brainSave2.fields()), living(2, brainSave2.fields()), dead(0, brainSave.fields())) + `}`
	g.check("11.8", "squad-lists-each-member", "A squad has one list of what was dropped for each saved member, in order.",
		scenario(`"of":"squad","listDropped":true,"save":`+squad+`,`+squadOf(retuned, reshaped), stepOf(`"leave":[3],"dt":0`)),
		`{"dropped":`+list(quotedList("progress a", "cooldown a node 1"), quotedList(), quotedList("progress a"))+`}`)
}

func addBadFormat2Saves(g *group) {
	const notUint32, notTime = ": must be a whole number from 0 to 4294967295", ": must be from 0 to 1e24"
	underPatch := scenario(resumingUnder(retuned, "%s"))
	g.refuseFaults("11.6", "A brain's save has format 1 or 2.", underPatch, []fault{
		{"brain-format-3", brainSave.with("format", "3", "clock", "-1"), noFormat},
	})
	g.refuseFaults("11.6", saysBadValue, underPatch, []fault{
		{"brain-shape-too-low", brainSave2.with("shape", "-1"), "shape" + notUint32},
		{"brain-shape-too-high", brainSave2.with("shape", pastUint32), "shape" + notUint32},
		{"brain-fractional-shape", brainSave2.with("cooldowns", list(cooldownEntry("a", "1", "9", "0.5"))),
			"cooldowns[0].shape" + notUint32},
		{"brain-cooling-too-low", brainSave2.with("cooling", list(coolingEntry("gone", belowZero))), "cooling[0].readyAt" + notTime},
	})
	g.refuseFaults("11.9", "A save's shape and cooling are read last, as is the shape in an entry of cooldowns.", underPatch, []fault{{
		"format-2-save-keys-in-their-order",
		brainSave2.with("cooling", list(coolingEntry("a", "-1")), "shape", "-1", "cooldowns", list(cooldownEntry("a", "1", "-1", "-1"))),
		lines("cooldowns[0].readyAt"+notTime, "cooldowns[0].shape"+notUint32, "shape"+notUint32, "cooling[0].readyAt"+notTime),
	}})
	const misfit = ": does not fit the tree"
	g.refuseFaults("11.6", "What a save holds for an unchanged tree is refused if it does not fit.", underPatch, []fault{
		{"misfit-node-in-an-unchanged-tree", brainSave2.with("nodes", runningNodes(0, 4)), "nodes[1]" + misfit},
		{"nodes-with-no-active-tree-in-a-patch", atRest(brainSave2, "nodes", runningNodes(0)), "nodes[0]" + misfit},
		{"misfit-cooldown-in-an-unchanged-tree", brainSave2.with("cooldowns", list(cooldownEntry("a", "2", "9", savedShape))),
			"cooldowns[0]" + misfit},
	})
	g.refuseFaults("11.6", "With the same fingerprint, a format 2 save is refused as one of format 1 is.",
		scenario(resumingUnder(savedProfile2, "%s")), []fault{
			{"format-2-unknown-intent", brainSave2.with("intent", intentGone), `intent.action: unknown action "gone"`},
			{"format-2-misfit-of-another-shape", brainSave2.with("cooldowns", list(cooldownEntry("a", "2", "9", "0"))),
				"cooldowns[0]" + misfit},
		})
	const onlyFormat1 = "format: only format 1 can be read"
	g.refuseFaults("11.6", "The saves of squads and pools stay at format 1.", scenario("%s"), []fault{
		{"squad-of-format-2", `"of":"squad","save":{"format":2,"kind":"squad","command":"","members":[]},` + squadOf(savedProfile2),
			onlyFormat1},
		{"pool-of-format-2", `"of":"pool","save":` + poolSave.with("format", "2"), onlyFormat1},
	})
}
