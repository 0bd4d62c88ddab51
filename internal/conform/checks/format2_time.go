package checks

import (
	"fmt"
	"slices"
)

func signalIs(value string) string { return `"signals":[` + value + `]` }

// The values are those of 2.7, with the exp of 1.2. The plain genome's caution is 0.5.
func riseChecks() []Check {
	g := contract2("brain")
	threat := func(fields string) string {
		return brain2Of(`"signals":[{"name":"threat","sensor":"x","gene":"caution",`+fields+`}]`, actionA)
	}
	quick := threat(`"base":4,"rise":0.2,"gain":1`)
	g.trace("11.3", "threat-rises-fast-and-fades-slowly", "A signal uses its rise on the way up, and its base on the way down.", quick,
		tick("x=1 dt=2", signalIs("0.9998873144194922")), tick("dt=2", signalIs("0.6346648932984442")))
	g.trace("11.3", "threat-with-no-rise", "A signal with no rise uses its base both ways.", threat(`"base":4,"gain":1`),
		tick("x=1 dt=2", signalIs("0.3652635810597181")))
	g.trace("11.3", "rise-compares-target-with-value", "The rise applies when the target is above the value, whatever the last target was.",
		quick, tick("x=1 dt=0.125", signalIs("0.4334453979105344")), tick("x=0.75", signalIs("0.6483910005189382")),
		tick("x=0.25", signalIs("0.6263862040135771")), tick("x=0.5", signalIs("0.6194053668541504")))
	g.trace("11.3", "rise-of-zero", "A rise of 0 is a rise, and gives the least tau, 0.05.", threat(`"base":4,"rise":0,"gain":1`),
		tick("x=1 dt=0.125", signalIs("0.9179150013761012")))
	g.trace("11.3", "rise-slower-than-base", "A rise may be longer than the base, and the gene and gain scale it too.",
		threat(`"base":0.5,"rise":8,"gain":3`),
		tick("x=7 dt=1", signalIs("0.0577869003210697")), tick("x=-7 dt=1", signalIs("0.022295417399479447")))
	return g.checks
}

// favourite is the action a, with more fields. It beats actionB whenever it is open.
func favourite(fields string) string { return actionWith("a", `"bias":1000,`+fields) }

// Decisions between the favourite and actionB.
var (
	cooling = action("b") + "," + opens("false", "true")
	ready   = action("a") + "," + opens("true", "true")
)

func coolingChecks() []Check {
	g := contract2("brain")
	addCoolingGates(g)
	addCoolingStarts(g)

	squad := contract2("squad")
	squad.trace("11.3", "members-cool-apart", "Each brain has its own readyAt, and a leader does not order an action that it is cooling.",
		squadOf(format2Of(everyTick, favourite(`"cooldown":8`), actionB)),
		squadTick(join(recruit(1, "1"), recruit(2, "0"))+`,"scripts":[{"id":1,"results":{"a":"success"}}]`, leads(1, "a")),
		squadTick("", leads(1, "b"), members(living(1, cooling), living(2, ready))))
	return slices.Concat(g.checks, squad.checks)
}

