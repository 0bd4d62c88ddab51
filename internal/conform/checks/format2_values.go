package checks

import "slices"

// passing is the setup of a tree that passes these values to a verb.
func passing(values ...string) string { return oneAgent(`{"verb":"a","args":` + list(values...) + `}`) }

// passed is the events of a step in which one verb is called with these numbers.
func passed(numbers string) string { return `"events":[{"args":[` + numbers + `]}]` }

func curveOfX(points string) string { return `{"sensor":"x","curve":` + points + `}` }

func product(values ...string) string { return `{"product":` + list(values...) + `}` }

func curveChecks() []Check {
	g := contract2("tree")
	zigzag := passing(curveOfX(`[[-1,4],[0,2],[2,3],[6,-5]]`))
	g.trace("11.2", "curve-joins-its-points", "Between two points, a curve is the straight line that joins them.", zigzag,
		tick("x=1.5", passed("2.75"), reads("x")), tick("x=3", passed("1")), tick("x=-0.5", passed("3")), tick("x=5.5", passed("-4")))
	g.trace("11.2", "curve-is-flat-beyond-its-ends", "Beyond its first or last point, a curve has that point's y.", zigzag,
		tick("x=-1.5", passed("4")), tick("x=7", passed("-5")), tick("x=-1e12", passed("4")), tick("x=1e12", passed("-5")))
	g.trace("11.2", "curve-of-a-nan-reading", "A reading that is NaN counts as 0 before it reaches a curve.", zigzag,
		tick("x=nan", passed("2")))
	// 1e9 + (0.1 - 1e9) is not 0.1, so the line that ends at a point misses it.
	g.trace("11.2", "curve-is-exact-at-its-points", "At a point, a curve is exactly that point's y.",
		passing(curveOfX(`[[0,1e9],[1,0.1],[2,1e9],[3,0.3]]`)),
		tick("x=0", passed("1e9")), tick("x=1", passed("0.1")), tick("x=2", passed("1e9")), tick("x=3", passed("0.3")))
	// A mix of the two ends, a slope, dividing last, and a fused multiply-add each give other bits.
	g.trace("11.2", "curve-rounds-in-order", "A curve is y0 + (y1 - y0) * ((x - x0) / (x1 - x0)), rounded in that order.",
		passing(curveOfX(`[[0.1,0.7],[0.8,0.1]]`)), tick("x=0.28", passed("0.5457142857142856")))
	// x - x0 rounds to x1 - x0, which leaves 1e9 + (0.3 - 1e9).
	g.trace("11.2", "curve-can-pass-a-point-by-a-rounding", "Between points, a curve can pass y1 by a rounding.",
		passing(curveOfX(`[[-1e9,1e9],[1,0.3]]`)), tick("x="+belowOne, passed("0.2999999523162842")))
	g.trace("11.2", "curve-comes-before-scale", "A value with a curve is curve(source) * scale + offset.",
		passing(`{"sensor":"x","curve":[[0,0],[1,4]],"scale":2,"offset":1}`, `{"gene":"chaos","curve":[[0,8],[2,0]],"scale":-1}`),
		tick("x=0.25", passed("3,-6")), tick("x=5", passed("9,-6")))
	g.trace("11.2", "curve-of-32-points", "Each of a curve's 32 points counts.",
		passing(curveOfX(numbered(32, "[%[1]d,1%[1]d]"))), // y is 10 to 19, and then 110 to 131
		tick("x=30.5", passed("130.5")), tick("x=9.5", passed("64.5")), tick("x=99", passed("131")))
	g.trace("11.2", "curve-in-a-bound", "A bound of a test is a value, and so may have a curve.",
		oneAgent(`{"condition":{"sensor":"y","below":`+curveOfX(`[[0,8],[1,4]]`)+`}}`),
		tick("x=0.5 y=5", success), tick("x=0.75 y=5", failure))

	brain := contract2("brain")
	// A first step of 0.25 takes fear to 0.107, where the curve is level.
	brain.trace("11.2", "curves-in-a-score", "A term of a score is clamped after its curve, whose source may be a signal.",
		brain2Of(everyTick+","+fearOfX, actionWith("a", `"smell":{"sensor":"y","curve":[[2,-1],[4,3]]},
			"bias":{"signal":"fear","curve":[[0,9],[0.1,3],[0.15,3],[1,9]]}`)),
		tick("x=1 y=2.75", `"decision":{"actions":[{"smell":0.5,"bias":3}]}`),
		tick("dt=0 y=4", `"decision":{"actions":[{"smell":1,"bias":3}]}`))
	return slices.Concat(g.checks, brain.checks)
}

