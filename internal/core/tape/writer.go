package tape

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/gailab/gailab/internal/jsondoc"
)

const (
	streamSpan   = 10 // seconds in a segment of a stream
	flushSeconds = 1
	flushBytes   = 64 << 10
	segmentBytes = 32 << 20 // a ring's segment ends once it has passed this
)

// A Writer turns what its Tracks tell it into records. It either streams them, or is a ring that keeps the last three segments.
type Writer struct {
	buffer      []byte   // a ring's present segment, or what a stream has yet to hand on
	full        int      // the length of buffer that calls for a flush or a new segment
	now         float64  // the recording's time
	before      float64  // the time from which now was last reached, at which a new agent starts
	due         float64  // the time of the next flush or new segment
	dt          float64  // that of the segment's last dt record, or NaN
	open        int      // the count of open calls
	check       uint32   // of the innermost open call
	outerChecks []uint32 // of the others

	segment    int // counts the segments, from 1
	segmentEnd float64
	span       float64
	layers     []layer // those with shapes
	agents     uint32  // the count so far

	// profiles are those written in this segment. Those of the last are kept so that they need not be encoded again.
	profiles, lastProfiles map[*ProfileText]writtenProfile

	out     io.Writer // nil in a ring
	err     error     // the first from out, after which nothing is written
	earlier [2][]byte // a ring's other segments, the older first
}

type writtenProfile struct {
	number uint32
	text   string // of its record
}

// A layer is kept as its record's text, to be written again in each segment.
type layer struct{ name, text string }

// NewStream returns a writer that hands its records to out.
func NewStream(out io.Writer) *Writer {
	w := &Writer{out: out, span: streamSpan, full: flushBytes, buffer: header()}
	w.startSegment()
	return w
}

// NewRing returns a writer that keeps at least so many seconds.
func NewRing(seconds float64) *Writer {
	w := &Writer{span: seconds / 2, full: segmentBytes}
	w.startSegment()
	return w
}

func header() []byte { return binary.LittleEndian.AppendUint32([]byte(Magic), Format) }

func (w *Writer) startSegment() {
	if w.out == nil {
		w.earlier[0], w.earlier[1], w.buffer = w.earlier[1], w.buffer, w.earlier[0][:0]
	}
	w.segment++
	w.segmentEnd = w.now + w.span
	w.dt = math.NaN()
	w.lastProfiles, w.profiles = w.profiles, map[*ProfileText]writtenProfile{}
	w.text(Segment, 0, encode(SegmentText{Runtime: "Go", Time: w.now}))
	for _, l := range w.layers {
		w.text(Layer, 0, l.text)
	}
}

// keepTime starts a segment if one is due, and flushes a stream. No call may be open.
func (w *Writer) keepTime() {
	if w.now >= w.segmentEnd {
		w.startSegment()
	}
	w.due = w.segmentEnd
	if w.out != nil {
		w.due = min(w.due, w.now+flushSeconds)
		w.flush()
	}
}

// makeRoom keeps the buffer bounded.
func (w *Writer) makeRoom() {
	if len(w.buffer) >= w.full {
		w.empty()
	}
}

func (w *Writer) empty() {
	if w.out != nil {
		w.flush()
	} else if w.open == 0 {
		w.startSegment()
	}
}

func (w *Writer) flush() {
	if w.err == nil && len(w.buffer) > 0 {
		_, w.err = w.out.Write(w.buffer)
	}
	w.buffer = w.buffer[:0]
}

// Flush hands on all that a stream holds, and returns the first error that writing has met. It does nothing in a ring.
func (w *Writer) Flush() error {
	if w.out != nil {
		w.flush()
	}
	return w.err
}

// Dump writes what a ring holds, as a whole recording.
func (w *Writer) Dump(out io.Writer) error {
	if w.out != nil {
		return errors.New("a recorder that streams has nothing to dump; call Flush")
	}
	for _, part := range [][]byte{header(), w.earlier[0], w.earlier[1], w.buffer} {
		if _, err := out.Write(part); err != nil {
			return err
		}
	}
	return nil
}

// Note adds a note about the whole game.
func (w *Writer) Note(text string) {
	w.makeRoom()
	w.text(Note, WholeGame, asUTF8(text))
}

// Draw replaces the shapes of a layer.
func (w *Writer) Draw(name string, shapes []Shape) error {
	if err := checkShapes(shapes); err != nil {
		return err
	}
	drawn := layer{name, encode(LayerText{Layer: name, Shapes: append([]Shape{}, shapes...)})}
	w.makeRoom()
	w.text(Layer, 0, drawn.text)
	i := slices.IndexFunc(w.layers, func(l layer) bool { return l.name == name })
	switch {
	case i >= 0 && len(shapes) > 0:
		w.layers[i] = drawn
	case i >= 0:
		w.layers = slices.Delete(w.layers, i, i+1)
	case len(shapes) > 0:
		w.layers = append(w.layers, drawn)
	}
	return nil
}

func checkShapes(shapes []Shape) error {
	for i, s := range shapes {
		if !slices.Contains(ShapeKinds, s.Kind) {
			return fmt.Errorf("shapes[%d]: %s", i, jsondoc.Unknown("kind", s.Kind, ShapeKinds))
		}
		for _, x := range [...]float64{s.X, s.Y, s.X2, s.Y2, s.Radius} {
			if math.IsNaN(x) || math.IsInf(x, 0) {
				return fmt.Errorf("shapes[%d]: has the number %v, which is not finite", i, x)
			}
		}
	}
	return nil
}

// profileNumber returns the number of a profile in this segment, and writes the profile if it has none yet.
func (w *Writer) profileNumber(profile *ProfileText) uint32 {
	if written, ok := w.profiles[profile]; ok {
		return written.number
	}
	written, ok := w.lastProfiles[profile]
	if !ok {
		written.text = encode(profile)
	}
	written.number = uint32(len(w.profiles))
	w.profiles[profile] = written
	w.text(Profile, written.number, written.text)
	return written.number
}

func (w *Writer) record(tag Tag, operand uint32) { w.word(operand<<8 | uint32(tag)) }

// word and number spell out their appends, which lets the compiler leave all of the buffer but its length alone.
func (w *Writer) word(x uint32) {
	w.buffer = append(w.buffer, byte(x), byte(x>>8), byte(x>>16), byte(x>>24))
}

func (w *Writer) twoWords(x uint64) {
	w.buffer = append(w.buffer, byte(x), byte(x>>8), byte(x>>16), byte(x>>24), byte(x>>32), byte(x>>40), byte(x>>48), byte(x>>56))
}

func (w *Writer) number(x float64) { w.twoWords(math.Float64bits(x)) }

// text writes a record whose text is UTF-8.
func (w *Writer) text(tag Tag, operand uint32, text string) {
	w.record(tag, operand)
	w.word(uint32(len(text)))
	w.buffer = append(w.buffer, text...)
	w.buffer = append(w.buffer, "\x00\x00\x00"[:-len(text)&3]...)
}

func asUTF8(text string) string { return strings.ToValidUTF8(text, "\ufffd") }

// encode returns the JSON of a value whose numbers are all finite.
func encode(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}
