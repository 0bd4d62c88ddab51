package kernel

import (
	"maps"
	"math"
	"slices"
	"strconv"
)

// A Genome maps gene ids to values in [0, 1].
type Genome = map[string]float64

// CoreGenes are the genes that every profile has. The first ten are the
// columns of the preset table.
var CoreGenes = []string{
	"aggression", "caution", "patience", "curiosity", "teamwork", "leadership",
	"loyalty", "discipline", "greed", "chaos", "favouriteNumber",
}

// Indexes into CoreGenes of the genes that squads read.
const (
	Teamwork   = 4
	Leadership = 5
)

// NeutralGene is the value of a core gene that a genome lacks.
const NeutralGene = 0.5

// IDs returns the keys of m in id order.
func IDs[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

// SameIDs reports whether two genomes have the same genes.
func SameIDs(a, b Genome) bool {
	return maps.EqualFunc(a, b, func(float64, float64) bool { return true })
}

// Hash returns the seed of a genome and a salt. It hashes text such as
// "caution:0.2500;greed:1.0000;#7", with the genes in id order.
func Hash(genome Genome, salt uint32) uint32 {
	ids := make([]string, 0, 16)
	for id := range genome {
		ids = append(ids, id)
	}
	slices.Sort(ids)
	text := make([]byte, 0, 256)
	for _, id := range ids {
		tenThousandths := int(math.Floor(float64(genome[id]*10000) + 0.5))
		digit := func(place int) byte { return '0' + byte(tenThousandths/place%10) }
		text = append(text, id...)
		text = append(text, ':', digit(10000), '.', digit(1000), digit(100), digit(10), digit(1), ';')
	}
	if salt != 0 {
		text = strconv.AppendUint(append(text, '#'), uint64(salt), 10)
	}
	return FNV1a(text)
}

// PresetNames are the presets in table order, which breaks ties for Label.
var PresetNames = []string{"grunt", "elite", "berserker", "sniper", "scout"}

// presets has a row for each of PresetNames, and a column for each of the first ten CoreGenes.
var presets = [][10]float64{
	{0.5, 0.45, 0.4, 0.4, 0.7, 0.3, 0.7, 0.55, 0.4, 0.3},
	{0.7, 0.6, 0.6, 0.45, 0.75, 0.85, 0.75, 0.85, 0.3, 0.1},
	{0.95, 0.1, 0.1, 0.4, 0.25, 0.35, 0.4, 0.15, 0.6, 0.8},
	{0.4, 0.75, 0.95, 0.25, 0.35, 0.3, 0.55, 0.9, 0.3, 0.1},
	{0.3, 0.55, 0.35, 0.95, 0.5, 0.4, 0.5, 0.45, 0.5, 0.45},
}

// Preset returns a new copy of the preset at index row of PresetNames.
func Preset(row int) Genome {
	genome := Genome{"favouriteNumber": NeutralGene}
	for column, value := range presets[row] {
		genome[CoreGenes[column]] = value
	}
	return genome
}

// Label returns the name of the preset nearest to genome.
func Label(genome Genome) string {
	nearest, least := 0, math.Inf(1)
	for row, preset := range presets {
		distance := 0.0
		for column, value := range preset {
			gene, ok := genome[CoreGenes[column]]
			if !ok {
				gene = NeutralGene
			}
			distance += float64((gene - value) * (gene - value))
		}
		if distance < least {
			nearest, least = row, distance
		}
	}
	return PresetNames[nearest]
}

// Neutral returns a genome that leaves every gene at its default. It names one, as a genome may not be empty.
func Neutral() Genome { return Genome{"favouriteNumber": NeutralGene} }
