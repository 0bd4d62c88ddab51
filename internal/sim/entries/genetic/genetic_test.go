package genetic

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/population"
	"github.com/gailab/gailab/internal/sim/profileedit"
)

// The tuned entry and the bred one must start from one profile. A misspelt last key also shows here.
func TestDefaultsAreTheProfileAsWritten(t *testing.T) {
	for world, d := range map[string]design{"colony": colonyDesign, "corridor": corridorDesign, "market": marketDesign} {
		written, err := profileedit.Apply(Profile(world))
		if err != nil {
			t.Fatal(err)
		}
		for _, n := range d.profile {
			edited, err := profileedit.Apply(written, profileedit.Set(n.Name, n.Default))
			if err != nil || !bytes.Equal(edited, written) {
				t.Errorf("%s: %s is not %v in the profile (error: %v)", world, n.Name, n.Default, err)
			}
		}
	}
}

func TestGenesAreSpacedEvenlyAboutTheirMeans(t *testing.T) {
	d := design{means: []arena.Number{{Name: "greed"}}}
	side := d.genomes(arena.Values{"spread": 0.4, "greed": 0.8})
	genomes := side(arena.Stream(2, 0), []string{"caution", "greed"}, 4)
	for id, want := range map[string][]float64{"caution": {0.2, 0.4, 0.6, 0.8}, "greed": {0.5, 0.7, 0.9, 1}} {
		got := population.Gene(genomes, id)
		slices.Sort(got)
		if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-12 }) {
			t.Errorf("%s: got %v, want %v", id, got, want)
		}
	}
}
