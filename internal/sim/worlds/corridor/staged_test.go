package corridor

import (
	"reflect"
	"testing"

	"github.com/gailab/gailab/internal/sim/arena"
)

var (
	star = []arena.Point{{X: 6}, {X: -6}, {Y: 6}, {Y: -6}}
	file = []arena.Point{{X: -1.5}, {X: -3}, {X: -4.5}, {X: -6}}
)

func TestStagedPlacesOnlySquadmatesByTheOffsets(t *testing.T) {
	for seed := range uint64(30) {
		a, b := Staged(seed, star).View().Spots, Staged(seed, file[:2]).View().Spots
		if a[0][0] != b[0][0] || !reflect.DeepEqual(a[1], b[1]) || len(a[0]) != 5 || len(b[0]) != 3 {
			t.Fatalf("seed %d: %v against %v", seed, a, b)
		}
		for i, offset := range star {
			wanted := vec{X: a[0][0].X + offset.X, Y: a[0][0].Y + offset.Y}
			if at := (vec{X: a[0][i+1].X, Y: a[0][i+1].Y}); !within(at, wanted, 1) {
				t.Errorf("seed %d: a squadmate is at %v, not %v", seed, at, wanted)
			}
		}
	}
}

func TestStagedIsStillButSensed(t *testing.T) {
	const seeds = 20
	fired, viewsDiffer := 0, 0
	for seed := range uint64(seeds) {
		p := got(world.Join(Staged(seed, star), seed, random))
		b := p.Episode.(*battle)
		before := p.Episode.View().Spots
		underFire := false
		must(p.Finish(func() {
			for _, s := range b.squads[0].soldiers {
				underFire = underFire || s.underFire()
			}
		}))
		centre := b.everyone[0]
		moved := !reflect.DeepEqual(b.View().Spots, before)
		turned := centre.facing != (vec{X: 1})
		hurt := b.squads[0].health()+b.squads[1].health() != 10*fullHealth
		if p.Frame != 100 || moved || turned || hurt {
			t.Fatalf("seed %d: after %d frames, someone has moved, turned or been hurt", seed, p.Frame)
		}
		if underFire {
			fired++
		}
		if b.squads[0].soldiers[1].seen != b.squads[0].soldiers[2].seen {
			viewsDiffer++
		}
	}
	if fired < seeds*3/4 || viewsDiffer < seeds/2 {
		t.Errorf("of %d scenes, %d had fire, and in %d front and rear saw different numbers", seeds, fired, viewsDiffer)
	}
}
