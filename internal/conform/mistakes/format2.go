package mistakes

// Mistakes in what format 2 adds to profiles (11.1 to 11.5).

var format2Mistakes = []Mistake{
	{
		Name: "curve/extrapolated", Section: "11.2", Methods: methods("tree brain"),
		Cause: "carrying a curve's first and last lines on beyond its ends",
		edits: []edit{{"next < curve.length &&", "next < curve.length - 1 &&"}, {"x <= x0 || next === curve.length", "false"}},
	},
	{
		Name: "curve/after-scale", Section: "11.2", Methods: methods("tree brain"),
		Cause: "applying scale and offset before the curve",
		edits: []edit{
			remove("followCurve(cells, freshCell(mind, source), curve);"),
			{"cells[RESULT_CELL] * value.scale + value.offset;",
				"cells[freshCell(mind, source)] * value.scale + value.offset; followCurve(cells, RESULT_CELL, curve);"},
		},
	},
	{
		Name: "curve/mixed-ends", Section: "11.2", Methods: methods("tree brain"),
		Cause: "interpolating a curve as y0 * (1 - t) + y1 * t",
		edits: []edit{{"y0 + (y1 - y0) * ((x - x0) / (x1 - x0))", "y0 * (1 - (x - x0) / (x1 - x0)) + y1 * ((x - x0) / (x1 - x0))"}},
	},
	{
		Name: "curve/equal-x-accepted", Section: "11.2", Methods: methods("profile tree"),
		Cause: "accepting two points of a curve with the same x",
		edits: []edit{{"x <= lastGoodX", "x < lastGoodX"}},
	},
	{
		Name: "product/stops-at-zero", Section: "11.2", Methods: methods("tree brain"),
		Cause: "leaving the rest of a product unread after a 0",
		edits: []edit{after("i < factors.length", " && product !== 0")},
	},
	{
		Name: "product/right-to-left", Section: "11.2", Methods: methods("tree brain"),
		Cause: "multiplying a product from right to left",
		edits: []edit{{"evaluate(mind, factors[i])", "evaluate(mind, factors[factors.length - 1 - i])"}},
	},
	{
		Name: "any/tries-every-test", Section: "11.2", Methods: methods("brain tree"),
		Cause: "trying the rest of an any's tests after one has passed",
		edits: []edit{{"return passesAny(mind, any);", "return any.map((test) => passes(mind, test)).includes(true);"}},
	},
	{
		Name: "rise/zero-means-none", Section: "11.3", Methods: methods("brain"),
		Cause: "taking a rise of 0 for no rise",
		edits: []edit{{"rising ? rise : base", "(rising && rise) || base"}},
	},
	{
		Name: "rise/whenever-target-is-positive", Section: "11.3", Methods: methods("brain"),
		Cause: "using a signal's rise whenever its target is above 0",
		edits: []edit{{"clamp01(reading) > clamp01(cells[source.cell])", "reading > 0"}},
	},
	{
		Name: "cooling/starts-on-failure", Section: "11.3", Methods: methods("brain squad"),
		Cause: "starting an action's cooldown whenever its tree ends",
		edits: []edit{{"intent?.cooldown && mind.status === SUCCESS", "intent?.cooldown && mind.status !== RUNNING"}},
	},
	{
		Name: "cooling/includes-ready-at", Section: "11.3", Methods: methods("brain squad"),
		Cause: "keeping an action shut when the clock equals its readyAt",
		edits: []edit{{"mind.cells[readyAtCell] > mind.clock", "mind.clock > 0 && mind.cells[readyAtCell] >= mind.clock"}},
	},
	{
		Name: "cooling/tests-tried-first", Section: "11.3", Methods: methods("brain squad"),
		Cause: "trying a gate's tests before looking at the action's cooldown",
		edits: []edit{after("function isOpen(mind, { gate, readyAtCell }) {",
			"if (!gate.every((test) => passes(mind, test))) return false;")},
	},
	{
		Name: "cooling/ended-by-halt", Section: "11.3", Methods: methods("brain squad"),
		Cause: "ending the actions' cooldowns when the brain is halted",
		edits: []edit{after("function haltMind(mind) {",
			"for (const action of mind.plan.actions) if (action.cooldown) mind.cells[action.readyAtCell] = 0;")},
	},
	{
		Name: "use/copies-share-cooldowns", Section: "11.4", Methods: methods("brain save"),
		Cause: "giving all the copies of a named tree the same cooldowns",
		edits: []edit{{"node.readyAtCell = this.newCells(0);",
			"node.readyAtCell = node.original.sharedCell = node.original.sharedCell ?? this.newCells(0);"}},
	},
	{
		Name: "use/counts-as-a-level", Section: "11.4", Methods: methods("profile"), Family: "edge/profile/limits",
		Cause: "counting a use as one level of a tree's depth",
		edits: []edit{{"depth - 1 + named.height", "depth + named.height"}},
	},
	{
		Name: "use/unused-trees-unchecked", Section: "11.4", Methods: methods("profile"),
		Cause: "looking for a tree that uses itself only among those that actions use",
		edits: []edit{
			remove("checkNamedTrees(Array.from(this.trees.values()));"),
			before("if (named?.root) {", `if (named) {
				const reached = new Set([named]);
				for (const other of reached) for (const { used } of other.nodes) if (used) reached.add(used);
				checkNamedTrees(Array.from(reached));
			}`),
		},
	},
	{
		Name: "fingerprint/cooldown-of-zero-left-out", Section: "11.5", Methods: methods("profile save"),
		Cause: "leaving an action's cooldown of 0 out of the fingerprint",
		edits: []edit{{`action.cooldown === null ? [] : ["cools"`,
			`valueWords(action.cooldown ?? constant(0)) === numberWord(0) ? [] : ["cools"`}},
	},
	{
		Name: "shape/includes-values", Section: "11.5", Methods: methods("save resume"),
		Cause: "hashing a tree's shape from the words of its fingerprint",
		edits: []edit{{"action.nodes.map(shapeWords)", "action.nodes.map(nodeWords)"}},
	},
	{
		Name: "shape/repeat-flag-inverted", Section: "11.5", Methods: methods("save resume"),
		Cause: "flagging an endless repeat in a shape, and not one that has a times",
		edits: []edit{{"flagWord(!node.endless)", "flagWord(node.endless)"}},
	},
}
