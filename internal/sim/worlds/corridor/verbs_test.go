package corridor

import (
	"math"
	"testing"

	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/sim/arena"
)

func TestVerbsTakeTheTimeThatTheySay(t *testing.T) {
	s, _ := duel(floor)
	for _, step := range []struct {
		name             string
		do               verb
		frames, magazine int
	}{
		{"shoot at a new target", (*soldier).shoot, 10, 15},
		{"hold", (*soldier).hold, 10, 15},
		{"shoot again", (*soldier).shoot, 7, 12},
		{"reload", (*soldier).reload, 20, 18},
	} {
		status, frames := finish(s, step.do)
		if status != tree.Success || frames != step.frames || s.magazine != step.magazine {
			t.Errorf("%s: %v after %d frames with %d rounds", step.name, status, frames, s.magazine)
		}
	}
}

func TestOnlyTheLastVerbOfAFrameHasEffect(t *testing.T) {
	s, _ := duel(floor)
	for frame := range 30 {
		call := tree.Call{First: frame == 0}
		s.advance(call)
		s.shoot(call)
		s.hold(tree.Call{First: true})
		s.battle.Advance()
	}
	if s.rounds != 0 || s.pos != firingPoint {
		t.Errorf("fired %d rounds and stands at %v", s.rounds, s.pos)
	}
}

func TestFlagsTellWhichVerbsFail(t *testing.T) {
	game := world.Bindings()
	flags := map[string]string{
		"shoot": "canShoot", "reload": "canReload", "takeCover": "canTakeCover", "capture": "canCapture",
		"explore": "canExplore", "regroup": "canRegroup", "fallBack": "canFallBack",
	}
	seen := map[string][2]bool{}
	p := got(world.Begin(1, arena.Values{"sideRoute": 1, "cover": 1}, scouts))
	for !p.Over() {
		for _, player := range p.Sides[0] {
			s := player.Body.(*soldier)
			for verb, flag := range flags {
				before := *s
				can := int(game.Sensors[flag](&player.Agent))
				if s.Alive() {
					failed := game.Verbs[verb](&player.Agent, tree.Call{First: true}) == tree.Failure
					if failed != (can == 0) {
						t.Fatalf("frame %d: %s is %d, but %s disagrees", p.Frame, flag, can, verb)
					}
				}
				values := seen[flag]
				values[can] = true
				seen[flag] = values
				*s = before // undoes what the verb queued
			}
		}
		must(p.Step(nil))
	}
	for flag, values := range seen {
		if values != [2]bool{true, true} {
			t.Errorf("%s never changed", flag)
		}
	}
}

func TestCaptureTakesTimeAndIsContested(t *testing.T) {
	site := firingRange(1, floor, scratch, nil, nil).sites[2]
	b := firingRange(1, floor, scratch, []vec{site}, []vec{along(site, vec{X: 1}, 2)})
	west, east, centre := b.everyone[0], b.everyone[1], b.outposts[2]
	if status, _ := finish(west, (*soldier).capture); status != tree.Running || centre.control != 0 {
		t.Errorf("contested: %v, with control at %v", status, centre.control)
	}
	east.standAt(mirror(firingPoint))
	if status, frames := finish(west, (*soldier).capture); status != tree.Success || math.Abs(float64(frames)-40) > 1 {
		t.Errorf("neutral: %v after %d frames", status, frames)
	}
	west.standAt(firingPoint)
	east.standAt(site)
	if status, frames := finish(east, (*soldier).capture); status != tree.Success || math.Abs(float64(frames)-80) > 1 {
		t.Errorf("the enemy's: %v after %d frames", status, frames)
	}
	if math.Abs(west.outpostSeconds-captureSeconds) > 2*dt {
		t.Errorf("credited with %v s for an outpost that took %v s to make neutral",
			west.outpostSeconds, captureSeconds)
	}
}

func TestPacingEarnsNoGround(t *testing.T) {
	s, _ := duel(floor)
	pace := func() int {
		for _, goal := range []vec{along(firingPoint, vec{X: 1}, 10), firingPoint} {
			s.goals[advancing] = goal
			finish(s, func(s *soldier, _ tree.Call) tree.Status { return s.walkOn(advancing) })
		}
		return s.squares
	}
	if first, second := pace(), pace(); first == 0 || second != first {
		t.Errorf("%d squares after one lap and %d after two", first, second)
	}
}

func TestNobodyWalksThroughWalls(t *testing.T) {
	for seed := range uint64(12) {
		numbers := arena.Values{"sideRoute": float64(seed%3) - 1, "walls": 1, "soldiers": 8}
		p := got(world.Begin(seed, numbers, random, randomGenes))
		b := p.Episode.(*battle)
		solid := b.grid(wall, crate)
		was := make([]vec, len(b.everyone))
		for !p.Over() {
			for i, s := range b.everyone {
				was[i] = s.pos
			}
			must(p.Step(nil))
			for i, s := range b.everyone {
				clear := solid.LineOfSight(s.squad.own(was[i]), s.squad.own(s.pos))
				if !clear || distance(was[i], s.pos) > walkSpeed*dt+1e-9 {
					t.Fatalf("seed %d, frame %d: a step from %v to %v", seed, p.Frame, was[i], s.pos)
				}
			}
		}
	}
}

func TestSightLinesAgreeWithTheGrid(t *testing.T) {
	b := start(1, got(arena.Fill(numbers(), world.Changed))).(*battle)
	r := arena.Stream(1, 0)
	places := make([]vec, 100)
	for i := range places {
		places[i] = vec{X: mapWidth * r.Float64(), Y: mapHeight * r.Float64()}
	}
	for range 20000 {
		from, to := places[r.IntN(len(places))], places[r.IntN(len(places))]
		want := b.sight.grid.LineOfSight(from, to)
		if b.sight.clear(from, to) != want || b.sight.recall(from, to) != want {
			t.Fatalf("they differ from %v to %v", from, to)
		}
	}
}
