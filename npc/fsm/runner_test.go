package fsm_test

import (
	"math"
	"slices"
	"testing"
)

func ambient(t testing.TB, newState func(name string, least, most float64) state) *machine {
	flee := newState("flee", 2, 4)
	flee.Cooldown = 3
	return compile(t, []state{newState("idle", 2, 5), newState("wander", 5, 15), flee},
		transition{From: from("idle"), To: "wander", AfterDuration: true, Chance: 0.3},
		transition{From: from("wander"), To: "idle", Chance: 0.1},
		transition{From: from("wander", "flee"), To: "idle", AfterDuration: true},
		transition{To: "flee", When: afraid, Priority: 1},
	)
}

func TestChanceIsPerSecondWhileItsConditionHolds(t *testing.T) {
	const agents = 10000
	m := compile(t, []state{{Name: "idle"}, {Name: "eat"}}, transition{To: "eat", When: hungry, Chance: 0.3})
	for _, hertz := range []int{1, 7, 60} {
		var left [2]float64
		for seed := range uint64(agents) {
			r, c := start(t, m, seed)
			for second := range left {
				c.hungry = false
				run(t, r, 1, 50)
				c.hungry = true
				run(t, r, hertz, 1/float64(hertz))
				if r.State() == "eat" {
					left[second] += 1.0 / agents
				}
			}
		}
		if math.Abs(left[0]-0.3) > 0.02 || math.Abs(left[1]-0.51) > 0.02 {
			t.Errorf("at %d Hz, %.3f had left after 1 and 2 s, want 0.3 and 0.51", hertz, left)
		}
	}
}

func TestExtremeChances(t *testing.T) {
	for chance, want := range map[float64]string{1: "b", 1e-300: "a"} {
		r, _ := start(t, compile(t, []state{{Name: "a"}, {Name: "b"}}, transition{To: "b", Chance: chance}), 1)
		run(t, r, 1, 1e-9)
		if r.State() != want {
			t.Errorf("chance %v ends in %q", chance, r.State())
		}
	}
}

func TestOneSeedGivesOneHistoryAtAnyFrameRate(t *testing.T) {
	m := ambient(t, noted)
	for seed := range uint64(20) {
		history := func(ticks int) *creature {
			r, c := start(t, m, seed)
			c.afraid = seed%2 == 0
			run(t, r, ticks, 300/float64(ticks))
			return c
		}
		want := history(1)
		if len(want.entries) < 20 || math.Abs(want.clock-300) > 1e-9 {
			t.Fatalf("seed %d: %d entries in %v s", seed, len(want.entries), want.clock)
		}
		for _, ticks := range []int{17, 1500, 43200} {
			got := history(ticks)
			near := func(a, b float64) bool { return math.Abs(a-b) < 1e-6 }
			if !slices.Equal(got.events, want.events) || !slices.EqualFunc(got.entries, want.entries, near) {
				t.Fatalf("seed %d, %d ticks: entries at %v, want %v", seed, ticks, got.entries, want.entries)
			}
		}
	}
}

func TestDurationsFillTheirRange(t *testing.T) {
	m := compile(t, []state{noted("a", 2, 5)}, transition{From: from("a"), To: "a", AfterDuration: true})
	r, c := start(t, m, 1)
	run(t, r, 3500, 1)
	var lengths []float64
	for i, at := range c.entries[1:] {
		lengths = append(lengths, at-c.entries[i])
	}
	least, most := slices.Min(lengths), slices.Max(lengths)
	if least < 2 || least > 2.05 || most < 4.95 || most > 5 || len(lengths) < 970 || len(lengths) > 1030 {
		t.Errorf("%d durations from %v to %v", len(lengths), least, most)
	}
}

func TestFleeOutranksWanderInEitherOrderWithoutFlicker(t *testing.T) {
	transitions := []transition{{To: "wander", When: hungry}, {To: "flee", When: afraid, Priority: 1}}
	for range 2 {
		slices.Reverse(transitions)
		m := compile(t, []state{noted("idle", 0, 0), noted("wander", 0, 0), noted("flee", 0, 0)}, transitions...)
		r, c := start(t, m, 1)
		c.afraid, c.hungry = true, true
		run(t, r, 50, 0.1)
		c.expect(t, "+idle -idle +flee")
		c.afraid = false
		run(t, r, 50, 0.1)
		c.expect(t, "+idle -idle +flee -flee +wander")
	}
}

