package arena

// A View is one frame of an episode, for a replay. X runs right and Y down.
type View struct {
	Width, Height float64
	// XLabel and YLabel, if set, say what the axes of a map that is not of space mean.
	XLabel, YLabel string
	// Fields are drawn first, then Shapes in order, then the agents.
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
	// Choices are the working of the last decision.
	Choices []Choice
	// Notes are the running tree, the plan or the reasons, as lines of text.
	Notes string
}

// A Choice is how an action fared in a decision.
type Choice struct {
	Name               string
	Open               bool // whether its gate let it be chosen
	Score, Probability float64
}
