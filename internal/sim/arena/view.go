package arena

// A View is one frame of an episode, for a replay. X runs right and Y down.
type View struct {
	Width, Height float64
	// XLabel and YLabel, if set, say what the axes of a map that is not of space mean.
	XLabel, YLabel string
	// Fields are drawn first, then Shapes, then the agents. Rings go over the agents.
	Fields []Field
	Shapes []Shape
	// Spots are where the agents are, by side and then by index.
	Spots [][]Point
	// Gauges are charted over the episode. Every frame has the same ones.
	Gauges []Reading
}

// A Point is a place on a map.
type Point struct{ X, Y float64 }

// A Shape is something on a map that is not an agent.
type Shape struct {
	// Kind is "box", from one corner to the other; "line"; or "disc" or "ring", about From.
	Kind     string
	From, To Point
	Radius   float64
	// Colour is a CSS colour. Shapes with a Label are listed in the map's key, once for each label.
	Colour, Label string
	// Layer groups shapes that change together, so that the others are not stored again. A layer's shapes are drawn in order.
	// A layer goes on top of the rest in the frame in which it comes to have shapes.
	Layer string
}

// OnLayer puts some shapes on a layer, and returns them.
func OnLayer(layer string, shapes ...Shape) []Shape {
	for i := range shapes {
		shapes[i].Layer = layer
	}
	return shapes
}

// A SideLook is how a world's views tell one side from another.
type SideLook struct {
	// Name is the word for the side in labels, such as "blue". Colour is a CSS colour.
	Name, Colour string
}

// A Verdict says who has won an episode.
type Verdict struct {
	Side   int    // -1 for a draw
	Reason string // what decided it, as in "it owns more outposts, 3 to 2"
}

// A Field is a grid of intensities, stretched over the whole map.
type Field struct {
	Label, Colour string
	Columns       int
	// Cells go row by row, from 0 for nothing to 255.
	Cells []uint8
}

// A Reading is a named number.
type Reading struct {
	Name  string
	Value float64
}

// A Mind is what a controller can tell of one agent. All but Doing may be empty.
type Mind struct {
	// Doing is the action, state or step under way.
	Doing string
	// Genome has the agent's genes by id, and Label is gai.Genome.Label of them.
	Genome map[string]float64
	Label  string
	// Order is the squad's order, for a living agent that is not the leader.
	Order string
	// Signals are the agent's smoothed readings.
	Signals []Reading
	// Notes are the last decision, the running tree, the plan or the reasons, as lines of text.
	Notes string
}
