package checks

import (
	"fmt"
	"hash/fnv"
	"math"
	"slices"
	"strconv"
	"strings"
)

// fingerprint hashes the words of 3.5, in which "#x" stands for num(x).
func fingerprint(words string) string {
	hash := fnv.New32a()
	for word := range strings.FieldsSeq(words) {
		if digits, isNumber := strings.CutPrefix(word, "#"); isNumber {
			x, err := strconv.ParseFloat(digits, 64)
			if err != nil {
				panic(err)
			}
			word = fmt.Sprintf("%016x", math.Float64bits(x))
		}
		fmt.Fprint(hash, word, " ")
	}
	return fmt.Sprint(hash.Sum32())
}

// plainTerms is the words between an action's gene and its tree when all are defaults.
const plainTerms = " 0 - #0 #0 #1 #1 0 0 "

// compiling is the params of the profile method.
func compiling(profile string) string { return object(`"profile":`+profile, game) }

// Templates of a request with a gap in the profile, its one action, or that action's tree.
var (
	inProfile = compiling(profileOf("%s", actionA))
	inAction  = compiling(profileOf("", `{"name":"a","gene":"chaos",%s}`))
	inTree    = fmt.Sprintf(inAction, `"tree":%s`)
)

func profileChecks() []Check {
	g := group{method: "profile"}
	addFingerprints(&g)
	addDocumentRules(&g)
	addRanges(&g)
	addNodeRules(&g)
	addLimits(&g)
	return g.checks
}

func addFingerprints(g *group) {
	fingerprintOf := func(name, says, profile, words string) {
		g.check("3.5", name, says, compiling(profile), `{"fingerprint":`+fingerprint(words)+`}`)
	}
	const least = "#0.14 #0.25 action a chaos" + plainTerms + "verb a 0"
	fingerprintOf("fills-in-defaults", "Defaults are filled in before the fingerprint is taken.",
		profileOf("", actionA), least)
	fingerprintOf("spelling-makes-no-difference",
		"Key order, descriptions, spelt-out defaults and the sign of 0 make no difference.",
		`{"actions":[{"tree":{"args":[],"verb":"a"},"decideOnEnd":false,"hold":false,"bias":1.0,"personal":1,"demand":-0.0,
		"smell":0,"gate":[],"gene":"chaos","description":"caf\u00e9","name":"a"}],"signals":[],"cadence":0.25,
		"temperature":0.14,"genes":[],"description":"","name":"not a name","$schema":"profile.schema.json","format":1}`, least)
	fingerprintOf("words-of-genes-signals-and-actions",
		"The fingerprint covers every extra gene, signal and action, in order.",
		profileOf(`"temperature":0.5,"cadence":2,"genes":[{"id":"zeal","default":0.25,"description":"d"},{"id":"awe"}],
			"signals":[{"name":"fear","sensor":"x","base":3,"gene":"zeal","gain":-1}]`,
			`{"name":"b","gene":"awe","gate":{"sensor":"y"},"target":"z","smell":{"signal":"fear"},"demand":0.75,
			"personal":{"gene":"zeal","scale":2,"offset":3},"bias":{"sensor":"x","offset":4},"hold":true}`,
			`{"name":"a","gene":"chaos","decideOnEnd":true,
			"gate":[{"gene":"greed","below":0.5},{"signal":"fear","below":1,"above":{"sensor":"x"}}]}`),
		`#0.5 #2 gene zeal #0.25 gene awe #0.5 signal fear x #3 zeal #-1
		action b awe 1 sensor y #0 - z signal fear #1 #0 #0.75 gene zeal #2 #3 sensor x #1 #4 1 0 verb b 0
		action a chaos 2 gene greed - #0.5 signal fear sensor x #1 #0 #1 - #0 #0 #1 #1 0 1 verb a 0`)
	fingerprintOf("words-of-every-node", "The fingerprint covers every node, with its defaults.",
		profileOf("", `{"name":"go","gene":"chaos","tree":{"sequence":[
			{"selector":[{"condition":{"sensor":"x"}},{"verb":"a","args":[2,{"gene":"greed"}]}],"reactive":true},
			{"parallel":[{"wait":1},{"wait":2}]},
			{"parallel":[{"repeat":{"verb":"b"}},{"repeat":{"verb":"c"},"times":3}],"need":1},
			{"inverter":{"cooldown":{"timeout":{"verb":"a"},"seconds":4},"seconds":5}}]}}`),
		"#0.14 #0.25 action go chaos"+plainTerms+`sequence 0 4
		selector 1 2 condition sensor x #0 - verb a 2 #2 gene greed #1 #0
		parallel #2 2 wait #1 wait #2
		parallel #1 2 repeat - verb b 0 repeat #3 verb c 0
		inverter cooldown #5 timeout #4 verb a 0`)
}

