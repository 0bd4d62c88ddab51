package mistakes

// Mistakes in exp, scores, picks and signals (1.2, 2.4 to 2.7).

var (
	whereExp     = methods("exp signal pick brain squad save resume")
	whereScored  = methods("score brain squad save resume")
	whereOrdered = methods("order brain squad save resume")
	wherePicked  = methods("pick brain squad save resume")
	whereSignal  = methods("signal brain squad save resume")
)

const (
	expCutoff     = "if (x < -700)"
	expPolynomial = "r - t * (P1 + t * (P2 + t * (P3 + t * (P4 + t * P5))))"
	pullSum       = "0.5 + 0.55 * order + 0.4 * smell + 0.2 * demand"
	softmaxWeight = "exp((scores[i] - highest) / temperature)"
	tauFactor     = "0.6 + clamp01(gene) * gain"
	signalDecay   = "exp(-dt / tau)"
	signalBlend   = "from + (clamp01(target) - from) * (1 - decay)"
)

var platformExp = before(expCutoff, "return Math.exp(x);\n")

var expMistakes = []Mistake{
	{
		Name: "exp/platform", Section: "1.2", Methods: whereExp,
		Cause: "the platform's own exp",
		edits: []edit{platformExp},
	},
	{
		Name: "exp/fdlibm", Section: "1.2", Methods: whereExp,
		Cause: "fdlibm's own exp, which picks k by the high word of x,",
		// The bound is the first number whose high word is past that of ln(2)/2.
		edits: []edit{before("Math.trunc(", "x > -0.3465735912322998 ? 0 : ")},
	},
	{
		Name: "exp/fused", Section: "1.1", Methods: whereExp,
		Cause: "fused multiply-add in exp",
		edits: []edit{
			fma,
			{"LOG2_E * x - 0.5", "fma(LOG2_E, x, -0.5)"},
			{"x - k * LN2_HI", "fma(-k, LN2_HI, x)"},
			{expPolynomial, "fma(-t, fma(t, fma(t, fma(t, fma(t, P5, P4), P3), P2), P1), r)"},
		},
	},
}

var scoreMistakes = []Mistake{
	{
		Name: "score/fused", Section: "1.1", Methods: whereScored,
		Cause: "fused multiply-add in the score",
		edits: []edit{
			fma,
			{pullSum, "fma(0.2, demand, fma(0.4, smell, fma(0.55, order, 0.5)))"},
			{"0.05 + 2.2 * gene", "fma(2.2, gene, 0.05)"},
		},
	},
	{
		Name: "score/terms-unclamped", Section: "2.4", Methods: whereScored,
		Cause: "not clamping gene, order, smell and demand",
		edits: []edit{
			{"clamp01(gene),", "gene,"},
			{"clamp01(order)", "order"},
			{"clamp01(smell)", "smell"},
			{"clamp01(demand)", "demand"},
			{"SMELL] = clamp01", "SMELL] = "},
			{"DEMAND] = clamp01", "DEMAND] = "},
		},
	},
	{
		Name: "score/zero-means-default", Section: "2.4", Methods: whereScored,
		Cause: "taking a personal or bias of 0 to be missing",
		edits: []edit{
			after("clamp(personal", " || 1"),
			after("clamp(bias", " || 1"),
			after("(mind, action.personal)", " || 1"),
			after("(mind, action.bias)", " || 1"),
		},
	},
	{
		Name: "score/pull-reassociated", Section: "2.4", Methods: whereScored,
		Cause: "adding the 0.5 of the pull last",
		edits: []edit{{pullSum, "0.55 * order + 0.4 * smell + 0.2 * demand + 0.5"}},
	},
	{
		Name: "score/factors-uncapped", Section: "2.4", Methods: whereScored,
		Cause: "not capping personal and bias at 1e6",
		edits: []edit{
			{"(personal, 0, MAX_FACTOR", "(personal, 0, Infinity"},
			{"(bias, 0, MAX_FACTOR", "(bias, 0, Infinity"},
			{".personal), 0, MAX_FACTOR", ".personal), 0, Infinity"},
			{".bias), 0, MAX_FACTOR", ".bias), 0, Infinity"},
		},
	},
	{
		Name: "order/fused", Section: "1.1", Methods: whereOrdered,
		Cause: "fused multiply-add in the order strength",
		edits: []edit{fma, {"0.35 + 0.65 * clamp01(teamwork)", "fma(0.65, clamp01(teamwork), 0.35)"}},
	},
	{
		Name: "order/unclamped", Section: "2.5", Methods: methods("order"),
		Cause: "not clamping teamwork",
		edits: []edit{{"clamp01(teamwork)", "teamwork"}},
	},
}

