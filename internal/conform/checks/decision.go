package checks

func scoreChecks() []Check {
	g := group{method: "score"}
	score := func(section, name, says, terms, want string) {
		g.check(section, name, says, object(terms), `{"score":`+want+`}`)
	}
	const clamps = "Gene, order, smell and demand are clamped to 0 to 1."
	// 0.05 * 0.5
	score("2.4", "least-terms", "Personal and bias default to 1.", `"gene":0,"order":0,"smell":0,"demand":0`, "0.025")
	score("2.4", "clamps-terms-from-below", clamps, `"gene":-1,"order":-2,"smell":-3,"demand":-4`, "0.025")
	// 2.25 * 1.65
	score("2.4", "clamps-terms-from-above", clamps, `"gene":2,"order":3,"smell":4,"demand":5`, "3.7125000000000004")
	// Fusing the multiply-adds, or regrouping the sum or the product, changes the last bit.
	score("1.1", "rounds-each-operation", "Each operation is rounded by itself, in the order shown.",
		`"gene":0.95,"order":0.86,"smell":0.9,"demand":0.39,"personal":0.71,"bias":0.33`, "0.707478222")
	const (
		factors = "Personal and bias are clamped to 0 to 1e6."
		least   = `"gene":0,"order":0,"smell":0,"demand":0,`
	)
	score("2.4", "caps-personal-and-bias", factors, least+`"personal":1e7,"bias":1e12`, "25000000000")
	score("2.4", "negative-personal", factors, least+`"personal":-1`, "0")
	score("2.4", "negative-bias", factors, least+`"bias":-1`, "0")
	score("2.4", "zero-personal-is-not-the-default", factors, least+`"personal":0`, "0")
	score("2.4", "zero-bias-is-not-the-default", factors, least+`"bias":0`, "0")
	return g.checks
}

func orderChecks() []Check {
	g := group{method: "order"}
	const formula = "Order strength is 0.35 + 0.65 * clamp01(teamwork)."
	g.check("2.5", "clamps-from-below", formula, `{"teamwork":-1}`, `{"strength":0.35}`)
	g.check("2.5", "clamps-from-above", formula, `{"teamwork":2}`, `{"strength":1}`)
	// A fused multiply-add gives 0.3825.
	g.check("1.1", "no-fused-multiply-add", "Each operation is rounded by itself.",
		`{"teamwork":0.05}`, `{"strength":0.38249999999999995}`)
	return g.checks
}

func pickChecks() []Check {
	g := group{method: "pick"}
	// The weights are exp(-0.25 / 0.14), 1 and exp(-0.5 / 0.14).
	g.check("2.6", "default-temperature", "The pick is a softmax at a temperature that defaults to 0.14.",
		`{"scores":[1,1.25,0.75],"draw":0.5}`,
		`{"probabilities":[0.14022264855377278,0.8362652035240404,0.02351214792218678],"index":1}`)
	// The weights are 1 and exp(-1).
	g.check("2.6", "subtracts-the-highest-score", "A weight is exp((score - m) / T), so large scores do not overflow.",
		`{"scores":[1e12,999999999999],"temperature":1,"draw":0.75}`,
		`{"probabilities":[0.7310585786300049,0.2689414213699951],"index":1}`)
	g.check("2.6", "gated-action-has-no-score",
		"The highest score is that of the open actions, even if it is negative.",
		`{"scores":[null,-1000,-1001],"temperature":1,"draw":0.5}`,
		`{"probabilities":[0,0.7310585786300049,0.2689414213699951],"index":1}`)

	const firstGreater = "The pick is the first action at which the running sum of weights is greater than draw * total."
	g.check("2.6", "draw-on-a-boundary", firstGreater, `{"scores":[1,1,1,1],"draw":0.5}`,
		`{"probabilities":[0.25,0.25,0.25,0.25],"index":2}`)
	g.check("2.6", "draw-just-under-a-boundary", firstGreater, `{"scores":[1,1,1,1],"draw":0.49999999999999994}`,
		`{"index":1}`)
	// 0.3 * 10 is 3, which three weights do not exceed; but 0.1 + 0.1 + 0.1 exceeds 0.3.
	g.check("2.6", "sums-weights-not-probabilities", firstGreater, `{"scores":`+repeated(10, "1")+`,"draw":0.3}`,
		`{"index":3}`)
	g.check("2.6", "draw-0-skips-weightless-actions", firstGreater,
		`{"scores":[null,-701,-700,0],"temperature":1,"draw":0}`,
		`{"probabilities":[0,0,9.85967654375977e-305,1],"index":2}`)
	g.check("2.6", "highest-draw-skips-a-gated-last-action", firstGreater,
		`{"scores":[1,1,1,null],"draw":`+belowOne+`}`, `{"index":2}`)

	g.check("2.6", "zero-temperature-takes-the-first-best",
		"At T = 0 the first open action with the highest score has all the weight.",
		`{"scores":[1,null,2,2],"temperature":0,"draw":0.75}`, `{"probabilities":[0,0,1,0],"index":2}`)
	g.check("2.11", "tiny-temperature-shares-ties", "Tied actions share the probability at any T above 0.",
		`{"scores":[2,1,2],"temperature":1e-300,"draw":0.75}`, `{"probabilities":[0.5,0,0.5],"index":2}`)
	const noneOpen = "If no action is open, every probability is 0 and nothing is picked."
	g.check("2.6", "all-gated", noneOpen, `{"scores":[null,null],"draw":0.5}`, `{"probabilities":[0,0],"index":-1}`)
	g.check("2.6", "no-actions", noneOpen, `{"scores":[],"draw":0.5}`, `{"probabilities":[],"index":-1}`)

	g.refuseEach("2.6", "A negative temperature is refused.", `{"scores":%s,"temperature":`+belowZero+`,"draw":0.5}`,
		namedVariants{{"negative-temperature", "[1]"}, {"negative-temperature-with-all-gated", "[null]"}})
	g.refuseEach("9.3", "The draw is in [0, 1).", `{"scores":[1],%s}`, outside("draw", `"draw":%s`, belowZero, "1"))
	return g.checks
}

