package checks

import "slices"

// reloading is a tick whose step first reloads the brain with a profile.
func reloading(profile, script string, want ...string) step {
	s := tick(script, want...)
	s.params = edited(s.params, "{", `{"reload":`+profile+",")
	return s
}

func reloadChecks() []Check {
	g := contract2("brain")
	addReloadsThatKeep(g)
	addReloadsThatDrop(g)

	saved := brainWith(savedProfile, plainGenome)
	g.refuse("11.8", "reload-of-a-bad-profile", "A reload's profile is compiled with the request's sensors and verbs.",
		scenario(saved, reloading(format2Of("", doing("a", `{"verb":"d"}`)), "")))

	save := contract2("save")
	save.check("11.7", "reloaded-brain-takes-the-format", "After a reload, a brain's save has the format of its new profile.",
		scenario(`"of":"brain",`+saved, tick(firstTick), reloading(savedProfile2, "only=act dt=0")), `{"save":`+brainSave2.with()+`}`)
	save.check("11.7", "reload-starts-from-the-save-before-the-halt", "A reload keeps the clock, streams and counts, and a waiting beat.",
		scenario(`"of":"brain",`+brainOf(everyTick, actionWith("a", `"hold":true`)), tick("x=nan"), tick(""),
			reloading(profileOf("", actionB), "only=act")),
		`{"save":{"format":1,"profile":`+fingerprint("#0.14 #0.25 action b chaos"+plainTerms+"verb b 0")+`,"clock":0.75,"timer":0,
		"beat":true,"decisions":1,"decisionStream":4154960874,`+noProgress+`}}`)

	resume := contract2("resume")
	resume.check("11.8", "steps-may-reload", "A resumed brain can reload, and each has its own list of what was dropped.",
		scenario(resumingUnder(retuned, brainSave2.with()), reloading(reshaped, "only=act")),
		object(dropped(), `"trace":`+list(object(dropped("progress a", "cooldown a node 1"), events("-a")))))
	return slices.Concat(g.checks, save.checks, resume.checks)
}

func addReloadsThatKeep(g *group) {
	saved := brainWith(savedProfile, plainGenome)
	g.trace("11.7", "reload-of-the-same-profile", "A reload with the same profile drops nothing, and only its own step has the list.",
		saved,
		tick(firstTick, `"dropped":null`),
		reloading(savedProfile, "dt=0", dropped(), undecided, running, events("a"), `"target":3,"nanReadings":1`),
		tick("x=1 z=3", `"dropped":null`, drew("0.9339687449391931"), signalIs("0.2032965301065383")))
	// The wait has 0.75 left.
	g.trace("11.7", "reload-of-format-1-keeps-progress", "A reload saves in format 2, so a format 1 brain keeps its progress too.", saved,
		tick(firstTick),
		reloading(edited(retuned, `"format":2`, `"format":1`), "only=act dt=0.5 a=success", dropped(), running,
			`"events":[{"verb":"a","first":false,"args":[7]}]`),
		tick("only=act", success), tick("only=act", failure))

	guard := func(temperature, fields string) string {
		return format2Of(`"temperature":`+temperature, favourite(fields), actionB)
	}
	const onAction = `"cooldown":600`
	inTree := `"tree":` + limitedBy("600", verbA)
	g.trace("11.7", "long-cooldown-outlasts-a-reload", "An action's cooldown of 600 seconds outlasts a change of temperature.",
		brainWith(guard("0.14", onAction), plainGenome),
		tick("a=success"), reloading(guard("0.15", onAction), "dt=599.5", dropped(), cooling), tick("dt=0.5", cooling), tick("", ready))
	g.trace("11.7", "long-cooldown-node-outlasts-a-reload", "A cooldown node of 600 seconds outlasts a change of temperature.",
		brainWith(guard("0.14", inTree), plainGenome),
		tick("a=success"), reloading(guard("0.15", inTree), "dt=599.5", dropped(), failure), tick("dt=0.5", running, events("+a")))
	g.trace("11.7", "reload-moves-a-root-cooldown", "A reload moves a cooldown from the root of a tree to its action.",
		brainOf("", favourite(inTree), actionB),
		tick("a=success"), reloading(guard("0.14", onAction), "dt=600", dropped("progress a"), cooling), tick("", ready))

	withZeal := func(genes string) string {
		return profileOf(`"genes":`+genes, doing("a", `{"verb":"a","args":[{"gene":"zeal"},{"gene":"awe"}]}`))
	}
	g.trace("11.7", "reload-keeps-unknown-genes", "A reload keeps genes that the profile lacks, and takes defaults from the new profile.",
		brainWith(withZeal(`[{"id":"zeal"},{"id":"awe","default":0}]`), `{"zeal":0.25}`),
		tick("", passed("0.25,0")), reloading(profileOf("", actionA), "", dropped(), passed("")),
		reloading(withZeal(`[{"id":"awe","default":1},{"id":"zeal"}]`), "", dropped(), passed("0.25,1")))
	g.trace("11.7", "reload-keeps-the-order", "A reload keeps the order, which may name an action that only the new profile has.",
		brainOf(everyTick, actionA), tick("order=b"), reloading(profileOf(everyTick, actionA, actionB), "", ordered("0", "0.675")))
	gated := profileOf(everyTick, actionWith("a", `"gate":`+sensorX+`,"tree":{"verb":"a","args":[`+sensorX+`]}`))
	g.trace("11.7", "reload-forgets-the-readings", "A brain that reloads between think and act calls its sensors again.",
		brainWith(gated, plainGenome), tick("only=think x=1"), reloading(gated, "only=act x=2", dropped(), reads("x"), passed("2")))
}

