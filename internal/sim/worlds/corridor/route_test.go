package corridor

import (
	"slices"
	"testing"

	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/sim/arena"
)

func TestTheSideRoutePaysWhenGoodAndCostsWhenBad(t *testing.T) {
	const seeds = 40
	without := scores(seeds, nil, script) // the same on every route, as the next test shows
	if gain, clear := lead(scores(seeds, arena.Values{"sideRoute": 1}, scouts), without); !clear {
		t.Errorf("the good route gains %v", gain)
	}
	if loss, clear := lead(without, scores(seeds, arena.Values{"sideRoute": -1}, scouts)); !clear {
		t.Errorf("the bad route loses %v", loss)
	}
}

func TestTheSideRouteCannotBeSensedOrTakenWithoutExploring(t *testing.T) {
	game := world.Bindings()
	readings := func(route float64) (all []float64) {
		p := got(world.Begin(3, arena.Values{"sideRoute": route}))
		must(p.Finish(func() {
			for _, player := range slices.Concat(p.Sides...) {
				for _, sensor := range world.Sensors {
					all = append(all, game.Sensors[sensor.Name](&player.Agent))
				}
				if player.Body.(*soldier).onRoute() {
					t.Fatalf("route %v: the script is on it at frame %d", route, p.Frame)
				}
			}
		}))
		return all
	}
	if middling := readings(0); !slices.Equal(readings(-1), middling) || !slices.Equal(readings(1), middling) {
		t.Error("the sensors differ with a route that nobody has walked")
	}
}

func TestOtherMovesUseOnlyAKnownRouteThatHelps(t *testing.T) {
	for side := range 2 {
		for route, helps := range map[float64]bool{-1: false, 0: false, 1: true} {
			b := start(1, got(arena.Fill(numbers(), arena.Values{"sideRoute": route, "soldiers": 2}))).(*battle)
			scout, follower := b.squads[side].soldiers[0], b.squads[side].soldiers[1]
			usesRoute := func() bool {
				path := follower.pathTo(follower.squad.own(b.sites[4]))
				return slices.ContainsFunc(path, func(p vec) bool { return b.at(p) != floor })
			}
			if usesRoute() || Discovered(b, side) {
				t.Errorf("side %d, route %v: known from the start", side, route)
			}
			status, _ := finish(scout, (*soldier).explore)
			if status != tree.Success || !Discovered(b, side) || Discovered(b, 1-side) {
				t.Errorf("side %d, route %v: explore gave %v", side, route, status)
			}
			if usesRoute() != helps || (scout.health < fullHealth) != (route < 0) {
				t.Errorf("side %d, route %v: used %v, and left %v health", side, route, usesRoute(), scout.health)
			}
		}
	}
}

func TestGivingUpLeadsBackOut(t *testing.T) {
	b := start(1, got(arena.Fill(numbers(), arena.Values{"sideRoute": 1, "soldiers": 1}))).(*battle)
	s := b.everyone[0]
	for s.pos.X < blockRight-8 {
		s.explore(tree.Call{First: true})
		b.Advance()
	}
	for range 5 {
		finish(s, (*soldier).advance)
	}
	if s.onRoute() || s.pos.X > mapWidth/2 || Discovered(b, 0) {
		t.Errorf("ended at %v, with the route known: %v", s.pos, Discovered(b, 0))
	}
}
