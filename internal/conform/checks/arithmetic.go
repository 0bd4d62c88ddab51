package checks

func echoChecks() []Check {
	g := group{method: "echo"}
	echo := func(name, values string) {
		message := `{"values":[` + values + `]}`
		g.check("9.1", name, "Numbers survive the trip to the bit.", message, message)
	}
	echo("seventeen-digits", "0.30000000000000004,0.1,1.0000000000000002,0.9999999999999999,-123456.78901234567")
	echo("extreme-sizes", "1.7976931348623157e308,2.2250738585072014e-308,5e-324,1e21,1e23,1e-7")
	echo("large-whole-numbers", "2147483648,4294967296,9007199254740991,-9007199254740991")
	g.check("9.1", "spellings-of-one-number", "1 and 1.0 are one number.",
		`{"values":[1,1.0,1e0,10E-1,-0]}`, `{"values":[1,1,1,1,0]}`)
	g.check("1.1", "reads-into-doubles", "Numbers are binary64, with ties rounded to even.",
		`{"values":[9007199254740993,9007199254740995]}`, `{"values":[9007199254740992,9007199254740996]}`)
	return g.checks
}

func expChecks() []Check {
	g := group{method: "exp"}
	exp := func(name, says, x, value string) {
		g.check("1.2", name, says, `{"x":`+x+`}`, `{"value":`+value+`}`)
	}
	const ownSteps = "The steps of the specification are the rule, whatever the platform's exp gives."
	exp("zero", "The exp of 0 is 1.", "0", "1")
	exp("minus-one", ownSteps, "-1", "0.36787944117144233")
	exp("at-minus-700", "At -700 the result is still computed, with an exact 2^k.", "-700", "9.85967654375977e-305")
	exp("just-below-minus-700", "Below -700 the result is 0.", "-700.0000000000001", "0")
	exp("hugely-negative", "Below -700 the result is 0.", "-1e308", "0")
	// -(2^-28) is -3.72529e-9. At each of these, the other branch gives another last bit.
	exp("just-above-the-shortcut", "Above -(2^-28) the result is 1 + x.", "-3.725185e-9", "0.999999996274815")
	exp("just-below-the-shortcut", "From -(2^-28) down, the full method applies.", "-3.725317e-9", "0.9999999962746831")
	// Correctly rounded, it would be 4.5399929762484854e-5.
	exp("not-correctly-rounded", ownSteps, "-10", "4.539992976248485e-5")
	// Here k is -1 while fdlibm's is 0. Its result ends in 429, as does the correctly rounded one.
	exp("sliver-below-half-ln-2", "A little below -ln(2)/2 the result can differ from fdlibm's own.",
		"-0.346573590489", "0.7071067810387428")
	// Fusing one step shows in as few as one x in ten million, so each was found by search.
	const rounded = "Each operation is rounded by itself, in the order shown."
	exp("c-is-not-fused", rounded, "-406.450377683", "3.025824986002161e-177")
	exp("p1-step-is-not-fused", rounded, "-549.994690306", "1.3814683007348113e-239")
	exp("p2-step-is-not-fused", rounded, "-82.097796181", "2.2150327009254996e-36")
	exp("product-before-quotient", rounded, "-311.536008491", "5.030725237833358e-136")
	g.refuse("9.3", "positive-x", "The x of exp is 0 or less.", `{"x":1e-300}`)
	return g.checks
}

