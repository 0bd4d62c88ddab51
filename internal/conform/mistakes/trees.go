package mistakes

// Mistakes in trees (4).

var whereTicked = methods("tree brain squad save resume")

// haltIdleToo has a halt visit idle children as well, which by itself changes nothing.
var haltIdleToo = remove("if (mind.cells[children[i].stateCell] !== IDLE) ")

var treeMistakes = []Mistake{
	{
		Name: "tree/shared-state", Section: "4", Methods: methods("tree squad save resume"),
		Cause: "keeping node state in the shared tree",
		edits: []edit{
			declare(`function copyNodeState(plan, from, to) {
  for (const { nodes } of plan.actions) {
    for (const { stateCell, progressCell, readyAtCell } of nodes) {
      to[stateCell] = from[stateCell];
      to[progressCell] = from[progressCell];
      if (readyAtCell >= 0) to[readyAtCell] = from[readyAtCell];
    }
  }
}

function takeSharedState(mind) {
  const { plan } = mind;
  if (plan.lastUser) copyNodeState(plan, plan.lastUser.cells, mind.cells);
  plan.lastUser = mind;
}`),
			before("mind.clock += dt", "takeSharedState(mind);\n"),
			before("if (mind.active !== null)", "takeSharedState(mind);\n"),
		},
	},
	{
		Name: "tree/displaced-not-halted", Section: "4.4", Methods: whereTicked,
		Cause: "not halting the child that a reactive node displaces",
		edits: []edit{remove("haltChildren(mind, node, i + 1);")},
	},
	{
		Name: "tree/always-reactive", Section: "4.4", Methods: whereTicked,
		Cause: "starting every sequence and selector at its first child",
		edits: []edit{{"node.reactive ? 0", "true ? 0"}},
	},
	{
		Name: "tree/idle-verbs-told", Section: "4.2", Methods: methods("tree brain squad resume"),
		Cause: "telling a verb of a halt when it was not running",
		edits: []edit{haltIdleToo, remove("if (!wasRunning) return;")},
	},
	{
		Name: "tree/halt-resets-cooldown", Section: "4.2", Methods: whereTicked,
		Cause: "resetting a cooldown when it is halted",
		edits: []edit{haltIdleToo, before("if (!wasRunning)", "if (node.readyAtCell >= 0) cells[node.readyAtCell] = 0;\n")},
	},
	{
		Name: "parallel/finished-ticked-again", Section: "4.5", Methods: whereTicked,
		Cause: "ticking a parallel's finished children again",
		edits: []edit{
			{"countChildren(mind, node, SUCCESS)", "0"},
			{"countChildren(mind, node, FAILURE)", "0"},
			{"cells[stateCell] === IDLE", "true"},
		},
	},
	{
		Name: "parallel/judged-at-end", Section: "4.5", Methods: whereTicked,
		Cause: "ticking all of a parallel's children before counting them",
		edits: []edit{before("if (successes >= need", "if (i < children.length - 1) continue;\n")},
	},
	{
		Name: "parallel/need-read-every-tick", Section: "4.5", Methods: whereTicked,
		Cause: "evaluating a parallel's need on every tick",
		edits: []edit{{"if (entering) {", "{"}},
	},
	{
		Name: "repeat/loops-within-tick", Section: "4.6", Methods: whereTicked,
		Cause: "running a counted repeat's child again in the same tick",
		// The bound stands in for the hang that a huge count would be.
		edits: []edit{after("cells[node.progressCell] -= 1;", `
  for (let turns = 0; cells[node.progressCell] > 0 && turns < 1000; turns++) {
    const again = tickNode(mind, node.children[0], dt);
    if (again !== SUCCESS) return again;
    cells[node.progressCell] -= 1;
  }`)},
	},
	{
		Name: "repeat/zero-runs-once", Section: "4.6", Methods: whereTicked,
		Cause: "ticking the child of a repeat of 0 times",
		edits: []edit{{"cells[node.progressCell] === 0", "false"}},
	},
	{
		Name: "wait/ends-below-zero", Section: "4.7", Methods: whereTicked,
		Cause: "ending a wait at < 0 in place of <= 0",
		edits: []edit{{"dt;\n  return cells[node.progressCell] <=", "dt;\n  return cells[node.progressCell] <"}},
	},
	{
		Name: "wait/counts-up", Section: "4.7", Methods: whereTicked,
		Cause: "adding up a wait's elapsed time instead of counting down",
		edits: []edit{after("function tickWait(mind, node, dt, entering) {", `
  const waits = (mind.waits ??= new Map());
  if (entering || !waits.has(node)) {
    waits.set(node, { elapsed: 0, length: entering ? amountOf(mind, node) : mind.cells[node.progressCell] });
  }
  const wait = waits.get(node);
  wait.elapsed += dt;
  mind.cells[node.progressCell] = wait.length - wait.elapsed;
  return wait.elapsed >= wait.length ? SUCCESS : RUNNING;`)},
	},
	{
		Name: "timeout/charged-first", Section: "4.7", Methods: whereTicked,
		Cause: "subtracting dt from a timeout before testing it",
		edits: []edit{{"if (cells[node.progressCell] <= 0)", "if (cells[node.progressCell] - dt <= 0)"}},
	},
	{
		Name: "cooldown/starts-on-failure", Section: "4.8", Methods: whereTicked,
		Cause: "starting a cooldown when its child fails as well",
		edits: []edit{{"=== SUCCESS) mind.", "!== RUNNING) mind."}},
	},
	{
		Name: "cooldown/shut-at-ready", Section: "4.8", Methods: whereTicked,
		Cause: "keeping a cooldown shut when the clock equals readyAt",
		edits: []edit{{"mind.clock < ", "mind.cells[node.readyAtCell] > 0 && mind.clock <= "}},
	},
}
