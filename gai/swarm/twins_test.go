package swarm_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/gai/swarm"
)

const places = 6 * 1024 // ids, which span more blocks than there are threads

// twins are one population twice over, as lone brains and as a swarm, each in its own meadow.
type twins struct {
	*testing.T
	random *rand.Rand

	lone, crowded meadow
	hasStride     bool // whether the profile has that extra gene
	profile       *gai.Profile[int32]
	brains        map[int]*gai.Brain[int32]
	swarm         *swarm.Swarm

	loneSquads [30]gai.Squad[int32]
	squads     [30]swarm.Squad
	squadOf    map[int]int // an index into both arrays of squads, by a member's id
}

func must[T any](value T, err error) T {
	ok(err)
	return value
}

func ok(errs ...error) {
	for _, err := range errs {
		if err != nil {
			panic(err)
		}
	}
}

func newTwins(t *testing.T) *twins { return newTwinsOf(t, forager) }

func newTwinsOf(t *testing.T, profile []byte) *twins {
	w := &twins{
		T:       t,
		random:  rand.New(rand.NewPCG(1, 2)),
		brains:  map[int]*gai.Brain[int32]{},
		squadOf: map[int]int{},
	}
	w.lone.foragers = make([]animal, places)
	w.crowded.foragers = make([]animal, places)
	w.setProfile(profile)
	w.swarm = must(swarm.Load(profile, inBatches(w.crowded.forBrains())))
	return w
}

func (w *twins) setProfile(profile []byte) {
	w.profile = must(gai.Load(profile, w.lone.forBrains()))
	w.hasStride = bytes.Contains(profile, []byte(`"stride"`))
}

func (w *twins) join(id int, inSquads bool) {
	genome := gai.Genome{"leadership": float64(w.random.IntN(4)) / 3} // with ties
	optional := []string{"greed", "patience", "caution", "curiosity", "chaos", "aggression", "teamwork", "stride"}
	for _, gene := range optional {
		if w.random.IntN(5) > 0 {
			genome[gene] = w.random.Float64()
		}
	}
	if !w.hasStride {
		delete(genome, "stride")
	}
	w.brains[id] = must(w.profile.NewBrain(int32(id), genome, uint32(id%3)))
	ok(w.swarm.Join(id, genome, uint32(id%3)))
	if q := w.random.IntN(4 * len(w.squads)); inSquads && q < len(w.squads) {
		w.squadOf[id] = q
		ok(w.loneSquads[q].Join(id, w.brains[id]), w.squads[q].Join(w.swarm.Agent(id)))
	}
}

// meddle does to one agent one of the things that a game may do between ticks.
func (w *twins) meddle(id int) {
	agent, brain := w.swarm.Agent(id), w.brains[id]
	order := []string{"", "eat", "roam", "dance"}[w.random.IntN(4)]
	q, inSquad := w.squadOf[id]
	switch choice := w.random.IntN(8); {
	case choice == 0:
		brain.Halt()
		ok(agent.Halt())
	case choice == 1:
		brain.RequestDecision()
		ok(agent.RequestDecision())
	case choice == 2:
		brain.SetOrder(order)
		ok(agent.SetOrder(order))
	case choice == 3:
		delete(w.brains, id)
		if inSquad {
			ok(w.loneSquads[q].Leave(id))
		}
		delete(w.squadOf, id)
		ok(agent.Leave())
	case inSquad && choice == 4:
		delete(w.squadOf, id)
		ok(w.loneSquads[q].Leave(id), w.squads[q].Leave(agent))
	case inSquad:
		w.loneSquads[q].Command(order)
		ok(w.squads[q].Command(order))
	case choice == 4:
		w.brains[id] = must(w.profile.Resume(int32(id), must(agent.Save())))
		ok(agent.Leave(), w.swarm.Resume(id, must(brain.Save())))
	default:
		w.trade(id)
	}
}

// trade has an agent and its twin change places.
func (w *twins) trade(id int) {
	agent, brain := w.swarm.Agent(id), w.brains[id]
	w.brains[id] = must(swarm.ToBrain(agent, w.profile, int32(id)))
	ok(agent.Leave(), swarm.FromBrain(agent, brain))
}

// loners returns the ids of the agents in no squad, in rising order.
func (w *twins) loners() []int {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(w.brains)), func(id int) bool {
		_, inSquad := w.squadOf[id]
		return inSquad
	})
}

func (w *twins) tick(dt float64, inHalves bool) {
	loners := w.loners()
	for _, id := range loners {
		ok(w.brains[id].Think(dt))
	}
	if inHalves {
		ok(w.swarm.Think(dt))
		for _, id := range loners[:min(10, len(loners))] {
			w.trade(id) // with its readings
		}
		ok(w.swarm.Act(dt))
	} else {
		ok(w.swarm.Tick(dt))
	}
	for _, id := range loners {
		ok(w.brains[id].Act(dt))
	}
	for q := range w.loneSquads {
		ok(w.loneSquads[q].Tick(dt))
	}
}

// think has everyone think with no act, so that an intent may be other than the active one.
func (w *twins) think(dt float64) {
	for _, id := range w.loners() {
		ok(w.brains[id].Think(dt))
	}
	for q := range w.loneSquads {
		ok(w.loneSquads[q].Think(dt))
	}
	ok(w.swarm.Think(dt))
}

