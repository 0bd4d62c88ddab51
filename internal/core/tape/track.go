package tape

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"math"
)

// A Track is one agent's part of a recording.
type Track struct {
	w       *Writer
	agent   uint32
	check   uint32 // of the open call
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
	return &Track{w: w, agent: w.agents - 1, time: w.now, name: name}, nil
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

// PrepareThink does the writer's chores that come before a think, and reports whether the agent must now be saved.
func (t *Track) PrepareThink() (needsSave bool) {
	w := t.w
	if w.now >= w.due && w.open == 0 {
		w.keepTime()
	}
	w.makeRoom()
	return t.savedIn != w.segment
}

// Save writes a save record.
func (t *Track) Save(profile *ProfileText, save any, reloaded bool) {
	number := t.w.profileNumber(profile)
	t.w.text(Save, t.agent, encode(SaveText{t.name, t.squad, t.time, number, reloaded, json.RawMessage(encode(save))}))
	t.savedIn = t.w.segment
}

// OpenThink opens a think, after PrepareThink.
func (t *Track) OpenThink(dt float64) {
	t.w.setDt(dt)
	t.openCall(Think)
}

// OpenAct opens an act, which moves time on.
func (t *Track) OpenAct(dt float64) {
	w := t.w
	w.makeRoom()
	w.setDt(dt)
	t.time += dt
	if t.time < w.now {
		t.time = w.now
	}
	w.now = t.time
	t.openCall(Act)
}

// OpenHalt opens a halt.
func (t *Track) OpenHalt() {
	t.w.makeRoom()
	t.openCall(Halt)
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

func (t *Track) openCall(tag Tag) {
	t.check = 0
	t.w.open++
	t.w.record(tag, t.agent)
}

// Fold folds numbers into the open call's check.
func (t *Track) Fold(numbers []float64) {
	check := t.check
	for _, x := range numbers {
		check = Fold(check, x)
	}
	t.check = check
}

// End closes a call that has gone through.
func (t *Track) End(status uint8) {
	t.w.open--
	t.w.record(End, t.check>>10<<2|uint32(status))
}

// Threw closes a call in which the game's code has panicked.
func (t *Track) Threw() {
	t.w.open--
	t.savedIn = 0
	t.w.record(Threw, 0)
}

// Reading writes what a sensor has returned.
func (t *Track) Reading(sensor uint32, x float64) {
	w := t.w
	if short := float32(x); float64(short) == x {
		w.buffer = binary.LittleEndian.AppendUint64(w.buffer, uint64(math.Float32bits(short))<<32|uint64(sensor<<8|uint32(ShortReading)))
		return
	}
	w.record(Reading, sensor)
	w.number(x)
}

// Verb writes what the verb of a node has returned.
func (t *Track) Verb(node int, first bool, result uint8) {
	operand := uint32(node)<<3 | uint32(result)
	if first {
		operand |= 4
	}
	t.w.record(Verb, operand)
}

// Halted writes that the verb of a node is halted.
func (t *Track) Halted(node int) { t.w.record(Halted, uint32(node)) }

// Decision writes a decision. A gated action's score is any negative number.
func (t *Track) Decision(action, target int, draw float64, scores []float64) {
	w := t.w
	w.record(Decision, uint32(len(scores)))
	w.word(uint32(action))
	w.word(uint32(target))
	w.number(draw)
	for _, score := range scores {
		if score < 0 {
			score = -1
		}
		w.number(score)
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
		t.w.text(tag, t.agent, text)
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
