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
	named                  namedTrees
}

func newCompiler(format int, sensors, verbs []string) *compiler {
	program := &Program{
		Format:       format,
		Genes:        slices.Clone(kernel.CoreGenes),
		GeneDefaults: slices.Repeat([]float64{kernel.NeutralGene}, len(kernel.CoreGenes)),
	}
	return &compiler{Program: program, gameSensors: newSupply(sensors), gameVerbs: newSupply(verbs)}
}

// ReadProfile is the Reader of profiles.
func ReadProfile(root jsondoc.Node, sensors, verbs []string) (*Program, error) {
	c := newCompiler(formatOf(root), sensors, verbs)
	keys := c.added("trees").With("$schema", "name", "description", "genes", "temperature", "cadence", "signals", "actions")
	if !root.VersionedTo2("", keys) {
		return nil, root.Err()
	}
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
	if trees := root.Key("trees"); c.has(trees) {
		c.readNamedTrees(trees)
	}
	for _, action := range root.Key("actions").List(1, maxListed) {
		c.addAction(action)
	}
	if err := root.Err(); err != nil {
		return nil, err
	}
	c.link()
	hash, ok := fingerprint(c.Program)
	if !ok {
		root.Problem("is too large once its named trees are expanded")
		return nil, root.Err()
	}
	c.Fingerprint = hash
	return c.Program, nil
}

// ReadTree is the Reader of a lone tree, for Agent.Run. A lone tree names no format, and may use the latest.
func ReadTree(root jsondoc.Node, sensors, verbs []string) (*Program, error) {
	c := newCompiler(2, sensors, verbs)
	c.Actions = []string{"root"}
	c.ActionTable = []Action{{Target: None, Tree: c.tree(root)}}
	if err := root.Err(); err != nil {
		return nil, err
	}
	c.link()
	return c.Program, nil
}

func formatOf(document jsondoc.Node) int {
	if document.IsFormat2() {
		return 2
	}
	return 1
}

// added returns keys that only format 2 has.
func (c *compiler) added(keys ...string) jsondoc.Keys {
	if c.Format == 1 {
		return jsondoc.Keys{Later: keys}
	}
	return jsondoc.Keys{Known: keys}
}

// has reports whether a key that only format 2 has is there to be read.
func (c *compiler) has(key jsondoc.Node) bool { return key.Present && c.Format > 1 }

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
	if !n.ObjectOf(c.added("rise").With("name", "sensor", "base", "gene", "gain")) {
		return
	}
	name, ok := n.Key("name").NewName(c.Signals)
	s := Signal{
		Sensor:  c.sensor(n.Key("sensor")),
		Base:    n.Key("base").Number(0, MaxNumber),
		HasRise: c.has(n.Key("rise")),
	}
	s.sharesSensor = slices.ContainsFunc(c.SignalTable, func(earlier Signal) bool { return earlier.Sensor == s.Sensor })
	if s.HasRise {
		s.Rise = n.Key("rise").Number(0, MaxNumber)
		c.HasRise = true
	}
	s.Gene = n.Key("gene").Choice("gene", c.Genes)
	s.Gain = n.Key("gain").Number(-MaxNumber, MaxNumber)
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
	if !n.ObjectOf(c.added("cooldown").With(actionKeys...)) {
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
	if cooldown := n.Key("cooldown"); c.has(cooldown) {
		a.Cooldown = c.value(cooldown, 0, MaxNumber)
	}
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
