package colony

import (
	"testing"

	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/sim/arena"
)

// loneAnt returns a rested ant of a colony that has no raids, and whose other ants do nothing.
func loneAnt() *ant {
	a := &staged(0, arena.Values{"raids": 0}).ants[0]
	a.energy = 1
	return a
}

// framesToSucceed ticks a verb to its success, and returns the frames that passed.
func framesToSucceed(t *testing.T, a *ant, v verb) int {
	t.Helper()
	for frame := range 60 * framesPerSecond {
		switch a.queue(v, frame == 0) {
		case tree.Success:
			return frame
		case tree.Failure:
			t.Fatalf("verb %d failed in frame %d", v, frame)
		}
		a.colony.Advance()
	}
	t.Fatalf("verb %d never ended", v)
	return 0
}

func TestForageIsItsThreeSteps(t *testing.T) {
	whole := loneAnt()
	stepwise := loneAnt()
	want := framesToSucceed(t, whole, forage)
	got := 0
	for _, step := range []verb{goToFood, takeFood, carryHome} {
		got += framesToSucceed(t, stepwise, step)
	}
	if got != want || whole.delivered != loadCrumbs || stepwise.delivered != loadCrumbs {
		t.Errorf("forage brought %v in %d frames, its steps %v in %d", whole.delivered, want, stepwise.delivered, got)
	}
}

func TestImpossibleVerbsFailAtOnce(t *testing.T) {
	for name, c := range map[string]struct {
		verb  verb
		stage func(*ant)
	}{
		"exhausted":       {guard, func(a *ant) { a.energy = 0 }},
		"no known food":   {forage, func(a *ant) { a.colony.food.sources[0].remembered = 0 }},
		"full-sized nest": {dig, func(a *ant) { a.colony.nest.room = a.colony.nest.maxRoom }},
		"empty store":     {nurse, func(a *ant) { a.colony.food.stored = 0 }},
		"no larvae":       {nurse, func(a *ant) { a.colony.nest.larvae = nil }},
		"already laden":   {goToFood, func(a *ant) { a.load = 1 }},
		"away from food":  {takeFood, func(*ant) {}},
		"no load":         {carryHome, func(*ant) {}},
	} {
		a := loneAnt()
		c.stage(a)
		a.colony.assess(0)
		if status := a.queue(c.verb, true); status != tree.Failure || a.queued != idle {
			t.Errorf("%s: status %v, with verb %d queued", name, status, a.queued)
		}
	}
}

func TestOnlyAnotherJobLosesProgress(t *testing.T) {
	const halfway = 3 * framesPerSecond
	framesLeftAfter := func(interruption verb) int {
		a := loneAnt()
		for range halfway {
			a.queue(dig, true)
			a.colony.Advance()
		}
		a.queued = interruption
		a.colony.Advance()
		return framesToSucceed(t, a, dig)
	}
	if got, want := framesLeftAfter(idle), framesToSucceed(t, loneAnt(), dig)-halfway; got != want {
		t.Errorf("after restarts and a pause: %d frames left, want %d", got, want)
	}
	if got := framesLeftAfter(nurse); got <= diggingTime*framesPerSecond {
		t.Errorf("after another job: %d frames left, want a walk and a whole unit", got)
	}
}

func TestTheLastVerbQueuedWins(t *testing.T) {
	a := loneAnt()
	a.queue(nurse, true)
	a.queue(rest, true)
	a.queue(carryHome, true) // fails, so queues nothing
	a.colony.Advance()
	if want := store.toward(beds); a.at != want {
		t.Errorf("the ant is at cell %d, want %d", a.at, want)
	}
}

func TestGuardsStopARaid(t *testing.T) {
	stolenWith := func(guards int) int {
		e := staged(0, arena.Values{"seconds": 60, "raids": 4})
		for more := true; more; {
			for i := range guards {
				e.ants[i].queued, e.ants[i].energy = guard, 1
			}
			more = e.Advance()
		}
		return e.food.stolen
	}
	if open, guarded := stolenWith(0), stolenWith(30); open == 0 || guarded > 0 {
		t.Errorf("%d crumbs stolen with no guards, and %d with 30", open, guarded)
	}
}
