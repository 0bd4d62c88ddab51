package checks

import "slices"

// shape hashes the words of a tree's shape (11.5), as those of a fingerprint are hashed.
func shape(words string) string { return fingerprint(words) }

func format2FingerprintChecks() []Check {
	g := contract2("profile")
	fingerprintOf := func(name, says, profile, words string) {
		g.check("11.5", name, says, compiling(profile), `{"fingerprint":`+fingerprint(words)+`}`)
	}
	const start = "#0.14 #0.25 action a chaos"
	fingerprintOf("format-is-not-hashed", "A profile that uses no key of format 2 has the same fingerprint in either format.",
		savedProfile2, savedWords)
	fingerprintOf("named-trees-are-hashed-as-expanded", "Only the copies in actions are hashed, and the names of trees are not.",
		format2Of(trees("pair", node("sequence", "", use("leaf"), use("leaf")), "leaf", verbB, "spare", verbC), doing("a", use("pair"))),
		start+plainTerms+"sequence 0 2 verb b 0 verb b 0")
	fingerprintOf("words-of-a-curve", "A curve is hashed between the source and the scale, with its count of points.",
		format2Of("", actionWith("a", `"smell":{"offset":6,"scale":5,"curve":[[-1,2],[-0.0,3],[4,-0.0]],"sensor":"x"}`)),
		start+" 0 - sensor x curve 3 #-1 #2 #0 #3 #4 #0 #5 #6 #0 #1 #1 0 0 verb a 0")
	fingerprintOf("words-of-a-product", "A product is hashed as its count and its values, with no scale or offset of its own.",
		format2Of("", actionWith("a", `"bias":`+product("2", sensorX, `{"gene":"greed",`+diagonal+`}`))),
		start+" 0 - #0 #0 #1 product 3 #2 sensor x #1 #0 gene greed curve 2 #0 #0 #1 #1 #1 #0 0 0 verb a 0")
	fingerprintOf("words-of-an-any", "An any is one test, hashed as its count and its tests.",
		format2Of("", actionWith("a", `"gate":`+anyOfXY+`,"tree":{"condition":{"any":[{"gene":"greed","below":1},`+sensorZ+`]}}`)),
		start+" 1 any 2 sensor x #0 - sensor y #0 - - #0 #0 #1 #1 0 0 condition any 2 gene greed - #1 sensor z #0 -")
	fingerprintOf("words-of-a-rise-and-a-cooldown", "A rise is hashed after the gain, and a cooldown before the tree.",
		format2Of(risingFear("3"), actionWith("a", `"decideOnEnd":true,"cooldown":{"gene":"greed","scale":4}`), actionB),
		"#0.14 #0.25 signal fear x #2 chaos #1 rise #3 action a chaos 0 - #0 #0 #1 #1 0 1 cools gene greed #4 #0 verb a 0 "+
			"action b chaos"+plainTerms+"verb b 0")
	fingerprintOf("idle-keys-are-hashed", "A rise equal to the base, and a cooldown of 0, are hashed like any other.",
		format2Of(risingFear("2"), actionWith("a", `"cooldown":0`)),
		"#0.14 #0.25 signal fear x #2 chaos #1 rise #2 action a chaos"+plainTerms+"cools #0 verb a 0")
	return g.checks
}

// savedProfile2 and brainSave2 are savedProfile and brainSave in format 2.
var (
	savedProfile2 = asFormat2(savedProfile)
	savedShape    = shape("sequence 2 cooldown verb c parallel 3 verb b wait verb a")
	brainSave2    = append(brainSave.changed("format", "2", "cooldowns", list(cooldownEntry("a", "1", "2.25", savedShape))),
		document{{"shape", savedShape}, {"cooling", "[]"}}...)
)

// cooldownEntry is an entry of a save's cooldowns. With no shape, it is one of format 1.
func cooldownEntry(name, node, readyAt, shape string) string {
	fields := []string{action(name), `"node":` + node, `"readyAt":` + readyAt}
	if shape != "" {
		fields = append(fields, `"shape":`+shape)
	}
	return object(fields...)
}