// signalNamed is a valid signal with the given JSON for its name.
func signalNamed(name string) string {
	return `{"name":` + name + `,"sensor":"x","base":1,"gene":"chaos","gain":1}`
}

// actionNamed is a valid action with the given JSON for its name.
func actionNamed(name string) string { return `{"name":` + name + `,"gene":"chaos","tree":{"wait":0}}` }

func addDocumentRules(g *group) {
	whole := compiling("%s")
	withAction := compiling(profileOf("", "%s"))
	withSignal := fmt.Sprintf(inProfile, `"signals":[{%s}]`)

	g.check("3.1", "names-of-object-members", "Any name will do, and genes, signals and actions may share one.",
		compiling(profileOf(
			`"genes":[{"id":"constructor"},{"id":"`+longestName+`"}],"signals":[`+signalNamed(`"constructor"`)+`]`,
			actionNamed(`"constructor"`), actionNamed(`"toString"`))), accepted)

	const unknownKey = "A profile is refused for an unknown key."
	g.refuseEach("3.1", unknownKey, inProfile, namedVariants{
		{"unknown-key", `"Cadence":1`},
		{"unknown-key-in-a-gene", `"genes":[{"id":"zeal","value":1}]`},
		{"unknown-key-in-a-signal",
			`"signals":[{"name":"s","sensor":"x","base":1,"gene":"chaos","gain":1,"description":""}]`},
	})
	g.refuseEach("3.1", unknownKey, inAction, namedVariants{
		{"unknown-key-in-an-action", `"constructor":1`},
		{"unknown-key-in-a-value", `"smell":{"sensor":"x","above":1}`},
		{"unknown-key-in-a-test", `"gate":{"sensor":"x","scale":1}`},
	})

	const missingKey = "A key with no default is required."
	g.refuseEach("3.1", missingKey, whole, namedVariants{
		{"no-format", `{"actions":[` + actionA + `]}`},
		{"no-actions-key", `{"format":1}`},
	})
	g.refuseEach("3.1", missingKey, inProfile, namedVariants{{"gene-with-no-id", `"genes":[{"default":0.5}]`}})
	g.refuseEach("3.1", missingKey, withAction, namedVariants{
		{"action-with-no-name", `{"gene":"chaos","tree":{"wait":0}}`},
		{"action-with-no-gene", `{"name":"a"}`},
	})
	g.refuseEach("3.1", missingKey, withSignal, namedVariants{
		{"signal-with-no-name", `"sensor":"x","base":1,"gene":"chaos","gain":1`},
		{"signal-with-no-sensor", `"name":"s","base":1,"gene":"chaos","gain":1`},
		{"signal-with-no-base", `"name":"s","sensor":"x","gene":"chaos","gain":1`},
		{"signal-with-no-gene", `"name":"s","sensor":"x","base":1,"gain":1`},
		{"signal-with-no-gain", `"name":"s","sensor":"x","base":1,"gene":"chaos"`},
	})
	g.refuse("3.1", "format-2", "The format is 1.", compiling(`{"format":2,"actions":[`+actionA+`]}`))
	g.onlyUnderContract1("refuses-format-2")

	const wrongType = "A profile is refused for a wrong type, and null is always one."
	g.refuse("3.1", "list-for-a-profile", wrongType, compiling(`[]`))
	g.refuseEach("3.1", wrongType, inProfile, namedVariants{
		{"null-for-an-optional-key", `"cadence":null`},
		{"text-for-a-number", `"temperature":"1"`},
		{"number-for-text", `"description":1`},
		{"object-for-a-list", `"signals":{}`},
	})
	g.refuseEach("3.1", wrongType, inAction, namedVariants{
		{"number-for-a-boolean", `"hold":1`},
		{"boolean-for-a-value", `"bias":true`},
		{"text-for-a-gate", `"gate":"x"`},
		{"null-for-a-tree", `"tree":null`},
	})

	const badName = "A declared name must be a name, and not one that is taken."
	g.refuseEach("3.1", badName, inProfile, namedVariants{
		{"gene-id-that-is-no-name", `"genes":[{"id":"a\n"}]`},
		{"core-gene-as-an-extra", `"genes":[{"id":"favouriteNumber"}]`},
		{"repeated-gene", `"genes":[{"id":"zeal"},{"id":"zeal"}]`},
		{"signal-name-that-is-no-name", `"signals":[` + signalNamed(`"1s"`) + `]`},
		{"repeated-signal", `"signals":` + repeated(2, signalNamed(`"s"`))},
	})
	g.refuseEach("3.1", badName, withAction, namedVariants{
		{"action-name-that-is-no-name", actionNamed(`"a b"`)},
		{"repeated-action", actionA + "," + actionA},
	})

	const unknownName = "A gene, signal, sensor or verb must be declared or supplied."
	g.refuseEach("3.1", unknownName, withAction, namedVariants{
		{"unknown-gene-of-an-action", `{"name":"a","gene":"toString"}`},
		{"action-with-no-tree-and-no-verb", `{"name":"d","gene":"chaos"}`},
	})
	g.refuseEach("3.1", unknownName, withSignal, namedVariants{
		{"unknown-sensor-of-a-signal", `"name":"s","sensor":"w","base":1,"gene":"chaos","gain":1`},
		{"unknown-gene-of-a-signal", `"name":"s","sensor":"x","base":1,"gene":"zeal","gain":1`},
	})
	g.refuseEach("3.1", unknownName, inAction, namedVariants{
		{"unknown-target", `"target":"a"`},
		{"unknown-signal-in-a-value", `"smell":{"signal":"x"}`},
		{"unknown-gene-in-a-value", `"smell":{"gene":"Chaos"}`},
		{"unknown-sensor-in-a-test", `"gate":{"sensor":"constructor"}`},
		{"unknown-verb", `"tree":{"verb":"toString"}`},
	})
	g.refuseEach("3.2", "A value or a test has exactly one source key.", inAction, namedVariants{
		{"value-with-no-source", `"smell":{"scale":1}`},
		{"value-with-two-sources", `"smell":{"gene":"chaos","sensor":"x"}`},
		{"test-with-no-source", `"gate":{"above":1}`},
		{"test-with-two-sources", `"gate":{"gene":"chaos","sensor":"x"}`},
	})
}

