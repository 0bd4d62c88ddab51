package inspect

import (
	"encoding/json"
	"maps"
	"math"
	"slices"

	"github.com/gailab/gailab/internal/core/tape"
	"github.com/gailab/gailab/internal/sim/arena"
)

// stageChunkBytes is about how much a chunk of the map holds, beyond what it starts with.
const stageChunkBytes = 512 << 10

// A stage is the map over time: the agents' places, the layers of shapes and the fields.
// Each of its chunks starts with the whole map, so that any frame needs only one.
type stage struct {
	Bounds *bounds    `json:"bounds"` // nil if nothing was ever placed or drawn
	XLabel string     `json:"xLabel"`
	YLabel string     `json:"yLabel"`
	Key    []keyEntry `json:"key"`
	Chunks []chunkAt  `json:"chunks"`

	fixed    bool // whether Bounds are the world's, and do not grow
	labelled map[string]bool
	places   map[int][]place // by agent, in the open chunk
	layers   []drawing       // those with shapes, as they were last drawn, from the bottom up
	first    int             // the open chunk's frame
	room     int             // its bytes to go
	drawings []drawing
	fields   []fieldsAt
}

// A chunkAt is a chunk, and the first frame that it covers.
type chunkAt struct {
	Frame int `json:"frame"`
	Chunk int `json:"chunk"`
}

type bounds struct {
	Left   float64 `json:"left"`
	Top    float64 `json:"top"`
	Right  float64 `json:"right"`
	Bottom float64 `json:"bottom"`
}

type keyEntry struct {
	Label  string `json:"label"`
	Kind   string `json:"kind"`
	Colour string `json:"colour"`
}

type place struct {
	frame int
	x, y  float64
}

type drawing struct {
	Frame  int          `json:"frame"`
	Layer  string       `json:"layer"`
	Shapes []tape.Shape `json:"shapes"`
}

type fieldsAt struct {
	Frame  int             `json:"frame"`
	Fields json.RawMessage `json:"fields"`
}

func newStage() *stage {
	return &stage{Key: []keyEntry{}, Chunks: []chunkAt{}, labelled: map[string]bool{}, places: map[int][]place{}, room: stageChunkBytes}
}

// drawable reports whether a point is finite, even as float32.
func drawable(x, y float64) bool {
	return math.Abs(x) <= math.MaxFloat32 && math.Abs(y) <= math.MaxFloat32
}

func (s *stage) include(x, y float64) {
	switch b := s.Bounds; {
	case s.fixed || !drawable(x, y):
	case b == nil:
		s.Bounds = &bounds{x, y, x, y}
	default:
		*b = bounds{min(b.Left, x), min(b.Top, y), max(b.Right, x), max(b.Bottom, y)}
	}
}

func (s *stage) label(entry keyEntry) {
	const mostLabels = 40 // a game may give each shape a label of its own
	if entry.Label != "" && !s.labelled[entry.Label] && len(s.Key) < mostLabels {
		s.labelled[entry.Label], s.Key = true, append(s.Key, entry)
	}
}

func (s *stage) place(frame, agent int, x, y float64) {
	const rowBytes = 16
	places := s.places[agent]
	if last := len(places) - 1; !drawable(x, y) || last >= 0 && places[last].x == x && places[last].y == y {
		return
	}
	s.include(x, y)
	s.places[agent] = append(places, place{frame, x, y})
	s.room -= rowBytes
}

func (s *stage) draw(frame int, layer string, shapes []tape.Shape) {
	const shapeBytes = 64
	drawn := drawing{frame, layer, append([]tape.Shape{}, shapes...)}
	i := slices.IndexFunc(s.layers, func(d drawing) bool { return d.Layer == layer })
	switch {
	case i >= 0 && slices.Equal(s.layers[i].Shapes, shapes), i < 0 && len(shapes) == 0:
		return
	case i < 0:
		s.layers = append(s.layers, drawn)
	case len(shapes) == 0:
		s.layers = slices.Delete(s.layers, i, i+1)
	default:
		s.layers[i] = drawn
	}
	s.drawings = append(s.drawings, drawn)
	s.room -= shapeBytes * (1 + len(shapes))
	for _, shape := range shapes {
		s.label(keyEntry{shape.Label, shape.Kind, shape.Colour})
		if shape.Kind == "box" || shape.Kind == "line" {
			s.include(shape.X, shape.Y)
			s.include(shape.X2, shape.Y2)
		} else {
			s.include(shape.X-shape.Radius, shape.Y-shape.Radius)
			s.include(shape.X+shape.Radius, shape.Y+shape.Radius)
		}
	}
}

// shade sets the fields of one frame.
func (s *stage) shade(frame int, fields []arena.Field) {
	if len(fields) == 0 {
		return
	}
	for _, field := range fields {
		s.label(keyEntry{field.Label, "box", field.Colour})
	}
	text, _ := json.Marshal(fields) // they hold only texts, whole numbers and bytes
	s.fields = append(s.fields, fieldsAt{frame, text})
	s.room -= len(text)
}

// startFrame starts another chunk if the open one is full.
func (s *stage) startFrame(frame int, out *chunks) {
	if s.room > 0 {
		return
	}
	s.pack(out)
	s.first, s.room = frame, stageChunkBytes
	s.drawings, s.fields = slices.Clone(s.layers), nil
	for agent, places := range s.places {
		s.places[agent] = append(places[:0], places[len(places)-1])
	}
}

// finish packs the last chunk. Bounds that have grown to fit get a margin, for the markers at their edge.
func (s *stage) finish(out *chunks) {
	const share = 0.03
	s.pack(out)
	if b := s.Bounds; b != nil && !s.fixed {
		margin := share * max(b.Right-b.Left, b.Bottom-b.Top)
		*b = bounds{b.Left - margin, b.Top - margin, b.Right + margin, b.Bottom + margin}
	}
}

func (s *stage) pack(out *chunks) {
	when, where := intTable("agent", "frame"), float32Table(2)
	for _, agent := range slices.Sorted(maps.Keys(s.places)) {
		for _, p := range s.places[agent] {
			when.addInts(agent, p.frame)
			where.addFloats(p.x, p.y)
		}
	}
	head := map[string]any{"drawings": append([]drawing{}, s.drawings...), "fields": append([]fieldsAt{}, s.fields...)}
	s.Chunks = append(s.Chunks, chunkAt{s.first, out.add(head, namedTable{"when", when}, namedTable{"where", where})})
}
