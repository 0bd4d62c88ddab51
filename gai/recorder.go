package gai

import (
	"errors"
	"fmt"
	"io"

	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/core/tape"
)

// A Recorder keeps all that enters some brains, so that `experiment inspect` can show why each acted.
// docs/recording.md is its manual. It and its brains must be used by one goroutine at a time.
type Recorder struct{ writer *tape.Writer }

// NewRecorder returns a recorder that streams to out, at least once in each second of the game's time. Call Flush at the end.
func NewRecorder(out io.Writer) *Recorder { return &Recorder{tape.NewStream(out)} }

// NewRingRecorder returns a recorder that keeps the last so many seconds in memory, and up to half as many again, for Dump.
// It never holds much over 96 MiB, so it keeps less of a very large crowd.
func NewRingRecorder(seconds float64) (*Recorder, error) {
	if seconds > 0 && seconds <= engine.MaxNumber {
		return &Recorder{tape.NewRing(seconds)}, nil
	}
	return nil, fmt.Errorf("seconds: must be above 0 and at most %d, not %v", int(engine.MaxNumber), seconds)
}

// Flush writes out all that a streaming recorder holds. A failed write never stops the game: the recording
// ends there, and Flush returns the error from then on.
func (r *Recorder) Flush() error { return r.writer.Flush() }

// Dump writes what a ring recorder holds as a recording. The recorder goes on.
func (r *Recorder) Dump(out io.Writer) error { return r.writer.Dump(out) }

// Note adds a note about the whole game to the timeline.
func (r *Recorder) Note(text string) { r.writer.Note(text) }

// A Shape is something on a recording's map that is not an agent. X runs right and Y down.
type Shape struct {
	// Kind is "box" or "line", from (X, Y) to (X2, Y2); or "disc" or "ring", about (X, Y).
	Kind                 string
	X, Y, X2, Y2, Radius float64
	// Colour is a CSS colour. Each Label is listed once in the map's key. Either may be empty.
	Colour, Label string
}

// Draw puts shapes on a named layer of the map. They stay until that layer is drawn again; drawing none clears it.
func (r *Recorder) Draw(layer string, shapes ...Shape) error {
	converted := make([]tape.Shape, len(shapes))
	for i, shape := range shapes {
		converted[i] = tape.Shape(shape)
	}
	return r.writer.Draw(layer, converted)
}

var errZeroRecorder = errors.New("a zero Recorder cannot record; use NewRecorder or NewRingRecorder")

// Record attaches the brain to a recorder under a name, in place of any other. It may be called at any time, and
// the recording starts with the next think. A nil recorder detaches the brain.
func (b *Brain[A]) Record(r *Recorder, name string) error {
	agent := b.agent()
	switch {
	case r == nil:
		agent.Track = nil
	case r.writer == nil:
		return errZeroRecorder
	case agent.Game == nil:
		return errors.New("a zero Brain cannot be recorded; make one from a profile")
	case agent.Track.IsOn(r.writer):
		agent.Track.SetName(name)
	default:
		track, err := r.writer.NewTrack(name)
		if err != nil {
			return err
		}
		agent.Track = track
	}
	return nil
}

// RecordPlace says where the agent is on the map. Like RecordNote and RecordDeath, it does nothing if the brain is not being recorded.
func (b *Brain[A]) RecordPlace(x, y float64) { b.agent().Track.Place(x, y) }

// RecordNote adds a note about the agent to the timeline.
func (b *Brain[A]) RecordNote(text string) { b.agent().Track.Text(tape.Note, text) }

// RecordDeath marks the agent's death on the timeline. [Squad.Kill] calls it.
func (b *Brain[A]) RecordDeath() { b.agent().Track.Event(tape.Died) }

// Record attaches every member to a recorder, and each that joins later. One that is not on that recorder yet
// is named by the squad's name and its id, as in "red 3". A nil recorder detaches the squad and its members.
func (s *Squad[A]) Record(r *Recorder, name string) error {
	if r != nil && r.writer == nil {
		return errZeroRecorder
	}
	s.recorder, s.name = r, name
	for m := range s.members.all() {
		if err := s.recordMember(*m); err != nil {
			return err
		}
	}
	return nil
}

func (s *Squad[A]) recordMember(m SquadMember[A]) error {
	if s.trackOf(&m) == nil {
		if err := m.Brain.Record(s.recorder, fmt.Sprint(s.name, " ", m.ID)); err != nil {
			return err
		}
	}
	if track := s.trackOf(&m); track != nil {
		track.SetSquad(s.name)
	}
	return nil
}

// trackOf returns a member's track, if that is on the squad's recorder.
func (s *Squad[A]) trackOf(m *SquadMember[A]) *tape.Track {
	if track := m.Brain.agent().Track; s.recorder != nil && track.IsOn(s.recorder.writer) {
		return track
	}
	return nil
}