// atRangeEnds is a profile with every number at one end of its range, given
// the ends of 0 to 1, 0 to 1e6, 0 to 1e9, -1e9 to 1e9, and 1 to 2.
func atRangeEnds(unit, factor, seconds, number, need string) string {
	return strings.NewReplacer("UNIT", unit, "FACTOR", factor, "SECONDS", seconds, "NUMBER", number, "NEED",
		need).Replace(
		profileOf(`"temperature":SECONDS,"cadence":SECONDS,"genes":[{"id":"zeal","default":UNIT}],
			"signals":[{"name":"s","sensor":"x","base":SECONDS,"gene":"zeal","gain":NUMBER}]`,
			`{"name":"a","gene":"chaos","smell":UNIT,"demand":UNIT,"personal":FACTOR,"bias":FACTOR,
			"gate":{"sensor":"x","above":NUMBER,"below":NUMBER},"tree":{"need":NEED,"parallel":[
			{"repeat":{"verb":"a","args":[NUMBER,{"sensor":"x","scale":NUMBER,"offset":NUMBER}]},"times":SECONDS},
			{"cooldown":{"timeout":{"wait":SECONDS},"seconds":SECONDS},"seconds":SECONDS}]}}`))
}

func addRanges(g *group) {
	const bothEnds = "Ranges include both ends."
	g.check("3.1", "every-number-at-its-lowest", bothEnds, compiling(atRangeEnds("0", "0", "0", "-1e9", "1")), accepted)
	g.check("3.1", "every-number-at-its-highest", bothEnds, compiling(atRangeEnds("1", "1e6", "1e9", "1e9", "2")),
		accepted)

	const outOfRange = "A profile is refused for a number out of range."
	g.refuseEach("3.1", outOfRange, inProfile, slices.Concat(
		outside("temperature", `"temperature":%s`, belowZero, above1e9),
		outside("cadence", `"cadence":%s`, belowZero, above1e9),
		outside("gene-default", `"genes":[{"id":"zeal","default":%s}]`, belowZero, aboveOne),
		outside("base", `"signals":[{"name":"s","sensor":"x","base":%s,"gene":"chaos","gain":1}]`, belowZero, above1e9),
		outside("gain", `"signals":[{"name":"s","sensor":"x","base":1,"gene":"chaos","gain":%s}]`, "-"+above1e9,
			above1e9)))
	g.refuseEach("3.1", outOfRange, inAction, slices.Concat(
		outside("smell", `"smell":%s`, belowZero, aboveOne),
		outside("demand", `"demand":%s`, belowZero, aboveOne),
		outside("personal", `"personal":%s`, belowZero, above1e6),
		outside("bias", `"bias":%s`, belowZero, above1e6)))
	g.refuseEach("3.1", "Where no range is given, a number is from -1e9 to 1e9.", inAction, namedVariants{
		{"scale-too-high", `"smell":{"sensor":"x","scale":` + above1e9 + `}`},
		{"offset-too-low", `"smell":{"sensor":"x","offset":-` + above1e9 + `}`},
		{"above-too-high", `"gate":{"sensor":"x","above":` + above1e9 + `}`},
		{"below-too-low", `"gate":{"sensor":"x","below":-` + above1e9 + `}`},
		{"arg-too-high", `"tree":{"verb":"a","args":[` + above1e9 + `]}`},
	})
	g.refuseEach("3.3", outOfRange, inTree, slices.Concat(
		outside("need", `{"parallel":[{"wait":0},{"wait":0}],"need":%s}`, "0", "3"),
		outside("times", `{"repeat":{"wait":0},"times":%s}`, "-1", "1000000001"),
		outside("wait", `{"wait":%s}`, belowZero, above1e9),
		outside("cooldown", `{"cooldown":{"wait":0},"seconds":%s}`, belowZero, above1e9),
		outside("timeout", `{"timeout":{"wait":0},"seconds":%s}`, belowZero, above1e9)))
}