func TestEqualPrioritiesGoToTheFirstListed(t *testing.T) {
	r, _ := start(t, compile(t, []state{{Name: "a"}, {Name: "b"}, {Name: "c"}},
		transition{From: from("a"), To: "c", When: always}, transition{From: from("a"), To: "b", When: always}), 1)
	run(t, r, 1, 0)
	if r.State() != "c" {
		t.Error(r.Explain())
	}
}

func TestCorneredAgentStopsFleeingForItsCooldown(t *testing.T) {
	m := ambient(t, noted)
	for seed := range uint64(200) {
		r, c := start(t, m, seed)
		c.afraid = true
		run(t, r, 80, 0.1)
		fled, stopped := c.entries[1], c.entries[2]
		again := c.entries[2+slices.Index(c.events[4:], "+flee")/2]
		if c.events[2] != "+flee" || fled != 0 || stopped < 2 || stopped > 4 || math.Abs(again-stopped-3) > 1e-9 {
			t.Fatalf("seed %d: %v at %v", seed, c.events, c.entries)
		}
	}
}

func TestLoopOfTrueConditionsEnds(t *testing.T) {
	r, c := start(t, compile(t, []state{noted("a", 0, 0), noted("b", 0, 0), noted("c", 0, 0)},
		transition{From: from("a"), To: "b", When: always},
		transition{From: from("b"), To: "c", When: always},
		transition{From: from("c"), To: "a", When: always}), 1)
	run(t, r, 2, 1)
	c.expect(t, "+a -a +b -b +c -c +a -a +b")
}

func TestHaltExitsOnceAndRestarts(t *testing.T) {
	m := compile(t, []state{noted("a", 1, 1), noted("b", 0, 0)}, transition{To: "b", AfterDuration: true})
	r, c := start(t, m, 1)
	run(t, r, 1, 1)
	r.Halt()
	r.Halt()
	if got := r.Explain().String(); got != "not running" {
		t.Error(got)
	}
	run(t, r, 1, 0.5)
	c.expect(t, "+a -a +b -b +a")
	if got := r.Explain().String(); got != "a for 0.50 of 1.00 s: the first state" {
		t.Error(got)
	}
}

func TestStateMayHaltButNotTickItsRunner(t *testing.T) {
	var r *runner
	meddle := func(*creature) {
		expectError(t, r.Tick(1), "own states")
		r.Halt()
	}
	onEnter, onUpdate, onExit := noted("a", 1, 1), noted("a", 1, 1), noted("a", 1, 1)
	onEnter.Enter = meddle
	onUpdate.Update = func(c *creature, _ float64) { meddle(c) }
	onExit.Exit = meddle
	for want, a := range map[string]state{"-a": onEnter, "+a -a": onUpdate, "+a": onExit} {
		var c *creature
		r, c = start(t, compile(t, []state{a, noted("b", 0, 0)}, transition{To: "b", AfterDuration: true}), 1)
		run(t, r, 1, 5)
		c.expect(t, want)
	}
}

func quiet(name string, least, most float64) state {
	s := noted(name, least, most)
	s.Enter, s.Exit = nil, nil
	return s
}

func TestTicksDoNotAllocate(t *testing.T) {
	r, c := start(t, ambient(t, quiet), 1)
	n := testing.AllocsPerRun(1, func() {
		for range 20 {
			c.afraid = !c.afraid
			run(t, r, 200, 0.1)
		}
	})
	if n != 0 {
		t.Errorf("%v allocations in 4000 ticks", n)
	}
}

func BenchmarkDecision(b *testing.B) {
	r, _ := start(b, ambient(b, quiet), 1)
	b.ReportAllocs()
	for b.Loop() {
		run(b, r, 1, 1.0/60)
	}
}
