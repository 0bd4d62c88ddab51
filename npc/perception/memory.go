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
	update        uint32 // the observer's count of updates when it was sensed
	position      r3.Vec
	at, intensity float64
}

func (o *Observer) remember(sense Sense, who identity, position r3.Vec, intensity float64) {
	latest := memory{who, sense, o.updates, position, o.world.now, intensity}
	for i := range o.memories {
		if m := &o.memories[i]; m.id == who.id && m.sense == sense {
			// Of several smells or sounds at once from one source, the strongest stays.
			if m.update != latest.update || m.at < latest.at || m.intensity <= intensity {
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
	return m.intensity, age == 0 && m.update == o.updates // with no memory, it still has the present
}

// tidy drops what has faded. Readers pass over that anyway, so it is done only now and then.
func (o *Observer) tidy() {
	const interval = 16 // updates
	if o.updates++; (o.updates+uint32(o.self))%interval == 0 {
		o.memories = slices.DeleteFunc(o.memories, func(m memory) bool { return o.world.now-m.at >= o.profile.Memory })
	}
}

func (o *Observer) stimulus(m *memory) Stimulus {
	intensity, _ := o.intensity(m)
	return Stimulus{Entity{m.id, m.position, m.tags}, m.sense, m.update == o.updates, o.world.now - m.at, intensity}
}

// Stimuli yields all that the observer remembers, in an order that is the same on every run.
func (o *Observer) Stimuli() iter.Seq[Stimulus] {
	return func(yield func(Stimulus) bool) {
		for i := range o.memories {
			if _, left := o.intensity(&o.memories[i]); left && !yield(o.stimulus(&o.memories[i])) {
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
		// An intensity is at most 1, so it only orders stimuli within a sense.
		if intensity, left := o.intensity(m); left && m.tags&tags == tags && 2*float64(m.sense)+intensity > highest {
			best, highest = m, 2*float64(m.sense)+intensity
		}
	}
	if best == nil {
		return Stimulus{}, false
	}
	return o.stimulus(best), true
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