func hashChecks() []Check {
	g := group{method: "hash"}
	hash := func(section, name, says, genome, seed string) {
		g.check(section, name, says, `{"genome":`+genome+`}`, `{"seed":`+seed+`}`)
	}
	const (
		rounding = "The five digits are those of floor(value * 10000 + 0.5)."
		idOrder  = "Genes are hashed in id order, which compares ASCII codes."
	)
	// Each comment gives the hashed text.
	hash("2.2", "worked-example", "The text a:0.5000; hashes to 137183410.", `{"a":0.5}`, "137183410")
	hash("2.2", "ignores-the-fifth-place", rounding, `{"a":0.50004}`, "137183410")
	hash("2.2", "rounds-half-up", rounding, `{"a":0.03125}`, "836101734")                 // a:0.0313;
	hash("2.2", "just-under-a-half", rounding, `{"a":0.031249999999999997}`, "970175591") // a:0.0312;
	hash("2.2", "carries-into-the-units", rounding, `{"a":0.99995}`, "621629610")         // a:1.0000;
	// 0.00015 * 10000 is 1.4999999999999998, so a:0.0001;
	hash("2.2", "product-falls-short-of-a-half", rounding, `{"a":0.00015}`, "1897973952")
	// This double is under 0.00035, yet its product is 3.5, so a:0.0004;
	hash("2.2", "product-rounds-to-a-half", rounding, `{"a":0.00035}`, "4180171421")
	// 0.49999999999999994 + 0.5 is 1, so a:0.0001; where a round function gives a:0.0000;
	hash("2.2", "sum-rounds-up", rounding, `{"a":4.9999999999999996e-5}`, "1897973952")
	// a:0.0000;b:1.0000;
	hash("2.1", "genes-at-0-and-1", "A gene is from 0 to 1, both included.", `{"b":1,"a":0}`, "1960587171")
	hash("2.2", "negative-zero-has-no-sign", rounding, `{"a":-0.0,"b":1}`, "1960587171")
	// Z:0.5000;a:0.4000;xZ:0.3000;x_:0.2000;xa:0.1000;
	hash("2.1", "capitals-then-underscore-then-small", idOrder, `{"xa":0.1,"x_":0.2,"xZ":0.3,"a":0.4,"Z":0.5}`,
		"4100821482")
	// a:0.7500;a10:0.5000;a9:0.2500;
	hash("2.1", "a-then-a10-then-a9", idOrder, `{"a9":0.25,"a10":0.5,"a":0.75}`, "598850611")
	hash("2.1", "names-of-object-members", "Any name can be a gene id.",
		`{"valueOf":0.75,"constructor":0.25,"toString":0.5}`, "2254537744")
	hash("2.1", "longest-and-shortest-names", "A name has 1 to 64 characters.",
		`{"z":0.5,"`+longestName+`":0.5}`, "4058223556")

	salted := func(name, salt, seed string) {
		g.check("2.2", name, "If the salt is not 0, # and the salt in decimal follow the genes.",
			`{"genome":{"a":0.5},"salt":`+salt+`}`, `{"seed":`+seed+`}`)
	}
	salted("salt-0-adds-nothing", "0", "137183410")
	salted("salt-past-int32", "2147483648", "3188669442") // a:0.5000;#2147483648
	salted("highest-salt", maxUint32, "730740888")        // a:0.5000;#4294967295

	g.refuseEach("2.1", saysBadGenome, `{"genome":%s}`, badGenomes())
	g.refuseEach("9.1", "A salt is a uint32.", `{"genome":{"a":0.5},%s}`,
		outside("salt", `"salt":%s`, "-1", pastUint32))
	return g.checks
}

func randomChecks() []Check {
	g := group{method: "random"}
	const mulberry = "A stream is a Mulberry32 generator, all in uint32 with logical shifts."
	g.check("2.3", "seed-0", mulberry, `{"seed":0,"count":3}`,
		`{"draws":[0.26642920868471265,0.0003297457005828619,0.2232720274478197]}`)
	g.check("2.3", "seed-past-int32", mulberry, `{"seed":2147483648,"count":3}`,
		`{"draws":[0.8205775609239936,0.4481089550536126,0.7836112855002284]}`)
	g.check("2.3", "highest-seed", mulberry, `{"seed":4294967295,"count":3}`,
		`{"draws":[0.8964226141106337,0.189478256739676,0.7156526781618595]}`)
	// The seed is 2^32 - 0x6D2B79F5, so the state wraps to 0 and goes on as from seed 0.
	g.check("2.3", "state-wraps-to-zero", "The state wraps at 2^32, and a draw can be 0.",
		`{"seed":2463401483,"count":2}`,
		`{"draws":[0,0.26642920868471265]}`)
	g.check("9.3", "no-draws", "The count may be 0.", `{"seed":1,"count":0}`, `{"draws":[]}`)
	g.check("9.3", "a-million-draws", "The count may be 1000000.", `{"seed":4294967295,"count":1000000}`,
		`{}`) // the draws themselves are compared with the Go runtime's

	g.refuseEach("9.1", "A seed is a uint32.", `{%s,"count":1}`, outside("seed", `"seed":%s`, "-1", pastUint32))
	g.refuseEach("9.3", "The count is whole, from 0 to 1000000.", `{"seed":1,"count":%s}`,
		namedVariants{{"count-too-low", "-1"}, {"count-too-high", "1000001"}})
	return g.checks
}
