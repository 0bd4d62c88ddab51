package perception

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"
)

// A Sense is a way of perceiving. A later one has the higher priority.
type Sense uint8

// The senses, from the least urgent to the most.
const (
	Smell Sense = iota
	Hearing
	Sight
	Damage
)

func (s Sense) String() string {
	if s > Damage {
		return fmt.Sprintf("Sense(%d)", uint8(s))
	}
	return [...]string{"smell", "hearing", "sight", "damage"}[s]
}

// A Stimulus is what an observer remembers of one entity through one sense.
type Stimulus struct {
	// Entity is as it was when last sensed, wherever it has gone since.
	Entity
	Sense Sense
	// Fresh is true if it was sensed at the last update, or since.
	Fresh bool
	// Age is the seconds since it was last sensed.
	Age float64
	// Intensity is from 0 to 1, and fades to 0 over the profile's Memory.
	Intensity float64
}

// A memory is the last that an observer sensed of one entity through one sense.
type memory struct {
	identity
	sense    Sense
	update   uint32 // the last of the observer's updates at which it is fresh
	position r3.Vec
	// there is when the entity was at the position, and at is when that was sensed.
	there, at float64
	intensity float64
}

func (o *Observer) isFresh(m *memory) bool { return m.update == o.updates || m.update == o.updates+1 }

// remember stores a memory, in place of any of the same entity and sense.
func (o *Observer) remember(latest memory) {
	for i := range o.memories {
		if m := &o.memories[i]; m.id == latest.id && m.sense == latest.sense {
			// Of several smells or sounds at once from one source, the newest stays, and then the strongest.
			newer := m.update != latest.update || m.at < latest.at || m.there < latest.there
			if newer || m.there == latest.there && m.intensity <= latest.intensity {
				*m = latest
			}
			return
		}
	}
	o.memories = append(o.memories, latest)
}

// intensity returns how much of a memory is left, and whether any is.
func (o *Observer) intensity(m *memory) (float64, bool) {
	age := o.world.now - m.at
	if age < o.profile.Memory {
		return m.intensity * (1 - age/o.profile.Memory), true
	}
	return m.intensity, age == 0 && o.isFresh(m) // with no memory, it still has the present
}

// tidy drops what has faded. Readers pass over that anyway, so it is done only now and then.
func (o *Observer) tidy() {
	const interval = 16 // updates
	o.updates++
	if (o.updates+uint32(o.self))%interval == 0 {
		o.memories = slices.DeleteFunc(o.memories, func(m memory) bool { return o.world.now-m.at >= o.profile.Memory })
	}
}

func (o *Observer) stimulus(m *memory) Stimulus {
	if m == nil {
		return Stimulus{}
	}
	intensity, _ := o.intensity(m)
	return Stimulus{
		Entity:    Entity{ID: m.id, Position: m.position, Tags: m.tags},
		Sense:     m.sense,
		Fresh:     o.isFresh(m),
		Age:       o.world.now - m.at,
		Intensity: intensity,
	}
}

// Stimuli yields all that the observer remembers, in an order that is the same on every run.
func (o *Observer) Stimuli() iter.Seq[Stimulus] {
	return func(yield func(Stimulus) bool) {
		for i := 0; i < len(o.memories); i++ { // the loop's body may update the observer
			if _, left := o.intensity(&o.memories[i]); !left {
				continue
			}
			if !yield(o.stimulus(&o.memories[i])) {
				return
			}
		}
	}
}

// MostImportant returns the stimulus of the most urgent sense, and of those the
// most intense, among those that have all of these tags.
func (o *Observer) MostImportant(tags Tags) (Stimulus, bool) {
	var best *memory
	highest := -1.0
	for i := range o.memories {
		m := &o.memories[i]
		intensity, left := o.intensity(m)
		if !left || m.tags&tags != tags {
			continue
		}
		// An intensity is at most 1, so it only orders stimuli within a sense.
		if importance := 2*float64(m.sense) + intensity; importance > highest {
			best, highest = m, importance
		}
	}
	return o.stimulus(best), best != nil
}

// Recall returns the stimulus that best tells where an entity is: the one that
// comes from the latest moment, so a sighting beats an old trail smelt since. A
// tie goes to the more urgent sense. If senses are given, only they count.
func (o *Observer) Recall(id int, senses ...Sense) (Stimulus, bool) {
	var best *memory
	for i := range o.memories {
		m := &o.memories[i]
		if _, left := o.intensity(m); !left || m.id != id || len(senses) > 0 && !slices.Contains(senses, m.sense) {
			continue
		}
		if best == nil || cmp.Or(cmp.Compare(m.there, best.there), cmp.Compare(m.sense, best.sense)) > 0 {
			best = m
		}
	}
	return o.stimulus(best), best != nil
}

// Forget drops every memory of an entity, as when a noise has been looked into.
// It may be called while ranging over Stimuli.
func (o *Observer) Forget(id int) {
	for i := range o.memories {
		if o.memories[i].id == id {
			o.memories[i].at = math.Inf(-1)
		}
	}
}
