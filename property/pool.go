package property

import (
	"fmt"
	"slices"

	"github.com/gailab/gailab/conformance/port"
	"github.com/gailab/gailab/internal/wire"
)

var poolLaws = []Law{
	{
		Name: "pool/ids-are-never-reused", Section: "7", Methods: []string{"pool"},
		Statement: "Breeding keeps a pool's size and adds 1 to its generation. " +
			"A survivor keeps its id and birth, and a new member has an id never used before.",
		generate: anyCase("pool"), holds: idsAreNeverReused,
	},
}

// mayHaveCulledID reports whether an inexact port refused a pool's steps that name
// a member after a breed. Where fitnesses nearly tie, such a port may honestly have
// culled that member, so the refusal is no failure.
func (t *trial) mayHaveCulledID(params object) bool {
	steps := stepsOf(params)
	bred := slices.IndexFunc(steps, func(step object) bool { return step["breed"] == true })
	namesMember := func(step object) bool { return step["record"] != nil || step["remove"] != nil }
	return !t.exact() && port.IsRefusal(t.failed) && bred >= 0 && slices.ContainsFunc(steps[bred+1:], namesMember)
}

// poolCounts is what a request alone says of a pool.
type poolCounts struct {
	size, generation int
	lastID           float64 // the highest id given out so far
}

// after returns the counts after one more step.
func (c poolCounts) after(params, step object) poolCounts {
	made := len(wire.At[list](step, "add"))
	if step["child"] == true {
		made++
	}
	c.size += made - len(wire.At[list](step, "remove"))
	if step["breed"] == true {
		c.generation++
		made += culledOf(params, c.size)
	}
	c.lastID += float64(made)
	return c
}

func idsAreNeverReused(t *trial, params object) error {
	trace := askTrace[poolEntry](t, "pool", params)
	if t.mayHaveCulledID(params) {
		t.failed = nil
		return nil
	}
	var before poolCounts
	var births map[float64]float64 // of the members before the step, by id
	for i, step := range stepsOf(params) {
		entry := trace[i]
		now := before.after(params, step)
		present := map[float64]float64{}
		for _, member := range entry.Members {
			present[member.ID] = member.Born
			born, survives := births[member.ID]
			if !survives && !within(member.ID, before.lastID+1, now.lastID, 0) {
				return fmt.Errorf("step %d has a new member %v, but its ids are those above %v, up to %v",
					i, member.ID, before.lastID, now.lastID)
			}
			bornNow := within(member.Born, float64(before.generation), float64(now.generation), 0)
			if survives && member.Born != born || !survives && !bornNow {
				return fmt.Errorf("step %d says, wrongly, that member %v was born in generation %v",
					i, member.ID, member.Born)
			}
		}
		if len(entry.Members) != now.size || len(present) != now.size || entry.Generation != float64(now.generation) {
			return fmt.Errorf("step %d has %d members with %d ids in generation %v, not %d in generation %d",
				i, len(entry.Members), len(present), entry.Generation, now.size, now.generation)
		}
		before = now
		births = present
	}
	return nil
}
