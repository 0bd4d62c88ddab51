package perception

import (
	"cmp"
	"fmt"
	"iter"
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

type memory struct {
	identity
	sense         Sense
	fresh         bool
	position      r3.Vec
	at, intensity float64
}

func (o *Observer) remember(sense Sense, who identity, position r3.Vec, intensity float64) {
	latest := memory{who, sense, true, position, o.world.now, intensity}
	for i := range o.memories {
		if m := &o.memories[i]; m.id == who.id && m.sense == sense {
			// Of several smells or sounds at once from one source, the strongest stays.
			if !m.fresh || m.at < latest.at || m.intensity <= intensity {
				*m = latest
			}
			return
		}
	}
	o.memories = append(o.memories, latest)
}

// tidy drops what has faded, and marks the rest as no longer fresh.
func (o *Observer) tidy() {
	kept := o.memories[:0]
	for _, m := range o.memories {
		if m.fresh = false; o.world.now-m.at < o.profile.Memory {
			kept = append(kept, m)
		}
	}
	o.memories = kept
}

// Stimuli yields all that the observer remembers, in the order in which it first sensed them.
func (o *Observer) Stimuli() iter.Seq[Stimulus] {
	return func(yield func(Stimulus) bool) {
		for _, m := range o.memories {
			s := Stimulus{Entity{m.id, m.position, m.tags}, m.sense, m.fresh, o.world.now - m.at, m.intensity}
			if s.Age > 0 {
				if s.Age >= o.profile.Memory {
					continue
				}
				s.Intensity *= 1 - s.Age/o.profile.Memory
			}
			if !yield(s) {
				return
			}
		}
	}
}

// MostImportant returns the stimulus of the most urgent sense, and of those the
// most intense, among those that have all of these tags.
func (o *Observer) MostImportant(tags Tags) (best Stimulus, found bool) {
	for s := range o.Stimuli() {
		if s.Tags&tags == tags && (!found || cmp.Or(cmp.Compare(s.Sense, best.Sense), cmp.Compare(s.Intensity, best.Intensity)) > 0) {
			best, found = s, true
		}
	}
	return best, found
}

// Recall returns the latest stimulus from an entity, through the most urgent sense on a tie.
func (o *Observer) Recall(id int) (latest Stimulus, found bool) {
	for s := range o.Stimuli() {
		if s.ID == id && (!found || cmp.Or(cmp.Compare(latest.Age, s.Age), cmp.Compare(s.Sense, latest.Sense)) > 0) {
			latest, found = s, true
		}
	}
	return latest, found
}

// Forget drops every memory of an entity, as when a noise has been looked into.
func (o *Observer) Forget(id int) {
	o.memories = slices.DeleteFunc(o.memories, func(m memory) bool { return m.id == id })
}
