package mistakes

// Mistakes in resuming under a changed profile, and in patching a running game (11.6 and 11.7).

const progressDropped = `mind.dropped.some((text) => text.startsWith("progress "))`

var patchMistakes = []Mistake{
	{
		Name: "patch/expired-cooling-saved", Section: "11.6", Methods: methods("save resume"),
		Cause: "saving an action as cooling after its cooldown has run out",
		edits: []edit{{"clock < cells[action.readyAtCell]", "0 < cells[action.readyAtCell]"}},
	},
	{
		Name: "patch/timer-cut-to-cadence", Section: "11.6", Methods: methods("resume brain"),
		Cause: "cutting a saved timer down to the new cadence",
		edits: []edit{{"mind.timer = newTimer", "mind.timer = plan.cadence"}},
	},
	{
		Name: "patch/no-decision-after-lost-progress", Section: "11.6", Methods: methods("resume brain"),
		Cause: "not asking for a decision when the progress is dropped",
		edits: []edit{remove("else mind.asked = true;")},
	},
	{
		Name: "patch/progress-named-after-intent", Section: "11.6", Methods: methods("resume brain"),
		Cause: "naming dropped progress after the intent, and not the active action",
		edits: []edit{{"active.action || intent.action", "intent.action || active.action"}},
	},
	{
		Name: "patch/cooldown-kept-by-number", Section: "11.6", Methods: methods("resume brain"),
		Cause: "keeping a format 2 save's cooldown by its number, although its tree has changed",
		edits: []edit{{`save.format === FORMAT && node?.kind`, `node?.kind`}},
	},
	{
		Name: "patch/root-cooldown-not-moved", Section: "11.6", Methods: methods("resume brain"),
		Cause: "dropping a cooldown that has moved from the root of a tree to its action",
		edits: []edit{{"number === 0 && action?.cooldown", "false"}},
	},
	{
		Name: "patch/not-renumbered-after-move", Section: "11.6", Methods: methods("resume"),
		Cause: "keeping a format 1 save's node numbers after its root cooldown has moved",
		edits: []edit{remove("moved.add(action);")},
	},
	{
		Name: "reload/saves-in-own-format", Section: "11.7", Methods: methods("brain"),
		Cause: "reloading a format 1 brain from a format 1 save",
		edits: []edit{{"saveBrain(this, SECOND_FORMAT)", "saveBrain(this, old.plan.format)"}},
	},
	{
		Name: "reload/never-halts", Section: "11.7", Methods: methods("brain"),
		Cause: "not halting the running verbs when a reload drops their progress",
		edits: []edit{remove("if (" + progressDropped + ") haltMind(old);")},
	},
	{
		Name: "reload/halts-for-any-loss", Section: "11.7", Methods: methods("brain"),
		Cause: "halting the running verbs when a reload drops anything at all",
		edits: []edit{{progressDropped, "mind.dropped.length > 0"}},
	},
	{
		Name: "pool/added-gene-overwrites", Section: "11.7", Methods: methods("pool"),
		Cause: "setting an added gene in members that already have it",
		edits: []edit{{"{ [id]: value, ...genome }", "{ ...genome, [id]: value }"}},
	},
	{
		Name: "pool/added-gene-comes-last", Section: "11.7", Methods: methods("pool"),
		Cause: "putting an added gene after the others, and not in id order",
		edits: []edit{{"{ [id]: value, ...genome }).sort(([a], [b]) => byIdOrder(a, b))",
			"{ ...genome, ...{ [id]: value, ...genome } })"}},
	},
}
