package mistakes

// Mistakes in saving and resuming (8).

var saveMistakes = []Mistake{
	{
		Name: "save/signed-streams", Section: "8.1", Methods: methods("save resume"),
		Cause: "saving a stream's state as a signed integer",
		edits: []edit{{"this.state >>> 0", "this.state"}},
	},
	{
		Name: "save/only-running-nodes", Section: "8.1", Methods: methods("save resume"),
		Cause: "leaving a parallel's finished children out of a save",
		edits: []edit{{"[node.stateCell] !== IDLE", "[node.stateCell] === RUNNING"}},
	},
	{
		Name: "save/expired-cooldowns", Section: "8.1", Methods: methods("save resume"),
		Cause: "saving cooldowns that have run out",
		edits: []edit{{"] > clock", "] > 0"}},
	},
	{
		Name: "resume/verb-stream-dropped", Section: "8.1", Methods: methods("resume"),
		Cause: "not restoring the verb stream",
		edits: []edit{{"new Stream(save.verbStream)", "mind.verbStream"}},
	},
	{
		Name: "resume/beat-dropped", Section: "8.1", Methods: methods("resume"),
		Cause: "not restoring a pending beat",
		edits: []edit{{"save.beat", "false"}},
	},
	{
		Name: "resume/fingerprint-ignored", Section: "8.1", Methods: methods("resume"),
		Cause: "restoring everything although the profile has changed",
		edits: []edit{{"save.profile === profile.fingerprint", "true"}},
	},
	{
		Name: "resume/orphan-node-accepted", Section: "8.1", Methods: methods("resume"),
		Cause: "accepting a saved node whose parent is not running",
		edits: []edit{{"running.has(node.parent.number)", "true"}},
	},
	{
		Name: "resume/unknown-gene-refused", Section: "8.1", Methods: methods("resume"),
		Cause: "refusing a saved gene that the profile lacks",
		edits: []edit{before("mind.order = save.order",
			`readGenome(input.key("genome"), { what: "gene", names: mind.plan.genes });`)},
	},
	{
		Name: "resume/next-id-recomputed", Section: "8.3", Methods: methods("resume"),
		Cause: "working nextId out from the saved members",
		edits: []edit{after("_restoreMember(member, ids);", "pool._nextId = Math.max(0, ...ids) + 1;")},
	},
}
