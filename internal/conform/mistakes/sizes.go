package mistakes

// These show only when something is large.
var sizeMistakes = []Mistake{
	{
		Name: "size/open-mask", Section: "5.5", Methods: whereDecided, Family: "size/brain/actions",
		Cause: "keeping the open gates in a 32-bit mask",
		edits: []edit{
			{
				"if (cells[at + OPEN] === 0) continue;",
				"if (!actions.some((a, k) => k % 32 === i % 32 && cells[a.termsCell + OPEN] === 1)) continue;",
			},
		},
	},
	{
		Name: "size/action-in-a-byte", Section: "5.5", Methods: whereDecided, Family: "size/brain/actions",
		Cause: "keeping the picked action in a byte, with 255 for none",
		edits: []edit{
			{"index < 0 ? null", "index < 0 || index === 255 ? null"},
		},
	},
	{
		Name: "size/signal-count", Section: "5.3", Methods: whereDecided, Family: "size/brain/signals",
		Cause: "counting signals in a byte",
		edits: []edit{
			{
				"i < signals.length; i++) {\n    const { source, sensor",
				"i < signals.length % 256; i++) {\n    const { source, sensor",
			},
		},
	},
	{
		Name: "size/gate-of-8", Section: "3.2", Methods: whereDecided, Family: "size/brain/gate",
		Cause: "trying only the first 8 tests of a gate",
		edits: []edit{
			{"i < gate.length; i++", "i < Math.min(8, gate.length); i++"},
		},
	},
	{
		Name: "size/order-prefix", Section: "5.5", Methods: whereDecided, Family: "size/brain/names",
		Cause: "comparing only the first 32 characters of an order",
		edits: []edit{
			{"action.name === mind.lastOrder", "action.name.slice(0, 32) === mind.lastOrder?.slice(0, 32)"},
		},
	},
	{
		Name: "size/order-buffer", Section: "5.6", Methods: whereDecided, Family: "size/brain/order",
		Cause: "cutting an order to the 64 characters of a name",
		edits: []edit{
			{"checkOrder(\"order\", name);", "checkOrder(\"order\", name)?.slice(0, 64) ?? null;"},
		},
	},
	{
		Name: "size/args-of-8", Section: "4.3", Methods: whereTicked, Family: "size/tree/args",
		Cause: "giving a verb at most 8 arguments",
		edits: []edit{
			{"_argsFor(node.args.length)", "_argsFor(Math.min(8, node.args.length))"},
		},
	},
	{
		Name: "size/child-in-a-byte", Section: "4.4", Methods: whereTicked, Family: "size/tree/children",
		Cause: "keeping the running child in a byte",
		edits: []edit{
			{"=== RUNNING) return i;", "=== RUNNING) return i % 256;"},
		},
	},
	{
		Name: "size/tally-in-a-byte", Section: "4.5", Methods: whereTicked, Family: "size/tree/successes",
		Cause: "counting a parallel's successes in a byte",
		edits: []edit{
			{"if (result === SUCCESS) successes++;", "if (result === SUCCESS) successes = (successes + 1) % 256;"},
		},
	},
	{
		Name: "size/halt-stack", Section: "4.2", Methods: whereTicked, Family: "size/tree/depth",
		Cause: "halting with a stack of 32 nodes",
		edits: []edit{
			{
				"if (wasRunning) haltChildren(mind, node, 0);",
				"const depth = (n) => (n ? 1 + depth(n.parent) : 0); if (wasRunning && depth(node) < 32) haltChildren(mind, node, 0);",
			},
		},
	},
	{
		Name: "size/saved-node-in-a-byte", Section: "8.1", Methods: methods("resume"), Family: "size/resume/brain-nodes",
		Cause: "reading a saved cooldown's node into a byte",
		edits: []edit{
			{"get(entry.action)?.nodes[entry.node]", "get(entry.action)?.nodes[entry.node % 256]"},
		},
	},
	{
		Name: "size/leader-among-64", Section: "6.2", Methods: whereSquad, Family: "size/squad/members",
		Cause: "looking for the leader among the first 64 members",
		edits: []edit{
			{"members[i].alive && leadership > highest", "i < 64 && members[i].alive && leadership > highest"},
		},
	},
	{
		Name: "size/sort-stable-to-16", Section: "7", Methods: wherePool, Family: "size/pool/members",
		Cause: "ranking with a sort that is stable only up to 16 items",
		edits: []edit{
			{"fitnesses[a] || a - b)", "fitnesses[a] || (items.length > 16 ? b - a : a - b))"},
		},
	},
}

// These show only in a long run.
var timeMistakes = []Mistake{
	{
		Name: "time/decisions-in-a-byte", Section: "5.5", Methods: methods("save resume"), Family: "time/save/restless",
		Cause: "counting decisions in a byte",
		edits: []edit{
			{"mind.decisions++;", "mind.decisions = (mind.decisions + 1) % 256;"},
		},
	},
	{
		Name: "time/ticks-in-16-bits", Section: "4.3", Methods: whereDecided, Family: "time/brain/steady",
		Cause: "taking a verb for new when a 16-bit count of its tree's ticks comes round",
		edits: []edit{
			{"mind.clock += dt;", "mind.clock += dt; mind.age = intentIsActive(mind) ? (mind.age + 1) % 65536 : 0;"},
			{"call.first = entering;", "call.first = entering || mind.age === 0;"},
		},
	},
}
