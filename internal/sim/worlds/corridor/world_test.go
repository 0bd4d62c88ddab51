package corridor

import (
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/gailab/gailab/internal/sim/arena"
)

func TestEqualTeamsWinEquallyFromEitherSide(t *testing.T) {
	const seeds, deviations = 200, 3
	for _, c := range contestants() {
		wins := map[float64]float64{}
		winners := overSeeds(seeds, func(seed uint64) float64 {
			return float64(Winner(got(world.Run(seed, nil, c.controller, c.controller)).Episode))
		})
		for _, winner := range winners {
			wins[winner]++
		}
		decided := wins[0] + wins[1]
		if decided < seeds*0.9 || math.Abs(wins[0]-wins[1]) > deviations*math.Sqrt(decided) {
			t.Errorf("%s: side 0 won %v and side 1 %v of %d", c.name, wins[0], wins[1], seeds)
		}
	}
}

func TestMapsAreSymmetric(t *testing.T) {
	for seed := range uint64(30) {
		terrain := generate(arena.Stream(seed, mapStream), 1, 3, &sideRoutes[seed%3])
		for c := range (box{0, 0, mapWidth, mapHeight}).cells {
			if terrain.at(c.centre()) != terrain.at(mirror(c.centre())) {
				t.Fatalf("seed %d: %v differs from its image", seed, c)
			}
		}
	}
}

func TestSkillPays(t *testing.T) {
	const seeds = 16
	charge := scriptBut(func(d *drill) string {
		switch {
		case d.is("canShoot") && d.reads("enemyDistance") < 0.3:
			return "shoot"
		case d.is("seesEnemy"):
			return "advance"
		}
		return ""
	})
	hide := scriptBut(func(d *drill) string {
		switch {
		case d.is("inCover") && d.reads("enemyDistance") < 1:
			return "hold"
		case d.is("seesEnemy") && d.is("canTakeCover"):
			return "takeCover"
		}
		return ""
	})
	all := map[string][]float64{}
	for _, c := range append(contestants(), contestant{"charge", charge}, contestant{"hide", hide}) {
		all[c.name] = scores(seeds, nil, c.controller)
	}
	for _, pair := range [][2]string{{"script", "random"}, {"GAI", "random"}, {"script", "charge"}, {"script", "hide"}} {
		if mean, clear := lead(all[pair[0]], all[pair[1]]); !clear {
			t.Errorf("%s leads %s by %v", pair[0], pair[1], mean)
		}
	}
}

func TestHarderEnemiesAreHarder(t *testing.T) {
	var easier []float64
	for level := range 4 {
		present := scores(16, arena.Values{"enemyDifficulty": float64(level)}, script)
		if mean, clear := lead(easier, present); level > 0 && !clear {
			t.Errorf("level %d costs %v more than the one below", level, mean)
		}
		easier = present
	}
}

func TestEveryNumberRunsAtBothEnds(t *testing.T) {
	settings := []arena.Values{world.Changed}
	for _, n := range world.Numbers {
		settings = append(settings, arena.Values{n.Name: n.Min}, arena.Values{n.Name: n.Max})
	}
	for _, numbers := range settings {
		p := got(world.Run(1, numbers, randomGenes, random))
		if score := p.Score(0); !(score > 0) || len(p.Episode.View().Shapes) == 0 {
			t.Errorf("%v: scored %v", numbers, score)
		}
	}
}

func TestASurvivingSideGoesOnScoring(t *testing.T) {
	p := got(world.Begin(1, nil))
	b := p.Episode.(*battle)
	for _, s := range b.squads[1].soldiers {
		s.lose(fullHealth)
	}
	must(p.Finish(nil))
	if p.Frame != 600 || b.owned(b.squads[0]) != len(b.outposts) || Winner(b) != 0 {
		t.Errorf("after %d frames side 0 has %d outposts, and the winner is %d", p.Frame, b.owned(b.squads[0]), Winner(b))
	}
}

func TestTheWorldDescribesItself(t *testing.T) {
	if words := len(strings.Fields(world.About)); words > 90 {
		t.Errorf("About has %d words", words)
	}
	stats := slices.Sorted(maps.Keys(new(soldier).Stats()))
	if !slices.Equal(stats, slices.Sorted(maps.Keys(world.Weights))) {
		t.Errorf("the weights are not those of %v", stats)
	}
	for _, move := range Moves {
		if world.VerbIndex(move) < 0 {
			t.Errorf("the move %s is not a verb", move)
		}
	}
}

func TestFramesAllocateOnlyAsBuffersGrow(t *testing.T) {
	allocations := func(seconds float64) float64 {
		return testing.AllocsPerRun(1, func() { got(world.Run(1, arena.Values{"seconds": seconds, "hitDamage": 1})) })
	}
	if extra := allocations(120) - allocations(60); extra > 30 {
		t.Errorf("600 more frames made %v more allocations", extra)
	}
}
