package gai

import (
	"encoding/json"
	"errors"
	"iter"
	"maps"
	"slices"

	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/jsondoc"
)

// A Brain is one agent's state under a Profile. Its ticks allocate nothing.
//
// A panic in a sensor, verb or halt reaches the caller, and ends that tick. The brain can
// then be ticked, halted or saved (section 5.7 of docs/spec.md).
type Brain[A any] engine.SealedAgent[A]

func (b *Brain[A]) agent() *engine.Agent[A] { return (*engine.SealedAgent[A])(b).Open() }

// NewBrain makes the brain of an agent. The genome and the salt seed all its
// draws, so give clones different salts or they will act in lockstep.
//
// A gene that the genome lacks has its default. One that the profile does not
// know is an error, since it is most likely misspelt.
func (p *Profile[A]) NewBrain(agent A, genome Genome, salt uint32) (*Brain[A], error) {
	b := new(Brain[A])
	if err := b.agent().Start(p.game(), agent, genome, salt); err != nil {
		return nil, err
	}
	return b, nil
}

// Tick thinks and then acts. It is an error for dt not to be from 0 to 1e9 seconds.
func (b *Brain[A]) Tick(dt float64) error { return b.agent().Tick(dt) }

// Think is the first half of a tick: it steps the signals and decides if a
// decision is due. It calls no verb, so a game can have every agent think
// before any changes the world.
func (b *Brain[A]) Think(dt float64) error { return b.agent().Think(dt) }

// Act is the second half of a tick: it runs the tree of the intent.
func (b *Brain[A]) Act(dt float64) error { return b.agent().Act(dt) }

// RequestDecision makes the next Think decide, even during a hold.
func (b *Brain[A]) RequestDecision() { b.agent().RequestDecision() }

// SetOrder favours the named action in later decisions; "" clears the order.
// A Squad does this for its members.
func (b *Brain[A]) SetOrder(action string) { b.agent().SetOrder(action) }

// Halt tells each running verb to stop and drops the intent. The next tick
// decides afresh. Called from one of the brain's own sensors or verbs, it takes
// effect when that think or act ends. If a halt panics, the other verbs are still told.
func (b *Brain[A]) Halt() { b.agent().Halt() }

// Intent returns the chosen action, or "", and its target, or -1.
func (b *Brain[A]) Intent() (action string, target int) {
	return b.agent().Game.ActionName(b.agent().Intent), b.agent().Intent.Target
}

// Status returns the result of the tree's last tick.
func (b *Brain[A]) Status() tree.Status { return tree.Status(b.agent().Status) }

// Genome returns a copy of the genome that the brain was given.
func (b *Brain[A]) Genome() Genome { return maps.Clone(b.agent().ColdOrZero().Genome) }

// Signals yields each signal's name and value, in the profile's order.
func (b *Brain[A]) Signals() iter.Seq2[string, float64] {
	return func(yield func(string, float64) bool) {
		for i, name := range b.agent().Game.Signals {
			if !yield(name, b.agent().Signals[i]) {
				return
			}
		}
	}
}

// Decisions counts the decisions made so far.
func (b *Brain[A]) Decisions() int64 { return b.agent().ColdOrZero().Decisions }

// NaNReadings counts the sensor readings that were NaN and were taken as 0.
func (b *Brain[A]) NaNReadings() int64 { return b.agent().ColdOrZero().NaNReadings }

// Save returns the brain's state as versioned JSON, which any runtime resumes.
// Call it between ticks.
func (b *Brain[A]) Save() ([]byte, error) {
	save, err := b.agent().Save()
	if err != nil {
		return nil, err
	}
	return json.Marshal(save)
}

// Reload puts the brain under another profile. It keeps its cooldowns, and its progress through a tree whose shape
// is unchanged; otherwise it is first halted. Call it between ticks. Dropped then says what was lost.
func (b *Brain[A]) Reload(p *Profile[A]) error {
	if p == nil || p.game() == nil || b.agent().Game == nil {
		return errors.New("reload: needs a loaded profile, and a brain that was made from one")
	}
	return b.agent().Reload(p.game())
}

// Dropped lists what the last Resume or Reload could not keep, such as "signal threat" or "progress attack".
func (b *Brain[A]) Dropped() []string { return slices.Clone(b.agent().ColdOrZero().Dropped) }

// Resume makes the brain that was saved. If the profile has changed since, the brain keeps what still
// has a meaning (docs/profiles.md), and its Dropped lists the rest.
func (p *Profile[A]) Resume(agent A, save []byte) (*Brain[A], error) {
	root, err := jsondoc.Parse("save", save, engine.MaxSaveBytes)
	if err != nil {
		return nil, err
	}
	b := new(Brain[A])
	b.agent().Resume(p.game(), agent, root)
	if err := root.Err(); err != nil {
		return nil, err
	}
	return b, nil
}