func addNodeRules(g *group) {
	g.refuseEach("3.3", "A constant need or times is whole.", inTree, namedVariants{
		{"fractional-need", `{"parallel":[{"wait":0},{"wait":0}],"need":1.5}`},
		{"fractional-times", `{"repeat":{"wait":0},"times":1.5}`},
	})
	g.refuseEach("3.3", "A node has exactly one node key, and only the other keys of that kind.", inTree, namedVariants{
		{"node-of-no-kind", `{}`},
		{"node-of-two-kinds", `{"verb":"a","wait":1}`},
		{"key-of-another-kind-of-node", `{"parallel":[{"wait":0}],"reactive":true}`},
	})
	g.refuseEach("3.3", "A cooldown or timeout requires seconds.", inTree, namedVariants{
		{"cooldown-with-no-seconds", `{"cooldown":{"wait":0}}`},
		{"timeout-with-no-seconds", `{"timeout":{"wait":0}}`},
	})
	g.refuseEach("3.3", "A sequence, selector or parallel has at least one child.", inTree, namedVariants{
		{"empty-sequence", `{"sequence":[]}`}, {"empty-selector", `{"selector":[]}`},
		{"empty-parallel", `{"parallel":[]}`},
	})
	g.refuse("3.3", "list-under-an-inverter", "An inverter holds one node.",
		fmt.Sprintf(inTree, `{"inverter":[{"wait":0}]}`))
}

func addLimits(g *group) {
	limit := func(section, things, says string, most int, request func(count int) string) {
		g.check(section, fmt.Sprintf("accepts-%d-%s", most, things), says, request(most), accepted)
		g.refuse(section, fmt.Sprintf("%d-%s", most+1, things), says, request(most+1))
	}
	limit("3.1", "genes", "A profile has at most 256 extra genes.", 256, func(count int) string {
		return fmt.Sprintf(inProfile, `"genes":`+numbered(count, `{"id":"g%d"}`))
	})
	limit("3.1", "signals", "A profile has at most 256 signals.", 256, func(count int) string {
		return fmt.Sprintf(inProfile, `"signals":`+numbered(count, signalNamed(`"s%d"`)))
	})
	limit("3.1", "actions", "A profile has at most 256 actions.", 256, func(count int) string {
		return compiling(`{"format":1,"actions":` + numbered(count, actionNamed(`"a%d"`)) + `}`)
	})
	g.refuse("3.1", "0-actions", "A profile has at least one action.", compiling(profileOf("")))
	limit("3.1", "tests", "A gate has at most 16 tests.", 16, func(count int) string {
		return fmt.Sprintf(inAction, `"gate":`+repeated(count, `{"sensor":"x"}`))
	})
	limit("3.3", "args", "A verb has at most 16 args.", 16, func(count int) string {
		return fmt.Sprintf(inTree, `{"verb":"a","args":`+repeated(count, "1")+`}`)
	})
	limit("3.4", "levels", "A tree is at most 64 nodes deep, its root counting as 1.", 64, func(count int) string {
		return fmt.Sprintf(inTree, strings.Repeat(`{"inverter":`, count-1)+`{"wait":0}`+strings.Repeat(`}`, count-1))
	})
	// A sequence, its children, and the default tree of the second action.
	limit("3.4", "nodes", "All the trees, default ones included, have at most 10,000 nodes together.", 10000,
		func(count int) string {
			return compiling(profileOf("",
				`{"name":"a","gene":"chaos","tree":{"sequence":`+repeated(count-2, `{"wait":0}`)+`}}`, actionB))
		})
}
