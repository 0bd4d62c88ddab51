package claims

import (
	"math"
	"slices"
	"testing"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/sim/worlds"
)

func near(a, b float64) bool { return math.Abs(a-b) < 1e-9 }

func TestStaysAreTimedAllowingForThoseCutShort(t *testing.T) {
	frames := func(n int, m moment) []moment { return slices.Repeat([]moment{m}, n) }
	fire, quiet, gone := moment{underFire: true, inCover: true}, moment{inCover: true}, moment{movingOn: true}
	var s survival
	s.addSpells(slices.Concat(frames(30, fire), frames(4, quiet), frames(20, gone)))  // leaves at 0.5 s
	s.addSpells(slices.Concat(frames(30, fire), frames(12, quiet), frames(5, fire)))  // is shot at again after 1.2 s
	s.addSpells(slices.Concat(frames(30, fire), frames(19, quiet), frames(20, gone))) // leaves at 2 s
	s.addSpells(slices.Concat(frames(30, fire), frames(60, quiet)))                   // stays
	s.addSpells(slices.Concat(frames(29, fire), frames(60, gone)))                    // too short a spell
	m := s.measures()
	if m[spells.Key] != 4 || !near(m[stillThere.Key], 0.75) || !near(m[staying.At(2)], 0.375) || !near(m[timeToLeave.Key], 0.5+1.5*0.75+3*0.375) {
		t.Error(m)
	}
}

func TestAMoveIsFinishedOnlyIfItArrivesAfterWalking(t *testing.T) {
	w, ends, arrivals := walker{-1, []int{0, 0}}, 0.0, 0.0
	for _, frame := range []struct {
		move     int
		finished []int
	}{{0, []int{0, 0}}, {0, []int{1, 0}}, {0, []int{2, 0}}, {0, []int{2, 0}}, {1, []int{2, 0}}, {-1, []int{2, 1}}} {
		ended, arrived := w.step(frame.move, frame.finished)
		ends, arrivals = ends+indicator(ended), arrivals+indicator(arrived)
	}
	if ends != 3 || arrivals != 2 {
		t.Errorf("%v moves ended and %v arrived, want 3 and 2", ends, arrivals)
	}
}

func TestTheSpectrumFindsASwingInItsOctave(t *testing.T) {
	w := newJobWatch(256)
	shares := grid(w.seconds, len(colonyJobs))
	for second, now := range shares {
		now[foraging] = 0.5 + 0.45*math.Sin(2*math.Pi*float64(second)/32+0.01)
		now[digging] = 1 - now[foraging]
	}
	m := w.summarise(shares)
	if !near(m[w.spectrum.At(32)], 0.45/math.Sqrt2) || !near(m[w.spectrum.At(64)], 0) || m[swung.Key] != 1 || m[severalHeld.Key] != 0 {
		t.Error(m)
	}
}

func TestARoleKeepsOnlyTheHighestGeneOverTheCut(t *testing.T) {
	cut := cutIntoRoles(worlds.Colony, 0.8)
	if g := cut(gai.Genome{"greed": 0.85, "caution": 0.9, "chaos": 1}); g["caution"] != 1 || g["greed"] != 0 || len(g) != 7 {
		t.Error(g)
	}
	if g := cut(gai.Genome{"greed": 0.79}); len(g) != 1 {
		t.Error(g)
	}
}

type rowsOf func(study.Cell) []float64

type plantedRows struct {
	claim *study.Claim
	row   rowsOf
}

func (p plantedRows) Arm(arm int) [][]float64 { return [][]float64{p.row(p.claim.Arms[arm].Cell)} }

func TestFactorialEffectsFindWhatIsPlanted(t *testing.T) {
	claim, scores := layers(true), map[string]float64{}
	for _, world := range pooledWorlds {
		scores[in(world, script)] = 10
		for m := range mix(allLayers + 1) {
			on := func(layers mix) float64 { return indicator(m&layers == layers) }
			scores[in(world, m.String())] = 3*on(treeLayer) + 4*on(genomeLayer|utilityLayer)
		}
	}
	r := study.Judge(claim, plantedRows{claim, func(cell study.Cell) []float64 { return []float64{scores[cell.Series]} }})
	for layers, want := range map[mix]float64{treeLayer: 0.3, genomeLayer: 0.2, signalLayer: 0, genomeLayer | utilityLayer: 0.2, genomeLayer | treeLayer: 0} {
		if got := layers.effect()(r, worlds.Market)[0]; !near(got, want) {
			t.Errorf("%v: %v, want %v", layers, got, want)
		}
	}
	if synergy := r.Parts[1].Findings[0].Estimate.Value; !near(synergy, 0.4) {
		t.Errorf("synergy %v, want 0.4", synergy)
	}
}
