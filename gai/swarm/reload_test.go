package swarm_test

import (
	"bytes"
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/gai/swarm"
	"github.com/gailab/gailab/internal/core/vector"
)

// reload patches both populations. A few agents go by way of a save instead.
func (w *twins) reload(profile []byte) {
	saves := map[int][]byte{}
	for _, id := range w.loners()[:40] {
		saves[id] = must(w.swarm.Agent(id).Save())
	}
	w.setProfile(profile)
	for _, brain := range w.brains {
		ok(brain.Reload(w.profile))
	}
	ok(w.swarm.Reload(profile, inBatches(w.crowded.forBrains())))
	w.compareTraces()
	for id, save := range saves {
		w.compareWhole(id)
		w.brains[id] = must(w.profile.Resume(int32(id), save))
		ok(w.swarm.Agent(id).Leave(), w.swarm.Resume(id, save))
	}
}

// countLosses counts the agents that a reload has left in the middle of a tree, and what it has dropped, by kind.
func (w *twins) countLosses(counts map[string]int) {
	for id, brain := range w.brains {
		w.same("dropped", w.swarm.Agent(id).Dropped(), brain.Dropped())
		counts[brain.Status().String()]++
		for _, text := range brain.Dropped() {
			kind, _, _ := strings.Cut(text, " ")
			if strings.Contains(text, " node ") {
				kind = "cooldown node"
			}
			counts[kind]++
		}
	}
}

func TestRandomProfilesAndReloadsRunAsInLoneBrains(t *testing.T) {
	defer func() { vector.UseAVX2 = vector.HasAVX2 }()
	counts := map[string]int{}
	for seed := range 12 {
		threads, inSquads, useAVX2 := 1+seed%2*2, seed/2%2 == 1, vector.HasAVX2 && seed%3 > 0
		t.Run(fmt.Sprintf("seed=%d,threads=%d,squads=%v,AVX2=%v", seed, threads, inSquads, useAVX2), func(t *testing.T) {
			vector.UseAVX2 = useAVX2
			drafts := newDrafter(uint64(seed))
			w := newTwinsOf(t, drafts.draft(2))
			ok(w.swarm.SetThreads(threads))
			w.populate(inSquads)
			for frame := range 48 {
				w.frame(frame, inSquads)
				if frame%8 == 7 {
					if frame%16 == 7 {
						w.think(0.2)
					}
					w.reload(drafts.draft(oneOf(drafts.Rand, 1, 2, 2, 2)))
					w.countLosses(counts)
				}
			}
		})
	}
	for _, kind := range []string{"running", "progress", "signal", "cooldown", "cooldown node"} {
		if counts[kind] < 100 {
			t.Errorf("the reloads hardly test %q: %v", kind, counts)
		}
	}
}

func TestARefusedReloadChangesNothing(t *testing.T) {
	w := newTwinsOf(t, forager2)
	w.populate(true)
	w.frame(1, true)
	game := inBatches(w.crowded.forBrains())
	wantError(t, w.swarm.Reload([]byte(`{"format": 2, "actions": []}`), game), "actions: must have from 1")
	wantError(t, w.swarm.Reload(forager, swarm.Bindings{}), `signals[0].sensor: unknown sensor "empty"`)
	wantError(t, new(swarm.Swarm).Reload(forager, game), "must be made by Load")
	w.frame(2, true)
}

func TestAReloadWhoseHaltsPanicTellsEveryVerbAndKeepsTheOldProfile(t *testing.T) {
	const before = `{"format": 2, "temperature": 0, "actions": [
		{"name": "stay", "gene": "patience"},
		{"name": "go", "gene": "chaos", "tree": {"parallel": [{"verb": "left"}, {"verb": "right"}]}}]}`
	told := map[int32]int{}
	halt := func(agents, _ []int32) {
		for _, id := range agents {
			told[id]++
		}
		panic("the game's own value")
	}
	run := func(*swarm.Batch) {}
	game := swarm.Bindings{
		Verbs: map[string]func(*swarm.Batch){"stay": run, "left": run, "right": run},
		Halts: map[string]func(_, _ []int32){"stay": halt, "left": halt, "right": halt},
	}
	flock := must(swarm.Load([]byte(before), game))
	genes := map[int]string{0: "chaos", 1: "patience", 2: "chaos", 5000: "chaos"}
	for id, gene := range genes {
		ok(flock.Join(id, gai.Genome{gene: 1}, 0))
	}
	ok(flock.Tick(0.01))
	stayer := must(flock.Agent(1).Save())
	reload := func() error { return flock.Reload([]byte(strings.Replace(before, "parallel", "sequence", 1)), game) }
	if thrown := recovered(reload); thrown != "the game's own value" {
		t.Fatalf("the caller got %v", thrown)
	}
	if want := map[int32]int{0: 2, 2: 2, 5000: 2}; !maps.Equal(told, want) {
		t.Errorf("the halts by agent were %v, want %v", told, want)
	}
	for id := range told {
		if action, _ := flock.Agent(int(id)).Intent(); action != "" {
			t.Errorf("agent %d still intends %q", id, action)
		}
	}
	if after := must(flock.Agent(1).Save()); !bytes.Equal(after, stayer) {
		t.Errorf("an agent that would have kept its progress went from\n%s to\n%s", stayer, after)
	}
	ok(reload(), flock.Tick(0.01))
}

func TestFollowersInAnotherSwarmGetTheOrdersOfAReloadedLeader(t *testing.T) {
	run := func(*swarm.Batch) {}
	game := swarm.Bindings{Verbs: map[string]func(*swarm.Batch){"rally": run}}
	captains, troops := oneVerb("go", run, 0), oneVerb("go", run, 0)
	var squad swarm.Squad
	ok(squad.Join(captains.Agent(0)), squad.Join(troops.Agent(0)))
	reloaded := false
	allocations := testing.AllocsPerRun(1, func() { // its warm-up reloads, so it counts the first tick after that
		ok(captains.Tick(0.1), troops.Tick(0.1))
		if !reloaded {
			ok(captains.Reload([]byte(`{"format": 2, "actions": [{"name": "rally", "gene": "chaos"}]}`), game))
			reloaded = true
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations in the tick after a reload", allocations)
	}
	if save := must(troops.Agent(0).Save()); !bytes.Contains(save, []byte(`"order":"rally"`)) {
		t.Errorf("the follower's save is %s", save)
	}
}

// An unused tree is no part of the fingerprint, but its sensors are numbered before those of the actions.
func TestAMoveKeepsReadingsUnderAProfileWithAnUnusedTree(t *testing.T) {
	spare := `"trees": {"spare": {"sequence": [{"wait": {"sensor": "crop"}}, {"wait": {"sensor": "broken"}}]},`
	padded := bytes.Replace(forager2, []byte(`"trees": {`), []byte(spare), 1)
	w := newTwinsOf(t, forager2)
	w.swarm = must(swarm.Load(padded, inBatches(w.crowded.forBrains())))
	w.populate(false)
	for frame := range 10 {
		w.frame(3*frame, false) // one that moves agents between a think and an act
	}
}
