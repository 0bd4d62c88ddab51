package tape

import (
	"errors"
)

// A Track is one agent's part of a recording.
type Track struct {
	w       *Writer
	agent   uint32
	time    float64
	savedIn int // the segment of its last save record, or 0 if it needs another

	name, squad string
}

// NewTrack gives an agent its number.
func (w *Writer) NewTrack(name string) (*Track, error) {
	if w.agents == WholeGame {
		return nil, errors.New("a recorder takes at most 16,777,215 brains in all; make another")
	}
	w.agents++
	return &Track{w: w, agent: w.agents - 1, time: w.before, name: name}, nil
}

// IsOn reports whether the track, which may be nil, is one of a writer's.
func (t *Track) IsOn(w *Writer) bool { return t != nil && t.w == w }

// SetName renames the agent.
func (t *Track) SetName(name string) {
	if name != t.name {
		t.name, t.savedIn = name, 0
	}
}

// SetSquad names the agent's squad, or none with "".
func (t *Track) SetSquad(squad string) {
	if squad != t.squad {
		t.squad, t.savedIn = squad, 0
	}
}

// OpenThink does the writer's chores that come before a think, and opens the think. If the agent must be saved
// first, it opens nothing and reports false: call Save, and then OpenSavedThink.
func (t *Track) OpenThink(dt float64) (opened bool) {
	w := t.w
	if w.now >= w.due && w.open == 0 {
		w.keepTime()
	}
	w.makeRoom()
	if t.savedIn != w.segment {
		return false
	}
	w.setDt(dt)
	w.openCall(Think, t.agent)
	return true
}

// Save writes a save record, given the brain's own save.
func (t *Track) Save(profile *ProfileText, save any, reloaded bool) {
	number := t.w.profileNumber(profile)
	t.w.text(Save, t.agent, encode(SaveText[any]{t.name, t.squad, t.time, number, reloaded, save}))
	t.savedIn = t.w.segment
}

// OpenSavedThink opens the think that OpenThink has put off.
func (t *Track) OpenSavedThink(dt float64) {
	t.w.setDt(dt)
	t.w.openCall(Think, t.agent)
}

// OpenAct opens an act, which moves time on.
func (t *Track) OpenAct(dt float64) {
	w := t.w
	w.makeRoom()
	w.setDt(dt)
	if t.time+dt > w.now {
		w.before, w.now = t.time, t.time+dt
	}
	t.time = w.now
	w.openCall(Act, t.agent)
}

// OpenHalt opens a halt.
func (t *Track) OpenHalt() {
	t.w.makeRoom()
	t.w.openCall(Halt, t.agent)
}

func (w *Writer) setDt(dt float64) {
	if dt != w.dt {
		w.writeDt(dt)
	}
}

func (w *Writer) writeDt(dt float64) {
	w.dt = dt
	w.record(Dt, 0)
	w.number(dt)
}

// Writer returns the track's writer, which takes all that belongs to an open call.
func (t *Track) Writer() *Writer { return t.w }

// ForgetSave makes the agent's next think start with a save. It does nothing on a nil track.
func (t *Track) ForgetSave() {
	if t != nil {
		t.savedIn = 0
	}
}

// Event writes a record that has only its agent: Ask, Joined, Left or Died. Like Text and Place, it does nothing on a nil track.
func (t *Track) Event(tag Tag) {
	if t != nil {
		t.w.makeRoom()
		t.w.record(tag, t.agent)
	}
}

// Text writes an Order or a Note.
func (t *Track) Text(tag Tag, text string) {
	if t != nil {
		t.w.makeRoom()
		t.w.text(tag, t.agent, asUTF8(text))
	}
}

// Place writes where the agent is.
func (t *Track) Place(x, y float64) {
	if t != nil {
		t.Event(Place)
		t.w.number(x)
		t.w.number(y)
	}
}
