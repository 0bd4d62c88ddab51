package checks

import (
	"fmt"
	"slices"
	"strings"
)

func fitnessChecks() []Check {
	g := group{method: "fitness"}
	fitness := func(name, says, weights, stats, want string) {
		g.check("2.8", name, says, `{"weights":`+weights+`,"stats":`+stats+`}`, `{"fitness":`+want+`}`)
	}
	const (
		idOrder = "The sum takes the weights in id order."
		missing = "A missing stat is 0."
	)
	fitness("weighted-sum", "Fitness is the sum of weight * stat, and a stat with no weight does not count.",
		`{"kills":2,"hits":-0.5}`, `{"kills":3,"hits":4,"steps":100}`, "4")
	fitness("never-negative", "Fitness is at least 0.", `{"hits":-1}`, `{"hits":4}`, "0")
	// Only when the small term comes last does it outlive 1e24 - 1e24.
	fitness("capitals-then-underscore-then-small", idOrder,
		`{"xa":1,"x_":-1e12,"xZ":1e12}`, `{"xa":1,"x_":1e12,"xZ":1e12}`, "1")
	fitness("a10-before-a9", idOrder, `{"a9":1,"a10":-1e12,"a1":1e12}`, `{"a9":1,"a10":1e12,"a1":1e12}`, "1")
	// Fused, -1 + 0.1 * 10 is 5.6e-17.
	fitness("no-fused-multiply-add", "Each product is rounded before it is added.", `{"a":-1,"b":0.1}`,
		`{"a":1,"b":10}`, "0")
	fitness("missing-stats-named-as-object-members", missing, `{"constructor":1,"toString":1,"valueOf":2}`,
		`{"valueOf":3}`, "6")
	fitness("empty-maps", "Either map may be empty.", `{}`, `{}`, "0")
	fitness("longest-name", "A key may have 64 characters.", `{"`+longestName+`":2}`, `{"`+longestName+`":3}`, "6")

	const badKey = "A key of either map that is not a name is refused, used or not."
	g.refuseEach("2.8", badKey, `{"weights":{"a":1,%s:1},"stats":{"a":1}}`, badNames("weight"))
	g.refuseEach("2.8", badKey, `{"weights":{"a":1},"stats":{"a":1,%s:1}}`, badNames("unused-stat"))
	return g.checks
}

// Four genomes, from the fittest down. Their genes are written out of id order.
const (
	best   = `{"b":0.5,"a":1}`
	second = `{"b":1,"a":0.25}`
	third  = `{"b":0.75,"a":0.5}`
	worst  = `{"b":0.25,"a":0}`
)

// The children of best and second when seed 1 breeds the four with half culled
// and rate 0. Two draws go to nudging second. Then 0.5274 and 0.9811 choose
// ranks 1 and 0, which blend by 0.9684 and 0.2811; and after that child's nudge,
// 0.4258 and 0.9948 choose ranks 0 and 1, which blend by 0.4553 and 0.4888.
const (
	firstChild  = `{"a":0.9762834236607887,"b":0.8594482485204935}`
	secondChild = `{"a":0.6585466546239331,"b":0.7443941587116569}`
)

// badSettings gives each breeding setting just outside its range.
func badSettings() namedVariants {
	return slices.Concat(
		outside("cull-percent", `"cullPercent":%s`, "-1", "101"),
		outside("rate", `"rate":%s`, belowZero, aboveOne),
		outside("step", `"step":%s`, belowZero, aboveOne),
		namedVariants{
			{"no-parents", `"parents":0`},
		})
}