func (w *twins) same(what string, got, want any) {
	w.Helper()
	if !reflect.DeepEqual(got, want) {
		w.Fatalf("%s:\n swarm %+v\n brain %+v", what, got, want)
	}
}

func (w *twins) compareTraces() {
	for id, brain := range w.brains {
		agent := w.swarm.Agent(id)
		action, target := agent.Intent()
		wantAction, wantTarget := brain.Intent()
		sameIntent := action == wantAction && target == wantTarget && agent.Status() == brain.Status()
		sameCounts := agent.Decisions() == brain.Decisions() && agent.NaNReadings() == brain.NaNReadings()
		if !sameIntent || !sameCounts || w.crowded.foragers[id] != w.lone.foragers[id] {
			w.Fatalf("agent %d:\n swarm %+v %s\n brain %+v %s",
				id, w.crowded.foragers[id], must(agent.Save()), w.lone.foragers[id], must(brain.Save()))
		}
	}
	w.same("agents", w.swarm.Len(), len(w.brains))
	for q := range w.squads {
		if leader, found := w.squads[q].Leader(); found || w.loneSquads[q].Leader() >= 0 {
			w.same("leader", leader, w.swarm.Agent(w.loneSquads[q].Leader()))
		}
		w.same("order", w.squads[q].Order(), w.loneSquads[q].Order())
		w.same("members", len(w.squads[q].Members()), len(w.loneSquads[q].Members()))
	}
}

func (w *twins) compareWhole(id int) {
	agent, brain := w.swarm.Agent(id), w.brains[id]
	w.same("save", string(must(agent.Save())), string(must(brain.Save())))
	w.same("signals", maps.Collect(agent.Signals()), maps.Collect(brain.Signals()))
	w.same("dropped", agent.Dropped(), brain.Dropped())
	got, explained := agent.Explain()
	want, wantExplained := brain.Explain()
	w.same("explanation", []any{got, explained}, []any{want, wantExplained})
}

func (w *twins) populate(inSquads bool) {
	for id := range places {
		if id < 200 || w.random.IntN(6) == 0 { // some words full, and most sparse
			w.join(id, inSquads)
		}
	}
}

// frame meddles, ticks and compares. It returns how many bites were lost to another agent.
func (w *twins) frame(number int, inSquads bool) (losers int) {
	for range 100 {
		if id := w.random.IntN(places); w.brains[id] != nil {
			w.meddle(id)
		} else if w.random.IntN(10) == 0 {
			w.join(id, inSquads)
		}
	}
	if number%7 == 0 {
		w.think(0.2)
	}
	w.tick([]float64{1.0 / 60, 1.0 / 60, 1.0 / 60, 0, 0.05, 0.7}[w.random.IntN(6)], number%3 == 0)
	w.compareTraces()
	for id := number % 30; id < places; id += 30 {
		if w.brains[id] != nil {
			w.compareWhole(id)
		}
	}
	w.crowded.settle()
	return w.lone.settle()
}

func (w *twins) live(inSquads bool) {
	w.populate(inSquads)
	losers := 0
	for number := range 60 {
		losers += w.frame(number, inSquads)
	}
	if losers < 100 {
		w.Errorf("only %d bites were lost to another agent, so the food is hardly contested", losers)
	}
}

func TestEveryAgentActsAsALoneBrain(t *testing.T) {
	for _, threads := range []int{1, 2, 5} {
		for _, inSquads := range []bool{false, true} {
			t.Run(fmt.Sprintf("threads=%d,squads=%v", threads, inSquads), func(t *testing.T) {
				w := newTwins(t)
				ok(w.swarm.SetThreads(threads))
				w.live(inSquads)
			})
		}
	}
}

// A save may be valid and yet hold states that no run leads to.
func TestOddSavesRunAsInALoneBrain(t *testing.T) {
	w := newTwins(t)
	for id := range 600 {
		w.join(id, false)
	}
	w.tick(0.1, false)
	resumed := 0
	for id := range 600 {
		save := w.withRandomNodes(must(w.brains[id].Save()))
		if brain, err := w.profile.Resume(int32(id), save); err == nil {
			w.brains[id] = brain
			ok(w.swarm.Agent(id).Leave(), w.swarm.Resume(id, save))
			resumed++
		}
	}
	if resumed < 100 {
		t.Fatalf("only %d saves were valid", resumed)
	}
	for frame := range 8 {
		for id := range 600 {
			w.compareWhole(id)
		}
		w.tick(0.07, frame%2 == 0)
		w.compareTraces()
		w.lone.settle()
		w.crowded.settle()
	}
}

func (w *twins) withRandomNodes(save []byte) []byte {
	var document map[string]any
	ok(json.Unmarshal(save, &document))
	nodes := []any{map[string]any{"node": 0, "state": "running", "progress": w.random.IntN(4)}}
	for node := 1; node < 8; node++ {
		if w.random.IntN(3) == 0 {
			state := []string{"running", "running", "success", "failure"}[w.random.IntN(4)]
			progress := float64(w.random.IntN(8)-1) / 2
			nodes = append(nodes, map[string]any{"node": node, "state": state, "progress": progress})
		}
	}
	document["nodes"] = nodes
	document["genome"].(map[string]any)["forgotten"] = 0.25
	return must(json.Marshal(document))
}
