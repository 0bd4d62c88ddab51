package engine

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gailab/gailab/internal/doc"
	"github.com/gailab/gailab/internal/kernel"
)

// What the seed is XORed with to start the other two streams.
const (
	verbStreamKey  = 0x9E3779B9
	phaseStreamKey = 0x85EBCA6B
)

// An Intent is an index into Program.Actions, or -1, and a target, or -1.
type Intent struct{ Action, Target int }

var noIntent = Intent{none, none}

// State is all that one agent has of its own (section 5.1), as plain data.
type State struct {
	Intent, active Intent
	Status         Status
	beat, Asked    bool
	timer, clock   float64

	decisionStream, verbStream kernel.Stream
	Decisions, NaNReadings     int64

	Genes   []float64 // by Program.Genes
	Signals []float64
	// Only the active tree has nodes that are not idle, so all trees share
	// states and progress.
	states   []Status
	progress []float64
	readyAt  []float64

	order  string
	Genome kernel.Genome
	salt   uint32
}

// An Agent runs a Game for one of the game's values.
type Agent[A any] struct {
	Game *Game[A]
	Self A
	State

	readings []float64
	isRead   []bool
	// factors caches each signal's factor for factorDt, as most games keep one dt.
	factors  []float64
	factorDt float64
	args     []float64
	// busy is set while the game's verbs may be on the stack.
	busy, haltWhenDone bool

	ordered int // the index of the order's action
	Last    Decision
}

// Start makes a the new agent of section 5.1.
func (a *Agent[A]) Start(game *Game[A], self A, genome kernel.Genome, salt uint32) error {
	root := doc.Read("genome", doc.Numbers(genome))
	genome = root.GenomeOf(game.Genes)
	if err := root.Err(); err != nil {
		return err
	}
	a.start(game, self, genome, salt)
	return nil
}

func (a *Agent[A]) start(game *Game[A], self A, genome kernel.Genome, salt uint32) {
	hash := kernel.Hash
	if game.Ablation.Hash != nil {
		hash = game.Ablation.Hash
	}
	seed := kernel.Stream(hash(genome, salt))
	phase := seed ^ phaseStreamKey
	*a = Agent[A]{Game: game, Self: self, ordered: none, State: State{
		Intent: noIntent, active: noIntent, Asked: true,
		timer:          float64(game.Cadence * phase.Float64()),
		decisionStream: seed, verbStream: seed ^ verbStreamKey,
		Genome: genome, salt: salt,
	}}
	a.allocate()
	for i, id := range game.Genes {
		value, ok := genome[id]
		if !ok {
			value = game.geneDefaults[i]
		}
		a.Genes[i] = value
	}
}

// allocate cuts the agent's numbers from one block, those used on every tick
// first, so that a tick touches few cache lines.
func (a *Agent[A]) allocate() {
	p := a.Game.Program
	parts := []struct {
		slice  *[]float64
		length int
	}{
		{&a.Signals, len(p.Signals)}, {&a.factors, len(p.Signals)}, {&a.readings, len(p.Sensors)},
		{&a.args, p.mostArgs}, {&a.progress, p.largestTree}, {&a.readyAt, p.cooldowns}, {&a.Genes, len(p.Genes)},
		{&a.Last.Scores, len(p.Actions)}, {&a.Last.Probabilities, len(p.Actions)},
	}
	total := 0
	for _, part := range parts {
		total += part.length
	}
	block := make([]float64, total)
	for _, part := range parts {
		*part.slice, block = block[:part.length:part.length], block[part.length:]
	}
	a.isRead = make([]bool, len(p.Sensors))
	a.states = make([]Status, p.largestTree)
	a.Last.Terms = make([]kernel.Terms, len(p.Actions))
}

// CheckDt refuses a time step that is negative, too long or NaN.
func CheckDt(dt float64) error {
	if dt >= 0 && dt <= MaxNumber {
		return nil
	}
	return fmt.Errorf("dt: must be from 0 to %d seconds, not %v", int(MaxNumber), dt)
}