// Seed 1 draws 0.6271, 0.0027, 0.5274, 0.9811, 0.9684, 0.2811, 0.6128, 0.7207,
// 0.4258, 0.9948, 0.4553, 0.4888.
func breedChecks() []Check {
	g := group{method: "breed"}
	breed := func(name, says, params string, genomes ...string) {
		g.check("2.9", name, says, object(params), `{"genomes":`+list(genomes...)+`}`)
	}
	four := `"genomes":` + list(worst, best, third, second) + `,"fitness":[1,4,2,3],"seed":1`
	breed("ranks-by-fitness", "The output runs from highest fitness to lowest.",
		four+`,"cullPercent":0,"rate":0`, best, second, third, worst)
	breed("blends-two-different-parents", "A child blends two different ranks, with a draw for each gene in id order.",
		four+`,"cullPercent":50,"rate":0`, best, second, firstChild, secondChild)
	breed("parents-are-capped-by-survivors", "Parents come from the first min(parents, n - culled) ranks.",
		four+`,"cullPercent":50,"rate":0,"parents":1e12`, best, second, firstChild, secondChild)
	breed("never-culls-the-best", "At most n - 1 genomes are culled.",
		four+`,"cullPercent":100,"rate":0`, best, best, best, best)
	breed("one-parent-takes-one-draw", "If k is 1, b is a and nothing more is drawn to choose it.",
		four+`,"cullPercent":50,"parents":1,"rate":1,"step":0.25`, best, `{"a":0.001367860590107739,"b":1}`,
		`{"a":0.962898476049304,"b":0.4776355635840446}`, `{"a":0.8272465674672276,"b":0.28368494170717895}`)
	breed("blends-parents-before-their-nudge",
		"A child blends its parents' values as given, and is then nudged itself.",
		four+`,"cullPercent":50,"rate":1,"step":0.25`, best, `{"a":0.001367860590107739,"b":1}`,
		`{"a":0.9570406182901934,"b":0.6340225881431252}`, `{"a":0.5980420194100589,"b":0.7108005804475397}`)
	breed("nudges-are-clamped", "Every rank but the first is nudged, and stays from 0 to 1.",
		four+`,"cullPercent":0,"rate":1,"step":1`, best, `{"a":0,"b":1}`,
		`{"a":0.06220700591802597,"b":1}`, `{"a":0.9896458913572133,"b":0.2275766348466277}`)
	breed("step-0-still-draws", "A nudge takes its second draw whatever the step.",
		four+`,"cullPercent":50,"rate":1,"step":0`, best, second,
		`{"a":0.7096291454508901,"b":0.6396284294314682}`, `{"a":0.8143570777028799,"b":0.5772465674672276}`)
	breed("one-genome", "Rank 0 is copied as it is.",
		`"genomes":[{"`+longestName+`":0.5}],"fitness":[0],"seed":1,"cullPercent":100,"rate":1`,
		`{"`+longestName+`":0.5}`)

	// Rank 2 alone is nudged. The last three ranks are children of ranks 3 and 1, 2 and 0, and 2 and 0.
	sixteenths := []string{"0", "0.0625", "0.125", "0.1875", "0.25", "0.3125", "0.375", "0.4375", "0.5", "0.5625"}
	breed("default-settings", "By default 30% are culled, with 5 parents, rate 0.25 and step 0.15.",
		`"genomes":`+list(genomesOfA(sixteenths...)...)+`,"fitness":[0,1,2,3,4,5,6,7,8,9],"seed":1`,
		genomesOfA("0.5625", "0.5", "0.4457341119879857", "0.375", "0.3125", "0.25", "0.1875",
			"0.49935286820982583", "0.3843160361167975", "0.4868274145119358")...)

	// The second genome's gene becomes 0.5 + (2 * draw - 1) * 0.25, with the stream's second draw.
	twins := func(name, says, settings, gene string) {
		breed(name, says, `"genomes":[{"a":0.5},{"a":0.5}],"fitness":[1,0],"cullPercent":0,"step":0.25,`+settings,
			genomesOfA("0.5", gene)...)
	}
	const belowRate = "A gene is nudged if its draw is less than the rate."
	twins("draw-equal-to-the-rate", belowRate, `"seed":1,"rate":0.6270739405881613`, "0.5")
	twins("draw-just-under-the-rate", belowRate, `"seed":1,"rate":0.6270739405881615`, "0.25136786059010774")
	twins("seed-0", "A seed may be 0.", `"seed":0,"rate":1`, "0.25016487285029143")
	twins("highest-seed", "A seed may be 4294967295.", `"seed":4294967295,"rate":1`, "0.344739128369838")

	const unordered = `{"constructor":0.5,"a9":0.5,"a10":0.5,"a":0.5,"Z":0.5}`
	breed("nudges-in-id-order", "A nudge takes a draw for each gene in id order.",
		`"genomes":`+repeated(2, unordered)+`,"fitness":[1,0],"seed":1,"cullPercent":0,"rate":1,"step":0.25`, unordered,
		`{"Z":0.25136786059010774,"a":0.740525483735837,"a10":0.3905517514795065,"a9":0.6103715705685318,
		"constructor":0.7474114728393033}`)

	// 50 * 58 / 100 is 29, but 50 * 0.58 is 28.999999999999996, which would let rank 21 survive.
	survivors := append(slices.Repeat(genomesOfA("1"), 20), `{"a":0.5}`)
	breed("culls-in-integers", "The number culled is floor(n * cullPercent / 100), in integers.",
		`"genomes":`+list(slices.Concat(survivors, slices.Repeat(genomesOfA("0"), 29))...)+
			`,"fitness":`+repeated(50, "0")+`,"seed":1,"cullPercent":58,"rate":0`,
		slices.Concat(survivors, slices.Repeat(genomesOfA("1"), 29))...)

	// Many library sorts are stable only up to 12 or 16 items.
	var genes, fitnesses []string
	var byFitness [2][]string
	for i := range 40 {
		gene := fmt.Sprintf("0.%02d", i)
		genes = append(genes, gene)
		fitnesses = append(fitnesses, fmt.Sprint(i%2))
		byFitness[i%2] = append(byFitness[i%2], gene)
	}
	breed("keeps-the-order-of-many-ties", "Ranking keeps the given order on ties.",
		`"genomes":`+list(genomesOfA(genes...)...)+`,"fitness":`+list(fitnesses...)+`,"seed":1,"cullPercent":0,"rate":0`,
		genomesOfA(slices.Concat(byFitness[1], byFitness[0])...)...)
	breed("zeros-of-either-sign-tie", "A fitness of -0 ties with one of 0, so the given order is kept.",
		`"genomes":[{"a":0},{"a":1}],"fitness":[-0.0,0],"seed":1,"cullPercent":0,"rate":0`, `{"a":0}`, `{"a":1}`)

	const one = `"genomes":[{"a":0.5}],"fitness":[1]`
	g.refuseEach("2.9", "A setting out of range is refused.", object(one, `"seed":1,%s`), badSettings())
	g.refuseEach("9.1", "A seed is a uint32.", object(one, "%s"), outside("seed", `"seed":%s`, "-1", pastUint32))
	g.refuseEach("2.9", saysBadGenome, `{"genomes":[%s],"fitness":[1],"seed":1}`, badGenomes())
	g.refuse("2.9", "no-genomes", "Breeding no genomes is refused.", `{"genomes":[],"fitness":[],"seed":1}`)
	const lastOfThree = `{"genomes":[{"a":0,"b":0},{"a":1,"b":1},%s],"fitness":[3,2,1],"seed":1,"cullPercent":50}`
	g.refuseEach("2.9", "A bad genome is refused, even if it would be culled.", lastOfThree,
		namedVariants{{"bad-genome-late-in-the-list", `{"a":0,"b":2}`}})
	g.refuseEach("2.9", "Genomes whose ids differ are refused.", lastOfThree, namedVariants{
		{"fewer-ids", `{"a":0}`},
		{"more-ids", `{"a":0,"b":0,"c":0}`},
		{"as-many-but-other-ids", `{"a":0,"c":0}`},
		{"ids-that-differ-in-case", `{"a":0,"B":0}`},
	})
	g.refuseEach("2.9", "There is one fitness for each genome.", `{"genomes":[{"a":0},{"a":1}],"fitness":%s,"seed":1}`,
		namedVariants{{"too-few-fitnesses", "[1]"}, {"too-many-fitnesses", "[1,2,3]"}})
	return g.checks
}

