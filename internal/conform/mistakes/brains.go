package mistakes

// Mistakes in brains (5).

var whereDecided = methods("brain squad save resume")

const (
	scaledSource = "mind.cells[freshCell(mind, value.source)] * value.scale + value.offset"
	nextBeat     = "cadence - (-mind.timer % cadence)"
	firstTimer   = "plan.cadence * new Stream(seed ^ 0x85ebca6b).draw()"
)

var brainMistakes = []Mistake{
	{
		Name: "cadence/drifts", Section: "5.3", Methods: whereDecided,
		Cause: "resetting the timer to the cadence, without the lateness,",
		edits: []edit{{nextBeat, "cadence"}},
	},
	{
		Name: "cadence/catches-up", Section: "5.3", Methods: whereDecided,
		Cause: "adding one cadence to the timer, however long the frame,",
		edits: []edit{{nextBeat, "mind.timer + cadence"}},
	},
	{
		Name: "cadence/beat-lost-in-hold", Section: "5.3", Methods: whereDecided,
		Cause: "losing a beat that falls during a hold",
		edits: []edit{before("mind.timer -= dt", "mind.beat = false;\n")},
	},
	{
		Name: "cadence/reset-by-decision", Section: "5.5", Methods: whereDecided,
		Cause: "restarting the cadence at every decision",
		edits: []edit{before("mind.asked = false", "mind.timer = mind.plan.cadence;\n")},
	},
	{
		Name: "readings/not-kept", Section: "5.2", Methods: whereTicked,
		Cause: "calling a sensor every time that it is read",
		edits: []edit{{"Number.isNaN(mind.cells[source.cell])", `source.key === "sensor"`}},
	},
	{
		Name: "readings/eager", Section: "5.2", Methods: whereTicked,
		Cause: "reading all of a profile's sensors at the start of think",
		edits: []edit{
			before("readingCells: Array", "sensors: Array.from(this.usedSensors.values()),\n"),
			before("stepSignals(mind, dt);", "for (const sensor of mind.plan.sensors) takeReading(mind, sensor);\n"),
		},
	},
	{
		Name: "readings/forgotten-between-halves", Section: "5.2", Methods: whereDecided,
		Cause: "forgetting the readings between think and act",
		edits: []edit{before("mind.clock += dt", "forgetReadings(mind);\n")},
	},
	{
		Name: "readings/kept-after-act", Section: "5.2", Methods: methods("brain save resume"),
		Cause: "keeping the readings after act",
		edits: []edit{{"intent.cooldown);\n  forgetReadings(mind);", "intent.cooldown);"}},
	},
	{
		Name: "readings/nan-uncounted", Section: "5.2", Methods: whereDecided,
		Cause: "not counting NaN readings",
		edits: []edit{{"mind.nanReadings++", ""}},
	},
	{
		Name: "value/fused", Section: "1.1", Methods: whereTicked,
		Cause: "fused multiply-add in source * scale + offset",
		edits: []edit{fma, {scaledSource, "fma(mind.cells[freshCell(mind, value.source)], value.scale, value.offset)"}},
	},
	{
		Name: "think/gate-not-watched", Section: "5.3", Methods: whereDecided,
		Cause: "not trying the intent's gate between decisions",
		edits: []edit{remove(" || !isOpen(mind, intent)")},
	},
	{
		Name: "decide/draw-skipped", Section: "5.5", Methods: whereDecided,
		Cause: "taking no draw at temperature 0 or with every gate shut",
		edits: []edit{before("mind.decisionStream.draw()", "temperature === 0 || sum(scores) === 0 ? 0 : ")},
	},
	{
		Name: "decide/gated-terms-read", Section: "5.5", Methods: whereDecided,
		Cause: "evaluating the terms of a gated action",
		edits: []edit{remove("if (!open) return;")},
	},
	{
		Name: "decide/target-cast-first", Section: "5.5", Methods: whereDecided,
		Cause: "truncating a target before testing its sign",
		edits: []edit{{"reading < 0 ?", "Math.trunc(reading) < 0 ?"}},
	},
	{
		Name: "decide/target-wraps", Section: "5.5", Methods: whereDecided,
		Cause: "letting a large target wrap around in 32 bits",
		edits: []edit{{"Math.min(reading, MAX_INT32)", "reading"}},
	},
	{
		Name: "act/old-tree-not-halted", Section: "5.4", Methods: whereDecided,
		Cause: "not halting the old tree when the intent changes",
		edits: []edit{{"haltActiveTree(mind);\n    mind.active", "mind.active"}},
	},
	{
		Name: "act/new-target-ignored", Section: "5.4", Methods: whereDecided,
		Cause: "not restarting the tree when only the target changes",
		edits: []edit{{"if (!intentIsActive(mind))",
			"if (intent === mind.active) mind.activeTarget = mind.intentTarget;\nelse"}},
	},
	{
		Name: "act/halt-told-new-target", Section: "4.2", Methods: methods("brain squad resume"),
		Cause: "telling a halted verb the new target",
		edits: []edit{{"agent, mind.activeTarget", "agent, mind.intentTarget"}},
	},
	{
		Name: "brain/default-ignored", Section: "5.1", Methods: whereDecided,
		Cause: "reading a missing extra gene as 0.5 instead of its default",
		edits: []edit{after("blankCells.slice();",
			"for (const { cell } of plan.genes.values()) this.cells[cell] = DEFAULT_GENE;")},
	},
	{
		Name: "brain/unknown-gene-accepted", Section: "5.1", Methods: methods("brain tree squad save resume"),
		Cause: "accepting a gene that the profile lacks",
		edits: []edit{{"=> readGenome(input, known)", "=> readGenome(input)"}},
	},
}