func productChecks() []Check {
	g := contract2("tree")
	xyz := passing(product(sensorX, sensorY, sensorZ))
	g.trace("11.2", "product-runs-left-to-right", "A product multiplies its values from left to right.", xyz,
		tick("x=2 y=-3 z=5", passed("-30")), tick("x=0.1 y=0.2 z=0.3", passed("0.006000000000000001")),
		tick("x=0.3 y=0.2 z=0.1", passed("0.006")))
	g.trace("11.2", "product-reads-on-after-zero", "A product evaluates all its values, even after a 0.", xyz,
		tick("x=0 y=2 z=3", passed("0"), reads("x y z")))
	g.trace("11.2", "product-of-every-kind-of-value", "Each of a product's 8 values is a whole value, with its curve, scale and offset.",
		passing(product("-2", `{"gene":"chaos"}`, `{"sensor":"y","scale":2,"offset":1}`, curveOfX(`[[0,0],[1,20]]`), "7", "11", "13",
			"0.25")),
		tick("x=0.25 y=1", passed("-3753.75")))
	g.trace("11.2", "product-as-a-count", "A product is rounded down as a whole, where a whole number is needed.",
		oneAgent(`{"repeat":`+verbA+`,"times":`+product("0.5", "5")+`}`), tick("a=success", running), tick("a=success", success))

	brain := contract2("brain")
	brain.trace("11.2", "product-is-clamped-as-a-whole", "A term of a score is clamped after its product, and the factors are not.",
		brain2Of(everyTick, actionWith("a", `"smell":`+product("4", sensorX)+`,"personal":`+product("-2", sensorY))),
		tick("x=0.125 y=-3", `"decision":{"actions":[{"smell":0.5,"personal":6}]}`),
		tick("x=1 y=3", `"decision":{"actions":[{"smell":1,"personal":0}]}`))
	return slices.Concat(g.checks, brain.checks)
}

// opens is a decision, with whether each action was open.
func opens(flags ...string) string {
	actions := make([]string, len(flags))
	for i, flag := range flags {
		actions[i] = `{"open":` + flag + `}`
	}
	return `"decision":{"actions":` + list(actions...) + `}`
}

func anyChecks() []Check {
	g := contract2("tree")
	g.trace("11.2", "any-stops-at-the-first-pass", "An any tries its tests in order, up to the first that passes.",
		oneAgent(`{"condition":{"any":`+list(sensorZ, sensorX, sensorY)+`}}`),
		tick("x=1 y=1 z=1", success, reads("z")), tick("x=1", success, reads("x z")), tick("y=1", success, reads("x y z")),
		tick("", failure, reads("x y z")))
	g.trace("11.2", "any-of-bounded-tests", "Each test of an any has its own bounds, which are evaluated only if it is tried.",
		oneAgent(`{"condition":{"any":[{"sensor":"x","below":-1},{"sensor":"x","above":`+product("2", sensorY)+`,"below":9}]}}`),
		tick("x=-2", success, reads("x")), tick("x=3 y=1", success), tick("x=3 y=1.5", failure), tick("x=9", failure))

	brain := contract2("brain")
	brain.trace("11.2", "any-is-one-test-of-a-gate", "A gate is open if all its tests pass, an any being one of them.",
		brain2Of(everyTick, actionWith("a", `"gate":`+list(anyOfXY, sensorZ))),
		tick("y=1 z=1", opens("true"), reads("x y z")), tick("x=1", opens("false"), reads("x z")),
		tick("z=1", opens("false"), reads("x y")))
	brain.trace("11.2", "any-keeps-the-intent", "The intent's gate stays open while one test of its any passes.",
		brain2Of(whenAsked, actionWith("a", `"gate":`+anyOfXY), actionB),
		tick("x=1", action("a")), tick("y=1", undecided, action("a")), tick("", decided, action("b")))
	return slices.Concat(g.checks, brain.checks)
}