// genomesOfA gives a genome with the one gene a for each value.
func genomesOfA(values ...string) []string {
	genomes := make([]string, len(values))
	for i, value := range values {
		genomes[i] = `{"a":` + value + `}`
	}
	return genomes
}

// presetRow turns the ten columns of the preset table into a genome's fields.
func presetRow(values string) string {
	columns := []string{"aggression", "caution", "patience", "curiosity", "teamwork",
		"leadership", "loyalty", "discipline", "greed", "chaos"}
	fields := strings.Fields(values)
	for i, column := range columns {
		fields[i] = fmt.Sprintf("%q:%s", column, fields[i])
	}
	return strings.Join(fields, ",")
}

func presetChecks() []Check {
	g := group{method: "preset"}
	preset := func(name, row string) {
		g.check("2.10", name, "A preset has the values of its row, and favouriteNumber 0.5.",
			`{"name":"`+name+`"}`, `{"genome":`+object(presetRow(row), `"favouriteNumber":0.5`)+`}`)
	}
	preset("grunt", "0.5 0.45 0.4 0.4 0.7 0.3 0.7 0.55 0.4 0.3")
	preset("elite", "0.7 0.6 0.6 0.45 0.75 0.85 0.75 0.85 0.3 0.1")
	preset("berserker", "0.95 0.1 0.1 0.4 0.25 0.35 0.4 0.15 0.6 0.8")
	preset("sniper", "0.4 0.75 0.95 0.25 0.35 0.3 0.55 0.9 0.3 0.1")
	preset("scout", "0.3 0.55 0.35 0.95 0.5 0.4 0.5 0.45 0.5 0.45")
	g.refuseEach("2.10", "Any name but the five is refused.", `{"name":%q}`, namedVariants{
		{"unknown-name", "medic"}, {"empty-name", ""}, {"other-case", "Grunt"},
		{"name-of-an-object-member", "constructor"},
	})
	return g.checks
}

