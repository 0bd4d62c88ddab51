package evolve

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/gailab/gailab/conformance/port"
	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/internal/evidence/trials"
	"github.com/gailab/gailab/internal/lab/game"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/population"
	"github.com/gailab/gailab/internal/sim/worlds"
)

func TestTheWeightsDecideWhatIsBredAndOtherRuntimesLoadIt(t *testing.T) {
	greed := map[float64]float64{}
	for _, weight := range []float64{1, -1} {
		dir, setup := t.TempDir(), arena.Setup{
			World:   "colony",
			Profile: worlds.Colony.Profile,
			Numbers: arena.Values{"seconds": 30},
			Weights: map[string]float64{"food": weight, "survival": 100},
		}
		e := Evolution{Setup: setup, Breeding: gai.DefaultBreeding(), Population: 20, Generations: 12, Episodes: 1}
		outcome, err := Run(t.Context(), dir, "experiment", game.FromWorld(worlds.Colony, nil), e, trials.Options{})
		if err != nil || outcome.Gain.Low <= 0 {
			t.Fatalf("weight %v: gained %v, %v", weight, outcome, err)
		}
		save, _ := os.ReadFile(filepath.Join(dir, PoolFile))
		pool, err := gai.ResumePool(save)
		if err != nil {
			t.Fatal(err)
		}
		for _, genome := range population.Members(pool) {
			greed[weight] += genome["greed"] / 20
		}
		best, _ := os.ReadFile(filepath.Join(dir, BestFile))
		checkInJavaScript(t, save, best)
	}
	if greed[1] < greed[-1]+0.3 {
		t.Errorf("the gene of foraging is %v where food pays, and %v where it costs", greed[1], greed[-1])
	}
}

func checkInJavaScript(t *testing.T, save, best []byte) {
	js := port.Reference(port.Options{})
	defer js.Close()
	genome, err := gai.LoadGenome(best)
	if err != nil {
		t.Fatal(err)
	}
	var hashed struct{ Seed uint32 }
	reply, err := js.Call(t.Context(), "hash", fmt.Appendf(nil, `{"genome":%s}`, best))
	if want, _ := genome.Seed(0); err != nil || json.Unmarshal(reply, &hashed) != nil || hashed.Seed != want {
		t.Errorf("gump.js hashed the best genome to %s (%v), and Go to %d", reply, err, want)
	}
	if _, err := js.Call(t.Context(), "resume", fmt.Appendf(nil, `{"of":"pool","save":%s,"steps":[{"breed":true}]}`, save)); err != nil {
		t.Errorf("gump.js would not resume the pool: %v", err)
	}
}

func TestAChildHasHalfOfEachParentsDescent(t *testing.T) {
	genome := gai.Genome{"greed": 0.5}
	var h history
	h.add([]gai.PoolMember{{ID: 1, Genome: genome}, {ID: 2, Genome: genome}, {ID: 3, Genome: genome}}, nil)
	h.add([]gai.PoolMember{{ID: 2, Genome: genome}, {ID: 1, Genome: genome}, {ID: 4, Genome: genome, Parents: []int64{2, 3}}}, nil)
	for founder, want := range []float64{1.0 / 3, 1.0 / 2, 1.0 / 6} {
		if got := h.last().ancestry[founder]; math.Abs(got-want) > 1e-12 {
			t.Errorf("founder %d has %v, want %v", founder, got, want)
		}
	}
}
