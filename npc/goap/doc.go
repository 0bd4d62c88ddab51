// Package goap is goal-oriented action planning: a game says what its actions
// need and do, and an agent finds and follows the cheapest way to a goal.
//
// [Compile] turns a [Spec] into a [Domain], which all agents share. A [Planner]
// holds the memory for searching it, and serves the agents of one goroutine.
// An [Executor] is one agent's goal and its progress through a plan. Once they
// are warm, neither a plan nor a tick allocates.
//
// # Facts
//
// A fact is a flag or a number, and starts false or 0. A fact with a sensor is
// read from the game at each plan and tick, and effects on it are only
// predictions. A fact with a nil sensor is remembered in a [State]: an executor
// changes it when an action succeeds, and the game may set it too. Numbers are
// compared exactly, so count in whole units where [Equal] matters.
//
// # Why plans are cheapest
//
// The search is A*, forwards, over only the actions and facts that bear on the
// goal. Its estimate sums the costs of landmarks: unmet conditions of the goal,
// unmet conditions that every way of meeting those needs, and so on. Each
// action's cost is shared out among the landmarks that it serves, so none is
// counted twice, and an action of cost 0 makes its landmarks free. Run-time
// checks and costs are read once, before each search, and the shares are worked
// out from those readings. So the estimate never exceeds the true cost, and a
// plan is the cheapest to within floating-point rounding.
//
// A run-time cost sees the agent as it is, not as it would be part-way through
// the plan. If the cost depends on an earlier step, write an action for each
// case, such as one for each pair of places.
//
// An action of cost 0 that can raise or lower a number without end makes
// endless states of one cost, on which a search may spend its whole budget.
// Give it a small cost, or bound the number in its needs.
//
// Ties go to the state that seems nearer the goal, then to the action listed
// first. The same inputs give the same plan on every run and machine.
//
// # In a behaviour tree
//
// An action's Run is a verb of package tree, and an executor is a leaf: call
// [Executor.Tick] from a verb and [Executor.Halt] from its halt.
package goap
