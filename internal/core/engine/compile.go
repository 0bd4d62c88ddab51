package engine

import (
	"slices"

	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/jsondoc"
)

const defaultCadence = 0.25

// A Reader compiles a document against the names that a game supplies.
type Reader func(root jsondoc.Node, sensors, verbs []string) (*Program, error)

// A compiler fills a Program from a document. It records problems in the
// document and goes on, so the program is of use only if there were none.
type compiler struct {
	*Program
	gameSensors, gameVerbs supply
	nodes                  int // the count so far, over all trees
}

func newCompiler(sensors, verbs []string) *compiler {
	program := &Program{
		Genes:        slices.Clone(kernel.CoreGenes),
		GeneDefaults: slices.Repeat([]float64{kernel.NeutralGene}, len(kernel.CoreGenes)),
	}
	return &compiler{Program: program, gameSensors: newSupply(sensors), gameVerbs: newSupply(verbs)}
}

// ReadProfile is the Reader of profiles.
func ReadProfile(root jsondoc.Node, sensors, verbs []string) (*Program, error) {
	keys := []string{"$schema", "name", "description", "genes", "temperature", "cadence", "signals", "actions"}
	if !root.Versioned("", keys...) {
		return nil, root.Err()
	}
	c := newCompiler(sensors, verbs)
	for _, key := range []string{"$schema", "name", "description"} {
		root.Key(key).Or("").Text() // only checked
	}
	for _, gene := range root.Key("genes").Or([]any{}).List(0, maxListed) {
		c.addGene(gene)
	}
	c.Temperature = root.Key("temperature").Or(kernel.DefaultTemperature).Number(0, MaxNumber)
	c.Cadence = root.Key("cadence").Or(defaultCadence).Number(0, MaxNumber)
	for _, signal := range root.Key("signals").Or([]any{}).List(0, maxListed) {
		c.addSignal(signal)
	}
	for _, action := range root.Key("actions").List(1, maxListed) {
		c.addAction(action)
	}
	if err := root.Err(); err != nil {
		return nil, err
	}
	c.Fingerprint = fingerprint(c.Program)
	return c.Program, nil
}

// ReadTree is the Reader of a lone tree, for Agent.Run.
func ReadTree(root jsondoc.Node, sensors, verbs []string) (*Program, error) {
	c := newCompiler(sensors, verbs)
	c.Actions = []string{"root"}
	c.ActionTable = []Action{{Target: None, Tree: c.tree(root)}}
	return c.Program, root.Err()
}

func (c *compiler) addGene(n jsondoc.Node) {
	if !n.Object("id", "default", "description") {
		return
	}
	id, ok := n.Key("id").NewName(c.Genes)
	fallback := n.Key("default").Or(kernel.NeutralGene).Number(0, 1)
	n.Key("description").Or("").Text()
	if ok {
		c.Genes = append(c.Genes, id)
		c.GeneDefaults = append(c.GeneDefaults, fallback)
	}
}

func (c *compiler) addSignal(n jsondoc.Node) {
	if !n.Object("name", "sensor", "base", "gene", "gain") {
		return
	}
	name, ok := n.Key("name").NewName(c.Signals)
	s := Signal{
		Sensor: c.sensor(n.Key("sensor")),
		Base:   n.Key("base").Number(0, MaxNumber),
		Gene:   n.Key("gene").Choice("gene", c.Genes),
		Gain:   n.Key("gain").Number(-MaxNumber, MaxNumber),
	}
	if ok {
		c.Signals = append(c.Signals, name)
		c.SignalTable = append(c.SignalTable, s)
	}
}

var actionKeys = []string{
	"name", "description", "gene", "gate", "target", "smell", "demand", "personal", "bias",
	"hold", "decideOnEnd", "tree",
}

