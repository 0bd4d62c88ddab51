// Package tape writes the records of docs/recording-format.md. Package conform/recording reads them.
package tape

import (
	"math"
)

// A file starts with Magic, and then a word that holds Format.
const (
	Magic  = "\x89GAI\r\n\x1a\n"
	Format = 1
)

// A Tag is the kind of a record.
type Tag uint8

// The tags. Those from Order on are followed by a text.
const (
	Dt Tag = iota + 1
	Think
	Act
	Halt
	End
	Threw
	Reading
	ShortReading
	Verb
	Halted
	Decision
	Ask
	Joined
	Left
	Died
	Place
	Order
	Note
	Segment
	Profile
	Save
	Layer
)

// WholeGame is the agent of a note that is about no agent. Every agent's number is lower.
const WholeGame = 1<<24 - 1

// A SegmentText is the text of a segment record.
type SegmentText struct {
	Runtime string  `json:"runtime"`
	Time    float64 `json:"time"`
}

// A ProfileText is the text of a profile record. The names are in id order.
type ProfileText struct {
	Text    string   `json:"text"`
	Sensors []string `json:"sensors"`
	Verbs   []string `json:"verbs"`
}

// A SaveText is the text of a save record. S holds the brain's own save.
type SaveText[S any] struct {
	Name     string  `json:"name"`
	Squad    string  `json:"squad"`
	Time     float64 `json:"time"`
	Profile  uint32  `json:"profile"`
	Reloaded bool    `json:"reloaded"`
	Save     S       `json:"save"`
}

// A LayerText is the text of a layer record.
type LayerText struct {
	Layer  string  `json:"layer"`
	Shapes []Shape `json:"shapes"`
}

// A Shape is something on the map that is not an agent. It converts to and from gai.Shape.
type Shape struct {
	Kind   string  `json:"kind"`
	X      float64 `json:"x,omitempty"`
	Y      float64 `json:"y,omitempty"`
	X2     float64 `json:"x2,omitempty"`
	Y2     float64 `json:"y2,omitempty"`
	Radius float64 `json:"radius,omitempty"`
	Colour string  `json:"colour,omitempty"`
	Label  string  `json:"label,omitempty"`
}

// ShapeKinds are the kinds that a shape may have.
var ShapeKinds = []string{"box", "line", "disc", "ring"}

// Fold returns a call's check with a number folded into it.
func Fold(check uint32, x float64) uint32 {
	const multiplier = 0x9E3779B1
	bits := math.Float64bits(x)
	if x == 0 || math.IsNaN(x) {
		bits = 0
	}
	return (check + (uint32(bits) + uint32(bits>>32))) * multiplier
}