func addReloadsThatDrop(g *group) {
	saved := brainWith(savedProfile, plainGenome)
	g.trace("11.7", "reload-halts-what-it-drops", "A reload that drops the progress halts the running verbs, under the old profile.", saved,
		tick(firstTick),
		reloading(reshaped, "dt=0 z=5", dropped("progress a", "cooldown a node 1"), drew("0.9339687449391931"),
			`"events":[{"halted":"a","target":3},{"verb":"c","first":true,"target":5}]`))
	g.trace("11.7", "reload-halts-for-a-lost-intent", "A reload halts an unchanged tree too, if the intent's action is gone.", saved,
		tick(firstTick), tick("only=think y=1", action("b")),
		reloading(edited(savedProfile, ","+rivalB, ""), "only=act", dropped("progress a"), action(""), idle, events("-a")))
	g.trace("11.7", "reload-of-format-1-needs-the-same-shape", "A reload keeps no cooldown by its number alone, even in format 1.", saved,
		tick(firstTick), reloading(edited(savedProfile, verbA, verbC), "", dropped("progress a", "cooldown a node 1"), events("-a +c")))
	g.trace("11.7", "reload-halts-nothing-for-a-lost-signal", "Signals are kept by name, and one that is dropped brings no halt.",
		brainOf(whenAsked+","+edited(fearOfX, "[", "["+signalNamed(`"gone"`)+","), actionA), tick("x=1"),
		reloading(profileOf(whenAsked+","+edited(fearOfX, "]", ","+signalNamed(`"fresh"`)+"]"), actionA), "only=act",
			dropped("signal gone"), signalIs("0.10741752767967616,0"), events("a")))
	g.trace("11.7", "dropped-cooldown-stays-dropped", "A cooldown that one reload drops does not come back with the next.",
		brain2Of(everyTick, favourite(`"cooldown":8`), actionB), tick("a=success"),
		reloading(format2Of(everyTick, actionA, actionB), "", dropped("cooldown a"), ready),
		reloading(format2Of(everyTick, favourite(`"cooldown":8`), actionB), "", dropped(), ready))
	g.trace("11.8", "reload-comes-before-halt", "A brain reloads before the step's other keys take effect.", brainOf("", actionA),
		tick(""), reloading(profileOf("", actionB), "halt", dropped("progress a"), events("-a +b")))
}