var pickMistakes = []Mistake{
	{
		Name: "pick/at-least", Section: "2.6", Methods: wherePicked,
		Cause: "picking with >= in place of >",
		edits: []edit{{"running > threshold", "running >= threshold && sum(weights) > 0"}},
	},
	{
		Name: "pick/normalised", Section: "2.6", Methods: wherePicked,
		Cause: "picking on probabilities instead of weights",
		edits: []edit{
			{"threshold = draw * sum(weights)", "total = sum(weights)"},
			after("running += weights[i]", " / total"),
			{"running > threshold", "running > draw"},
			{"  }\n  return -1;", "  }\n  return weights.map((weight) => weight > 0).lastIndexOf(true);"},
		},
	},
	{
		Name: "pick/no-max-subtraction", Section: "2.6", Methods: wherePicked,
		Cause: "a softmax that does not subtract the highest score",
		edits: []edit{{softmaxWeight, "Math.exp(scores[i] / temperature)"}},
	},
	{
		Name: "pick/reciprocal-temperature", Section: "2.6", Methods: wherePicked,
		Cause: "multiplying by the reciprocal of the temperature",
		edits: []edit{{"highest) / temperature", "highest) * (1 / temperature) || 0"}},
	},
	{
		Name: "pick/reciprocal-total", Section: "2.6", Methods: methods("pick brain squad resume"),
		Cause: "multiplying weights by the reciprocal of their total",
		edits: []edit{{"weight / total", "weight * (1 / total)"}},
	},
	{
		Name: "pick/zero-means-default", Section: "2.6", Methods: wherePicked,
		Cause: "taking a temperature of 0 to be missing",
		edits: []edit{before("let best", "temperature = temperature || DEFAULT_TEMPERATURE;\n")},
	},
	{
		Name: "pick/last-tie-wins", Section: "2.6", Methods: wherePicked,
		Cause: "letting the last of the best actions win at temperature 0",
		edits: []edit{{"scores[i] > highest", "scores[i] !== GATED && scores[i] >= highest"}},
	},
	{
		Name: "pick/max-from-zero", Section: "2.6", Methods: wherePicked,
		Cause: "starting the search for the highest score at 0",
		edits: []edit{{"highest = GATED", "highest = 0"}},
	},
	{
		Name: "pick/negative-temperature", Section: "2.6", Methods: methods("pick"),
		Cause: "taking a negative temperature for 0 instead of refusing it",
		edits: []edit{before(`check("temperature"`, "temperature = Math.max(0, temperature);\n")},
	},
}

var signalMistakes = []Mistake{
	{
		Name: "signal/fused", Section: "1.1", Methods: whereSignal,
		Cause: "fused multiply-add in a signal",
		edits: []edit{
			fma,
			{tauFactor, "fma(clamp01(gene), gain, 0.6)"},
			{signalBlend, "fma(clamp01(target) - from, 1 - decay, from)"},
		},
	},
	{
		Name: "signal/no-flush", Section: "2.7", Methods: whereSignal,
		Cause: "not flushing a signal below 1e-30 to 0",
		edits: []edit{remove("next < 1e-30 ? 0 : ")},
	},
	{
		Name: "signal/rearranged", Section: "2.7", Methods: whereSignal,
		Cause: "rearranging the step as target + (value - target) * exp(-dt / tau)",
		edits: []edit{{signalBlend, "clamp01(target) + (from - clamp01(target)) * decay"}},
	},
	{
		Name: "signal/target-unclamped", Section: "2.7", Methods: whereSignal,
		Cause: "not clamping a signal's target",
		edits: []edit{{"clamp01(target)", "target"}},
	},
	{
		Name: "signal/value-unclamped", Section: "2.7", Methods: methods("signal resume"),
		Cause: "not clamping a signal's value before a step",
		edits: []edit{{"clamp01(value)", "value"}},
	},
	{
		Name: "signal/negative-dt", Section: "2.7", Methods: methods("signal"),
		Cause: "taking a negative dt for 0 instead of refusing it",
		edits: []edit{before("if (!(dt >= 0))", "dt = Math.max(0, dt);\n")},
	},
}
