package engine

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/core/tape"
)

// An Agent runs a Game for one of the game's values.
type Agent[A any] struct {
	Game *Game[A]
	Self A // the game's own value, which its sensors and verbs are given
	// factorDt is the dt of the cached factors, as most games keep one dt.
	factorDt float64
	// busy is set while the game's verbs may be on the stack.
	busy bool
	// thinking is set from the start of a think until it has gone through.
	thinking bool
	// haltWhenDone is set if the game's code has called Halt, which must wait for the think or act to end.
	haltWhenDone bool
	// Track is where the agent is recorded, if it is. call is the track on which its think, act or halt is open.
	Track, call *tape.Track
	State
}

// Start turns a into a new agent (section 5.1).
func (a *Agent[A]) Start(game *Game[A], self A, genome kernel.Genome, salt uint32) error {
	if err := game.CheckGenome(genome); err != nil {
		return err
	}
	a.start(game, self, maps.Clone(genome), salt)
	return nil
}

func (a *Agent[A]) start(game *Game[A], self A, genome kernel.Genome, salt uint32) {
	*a = Agent[A]{Game: game, Self: self, State: game.NewState()}
	game.Seed(&a.State, genome, salt)
}

// CheckDt refuses a time step that is negative, too long or NaN.
func CheckDt(dt float64) error {
	if dt >= 0 && dt <= MaxNumber {
		return nil
	}
	return fmt.Errorf("dt: must be from 0 to %d seconds, not %v", int(MaxNumber), dt)
}

var errBusy = errors.New("an agent's own verb may not tick or save it")

// mayStep is checkStep's verdict alone, which is small enough to be inlined.
func (a *Agent[A]) mayStep(dt float64) bool {
	return !a.busy && a.Game != nil && dt >= 0 && dt <= MaxNumber
}

func (a *Agent[A]) checkStep(dt float64) error {
	switch {
	case a.busy:
		return errBusy
	case a.Game == nil:
		return errors.New("a zero Brain or Runner cannot tick; make one from a profile or a tree")
	}
	return CheckDt(dt)
}

// Busy reports whether one of the agent's verbs is being called or halted.
func (a *Agent[A]) Busy() bool { return a.busy }

// Tick thinks and then acts.
func (a *Agent[A]) Tick(dt float64) error {
	if !a.mayStep(dt) {
		return a.checkStep(dt)
	}
	defer a.endStep()
	a.think(dt)
	a.act(dt)
	return nil
}

// Think steps the signals, and decides if a decision is due (section 5.3).
func (a *Agent[A]) Think(dt float64) error {
	if !a.mayStep(dt) {
		return a.checkStep(dt)
	}
	defer a.endStep()
	a.think(dt)
	return nil
}

// Act ticks the tree of the intent, after halting any other (section 5.4).
func (a *Agent[A]) Act(dt float64) error {
	if !a.mayStep(dt) {
		return a.checkStep(dt)
	}
	defer a.endStep()
	a.act(dt)
	return nil
}

// endStep is deferred, to catch a think or act that has not gone through.
func (a *Agent[A]) endStep() {
	if a.thinking || a.busy {
		a.abandonStep()
	}
}

// abandonStep ends a think or act in which the game's code has panicked (section 5.7).
func (a *Agent[A]) abandonStep() {
	if a.thinking {
		a.Asked = true
	}
	a.thinking, a.busy = false, false
	a.forgetReadings()
	if a.call != nil {
		a.abandonCall()
	}
	if a.haltWhenDone {
		a.Halt()
	}
}

func (a *Agent[A]) think(dt float64) {
	if a.Track != nil {
		a.openThink(dt)
	}
	a.thinking = true
	a.forgetReadings()
	a.stepSignals(dt)
	a.Timer -= dt
	if a.Timer <= 0 {
		a.Beat = true
		a.Timer = UntilNextBeat(a.Game.Cadence, -a.Timer)
	}
	if a.decisionDue() {
		a.decide()
	}
	a.thinking = false
	if a.call != nil {
		a.call.Fold(a.numbers[a.Game.layout.signals:a.Game.layout.factors])
		a.endCall()
	}
	if a.haltWhenDone {
		a.Halt()
	}
}

