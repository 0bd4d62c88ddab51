package engine

import (
	"errors"
	"fmt"
)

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

// Run ticks the tree of a program from ReadTree, with no thinking.
func (a *Agent[A]) Run(dt float64) error {
	a.Intent = Intent{Action: 0, Target: None}
	return a.Act(dt)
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
	a.shortcut = nil
	a.forgetReadings()
	if a.call != nil {
		a.abandonCall()
	}
	if a.haltWhenDone {
		a.Halt()
	}
}