func labelChecks() []Check {
	g := group{method: "label"}
	label := func(name, says, genes, want string) {
		g.check("2.10", name, says, `{"genome":`+object(genes)+`}`, `{"label":"`+want+`"}`)
	}
	const nearest = "The label is the preset with the least sum of squared differences."
	// Elite is 0.43 away and grunt 0.84.
	label("nearest-preset", nearest, `"leadership":1,"discipline":1`, "elite")
	// Grunt is 0.195 away and scout 0.28. Were the missing genes 0, berserker would be nearest.
	label("missing-gene-is-a-half", "A missing gene counts as 0.5.", `"aggression":0.5`, "grunt")
	label("other-genes-do-not-count", "Only the ten columns count towards a label.",
		`"favouriteNumber":1,"constructor":0,"`+longestName+`":1`, "grunt")
	// Midway between elite and sniper: both sums are 0.19500000000000003.
	label("upper-row-wins-a-tie", "The upper row wins a tie.",
		presetRow("0.55 0.675 0.775 0.35 0.55 0.575 0.65 0.875 0.3 0.1"), "elite")
	// Midway between grunt, at 0.29000000000000004, and berserker, at 0.29.
	label("one-rounding-breaks-a-tie", "The sum runs over the columns from left to right.",
		presetRow("0.725 0.275 0.25 0.4 0.475 0.325 0.55 0.35 0.5 0.55"), "berserker")
	g.refuseEach("2.1", saysBadGenome, `{"genome":%s}`, badGenomes())
	return g.checks
}
