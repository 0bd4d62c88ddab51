package checks

import (
	"fmt"
	"strings"
)

// inProfile2 and inAction2 are inProfile and inAction in format 2.
var (
	inProfile2 = asFormat2(inProfile)
	inAction2  = asFormat2(inAction)
)

// Messages of section 10, each to follow a place.
const (
	notSeconds = ": must be from 0 to 1000000000"
	notNumber  = ": must be from -1000000000 to 1000000000"
	noSource   = ": must have exactly one of gene, sensor, signal"
	noNodeKey  = ": must have exactly one of verb, condition, sequence, selector, parallel, inverter, repeat, wait, cooldown, timeout"
	noFormat   = "format: only formats 1 and 2 can be read"
)

// Places in a profile's first action.
const (
	atSmell = "actions[0].smell"
	atGate  = "actions[0].gate"
	atTree  = "actions[0].tree"
)

const (
	sensorX  = `{"sensor":"x"}`
	sensorY  = `{"sensor":"y"}`
	sensorZ  = `{"sensor":"z"}`
	anyOfXY  = `{"any":[` + sensorX + `,` + sensorY + `]}`
	diagonal = `"curve":[[0,0],[1,1]]`
)

// risingFear is fearOfX with the given JSON for its rise.
func risingFear(rise string) string { return edited(fearOfX, `"base":2`, `"base":2,"rise":`+rise) }

// format2Checks are about what a format 2 profile may hold, apart from named trees.
func format2Checks() []Check {
	g := contract2("profile")
	addFormatRules(g)
	addKeysThatNeedFormat2(g)
	addFormat2Ranges(g)
	addFormat2Kinds(g)
	addCurveRules(g)
	return g.checks
}

func addFormatRules(g *group) {
	withFormat := compiling(`{%s,"actions":[` + actionA + `]}`)
	g.refuseFaults("11.1", "A profile's format is 1 or 2, and nothing else in one of another format is examined.", withFormat, []fault{
		{"format-3", `"format":3,"cadence":-1`, noFormat},
		{"format-0", `"format":0`, noFormat},
		{"format-between-1-and-2", `"format":1.5`, noFormat},
	})
	const treesNeedFormat2 = `profile: unknown key "trees"; it needs "format": 2`
	g.refuseFaults("11.9", "A document whose format is missing, or is not a number, is otherwise read as format 1.", withFormat, []fault{
		{"trees-with-no-format", `"trees":{}`, lines(treesNeedFormat2, "format: is missing")},
		{"trees-with-text-for-a-format", `"format":"2","trees":{}`, lines(treesNeedFormat2, `format: must be a number, not the text "2"`)},
	})
	g.refuseFaults("11.9", "Each key of format 2 is read where the table of 11.1 puts it.", compiling("%s"), []fault{{
		"format-2-keys-in-their-order",
		format2Of(`"trees":{"t":{"wait":-1}},"signals":[{"name":"s","sensor":"x","gain":2e9,"rise":-1,"base":-1,"gene":"chaos"}]`,
			actionWith("a", `"tree":{"wait":-1},"cooldown":-1,"decideOnEnd":0,"smell":{"scale":2e9,"curve":[],"sensor":0}`)),
		lines("signals[0].base"+notSeconds, "signals[0].rise"+notSeconds, "signals[0].gain"+notNumber, "trees.t.wait"+notSeconds,
			atSmell+".sensor: must be text, not a number", atSmell+".curve: must have from 2 to 32 items", atSmell+".scale"+notNumber,
			"actions[0].decideOnEnd: must be true or false, not a number", "actions[0].cooldown"+notSeconds, atTree+".wait"+notSeconds),
	}})
}

