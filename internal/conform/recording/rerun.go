package recording

import (
	"bytes"
	"errors"

	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/core/tape"
)

func (r *replayer) openCall(record Record) error {
	const mostOpen = 1 << 16 // more than any game's stack holds
	if record.Tag != tape.Halt && engine.CheckDt(r.dt) != nil {
		return errors.New("is damaged: a tick has no dt that a brain would take")
	}
	if r.open == mostOpen {
		return errors.New("is damaged: calls are opened and never closed")
	}
	a := r.agent(record.Operand)
	if record.Tag == tape.Act {
		a.Time = max(a.Time+r.dt, r.To)
		r.To = a.Time
	}
	if r.open == len(r.calls) {
		r.calls = append(r.calls, new(Call))
	}
	r.calls[r.open].reset(record.Tag, r.dt, a)
	r.open++
	return nil
}

func (r *replayer) continueCall(record Record) error {
	if r.open == 0 {
		return errors.New("is damaged: a part of a tick is outside any tick")
	}
	call := r.calls[r.open-1]
	if err := call.add(record); err != nil {
		return err
	}
	switch record.Tag {
	case tape.Threw:
		r.open--
		r.Threw++
		call.agent.Profile, call.agent.Brain = nil, nil
		r.tell(Event{Tag: tape.Threw, Time: r.To, Agent: call.agent})
	case tape.End:
		r.open--
		return r.rerun(call.agent, call)
	}
	return nil
}

// rerun has an agent's brain make a recorded call, and compares the two.
func (r *replayer) rerun(a *Agent, call *Call) (err error) {
	if a.Brain == nil {
		return nil
	}
	if err := call.fits(a.Profile); err != nil {
		return err
	}
	r.feed = feed{call: call}
	wasActive, time := a.Brain.Active.Action, a.Time
	switch call.Kind {
	case tape.Think:
		time = max(a.Time+call.Dt, r.To) // that of the act to come
		err = a.Brain.Think(call.Dt)
	case tape.Act:
		err = a.Brain.Act(call.Dt)
	default:
		time = r.To
		a.Brain.Halt()
	}
	if err != nil {
		return err
	}
	ours, err := r.echo.lastCall()
	if err != nil {
		return err
	}
	r.differ(a, time, comparison{a, call, ours, wasActive}.firstDifference())
	if call.Decided {
		r.Decisions++
	}
	if call.Kind == tape.Act {
		a.Ticks++
		r.Ticks++
	}
	if r.Ran != nil {
		r.Ran(a, call)
	}
	return nil
}

// An echo records the brains of a replay, so that Go's calls are read just as the game's are.
type echo struct {
	track   *tape.Track // shared by all the brains, which run one at a time
	writer  *tape.Writer
	written bytes.Buffer
	call    Call
}

func newEcho() *echo {
	e := new(echo)
	e.writer = tape.NewStream(&e.written)
	e.track, _ = e.writer.NewTrack("") // the first never fails
	_ = e.writer.Flush()               // nor does a write to a buffer
	e.written.Reset()
	return e
}

// lastCall returns the one call that has been recorded since it was last asked.
func (e *echo) lastCall() (*Call, error) {
	defer e.written.Reset()
	if err := e.writer.Flush(); err != nil {
		return nil, err
	}
	e.call.reset(0, 0, nil)
	_, err := scanFrom(e.written.Bytes(), 0, e.call.add)
	return &e.call, err
}
