package gai_test

import (
	"os"
	"testing"

	"github.com/gailab/gailab/gai"
)

// runAndResave fails unless a brain ticks, and its save resumes to the same save.
func runAndResave(t *testing.T, profile *gai.Profile[*soldier], brain *gai.Brain[*soldier]) {
	for _, dt := range []float64{0, 0.1, 0.1, 5, 0.1} {
		check(t, brain.Tick(dt))
	}
	save := must(brain.Save())
	resumed, err := profile.Resume(new(soldier), save)
	if err != nil && brain.Decisions() < 1e15 && brain.NaNReadings() < 1e15 { // past that, the count is out of range
		t.Fatalf("%v\n%s", err, save)
	}
	if err == nil && string(must(resumed.Save())) != string(save) {
		t.Fatalf("resuming changed the save\n%s", save)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(soldierText())
	f.Fuzz(func(t *testing.T, text []byte) {
		if profile, err := gai.Load(text, soldierGame()); err == nil {
			runAndResave(t, profile, newSoldier(profile, new(soldier), 0))
		}
	})
}

func FuzzResume(f *testing.F) {
	for _, kind := range []string{"brain", "squad", "pool"} {
		f.Add(must(os.ReadFile("testdata/format1-" + kind + ".json")))
	}
	profile := soldierProfile()
	f.Fuzz(func(t *testing.T, text []byte) {
		if brain, err := profile.Resume(new(soldier), text); err == nil {
			runAndResave(t, profile, brain)
		}
		member := func(int) (*gai.Profile[*soldier], *soldier) { return profile, new(soldier) }
		if squad, err := gai.ResumeSquad(text, member); err == nil {
			check(t, squad.Tick(0.1))
			must(squad.Save())
		}
		if pool, err := gai.ResumePool(text); err == nil && len(pool.Members()) > 0 {
			check(t, pool.Breed())
			must(pool.Save())
		}
	})
}