func addKeysThatNeedFormat2(g *group) {
	const says = "The keys of format 2 are unknown keys in format 1."
	needs := func(place, key string) string {
		return fmt.Sprintf(`%s: unknown key %q; it needs "format": 2`, place, key)
	}
	g.refuseFaults("11.1", says, inProfile, []fault{
		{"trees-in-format-1", `"trees":{}`, needs("profile", "trees")},
		{"rise-in-format-1", risingFear("1"), needs("signals[0]", "rise")},
	})
	g.refuseFaults("11.1", says, inAction, []fault{
		{"action-cooldown-in-format-1", `"cooldown":1`, needs("actions[0]", "cooldown")},
		{"curve-in-format-1", `"smell":{"sensor":"x",` + diagonal + `}`, needs(atSmell, "curve")},
		{"product-in-format-1", `"smell":{"product":[1,1]}`, lines(needs(atSmell, "product"), atSmell+noSource)},
		{"any-in-format-1", `"gate":` + anyOfXY, lines(needs(atGate, "any"), atGate+noSource)},
		{"use-in-format-1", `"tree":{"use":"t"}`, lines(needs(atTree, "use"), atTree+noNodeKey)},
	})
	g.refuseFaults("11.9", "Format 2 is suggested only for a key that it allows in that place.", inAction, []fault{
		{"rise-of-an-action-in-format-1", `"rise":1`, `actions[0]: unknown key "rise"`},
		{"curve-of-a-test-in-format-1", `"gate":{"sensor":"x",` + diagonal + `}`, atGate + `: unknown key "curve"`},
		{"misspelt-format-2-key-in-format-1", `"cooldwn":1`, `actions[0]: unknown key "cooldwn"`},
	})
	g.refuseFaults("11.9", "In format 2, a hint may be one of its own keys.", inAction2, []fault{
		{"misspelt-format-2-key", `"cooldwn":1`, `actions[0]: unknown key "cooldwn"; did you mean "cooldown"?`},
	})
}

func addFormat2Ranges(g *group) {
	atEnds := func(seconds, number string) string {
		return strings.NewReplacer("SECONDS", seconds, "NUMBER", number).Replace(compiling(format2Of(risingFear("SECONDS"),
			actionWith("a", `"cooldown":SECONDS,"smell":{"product":[NUMBER,{"sensor":"x","curve":[[-1e9,NUMBER],[1e9,NUMBER]]}]}`))))
	}
	const bothEnds = "Ranges include both ends, and a constant in a product has the range of any number."
	g.check("11.1", "format-2-numbers-at-their-lowest", bothEnds, atEnds("0", "-1e9"), accepted)
	g.check("11.1", "format-2-numbers-at-their-highest", bothEnds, atEnds("1e9", "1e9"), accepted)

	const outOfRange = "A profile is refused for a number out of range, or a wrong type."
	g.refuseFaults("11.1", outOfRange, inProfile2, []fault{
		{"rise-too-low", risingFear(belowZero), "signals[0].rise" + notSeconds},
		{"rise-too-high", risingFear(above1e9), "signals[0].rise" + notSeconds},
		{"null-for-a-rise", risingFear("null"), "signals[0].rise: must be a number, not null"},
		{"value-for-a-rise", risingFear(sensorX), "signals[0].rise: must be a number, not an object"},
	})
	g.refuseFaults("11.1", outOfRange, inAction2, []fault{
		{"action-cooldown-too-low", `"cooldown":` + belowZero, "actions[0].cooldown" + notSeconds},
		{"action-cooldown-too-high", `"cooldown":` + above1e9, "actions[0].cooldown" + notSeconds},
		{"null-for-an-action-cooldown", `"cooldown":null`, "actions[0].cooldown: must be a number or an object, not null"},
		{"factor-too-low", `"smell":{"product":[-` + above1e9 + `,1]}`, atSmell + ".product[0]" + notNumber},
		{"factor-too-high", `"smell":{"product":[1,` + above1e9 + `]}`, atSmell + ".product[1]" + notNumber},
		{"number-for-a-product", `"smell":{"product":1}`, atSmell + ".product: must be a list, not a number"},
		{"test-for-an-any", `"gate":{"any":` + sensorX + `}`, atGate + ".any: must be a list, not an object"},
		{"list-in-an-any", `"gate":{"any":[` + sensorX + `,[]]}`, atGate + ".any[1]: must be an object, not a list"},
	})

	length := func(things, place string, most int, field func(count int) string) {
		says := fmt.Sprintf("There are from 2 to %d %s.", most, strings.ReplaceAll(things, "-", " "))
		message := fmt.Sprintf("%s: must have from 2 to %d items", place, most)
		g.check("11.1", fmt.Sprintf("accepts-%d-%s", most, things), says, fmt.Sprintf(inAction2, field(most)), accepted)
		g.refuseFaults("11.1", says, inAction2, []fault{
			{"too-few-" + things, field(1), message}, {"too-many-" + things, field(most + 1), message},
		})
	}
	length("points-in-a-curve", atSmell+".curve", 32, func(count int) string {
		return `"smell":{"sensor":"x","curve":` + numbered(count, "[%d,0]") + `}`
	})
	length("values-in-a-product", atSmell+".product", 8,
		func(count int) string { return `"smell":{"product":` + repeated(count, "1") + `}` })
	length("tests-in-an-any", atGate+".any", 16, func(count int) string { return `"gate":{"any":` + repeated(count, sensorX) + `}` })
}

