package claims

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/sim/worlds"
)

func near(a, b float64) bool { return math.Abs(a-b) < 1e-9 }

func TestStaysAreTimedAllowingForThoseCutShort(t *testing.T) {
	frames := func(n int, m moment) []moment { return slices.Repeat([]moment{m}, n) }
	fire := moment{underFire: true, inCover: true}
	quiet := moment{inCover: true}
	gone := moment{movingOn: true}
	var s survival
	s.addSpells(slices.Concat(frames(30, fire), frames(4, quiet), frames(20, gone)))  // leaves at 0.5 s
	s.addSpells(slices.Concat(frames(30, fire), frames(12, quiet), frames(5, fire)))  // is shot at again after 1.2 s
	s.addSpells(slices.Concat(frames(30, fire), frames(19, quiet), frames(20, gone))) // leaves at 2 s
	s.addSpells(slices.Concat(frames(30, fire), frames(60, quiet)))                   // stays
	s.addSpells(slices.Concat(frames(29, fire), frames(60, gone)))                    // too short a spell
	m := s.measures()
	if m[spells.Key] != 4 {
		t.Errorf("%v stays were timed, want 4", m[spells.Key])
	}
	for key, want := range (measures{stillThere.Key: 0.75, staying.At(2): 0.375, timeToLeave.Key: 0.5 + 1.5*0.75 + 3*0.375}) {
		if !near(m[key], want) {
			t.Errorf("%s is %v, want %v", key, m[key], want)
		}
	}
}

func TestAMoveIsFinishedOnlyIfItArrivesAfterWalking(t *testing.T) {
	tracker := moveTracker{move: -1, finished: []int{0, 0}}
	var ends, arrivals float64
	for _, frame := range []struct {
		move     int
		finished []int
	}{
		{0, []int{0, 0}},
		{0, []int{1, 0}}, // arrives
		{0, []int{2, 0}}, // is there already, which is no move
		{0, []int{2, 0}},
		{1, []int{2, 0}},  // gives up the first verb for the second
		{-1, []int{2, 1}}, // arrives
	} {
		ended, arrived := tracker.step(frame.move, frame.finished)
		ends += indicator(ended)
		arrivals += indicator(arrived)
	}
	if ends != 3 || arrivals != 2 {
		t.Errorf("%v moves ended and %v arrived, want 3 and 2", ends, arrivals)
	}
}

func TestTheSpectrumFindsASwingInItsOctave(t *testing.T) {
	w := newJobWatch(256)
	shares := matrix(w.seconds, len(colonyJobs))
	for second, now := range shares {
		now[foraging] = 0.5 + 0.45*math.Sin(2*math.Pi*float64(second)/32+0.01)
		now[digging] = 1 - now[foraging]
	}
	m := w.summarise(shares)
	if !near(m[w.spectrum.At(32)], 0.45/math.Sqrt2) || !near(m[w.spectrum.At(64)], 0) {
		t.Errorf("the swing is not in its octave alone: %v", m)
	}
	if m[swung.Key] != 1 || m[severalHeld.Key] != 0 {
		t.Errorf("want a swing, and never several jobs: %v", m)
	}
}

func TestARoleKeepsOnlyTheHighestGeneOverTheCut(t *testing.T) {
	cut := cutIntoRoles(worlds.Colony, 0.8)
	specialist := cut(gai.Genome{"greed": 0.85, "caution": 0.9, "chaos": 1})
	if specialist["caution"] != 1 || specialist["greed"] != 0 || len(specialist) != 7 {
		t.Error(specialist)
	}
	if generalist := cut(gai.Genome{"greed": 0.79}); len(generalist) != 1 {
		t.Error(generalist)
	}
}

// plantedScores are the rows of a claim with one measure. Every run of an arm has its series' score.
type plantedScores struct {
	claim    *study.Claim
	runs     int
	bySeries map[string]float64
}

func (p plantedScores) Arm(arm int) [][]float64 {
	return slices.Repeat([][]float64{{p.bySeries[p.claim.Arms[arm].Series]}}, p.runs)
}

// judgePlantedLayers judges rows in which the tree adds 0.3 to the scaled score, and genome with utility adds 0.4.
func judgePlantedLayers(runs int) *study.Result {
	scores := map[string]float64{}
	for _, world := range pooledWorlds {
		scores[worldSeries(world, scriptSeries)] = 10
		for m := range mix(mixCount) {
			scores[worldSeries(world, m.String())] = 3*indicator(m.has(treeLayer)) + 4*indicator(m.has(genomeLayer|utilityLayer))
		}
	}
	claim := layersClaim(true)
	return study.Judge(claim, plantedScores{claim, runs, scores})
}

func TestFactorialEffectsFindWhatIsPlanted(t *testing.T) {
	r := judgePlantedLayers(1)
	for layers, want := range map[mix]float64{
		treeLayer:                  0.3,
		genomeLayer:                0.2,
		signalLayer:                0,
		genomeLayer | utilityLayer: 0.2,
		genomeLayer | treeLayer:    0,
	} {
		if got := layers.effect()(r, worlds.Market)[0]; !near(got, want) {
			t.Errorf("%v: %v, want %v", layers, got, want)
		}
	}
	if synergy := r.Parts[1].Findings[0].Estimate.Value; !near(synergy, 0.4) {
		t.Errorf("synergy %v, want 0.4", synergy)
	}
}

// A quick run has too few runs to write this note.
func TestTheNoteNamesTheLayersThatAreNeeded(t *testing.T) {
	const want = "Clearly needed in the market: genome, utility, tree."
	if notes := strings.Join(judgePlantedLayers(study.MinRuns).Notes, " "); !strings.Contains(notes, want) {
		t.Errorf("the notes %q lack %q", notes, want)
	}
}
