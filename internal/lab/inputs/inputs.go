// Package inputs records what a user brought to a sweep or an evolution: the profile, weights, genomes
// and the world's numbers. Those commands put the copies and the description into their reports.
package inputs

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/gailab/gailab/internal/evidence/page"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/profileedit"
)

// Files returns copies of what a user brought, under names of our own, and the arguments that bring them again.
func Files(setup arena.Setup) (files map[string]func(io.Writer) error, arguments string) {
	weights := map[string]float64{"format": 1}
	maps.Copy(weights, setup.Weights)
	files = map[string]func(io.Writer) error{"inputs/profile.json": page.JSON(setup.Profile), "inputs/weights.json": page.JSON(weights)}
	arguments = setup.World + " --profile inputs/profile.json --weights inputs/weights.json"
	for i, genome := range setup.Genomes {
		name := fmt.Sprintf("inputs/genome-%d.json", i+1)
		files[name], arguments = page.JSON(genome), arguments+" --genome "+name
	}
	for _, name := range slices.Sorted(maps.Keys(setup.Numbers)) {
		arguments += " --set " + name + "=" + study.Number(setup.Numbers[name])
	}
	return files, arguments
}

// Describe puts a setup into words. With no genomes in it, otherwise says what the agents have.
func Describe(setup arena.Setup, otherwise string) string {
	text := "The " + profileedit.Title(setup.Profile) + " plays the " + setup.World
	if len(setup.Numbers) > 0 {
		text += " with " + listed(setup.Numbers, " = ")
	}
	if len(setup.Genomes) > 0 {
		otherwise = fmt.Sprintf("the genomes are those given (%d)", len(setup.Genomes))
	}
	return text + ", and " + otherwise + ". The weights of the stats are " + listed(setup.Weights, " × ") + "."
}

func listed(values map[string]float64, between string) string {
	var items []string
	for _, name := range slices.Sorted(maps.Keys(values)) {
		items = append(items, name+between+study.Number(values[name]))
	}
	return strings.Join(items, ", ")
}