func addFormat2Kinds(g *group) {
	g.refuseFaults("11.1", "An object with product, any or use has no other key.", inAction2, []fault{
		{"product-with-a-scale", `"smell":{"product":[1,1],"scale":2}`, atSmell + `: unknown key "scale"`},
		{"product-with-a-curve", `"smell":{"product":[1,1],` + diagonal + `}`, atSmell + `: unknown key "curve"`},
		{"any-with-a-bound", `"gate":{"above":0,"any":` + list(sensorX, sensorY) + `}`, atGate + `: unknown key "above"`},
	})
	g.refuseFaults("11.9", "In format 2, product, any and use count among the keys of which there is exactly one.", inAction2, []fault{
		{"curve-with-no-source", `"smell":{` + diagonal + `}`, atSmell + noSource + ", product"},
		{"product-with-a-source", `"smell":{"product":[1,1],"sensor":"x"}`, atSmell + noSource + ", product"},
		{"any-with-a-source", `"gate":{"sensor":"x","any":` + list(sensorX, sensorY) + `}`, atGate + noSource + ", any"},
		{"use-with-a-verb", `"tree":{"use":"t","verb":"a"}`, atTree + noNodeKey + ", use"},
	})
	const innerProduct, innerAny = atSmell + ".product[1]", atGate + ".any[0]"
	g.refuseFaults("11.1", "No value of a product is a product, and no test of an any is an any.", inAction2, []fault{
		{"product-in-a-product", `"smell":{"product":[1,{"product":[1,1]}]}`,
			lines(innerProduct+`: unknown key "product"`, innerProduct+noSource)},
		{"any-in-an-any", `"gate":{"any":` + list(anyOfXY, sensorZ) + `}`, lines(innerAny+`: unknown key "any"`, innerAny+noSource)},
	})
	g.refuseFaults("11.1", "Only a value has a curve or a product, and only a test has an any.", inAction2, []fault{
		{"curve-of-a-test", `"gate":{"sensor":"x",` + diagonal + `}`, atGate + `: unknown key "curve"`},
		{"product-for-a-test", `"gate":{"product":[1,1]}`, lines(atGate+`: unknown key "product"`, atGate+noSource+", any")},
		{"any-for-a-value", `"smell":` + anyOfXY, lines(atSmell+`: unknown key "any"`, atSmell+noSource+", product")},
	})
}

func addCurveRules(g *group) {
	withCurve := fmt.Sprintf(inAction2, `"smell":{"sensor":"x","curve":%s}`)
	const curve = atSmell + ".curve"
	const notRising = "[0]: must be greater than the x before it"
	g.refuseFaults("11.2", "A point is a list of two numbers, each from -1e9 to 1e9.", withCurve, []fault{
		{"point-of-one-number", `[[0,0],[1]]`, curve + "[1]: must have from 2 to 2 items"},
		{"point-of-three-numbers", `[[0,0,0],[1,1]]`, curve + "[0]: must have from 2 to 2 items"},
		{"object-for-a-point", `[[0,0],{"x":1,"y":1}]`, curve + "[1]: must be a list, not an object"},
		{"value-in-a-point", `[[0,0],[1,` + sensorY + `]]`, curve + "[1][1]: must be a number, not an object"},
		{"point-too-far-left", `[[-` + above1e9 + `,0],[1,1]]`, curve + "[0][0]" + notNumber},
		{"point-too-high", `[[0,0],[1,` + above1e9 + `]]`, curve + "[1][1]" + notNumber},
	})
	g.refuseFaults("11.2", "Each point's x must be greater than that of the point before it.", withCurve, []fault{
		{"points-of-equal-x", `[[0,0],[1,0],[1,1]]`, curve + "[2]" + notRising},
		{"points-of-falling-x", `[[1,0],[0,1]]`, curve + "[1]" + notRising},
	})
	g.refuseFaults("11.9", "A point's x is compared with the last x that had no problem of its own.", withCurve, []fault{
		{"two-points-behind-one", `[[0,0],[4,0],[1,0],[2,0],[5,0]]`, lines(curve+"[2]"+notRising, curve+"[3]"+notRising)},
		{"x-out-of-range-between-points", `[[0,0],[2e9,0],[1,0]]`, curve + "[1][0]" + notNumber},
		{"point-behind-one-with-a-bad-y", `[[0,0],[2,2e9],[1,0]]`, lines(curve+"[1][1]"+notNumber, curve+"[2]"+notRising)},
	})
}
