package mistakes

// These show only on an unusual value, or when two rare things meet.
var rareMistakes = []Mistake{
	{
		Name: "rare/order-ignores-case", Section: "5.5", Methods: whereDecided, Family: "mix/brain",
		Cause: "matching an order without regard to case",
		edits: []edit{
			{"action.name === mind.lastOrder", "action.name.toLowerCase() === mind.lastOrder?.toLowerCase()"},
		},
	},
	{
		Name: "rare/target-in-16-bits", Section: "5.4", Methods: whereDecided, Family: "mix/brain",
		Cause: "comparing only the low 16 bits of two targets",
		edits: []edit{
			{"mind.intentTarget === mind.activeTarget;", "(mind.intentTarget - mind.activeTarget) % 65536 === 0;"},
		},
	},
	{
		Name: "rare/leadership-in-float32", Section: "6.2", Methods: whereSquad, Family: "mix/squad",
		Cause: "comparing leadership in float32",
		edits: []edit{
			{
				"members[i].alive && leadership > highest",
				"members[i].alive && Math.fround(leadership) > Math.fround(highest)",
			},
		},
	},
	{
		Name: "rare/returner-stays-dead", Section: "6.1", Methods: whereSquad, Family: "mix/squad",
		Cause: "keeping the death of an id that has left and come back",
		edits: []edit{
			{"this._append({ id, alive: true, brain });", "this._append({ id, alive: !this._dead?.has(id), brain });"},
			{
				"this._byId.delete(id);",
				"this._byId.delete(id); if (!member.alive) this._dead = new Set(this._dead).add(id);",
			},
		},
	},
	{
		Name: "rare/fitness-in-float32", Section: "7", Methods: wherePool, Family: "mix/pool",
		Cause: "ranking by fitness in float32",
		edits: []edit{
			{"fitnesses[b] - fitnesses[a] ||", "Math.fround(fitnesses[b]) - Math.fround(fitnesses[a]) ||"},
		},
	},
	{
		Name: "rare/next-id-in-32-bits", Section: "7", Methods: methods("resume"), Family: "mix/resume/pool",
		Cause: "counting ids in 32 bits",
		edits: []edit{
			{"id: this._nextId++,", "id: this._nextId++ % 2 ** 32,"},
		},
	},
	{
		Name: "rare/decisions-in-32-bits", Section: "8.1", Methods: methods("resume"), Family: "mix/resume/brain",
		Cause: "counting decisions in a signed 32-bit integer",
		edits: []edit{
			{"mind.decisions++;", "mind.decisions = (mind.decisions + 1) | 0;"},
		},
	},
	{
		Name: "rare/saved-need-ignored", Section: "8.1", Methods: methods("resume"), Family: "mix/resume/brain",
		Cause: "working a running parallel's need out again, in place of the saved one",
		edits: []edit{
			{
				"cells[node.progressCell] = entry.progress;",
				"cells[node.progressCell] = node.kind === \"parallel\" && node.amount.source === null " +
					"? node.amount.offset : entry.progress;",
			},
		},
	},
	{
		Name: "rare/null-as-absent", Section: "3.1", Methods: methods("profile"), Family: "edge/profile",
		Cause: "taking null for a key that was left out, at one optional key",
		edits: []edit{
			{
				"new Input(value === undefined ? fallback",
				"new Input(value === undefined || (value === null && key === \"decideOnEnd\") ? fallback",
			},
		},
	},
}
