package wide

import (
	"maps"
	"slices"

	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/wire"
)

// growMembers has fillers join before the squad's own members. Some may tie for the lead, die or leave.
func (s *scene) growMembers(n int) {
	const firstID = 100 // above those of the squad's own
	steps := s.steps()
	own := wire.At[list](steps[0], "join")
	leadership := cases.OneOf(s.Gen, 0.5, 1)
	firstRival := cases.OneOf(s.Gen, n, n, n-6, cases.OneOf(s.Gen, 0, n/2))
	for _, joiner := range objects(own) {
		mapIn(joiner, "genome")["leadership"] = leadership / 2
	}
	mapIn(wire.At[object](own, len(own)-1), "genome")["leadership"] = leadership
	var ids list
	steps[0]["join"] = pad(s.Gen, own, n, func(i int) any {
		genome := object{"leadership": float64(s.IntN(3)) / 8, "teamwork": s.Float64()}
		if i >= firstRival {
			genome["leadership"] = leadership
		}
		ids = append(ids, float64(firstID+i))
		return object{"id": ids[i], "genome": genome}
	})
	for _, step := range steps {
		if scripts := objects(step["scripts"]); len(scripts) > 0 && len(ids) > 0 {
			appendTo(step, "scripts", wire.Clone(wire.With(scripts[0], "id", ids[len(ids)-1])))
		}
	}
	for _, step := range steps[1:] {
		if len(ids) == 0 || s.Chance(0.4) {
			continue
		}
		from := s.IntN(len(ids))
		to := cases.OneOf(s.Gen, from+1, len(ids))
		if s.Chance(0.5) {
			appendTo(step, "kill", ids[from:to]...)
		} else {
			appendTo(step, "leave", ids[from:to]...)
			ids = slices.Delete(ids, from, to)
		}
	}
}

// growProfiles gives the squad n different profiles, and its members ids that use the last of them.
func (s *scene) growProfiles(n int) {
	own := cases.Profiles(s.params)
	profiles := make(list, n)
	for i := range profiles {
		profiles[i] = wire.Clone(wire.With(own[i%len(own)], "temperature", float64(i+1)/float64(n)))
	}
	s.params["profiles"] = profiles
	s.changeIDs(func(rank int) float64 { return float64(n*(rank+1) - 1 - rank%2) })
}

// changeIDs gives each member a new id, by the order in which the old ids appear.
func (s *scene) changeIDs(newID func(rank int) float64) {
	changed := map[any]any{}
	change := func(id any) any {
		if changed[id] == nil {
			changed[id] = newID(len(changed))
		}
		return changed[id]
	}
	for _, step := range s.steps() {
		for _, o := range slices.Concat(objects(step["join"]), objects(step["scripts"])) {
			o["id"] = change(o["id"])
		}
		for _, ids := range []list{wire.At[list](step, "leave"), wire.At[list](step, "kill")} {
			for i := range ids {
				ids[i] = change(ids[i])
			}
		}
	}
}

// spreadIDs gives members ids that a narrow integer or a float32 would confuse, in rising or falling order.
func (s *scene) spreadIDs() {
	const most = 1<<31 - 1
	rule := cases.OneOf(s.Gen, [][2]int{
		{1, 1 << 8}, {0, 1 << 16}, {3, 1 << 24}, {254, 1}, {65534, 1}, {1 << 24, 1}, {most, -1}, {most, -(1 << 16)},
	}...)
	s.changeIDs(func(rank int) float64 { return float64(rule[0] + rank*rule[1]) })
}

// churn replaces the steps with ones in which a few ids often join, die, leave and come back.
func (s *scene) churn() {
	var genomes []any
	for _, step := range s.steps() {
		for _, joiner := range objects(step["join"]) {
			genomes = append(genomes, joiner["genome"])
		}
	}
	own, scripts := s.steps(), append(s.scripts(), object{})
	members := map[float64]bool{}
	leaveChance, killChance := cases.OneOf(s.Gen, 0, 0.15, 0.4), cases.OneOf(s.Gen, 0, 0.15, 0.4)
	s.params["steps"] = cases.ListOf(4+s.IntN(8), func() object {
		step := wire.Without(cases.OneOf(s.Gen, own...), "join", "leave", "kill", "scripts")
		for _, i := range s.Perm(4) {
			id := float64(i)
			if !members[id] && s.Chance(0.5) {
				members[id] = true
				appendTo(step, "join", object{"id": id, "genome": cases.OneOf(s.Gen, genomes...)})
			}
			appendTo(step, "scripts", wire.With(cases.OneOf(s.Gen, scripts...), "id", id))
		}
		present := slices.Sorted(maps.Keys(members))
		s.Shuffle(len(present), func(i, j int) { present[i], present[j] = present[j], present[i] })
		for _, id := range present {
			if s.Chance(leaveChance) {
				delete(members, id)
				appendTo(step, "leave", id)
			} else if s.Chance(killChance) {
				appendTo(step, "kill", id)
			}
		}
		return wire.Clone(step)
	})
}