func (c *compiler) addAction(n jsondoc.Node) {
	if !n.Object(actionKeys...) {
		return
	}
	name, named := n.Key("name").NewName(c.Actions)
	n.Key("description").Or("").Text()
	a := Action{
		Gene:   n.Key("gene").Choice("gene", c.Genes),
		Gate:   c.gate(n.Key("gate")),
		Target: None,
	}
	if target := n.Key("target"); target.Present {
		a.Target = c.sensor(target)
	}
	a.Smell = c.value(n.Key("smell").Or(0.0), 0, 1)
	a.Demand = c.value(n.Key("demand").Or(0.0), 0, 1)
	a.Personal = c.value(n.Key("personal").Or(1.0), 0, kernel.MaxMultiplier)
	a.Bias = c.value(n.Key("bias").Or(1.0), 0, kernel.MaxMultiplier)
	a.Hold = n.Key("hold").Or(false).Bool()
	a.DecideOnEnd = n.Key("decideOnEnd").Or(false).Bool()
	if tree := n.Key("tree"); tree.Present {
		a.Tree = c.tree(tree)
	} else if named {
		a.Tree = c.defaultTree(n)
	}
	if named {
		c.Actions = append(c.Actions, name)
		c.ActionTable = append(c.ActionTable, a)
	}
}

// gate reads one test, a list of tests, or nothing.
func (c *compiler) gate(n jsondoc.Node) []Test {
	n = n.Or([]any{})
	var tests []Test
	switch n.Value.(type) {
	case map[string]any:
		tests = append(tests, c.test(n))
	case []any:
		for _, item := range n.List(0, maxInline) {
			tests = append(tests, c.test(item))
		}
	default:
		n.WrongType("an object or a list")
	}
	return tests
}

func (c *compiler) test(n jsondoc.Node) Test {
	from, ok := c.source(n, "above", "below")
	if !ok {
		return Test{}
	}
	t := Test{Source: from}
	above, below := n.Key("above"), n.Key("below")
	if above.Present || !below.Present { // with neither bound, a test passes above 0
		t.Above = c.value(above.Or(0.0), -MaxNumber, MaxNumber)
	}
	if below.Present {
		t.Below = c.value(below, -MaxNumber, MaxNumber)
	}
	return t
}

// value reads a value whose constant form is in [lo, hi].
func (c *compiler) value(n jsondoc.Node, lo, hi float64) Value {
	switch n.Value.(type) {
	case float64:
		return constantValue(n.Number(lo, hi))
	case map[string]any:
		if from, ok := c.source(n, "scale", "offset"); ok {
			return Value{
				Source: from,
				Scale:  n.Key("scale").Or(1.0).Number(-MaxNumber, MaxNumber),
				Offset: n.Key("offset").Or(0.0).Number(-MaxNumber, MaxNumber),
			}
		}
	default:
		n.WrongType("a number or an object")
	}
	return Value{}
}

// wholeValue is value, for a constant that must be whole.
func (c *compiler) wholeValue(n jsondoc.Node, lo, hi float64) Value {
	if _, ok := n.Value.(float64); ok {
		return constantValue(float64(n.Whole(lo, hi)))
	}
	return c.value(n, lo, hi)
}

// source reads the source key of an object that may also have the other keys.
func (c *compiler) source(n jsondoc.Node, others ...string) (Source, bool) {
	key, ok := n.Variant(sourceKeys, others)
	if !ok {
		return Source{}, false
	}
	n.Object(append(others, key)...)
	name := n.Key(key)
	switch key {
	case "gene":
		return Source{FromGene, int32(name.Choice(key, c.Genes))}, true
	case "sensor":
		return Source{FromSensor, int32(c.sensor(name))}, true
	default:
		return Source{FromSignal, int32(name.Choice(key, c.Signals))}, true
	}
}

func (c *compiler) sensor(n jsondoc.Node) int { return c.gameSensors.use(n, "sensor", &c.Sensors) }
func (c *compiler) verb(n jsondoc.Node) int   { return c.gameVerbs.use(n, "verb", &c.Verbs) }

// A supply is the sensors or the verbs of a game.
type supply struct {
	names []string
	// indexes has each name's index among those that the program uses, or None.
	indexes map[string]int
}

func newSupply(names []string) supply {
	s := supply{names, make(map[string]int, len(names))}
	for _, name := range names {
		s.indexes[name] = None
	}
	return s
}

// use looks a name up, and returns its index in used, to which it is added if new.
func (s supply) use(n jsondoc.Node, kind string, used *[]string) int {
	name, isText := n.Value.(string)
	index, supplied := s.indexes[name]
	if !isText || !supplied {
		return n.Choice(kind, s.names) // which reports the problem
	}
	if index == None {
		index = len(*used)
		s.indexes[name] = index
		*used = append(*used, name)
	}
	return index
}