// UntilNextBeat returns the timer that follows a beat which came late by so many seconds.
func UntilNextBeat(cadence, late float64) float64 {
	switch {
	case cadence == 0:
		return 0
	case late < cadence:
		return cadence - late
	}
	return cadence - math.Mod(late, cadence)
}

// decisionDue reports whether a decision was asked for, a beat has come with no hold, or the intent's gate has shut.
func (a *Agent[A]) decisionDue() bool {
	if a.Asked {
		return true
	}
	if a.Intent.Action == None {
		return a.Beat
	}
	current := &a.Game.ActionTable[a.Intent.Action]
	holding := current.Hold && a.Intent == a.Active && a.Status == Running
	return (a.Beat && !holding) || !a.gateOpen(current)
}

func (a *Agent[A]) act(dt float64) {
	if a.Track != nil {
		a.openAct(dt)
	}
	a.busy = true
	a.Clock += dt
	if a.Intent != a.Active || a.Game.Ablation.RestartTrees {
		a.haltActiveTree()
		a.Active = a.Intent
	}
	if a.Intent.Action == None {
		a.Status = Idle
	} else {
		current := &a.Game.ActionTable[a.Intent.Action]
		a.Status = a.tickTree(current.Tree, dt)
		if a.Status != Running {
			a.treeEnded(current)
		}
	}
	if a.call != nil {
		a.endCall()
	}
	a.forgetReadings()
	a.busy = false
	if a.haltWhenDone {
		a.Halt()
	}
}

func (a *Agent[A]) treeEnded(action *Action) {
	if action.DecideOnEnd {
		a.Asked = true
	}
	if a.Status == Success && action.Cooldown.Origin != Absent {
		*a.readyAt(action.CooldownSlot) = a.Clock + kernel.Clamp(a.evaluate(&action.Cooldown), 0, MaxNumber)
	}
}

// Run ticks the tree of a program from ReadTree, with no thinking.
func (a *Agent[A]) Run(dt float64) error {
	a.Intent = Intent{Action: 0, Target: None}
	return a.Act(dt)
}

// Halt stops the active tree and drops the intent (section 5.6).
func (a *Agent[A]) Halt() {
	if a.Game == nil { // a zero Brain or Runner has nothing to halt
		return
	}
	if a.busy || a.thinking {
		a.haltWhenDone = true
		return
	}
	if a.Track != nil {
		a.openHalt()
	}
	a.busy = true
	a.finishHalt()
}

// finishHalt tells every running verb, even if some of their halts panic (section 5.7).
func (a *Agent[A]) finishHalt() {
	defer func() {
		if a.busy {
			a.finishHalt()
		}
	}()
	a.haltActiveTree()
	a.busy, a.haltWhenDone = false, false
	a.Intent, a.Active = NoIntent, NoIntent
	a.Status = Idle
	a.Asked = true
	if a.call != nil {
		a.endCall()
	}
}

func (a *Agent[A]) haltActiveTree() {
	a.shortcut = 0
	if a.Active.Action != None {
		a.halt(a.Game.ActionTable[a.Active.Action].Tree, 0)
	}
}

// SetOrder names the ordered action, or none with "".
func (a *Agent[A]) SetOrder(name string) {
	if name != a.Order {
		a.Order = name
		a.Ordered = slices.Index(a.Game.Actions, name)
		a.Track.Text(tape.Order, name)
	}
}

// RequestDecision makes the next think decide.
func (a *Agent[A]) RequestDecision() {
	a.Asked = true
	a.Track.Event(tape.Ask)
}

// ActionName returns the name of an intent's action, or "".
func (p *Program) ActionName(intent Intent) string {
	if intent.Action == None {
		return ""
	}
	return p.Actions[intent.Action]
}