func addCoolingGates(g *group) {
	// The throw ends at clock 2, so the grenade is ready at 10. Each think sees the clock of the act before it.
	const onlyB = `"decision":{"actions":[{"open":false,"gene":0,"bias":0,"score":0,"probability":0},{"probability":1}]}`
	g.trace("11.3", "grenade-is-not-picked-while-it-cools", "An agent does something else while its best action cools, and then goes back.",
		brain2Of("", actionWith("grenade", `"bias":1000,"cooldown":8,"tree":`+verbA), actionB),
		tick("dt=2 a=success", action("grenade"), success),
		tick("dt=2", onlyB, running, events("+b")), tick("dt=2", onlyB, events("b")), tick("dt=4", onlyB, events("b")),
		tick("dt=2", action("grenade"), running, events("-b +a")))

	halfSecond := favourite(`"cooldown":0.5`)
	g.trace("11.3", "action-is-ready-at-ready-at", "An action is cooling while clock < readyAt, and only acting moves the clock.",
		brain2Of(everyTick, halfSecond, actionB),
		tick("a=success", ready), tick("only=think dt=9", cooling), tick("", cooling), tick("", cooling), tick("dt=0", ready))
	g.trace("11.3", "think-after-a-success-decides", "The intent's gate shuts as it starts to cool, and its opening brings no decision.",
		brain2Of(whenAsked, favourite(`"cooldown":0.5,"hold":true`), actionB),
		tick("a=success", ready), tick("dt=1", cooling), tick("", undecided, action("b")), tick("decide", ready))
	g.trace("11.3", "cooling-action-tries-no-test", "None of a cooling action's tests is tried, for the intent's gate or in a decision.",
		brain2Of(everyTick, favourite(`"cooldown":8,"gate":`+sensorX+`,"smell":`+sensorY), actionB),
		tick("x=1 a=success", reads("x y")), tick("x=1", cooling, noReads))
	g.trace("11.3", "cooling-intent-tries-no-test", "A cooling intent brings a decision with none of its tests tried.",
		brain2Of(whenAsked, favourite(`"cooldown":0.25,"gate":`+sensorX), actionB),
		tick("x=1 a=success", ready), tick("x=1", cooling, noReads), tick("decide", opens("false", "true"), reads("x")))
	g.trace("11.3", "order-does-not-open-a-cooling-action", "With its only action cooling, a brain has no intent, even under an order.",
		brain2Of(everyTick, halfSecond), tick("a=success"), tick("order=a", opens("false"), action(""), idle, noEvents))
	g.trace("11.3", "actions-cool-apart", "Each action has its own readyAt.",
		brain2Of(everyTick, halfSecond, actionWith("b", `"cooldown":8`)),
		tick("a=success"), tick("b=success", cooling), tick("", opens("false", "false")), tick("", opens("true", "false")))
	g.trace("11.3", "act-alone-ticks-a-cooling-tree",
		"An act with no think before it still ticks the tree, and a success sets readyAt again.",
		brain2Of(everyTick, halfSecond, actionB),
		tick("a=success"), tick("only=act dt=0.25 a=success", success, events("+a")), tick("only=act", running, events("+a")),
		tick("", cooling, events("-a +b")), tick("", ready))
}

func addCoolingStarts(g *group) {
	long := brain2Of(everyTick, favourite(`"cooldown":8`), actionB)
	g.trace("11.3", "failure-starts-no-cooldown", "A tree that is running, or that fails, starts no cooldown.", long,
		tick("", running), tick("a=failure", ready, failure), tick("", ready))
	g.trace("11.3", "halt-starts-no-cooldown", "A tree that is halted, with its brain or by another intent, starts no cooldown.",
		brain2Of(everyTick, favourite(`"cooldown":8,"gate":`+sensorX), actionB),
		tick("x=1"), tick("halt x=1", ready, events("-a +a")), tick("", events("-a +b")), tick("x=1", ready))
	g.trace("11.3", "halt-ends-no-cooldown", "Halting the brain ends no cooldown.", long, tick("a=success"), tick("halt", cooling))
	g.trace("11.3", "only-the-root-starts-a-cooldown", "A cooldown starts when the whole tree succeeds, and not when a verb does.",
		brain2Of(everyTick, favourite(`"cooldown":8,"decideOnEnd":true,"tree":`+node("sequence", "", verbA, verbC)), actionB),
		tick("a=success", running), tick("c=success", ready, success), tick("", cooling))
	g.trace("11.3", "cooldown-of-zero", "An action whose cooldown is 0 is never cooling.",
		brain2Of(whenAsked, favourite(`"cooldown":0`), actionB), tick("a=success"), tick("", undecided, action("a")))

	bySensor := favourite(`"cooldown":` + sensorY)
	g.trace("11.3", "cooldown-is-evaluated-at-the-success", "A cooldown's value is evaluated only at a success, with that tick's readings.",
		brain2Of(everyTick, bySensor, actionB),
		tick("y=8", noReads), tick("y=8 a=failure", noReads), tick("y=0.25 a=success", reads("y")),
		tick("y=8", cooling, noReads), tick("y=8", ready))
	g.trace("11.3", "cooldown-reuses-a-reading", "A cooldown is evaluated before the act forgets the readings.",
		brain2Of(everyTick, favourite(fmt.Sprintf(`"cooldown":%[1]s,"gate":%[1]s`, sensorY))), tick("y=1 a=success", reads("y")))
	g.trace("11.3", "cooldown-is-a-duration", "A cooldown's value is clamped to the range from 0 to 1e9.",
		brain2Of(everyTick, bySensor, actionB),
		tick("dt=0 y=-5 a=success"), tick("dt=0 y=1e12 a=success", ready), tick("dt=1e9", cooling), tick("", ready))
}