// coolingEntry is an entry of a save's cooling.
func coolingEntry(name, readyAt string) string { return object(action(name), `"readyAt":`+readyAt) }

func format2SaveChecks() []Check {
	g := contract2("save")
	save := func(section, name, says, setup, want string, steps ...step) {
		g.check(section, name, says, scenario(`"of":"brain",`+setup, steps...), `{"save":`+want+`}`)
	}
	saved := brainWith(savedProfile2, plainGenome)
	save("11.6", "format-2-brain", "A brain's save has the format of its profile, and format 2 adds shapes and cooling.",
		saved, brainSave2.with(), tick(firstTick))
	save("11.6", "format-1-brain-under-contract-2", "The save of a brain with a format 1 profile has no key of format 2.",
		brainWith(savedProfile, plainGenome), `{"format":1,"shape":null,"cooling":null,"cooldowns":[{"shape":null}]}`, tick(firstTick))
	save("11.6", "shape-with-no-active-tree", "The shape is 0 if no tree is active, even if there is an intent.",
		saved, `{"intent":{"action":"a"},"shape":0,"cooling":[]}`, tick("only=think"))
	save("11.6", "shape-is-of-the-active-tree", "The shape is that of the active tree, and not of the intent's.",
		saved, `{"intent":{"action":"b"},"shape":`+savedShape+`}`, tick(firstTick), tick("only=think y=1"))
	save("11.6", "cooldown-has-the-shape-of-its-tree", "An entry of cooldowns has the shape of its own action's tree.",
		saved, `{"shape":`+shape("verb b")+`,"cooldowns":[{"shape":`+savedShape+`}]}`, tick(firstTick), tick("y=1"))
	save("11.5", "words-of-a-shape", "A shape has the kinds of nodes, their verbs and counts of children, and whether a repeat ends.",
		brain2Of("", doing("go", `{"sequence":[
			{"selector":[{"condition":`+anyOfXY+`},{"verb":"a","args":[2,{"gene":"greed"}]}],"reactive":true},
			{"parallel":[{"repeat":{"verb":"b"}},{"repeat":{"verb":"c"},"times":0},{"wait":1}],"need":1},
			{"inverter":{"cooldown":{"timeout":{"verb":"a"},"seconds":4},"seconds":5}}]}`)),
		`{"shape":`+shape(`sequence 3 selector 2 condition verb a parallel 3 repeat 0 verb b repeat 1 verb c wait
			inverter cooldown timeout verb a`)+`}`, tick(""))

	// The actions succeed in the order c, a, b, at clocks 0.25, 0.5 and 0.75.
	three := brain2Of(everyTick, actionWith("b", `"cooldown":4`), actionWith("c", `"cooldown":1,"bias":3`),
		actionWith("a", `"cooldown":2,"bias":2`))
	succeed := []step{tick("c=success"), tick("a=success"), tick("b=success")}
	save("11.6", "cooling-in-profile-order", "A save lists each action that is cooling, in the order of the profile.", three,
		`{"cooldowns":[],"cooling":`+list(coolingEntry("b", "4.75"), coolingEntry("c", "1.25"), coolingEntry("a", "2.5"))+`}`, succeed...)
	save("11.6", "omits-an-action-that-is-ready", "An action whose readyAt is not past the clock is not saved as cooling.", three,
		`{"clock":1.25,"cooling":[{"action":"b"},{"action":"a"}]}`, slices.Concat(succeed, []step{tick("dt=0.5")})...)

	g.check("11.6", "squad-of-both-formats", "A squad's save stays at format 1, and may hold brains of either format.",
		scenario(`"of":"squad",`+squadOf(savedProfile2, savedProfile), squadTick(join(recruit(0, "0"), recruit(1, "0")))),
		`{"save":{"format":1,`+members(living(0, `"format":2,"shape":`+savedShape), living(1, `"format":1,"shape":null`))+`}}`)
	return g.checks
}
