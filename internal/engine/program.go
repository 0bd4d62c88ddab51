// Package engine is the GAI loop of sections 3 to 5 of docs/spec.md: a profile
// compiled to flat tables, and the state of one agent that runs it. Packages
// gai and gai/tree are its public faces.
package engine

// The limits of section 3.
const (
	MaxProfileBytes = 1 << 20
	MaxSaveBytes    = 256 << 20
	MaxNumber       = 1e9 // bounds a profile's numbers, durations and dt
	MaxCount        = 1e15

	maxListed = 256 // actions, signals or extra genes
	maxInline = 16  // a verb's args, or a gate's tests
	maxDepth  = 64
	maxNodes  = 10000
)

// A Program is a compiled profile. Agents share it and never change it.
type Program struct {
	Temperature, Cadence float64
	Fingerprint          uint32
	// Genes holds the core genes and then the extra ones. Sensors and Verbs
	// hold only those that the profile uses.
	Genes, Signals, Actions, Sensors, Verbs []string
	Ablation                                Ablation

	geneDefaults []float64
	signals      []signal
	actions      []action
	cooldowns    int // over all trees
	largestTree  int
	mostArgs     int
}

// An Ablation changes one part of the loop for an experiment. The zero value
// is the specified loop, and no profile can ask for another.
type Ablation struct {
	// PlainGeneTerm scores with the bare gene in place of 0.05 + 2.2 * gene.
	PlainGeneTerm bool
	// FixedPriority picks the first open action, whatever the scores.
	FixedPriority bool
	// ForcedOrder picks the ordered action whenever its gate is open.
	ForcedOrder bool
	// RestartTrees halts the active tree before every tick of it.
	RestartTrees bool
	// RawSignals makes each signal its sensor's present reading.
	RawSignals bool
	// Hash, if set, replaces the specified hash of genome and salt.
	Hash func(genome map[string]float64, salt uint32) uint32
}

type signal struct {
	sensor, gene int
	base, gain   float64
}

type action struct {
	gene                          int
	gate                          []test
	target                        int // a sensor, or none
	smell, demand, personal, bias value
	hold, decideOnEnd             bool
	tree                          []node
}

// none is the absent action, sensor or target.
const none = -1

type origin uint8

const (
	absent origin = iota
	constant
	fromGene
	fromSensor
	fromSignal
)

// sourceKeys are the JSON keys of the origins from fromGene on.
var sourceKeys = []string{"gene", "sensor", "signal"}

type source struct {
	origin origin
	index  int32
}

// A value is source * scale + offset. A constant is its offset.
type value struct {
	source
	scale, offset float64
}

func constantValue(x float64) value { return value{source: source{origin: constant}, offset: x} }

type test struct {
	source
	above, below value
}

type nodeKind uint8

const (
	verbNode nodeKind = iota
	conditionNode
	sequenceNode
	selectorNode
	parallelNode
	inverterNode
	repeatNode
	waitNode
	cooldownNode
	timeoutNode
)

// nodeKeys are the JSON keys of the node kinds.
var nodeKeys = []string{
	"verb", "condition", "sequence", "selector", "parallel",
	"inverter", "repeat", "wait", "cooldown", "timeout",
}

// A node is an element of a tree stored in preorder: the first child of node i
// is i+1, and a child's next sibling is its end.
type node struct {
	kind     nodeKind
	reactive bool
	end      int // one past the last descendant
	parent   int
	children int
	slot     int   // a verb's index in Verbs, or a cooldown's in readyAt
	amount   value // need, times or seconds
	test     test
	args     []value
}
