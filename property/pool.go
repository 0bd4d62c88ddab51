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
		Statement: "Breeding keeps a pool's size and adds 1 to its generation. A survivor keeps its id and birth, and a new member has an id never used before.",
		generate:  anyCase("pool"), holds: idsAreNeverReused,
	},
}

// pardonsCulledID forgets an inexact port's refusal of a pool's steps, and
// reports true, if they name a member after a breed. Where fitnesses nearly
// tie, such a port may honestly have culled that member.
func (t *trial) pardonsCulledID(params object) bool {
	steps := stepsOf(params)
	bred := slices.IndexFunc(steps, func(step object) bool { return step["breed"] == true })
	namesMember := func(step object) bool { return step["record"] != nil || step["remove"] != nil }
	if t.exact() || !port.IsRefusal(t.failed) || bred < 0 || !slices.ContainsFunc(steps[bred+1:], namesMember) {
		return false
	}
	t.failed = nil
	return true
}

// A census is what a request alone says of a pool.
type census struct {
	size, generation int
	lastID           float64
}

func (c census) after(params, step object) census {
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
	if t.pardonsCulledID(params) {
		return nil
	}
	var before census
	var births map[float64]float64 // of the members before the step, by id
	for i, step := range stepsOf(params) {
		entry, now, present := trace[i], before.after(params, step), map[float64]float64{}
		for _, member := range entry.Members {
			present[member.ID] = member.Born
			born, survives := births[member.ID]
			if !survives && !within(member.ID, before.lastID+1, now.lastID, 0) {
				return fmt.Errorf("step %d has a new member %v, but its ids are those above %v, up to %v", i, member.ID, before.lastID, now.lastID)
			}
			if survives && member.Born != born || !survives && !within(member.Born, float64(before.generation), float64(now.generation), 0) {
				return fmt.Errorf("step %d says, wrongly, that member %v was born in generation %v", i, member.ID, member.Born)
			}
		}
		if len(entry.Members) != now.size || len(present) != now.size || entry.Generation != float64(now.generation) {
			return fmt.Errorf("step %d has %d members with %d ids in generation %v, not %d in generation %d",
				i, len(entry.Members), len(present), entry.Generation, now.size, now.generation)
		}
		before, births = now, present
	}
	return nil
}
