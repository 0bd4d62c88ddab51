package engine

import (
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

// State is all that one agent has of its own (section 5.1), as plain data. The
// fields that every tick uses come first.
type State struct {
	Status Status // the result of the tree's last tick
	Beat   bool   // the timer has run out since the last decision
	Asked  bool   // the next think must decide, even during a hold
	// HasStrayNodes is set if a node may be other than idle under a parent that is not running.
	// Only resuming a save that has an ended node outside a parallel leads to that. WatchNodes sets it too.
	HasStrayNodes  bool
	VerbStream     kernel.Stream
	Intent, Active Intent  // the last pick, and the one whose tree is under way
	Timer, Clock   float64 // seconds to the next beat, and seconds acted so far

	Signals []float64 // by Program.Signals
	// factors caches each signal's kernel.SignalFactor and then, if any has a rise, each one's for that.
	factors []float64
	// Readings holds the reading of each sensor that IsRead in this tick, by Program.Sensors.
	Readings []float64
	IsRead   []bool
	// States and Progress are by node. Only the active tree has nodes that are not idle, so all trees share them.
	// Progress is the seconds or times that are left, or a parallel's need.
	States   []Status
	Progress []float64
	results  []Status  // nil unless WatchNodes was called
	args     []float64 // the memory of Call.Args
	ReadyAt  []float64 // by cooldown: the Clock at which it is over
	Genes    []float64 // by Program.Genes

	Decisions, NaNReadings int64
	DecisionStream         kernel.Stream
	Salt                   uint32
	Ordered                int // the index of the action that Order names, or None
	Last                   Decision
	Order                  string        // the ordered action's name, which the profile need not have
	Genome                 kernel.Genome // as it was given, with no defaults
}

// NewState returns the state of an agent that has yet to be seeded. Its numbers
// are cut from one block, those used on every tick first, so that a tick
// touches few cache lines.
func (p *Program) NewState() State {
	s := State{Intent: NoIntent, Active: NoIntent, Asked: true, Ordered: None}
	factors := len(p.Signals)
	if p.HasRise {
		factors *= 2
	}
	parts := []struct {
		slice  *[]float64
		length int
	}{
		{&s.Signals, len(p.Signals)},
		{&s.factors, factors},
		{&s.Readings, len(p.Sensors)},
		{&s.args, p.MostArgs},
		{&s.Progress, p.LargestTree},
		{&s.ReadyAt, p.Cooldowns},
		{&s.Genes, len(p.Genes)},
		{&s.Last.Scores, len(p.Actions)},
		{&s.Last.Probabilities, len(p.Actions)},
	}
	total := 0
	for _, part := range parts {
		total += part.length
	}
	block := make([]float64, total)
	for _, part := range parts {
		*part.slice = block[:part.length:part.length]
		block = block[part.length:]
	}
	s.IsRead = make([]bool, len(p.Sensors))
	s.States = make([]Status, p.LargestTree)
	s.Last.Terms = make([]kernel.Terms, len(p.Actions))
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
