package mistakes

// Mistakes in squads and gene pools (6, 7).

var (
	whereSquad = methods("squad save resume")
	wherePool  = methods("pool save resume")
)

var squadMistakes = []Mistake{
	{
		Name: "squad/last-tie-leads", Section: "6.2", Methods: whereSquad,
		Cause: "letting the latest member win a tie for leader",
		edits: []edit{{"leadership > highest", "leadership >= highest"}},
	},
	{
		Name: "squad/lowest-id-leads", Section: "6.2", Methods: whereSquad,
		Cause: "letting the lowest id win a tie for leader",
		edits: []edit{{"leadership > highest",
			"(leadership > highest || (leadership === highest && members[i].id < leader.id))"}},
	},
	{
		Name: "squad/stale-order", Section: "6.2", Methods: whereSquad,
		Cause: "taking the squad's order before the leader has thought",
		edits: []edit{
			before("thinkUnder(this._command", "const earlierAction = leader.brain.action;\n"),
			{"|| leader.brain.action", "|| earlierAction"},
		},
	},
	{
		Name: "squad/leader-not-commanded", Section: "6.2", Methods: whereSquad,
		Cause: "not giving the command to the leader",
		edits: []edit{{"thinkUnder(this._command", `thinkUnder(""`}},
	},
	{
		Name: "squad/kill-does-not-halt", Section: "6.1", Methods: whereSquad,
		Cause: "killing a member without halting its brain",
		edits: []edit{remove("member.brain.halt();")},
	},
	{
		Name: "squad/swap-remove", Section: "6.1", Methods: whereSquad,
		Cause: "moving the last member into the place of one who leaves",
		edits: []edit{{
			"this._list = null;\n    this._byId.delete(id);",
			"this._list = this._members.map((other, _, all) => (other === member ? all[all.length - 1] : other))" +
				".slice(0, -1); this._byId.delete(id);",
		}},
	},
}

var poolMistakes = []Mistake{
	{
		Name: "pool/stats-kept", Section: "7", Methods: wherePool,
		Cause: "keeping a survivor's stats after breeding",
		edits: []edit{{"next.genome, stats: new Map()", "next.genome"}},
	},
	{
		Name: "pool/born-a-generation-early", Section: "7", Methods: wherePool,
		Cause: "adding 1 to the generation after breeding instead of before",
		edits: []edit{
			remove("this._generation++;"),
			after("stats: new Map() });\n    });", "this._generation++;"),
		},
	},
	{
		Name: "pool/ids-reused", Section: "7", Methods: wherePool,
		Cause: "numbering a new member from the highest id still in the pool",
		edits: []edit{after("this._entries.delete(memberOf(this._entries, id).id);",
			"this._nextId = Math.max(0, ...this._entries.keys()) + 1;")},
	},
	{
		Name: "pool/total-unchecked", Section: "7", Methods: wherePool,
		Cause: "letting a stat's total pass 1e12",
		edits: []edit{{"Math.abs(total) > MAX_STAT", "false"}},
	},
}
