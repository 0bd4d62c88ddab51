package mistakes

import "slices"

var approximations = []Mistake{
	{
		Name: "approximation/platform-exp", Section: "1.2", Methods: whereExp,
		Cause: "the platform's own exp",
		edits: []edit{platformExp},
	},
	{
		Name: "approximation/float32", Section: "1.1",
		Methods: methods("score order exp pick signal fitness breed label tree brain squad pool save resume"),
		Cause:   "computing in float32",
		edits:   slices.Concat(float32Formulas, float32Breeding, float32Loop),
	},
}

// In the float32 engine, f rounds every real input, constant and operation.
// Hashes, seeds, draws, ids, counts and fingerprints stay exact.

var float32Formulas = []edit{
	declare("const f = Math.fround;"),
	before(expCutoff, "return f(Math.exp(f(x)));\n"),

	{pullSum, "f(f(f(0.5 + f(f(0.55) * f(order))) + f(f(0.4) * f(smell))) + f(f(0.2) * f(demand)))"},
	{"(0.05 + 2.2 * gene) * pull * personal * bias",
		"f(f(f(f(f(0.05) + f(f(2.2) * f(gene))) * pull) * f(personal)) * f(bias))"},
	{"0.35 + 0.65 * clamp01(teamwork)", "f(f(0.35) + f(f(0.65) * f(clamp01(teamwork))))"},

	before("let best", "temperature = f(temperature);\nscores.forEach((score, i) => { scores[i] = f(score); });\n"),
	{softmaxWeight, "exp(f(scores[i] - highest) / temperature)"},
	{"total += numbers[i]", "total = f(total + numbers[i])"},
	{"weight / total", "f(weight / total)"},
	{"draw * sum(weights)", "f(f(draw) * sum(weights))"},
	{"running += weights[i]", "running = f(running + weights[i])"},
	// A draw can round up to 1, and then takes the last action that has any weight.
	{"  }\n  return -1;", "  }\n  return weights.map((weight) => weight > 0).lastIndexOf(true);"},

	{"0.05, base * (" + tauFactor + ")", "f(0.05), f(f(base) * f(f(0.6) + f(f(clamp01(gene)) * f(gain))))"},
	{"clamp01(value)", "f(clamp01(value))"},
	{signalDecay, "exp(-f(dt) / tau)"},
	{signalBlend, "f(from + f(f(f(clamp01(target)) - from) * f(1 - decay)))"},
	{"1e-30", "f(1e-30)"},
}

var float32Breeding = []edit{
	{fitnessTerm, "total = f(total + f(f(weight) * f(stats.get(name) ?? 0)))"},
	{"(stats.get(String(amount.step)) ?? 0) + amount.finite()",
		"f(f(stats.get(String(amount.step)) ?? 0) + f(amount.finite()))"},
	{"fitnesses[b] - fitnesses[a]", "f(fitnesses[b]) - f(fitnesses[a])"},
	{"genome = readGenome(input)", "genome = mapGenes(readGenome(input), (gene) => f(gene))"},
	{blendedGene, "f(gene + f(f(ranked[b][id] - gene) * f(stream.draw())))"},
	{"draw() < rate", "draw() < f(rate)"},
	{nudgedGene, "f(gene + f(f(2 * f(stream.draw()) - 1) * f(step)))"},
	{"(genes[CORE_GENES[column]] ?? DEFAULT_GENE) - value",
		"f(f(genes[CORE_GENES[column]] ?? DEFAULT_GENE) - f(value))"},
	{"gap * gap", "f(gap * gap)"},
}

// A reading is rounded where it is used, as a target's reading is an id.
var float32Loop = []edit{
	{"blankCells.slice()", "blankCells.map((cell) => f(cell))"},
	{"] = genome[id]", "] = f(genome[id])"},
	{"return value.offset", "return f(value.offset)"},
	{"? above.offset", "? f(above.offset)"},
	{"? below.offset", "? f(below.offset)"},
	{scaledSource, "f(f(f(mind.cells[freshCell(mind, value.source)]) * f(value.scale)) + f(value.offset))"},
	{"mind.cells[freshCell(mind, source)]", "f(mind.cells[freshCell(mind, source)])"},

	{"half(mind, dt)", "half(mind, f(dt))"},
	{firstTimer, "f(f(plan.cadence) * f(new Stream(seed ^ 0x85ebca6b).draw()))"},
	{"mind.timer -= dt", "mind.timer = f(mind.timer - dt)"},
	{"{ cadence } = mind.plan", "cadence = f(mind.plan.cadence)"},
	{nextBeat, "f(" + nextBeat + ")"},
	{"mind.clock += dt", "mind.clock = f(mind.clock + dt)"},
	{"-= dt;\n  return cells", "= f(cells[node.progressCell] - dt);\n  return cells"},
	{"-= dt;\n  return tickNode", "= f(cells[node.progressCell] - dt);\n  return tickNode"},
	{"mind.clock + amountOf(mind, node)", "f(mind.clock + amountOf(mind, node))"},

	{"save.signals[name]", "f(save.signals[name])"},
	{"save.clock", "f(save.clock)"},
	{"save.timer", "f(save.timer)"},
	{"entry.progress", "f(entry.progress)"},
	{"entry.readyAt", "f(entry.readyAt)"},
}
