package engine

import (
	"slices"

	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/jsondoc"
)

// What the seed is XORed with to start the other two streams.
const (
	verbStreamKey  = 0x9E3779B9
	phaseStreamKey = 0x85EBCA6B
)

// An Intent is an index into Program.Actions, or None, and a target, or None.
type Intent struct{ Action, Target int }

// NoIntent is the intent of an agent that has picked nothing.
var NoIntent = Intent{None, None}

// State is all that one agent has of its own (section 5.1), as plain data. A large crowd's ticks wait mostly
// for memory, so this struct and its numbers hold only what every tick uses. The rest is in Cold.
type State struct {
	Status Status // the result of the tree's last tick
	Beat   bool   // the timer has run out since the last decision
	Asked  bool   // the next think must decide, even during a hold
	// HasStrayNodes is set if a node may be other than idle under a parent that is not running.
	// Only resuming a save that has an ended node outside a parallel leads to that. WatchNodes sets it too.
	HasStrayNodes  bool
	watched        bool // whether there are results to write
	hasReadings    bool // false only if every reading is Unread
	busy           bool // set while the game's verbs may be on the stack
	thinking       bool // set from the start of a think until it has gone through
	haltWhenDone   bool // set if the game's code has called Halt, which must wait for the think or act to end
	VerbStream     kernel.Stream
	Intent, Active Intent  // the last pick, and the one whose tree is under way
	Timer, Clock   float64 // seconds to the next beat, and seconds acted so far

	// shortcut is the node of the active tree at which its next tick starts. Nil stands for the root.
	shortcut *Node
	numbers  []float64 // as Program.layout says
	// The slots of the readings are copied from the layout, since they are cleared on every tick.
	readingsStart, readingsEnd uint32
	// States is by node. Only the active tree has nodes that are not idle, so all trees share it, and Progress too.
	States []Status
	Order  string // the ordered action's name, which the profile need not have
	*Cold         // nil in a zero State
}

// Cold is the part of a State that a tick touches only if it decides.
type Cold struct {
	Decisions, NaNReadings int64
	DecisionStream         kernel.Stream
	Salt                   uint32
	Ordered                int // the index of the action that Order names, or None
	Last                   Decision

	// These five are windows on the state's numbers. A tick goes to the numbers directly.
	Genes    []float64 // by Program.Genes
	Signals  []float64 // by Program.Signals
	Readings []float64 // by Program.Sensors: this tick's reading, or Unread
	Progress []float64 // by node: the seconds or times that are left, or a parallel's need
	ReadyAt  []float64 // by cooldown: the Clock at which it is over

	results []Status      // nil unless WatchNodes was called
	Genome  kernel.Genome // as it was given, with no defaults
	// Dropped lists what the last resume or reload could not keep (section 11.6).
	Dropped []string
}

// ColdOrZero returns the state's cold part, or an empty one if the state is zero.
func (s *State) ColdOrZero() *Cold {
	if s.Cold == nil {
		return new(Cold)
	}
	return s.Cold
}

// NewState returns the state of an agent that has yet to be seeded.
func (p *Program) NewState() State {
	actions := len(p.Actions)
	working := make([]float64, 2*actions)
	last := Decision{Terms: make([]kernel.Terms, actions), Scores: working[:actions:actions], Probabilities: working[actions:]}
	s := State{
		Intent: NoIntent, Active: NoIntent, Asked: true,
		States: make([]Status, p.LargestTree),
		Cold:   &Cold{Ordered: None, Last: last},
	}
	p.layout.giveNumbers(&s)
	return s
}

// Adopt returns a state for this program, from that of another with the same fingerprint. The two can list different
// sensors, because of where their named trees are, and which are unused. The result shares memory with s.
func (p *Program) Adopt(s State, from *Program) State {
	s.shortcut = nil
	if p.layout == from.layout && slices.Equal(p.Sensors, from.Sensors) {
		return s
	}
	old := s.Cold
	s.Cold = new(*old)
	p.layout.giveNumbers(&s)
	copy(s.Genes, old.Genes)
	copy(s.Signals, old.Signals)
	copy(s.Progress, old.Progress)
	copy(s.ReadyAt, old.ReadyAt)
	for i, name := range p.Sensors {
		if k := slices.Index(from.Sensors, name); k != None {
			s.Readings[i] = old.Readings[k]
		}
	}
	return s
}

// Seed sets all of a new state that follows from the genome, which it keeps, and the salt.
func (p *Program) Seed(s *State, genome kernel.Genome, salt uint32) {
	hash := kernel.Hash
	if p.Ablation.Hash != nil {
		hash = p.Ablation.Hash
	}
	seed := kernel.Stream(hash(genome, salt))
	phase := seed ^ phaseStreamKey
	s.Genome = genome
	s.Salt = salt
	s.Timer = float64(p.Cadence * phase.Float64())
	s.DecisionStream = seed
	s.VerbStream = seed ^ verbStreamKey
	for i, id := range p.Genes {
		value, ok := genome[id]
		if !ok {
			value = p.GeneDefaults[i]
		}
		s.Genes[i] = value
	}
}

// CheckGenome refuses a genome that is bad, or has a gene that the program lacks.
func (p *Program) CheckGenome(genome kernel.Genome) error {
	// A sound genome is accepted here with no allocation. The reader below only words the error.
	sound := 0
	for _, id := range p.Genes {
		if value, ok := genome[id]; ok && value >= 0 && value <= 1 {
			sound++
		}
	}
	if sound > 0 && sound == len(genome) {
		return nil
	}
	root := jsondoc.Read("genome", jsondoc.Numbers(genome))
	root.GenomeOf(p.Genes)
	return root.Err()
}