var errBusy = errors.New("an agent's own verb may not tick or save it")

func (a *Agent[A]) checkStep(dt float64) error {
	switch {
	case a.busy:
		return errBusy
	case a.Game == nil:
		return errors.New("a zero Brain or Runner cannot tick; make one from a profile or a tree")
	}
	return CheckDt(dt)
}

// Think steps the signals, and decides if a decision is due (section 5.3).
func (a *Agent[A]) Think(dt float64) error {
	if err := a.checkStep(dt); err != nil {
		return err
	}
	clear(a.isRead)
	a.stepSignals(dt)
	if a.timer -= dt; a.timer <= 0 {
		a.beat, a.timer = true, untilNextBeat(a.Game.Cadence, -a.timer)
	}
	if a.decisionDue() {
		a.decide()
	}
	return nil
}

func (a *Agent[A]) stepSignals(dt float64) {
	signals := a.Game.signals
	if dt != a.factorDt { // both start at 0, whose factor is 0
		a.factorDt = dt
		for i, s := range signals {
			a.factors[i] = kernel.SignalFactor(dt, kernel.Tau(s.base, a.Genes[s.gene], s.gain))
			if a.Game.Ablation.RawSignals {
				a.factors[i] = 1
			}
		}
	}
	for i := range signals {
		a.Signals[i] = kernel.StepSignal(a.Signals[i], a.sense(signals[i].sensor), a.factors[i])
	}
}

func untilNextBeat(cadence, late float64) float64 {
	switch {
	case cadence == 0:
		return 0
	case late < cadence:
		return cadence - late
	}
	return cadence - math.Mod(late, cadence)
}

func (a *Agent[A]) decisionDue() bool {
	if a.Asked {
		return true
	}
	if a.Intent.Action == none {
		return a.beat
	}
	current := &a.Game.actions[a.Intent.Action]
	holding := current.hold && a.Intent == a.active && a.Status == Running
	return a.beat && !holding || !a.gateOpen(current)
}

// Act ticks the tree of the intent, after halting any other (section 5.4).
func (a *Agent[A]) Act(dt float64) error {
	if err := a.checkStep(dt); err != nil {
		return err
	}
	a.busy = true
	defer a.endAct()
	a.clock += dt
	if a.Intent != a.active || a.Game.Ablation.RestartTrees {
		a.haltActiveTree()
		a.active = a.Intent
	}
	a.Status = Idle
	if a.Intent.Action != none {
		current := &a.Game.actions[a.Intent.Action]
		a.Status = a.tick(current.tree, 0, dt)
		a.Asked = a.Asked || current.decideOnEnd && a.Status != Running
	}
	return nil
}

func (a *Agent[A]) endAct() {
	clear(a.isRead)
	a.busy = false
	if a.haltWhenDone {
		a.Halt()
	}
}

// Run ticks the tree of a program from ReadTree, with no thinking.
func (a *Agent[A]) Run(dt float64) error {
	a.Intent = Intent{0, none}
	return a.Act(dt)
}

// Halt stops the active tree and drops the intent (section 5.6).
func (a *Agent[A]) Halt() {
	if a.busy {
		a.haltWhenDone = true
		return
	}
	a.busy = true
	defer func() { a.busy, a.haltWhenDone = false, false }()
	a.haltActiveTree()
	a.Intent, a.active, a.Status, a.Asked = noIntent, noIntent, Idle, true
}

func (a *Agent[A]) haltActiveTree() {
	if a.active.Action != none {
		a.halt(a.Game.actions[a.active.Action].tree, 0)
	}
}

// SetOrder names the ordered action, or none with "".
func (a *Agent[A]) SetOrder(name string) {
	if name != a.order {
		a.order, a.ordered = name, slices.Index(a.Game.Actions, name)
	}
}

// ActionName returns the name of an intent's action, or "".
func (p *Program) ActionName(intent Intent) string {
	if intent.Action == none {
		return ""
	}
	return p.Actions[intent.Action]
}
