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
	// Dropped lists what the last resume or reload could not keep (section 11.6).
	Dropped []string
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

// Think steps the signals, and decides if a decision is due (section 5.3).
func (a *Agent[A]) Think(dt float64) error {
	if !a.mayStep(dt) {
		return a.checkStep(dt)
	}
	if a.Track != nil {
		a.openThink(dt)
	}
	a.thinking = true
	defer a.endThink()
	clear(a.IsRead)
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
		a.call.Fold(a.Signals)
		a.endCall()
	}
	return nil
}

func (a *Agent[A]) endThink() {
	if a.thinking { // a sensor has panicked (section 5.7)
		a.thinking = false
		a.Asked = true
		clear(a.IsRead)
		if a.call != nil {
			a.abandonCall()
		}
	}
	if a.haltWhenDone {
		a.Halt()
	}
}

func (a *Agent[A]) stepSignals(dt float64) {
	if dt != a.factorDt { // both start at 0, whose factor is 0
		a.cacheFactors(dt)
	}
	if a.Game.HasRise {
		a.stepRisingSignals()
		return
	}
	signals := a.Game.SignalTable
	for i := range signals {
		a.Signals[i] = kernel.StepSignal(a.Signals[i], a.sense(signals[i].Sensor), a.factors[i])
	}
}

// stepRisingSignals is apart from the usual loop, which its test would slow.
func (a *Agent[A]) stepRisingSignals() {
	signals := a.Game.SignalTable
	for i := range signals {
		target, factor := a.sense(signals[i].Sensor), a.factors[i]
		if signals[i].HasRise && kernel.Rising(a.Signals[i], target) {
			factor = a.factors[len(signals)+i]
		}
		a.Signals[i] = kernel.StepSignal(a.Signals[i], target, factor)
	}
}

func (a *Agent[A]) cacheFactors(dt float64) {
	a.factorDt = dt
	signals := a.Game.SignalTable
	factor := func(s *Signal, seconds float64) float64 {
		if a.Game.Ablation.RawSignals {
			return 1
		}
		return kernel.SignalFactor(dt, kernel.Tau(seconds, a.Genes[s.Gene], s.Gain))
	}
	for i := range signals {
		s := &signals[i]
		a.factors[i] = factor(s, s.Base)
		if s.HasRise {
			a.factors[len(signals)+i] = factor(s, s.Rise)
		}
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

// Act ticks the tree of the intent, after halting any other (section 5.4).
func (a *Agent[A]) Act(dt float64) error {
	if !a.mayStep(dt) {
		return a.checkStep(dt)
	}
	if a.Track != nil {
		a.openAct(dt)
	}
	a.busy = true
	defer a.endAct()
	a.act(dt)
	if a.call != nil {
		a.endCall()
	}
	return nil
}

func (a *Agent[A]) act(dt float64) {
	a.Clock += dt
	if a.Intent != a.Active || a.Game.Ablation.RestartTrees {
		a.haltActiveTree()
		a.Active = a.Intent
	}
	if a.Intent.Action == None {
		a.Status = Idle
		return
	}
	current := &a.Game.ActionTable[a.Intent.Action]
	a.Status = a.tick(current.Tree, 0, dt)
	if current.DecideOnEnd && a.Status != Running {
		a.Asked = true
	}
	if a.Status == Success && current.Cooldown.Origin != Absent {
		a.ReadyAt[current.CooldownSlot] = a.Clock + kernel.Clamp(a.evaluate(&current.Cooldown), 0, MaxNumber)
	}
}

func (a *Agent[A]) endAct() {
	clear(a.IsRead)
	a.busy = false
	if a.call != nil { // the game's code has panicked
		a.abandonCall()
	}
	if a.haltWhenDone {
		a.Halt()
	}
}

// Run ticks the tree of a program from ReadTree, with no thinking.
func (a *Agent[A]) Run(dt float64) error {
	a.Intent = Intent{Action: 0, Target: None}
	return a.Act(dt)
}

// Halt stops the active tree and drops the intent (section 5.6).
func (a *Agent[A]) Halt() {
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
