package inspect_test

import (
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/internal/lab/inspect"
)

// A role says when an agent is ticked. It is attached just before its first tick.
type role struct {
	ticks     func(frame int) bool
	catchesUp bool // its dt is all the time since its last tick
}

// playRoles ticks the roles in order in each frame, and returns the recording and the time of each frame.
func playRoles(roles []role, nextDt func() float64) (file []byte, times []float64) {
	g, now := newGame(guard, 0), 0.0
	g.onVerb = func() { g.recorder.Note("a verb") }
	brains, owed := make([]*gai.Brain[int], len(roles)), make([]float64, len(roles))
	for i, r := range roles {
		if r.catchesUp || r.ticks(0) {
			brains[i] = g.join("from the start")
		}
	}
	for frame := range 200 {
		dt := nextDt()
		now += dt
		times = append(times, now)
		for i, r := range roles {
			if !r.catchesUp {
				owed[i] = 0
			}
			owed[i] += dt
			if !r.ticks(frame) {
				continue
			}
			if brains[i] == nil {
				brains[i] = g.join("spawned")
			}
			g.play(1, owed[i], brains[i])
			owed[i] = 0
		}
	}
	return g.recording(), times
}

func TestThePageHasTheGamesFrames(t *testing.T) {
	steady := role{ticks: func(int) bool { return true }}
	spawned := role{ticks: func(frame int) bool { return frame >= 20 }}
	sleeper := role{ticks: func(frame int) bool { return frame%50 < 20 }}
	throttled := role{func(frame int) bool { return frame%3 == 2 }, true}
	even := role{func(frame int) bool { return frame%2 == 0 }, true}
	odd := role{func(frame int) bool { return frame%2 == 1 }, true}
	for name, roles := range map[string][]role{
		"spawned before": {spawned, steady, steady}, "spawned between": {steady, spawned, steady}, "spawned after": {steady, spawned},
		"sleeper before": {sleeper, steady, steady}, "sleeper after": {steady, sleeper},
		"throttled before": {throttled, steady}, "throttled after": {steady, throttled},
		"by turns": {even, odd},
		"all":      {sleeper, spawned, throttled, steady, sleeper, spawned},
	} {
		random := rand.New(rand.NewPCG(1, 2))
		for pace, nextDt := range map[string]func() float64{
			"fixed":   func() float64 { return 1.0 / 30 },
			"varying": func() float64 { return 0.02 + 0.03*random.Float64() },
		} {
			if name == "by turns" && pace == "fixed" {
				continue // its recording is also that of two agents in each frame, of which one lags
			}
			file, want := playRoles(roles, nextDt)
			page := inspect.New("", "s")
			must(page.AddRecording(file, nil))
			if !cmp.Equal(want, page.Times(), cmpopts.EquateApprox(0, 1e-9)) {
				got := page.Times()
				t.Errorf("%s, %s dt: %d frames up to %v s, not %d up to %v s",
					name, pace, len(got), got[len(got)-1], len(want), want[len(want)-1])
			}
		}
	}
}