func signalChecks() []Check {
	g := group{method: "signal"}
	// tau is 2 * (0.6 + 0.5).
	g.check("2.7", "rises-and-fades", "Each step moves the value towards the target by 1 - exp(-dt / tau).",
		`{"base":2,"gene":0.5,"gain":1,"value":0,
		"steps":[{"dt":0.25,"target":1},{"dt":0.25,"target":1},{"dt":0.5,"target":0}]}`,
		`{"tau":2.2,"values":[0.10741752767967616,0.2032965301065383,0.16196705095317965]}`)
	g.check("1.1", "no-fused-multiply-add", "Each operation is rounded by itself.",
		`{"base":0.3,"gene":0.7,"gain":0.9,"value":0.1,"steps":[{"dt":0.1,"target":0.9}]}`,
		`{"tau":0.369,"values":[0.28990845624280526]}`)

	tau := func(name, says, terms, want string) {
		g.check("2.7", name, says, `{`+terms+`,"value":0,"steps":[]}`, `{"tau":`+want+`,"values":[]}`)
	}
	const floor = "Tau is at least 0.05."
	tau("tau-just-under-its-floor", floor, `"base":0.0833,"gene":0,"gain":0`, "0.05")
	tau("tau-just-over-its-floor", floor, `"base":0.0834,"gene":0,"gain":0`, "0.05004")
	tau("negative-tau-is-floored", floor, `"base":1,"gene":1,"gain":-2`, "0.05")
	tau("clamps-gene-from-above", "The gene is clamped to 0 to 1.", `"base":2,"gene":7,"gain":1`, "3.2")
	tau("clamps-gene-from-below", "The gene is clamped to 0 to 1.", `"base":2,"gene":-7,"gain":1`, "1.2")

	// With tau at 0.6, a dt of 1000 makes exp 0, and a dt of 0 makes it 1.
	const signal = `"base":1,"gene":0,"gain":0`
	run := func(section, name, says, value, steps, values string) {
		g.check(section, name, says, object(signal, `"value":`+value, `"steps":`+steps), `{"values":`+values+`}`)
	}
	const (
		clamps = "The value and the target are clamped to 0 to 1 at every step."
		flush  = "A value below 1e-30 becomes 0."
		noTime = `[{"dt":0,"target":0}]`
	)
	run("2.7", "clamps-value-and-target", clamps, "7",
		`[{"dt":0,"target":0},{"dt":1000,"target":-5},{"dt":1000,"target":5}]`, "[1,0,1]")
	run("2.7", "clamps-a-negative-value", clamps, "-7", `[{"dt":0.6,"target":1}]`,
		"[0.6321205588285577]") // 1 - exp(-1)
	run("2.7", "keeps-1e-30-until-it-fades", flush, "1e-30", `[{"dt":0,"target":0},{"dt":0.25,"target":0}]`,
		"[1e-30,0]")
	run("2.7", "flushes-just-under-1e-30", flush, "9.999999999999999e-31", noTime, "[0]")
	// 0.3 + (0.9 - 0.3)
	run("2.11", "passes-its-target-by-one-rounding", "A signal can pass its target by one rounding.",
		"0.3", `[{"dt":1000,"target":0.9}]`, "[0.9000000000000001]")
	run("2.11", "stalls-on-a-tiny-step", "A signal stalls once a step is too small to change it.",
		"0", `[{"dt":1e-18,"target":1}]`, "[0]")

	g.refuseEach("2.7", "A negative dt is refused.",
		object(signal, `"value":0,"steps":[%s{"dt":`+belowZero+`,"target":1}]`),
		namedVariants{{"negative-dt", ""}, {"negative-dt-in-a-late-step", `{"dt":1,"target":1},{"dt":1,"target":1},`}})
	return g.checks
}
