package swarm

import (
	"slices"

	"github.com/gailab/gailab/internal/core/engine"
)

// A plan is a program, joined to a game and laid out for blocks.
type plan struct {
	*engine.Program
	sensors []func(agents []int32, readings []float64) // by Program.Sensors
	verbs   []func(*Batch)                             // by Program.Verbs
	halts   []func(agents, targets []int32)            // likewise; nil where a verb need not be told
	inert   *engine.Game[struct{}]                     // the program with no sensors or verbs

	// paces has each signal, and then each that has a rise again, with that as its Base. A block has a factor for each pace.
	paces    []engine.Signal
	risePace []int // by signal: the index in paces of its rise, if it has one

	actions   []action // by Program.Actions
	rowLength int      // the numbers in one lane's part of block.rows
	counters  int      // the columns of progress
	zeros     *column  // never written
}

// An inertAgent is an agent's state outside its block, under plan.inert. It must not tick, or halt a verb.
type inertAgent = engine.Agent[struct{}]

// An action is an engine.Action, with the places of its numbers in a block.
type action struct {
	*engine.Action
	terms [4]term // smell, demand, personal and bias
	// progress gives each node's column, or engine.None if it counts nothing. All trees share the columns.
	progress []int
}

func (a *action) cools() bool { return a.Cooldown.Origin != engine.Absent }

// mayShut reports whether the action's gate can ever be shut.
func (a *action) mayShut() bool { return len(a.Gate) > 0 || a.cools() }

// A term is constant, and has a column filled with it, or varies, and has a place in the row.
type term struct {
	*engine.Value
	constant *column
	place    int
}

func newPlan(program *engine.Program, game Bindings) *plan {
	p := &plan{Program: program, inert: &engine.Game[struct{}]{Program: program}, rowLength: len(program.Genes), zeros: new(column)}
	for _, name := range program.Sensors {
		p.sensors = append(p.sensors, game.Sensors[name])
	}
	for _, name := range program.Verbs {
		p.verbs = append(p.verbs, game.Verbs[name])
		p.halts = append(p.halts, game.Halts[name])
	}
	p.paces = slices.Clone(program.SignalTable)
	for _, signal := range program.SignalTable {
		p.risePace = append(p.risePace, len(p.paces))
		if signal.HasRise {
			signal.Base = signal.Rise
			p.paces = append(p.paces, signal)
		}
	}
	constants := map[float64]*column{0: p.zeros}
	for i := range program.ActionTable {
		a := action{Action: &program.ActionTable[i], progress: p.progressColumns(program.ActionTable[i].Tree)}
		for k, value := range []*engine.Value{&a.Smell, &a.Demand, &a.Personal, &a.Bias} {
			a.terms[k] = p.newTerm(value, constants)
		}
		p.actions = append(p.actions, a)
	}
	return p
}

// newTerm gives a varying value the next place in the row. Equal constants share a column.
func (p *plan) newTerm(value *engine.Value, constants map[float64]*column) term {
	if value.Origin != engine.Constant {
		p.rowLength++
		return term{Value: value, place: p.rowLength - 1}
	}
	if constants[value.Offset] == nil {
		constants[value.Offset] = new(column)
		fill(constants[value.Offset][:], value.Offset)
	}
	return term{Value: value, constant: constants[value.Offset]}
}

// progressColumns returns action.progress for a tree, and raises p.counters to cover it.
func (p *plan) progressColumns(tree []engine.Node) []int {
	columns, used := make([]int, len(tree)), 0
	for i, n := range tree {
		columns[i] = engine.None
		if n.Amount.Origin != engine.Absent && n.Kind != engine.CooldownNode {
			columns[i] = used
			used++
		}
	}
	p.counters = max(p.counters, used)
	return columns
}

func fill(numbers []float64, x float64) {
	for i := range numbers {
		numbers[i] = x
	}
}

// An orderID stands for the name in an order. An action's is its index, and no order's is engine.None.
type orderID int32

// orderNames numbers the names that agents have been ordered, which need not be actions.
type orderNames struct {
	names []string
	ids   map[string]orderID
}

func newOrderNames(actions []string) orderNames {
	o := orderNames{ids: map[string]orderID{"": engine.None}}
	for _, name := range actions {
		o.intern(name)
	}
	return o
}

// intern returns the id of a name, and gives it the next one if it is new.
func (o *orderNames) intern(name string) orderID {
	id, ok := o.ids[name]
	if !ok {
		id = orderID(len(o.names))
		o.names = append(o.names, name)
		o.ids[name] = id
	}
	return id
}

func (o *orderNames) name(id orderID) string {
	if id == engine.None {
		return ""
	}
	return o.names[id]
}
