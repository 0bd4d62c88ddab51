// Package inputs records what a user brought to a command: the profile, weights, genomes and the world's numbers.
// The commands put the copies and the description into their reports.
package inputs

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gailab/gailab/internal/cli"
	"github.com/gailab/gailab/internal/evidence/page"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/lab/game"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/profileedit"
)

// ProfileFile is the copy of a setup's profile.
const ProfileFile = "inputs/profile.json"

// Files returns copies of what a user brought, under names of our own, and the flags that bring them again.
func Files(setup arena.Setup) (files page.Files, flags []string) {
	weights := map[string]float64{"format": 1}
	maps.Copy(weights, setup.Weights)
	files = page.Files{"inputs/weights.json": page.JSON(weights)}
	if setup.Profile != nil {
		files[ProfileFile], flags = page.JSON(setup.Profile), []string{"--profile", ProfileFile}
	}
	flags = append(flags, "--weights", "inputs/weights.json")
	for i, genome := range setup.Genomes {
		name := fmt.Sprintf("inputs/genome-%d.json", i+1)
		files[name], flags = page.JSON(genome), append(flags, "--genome", name)
	}
	for _, name := range slices.Sorted(maps.Keys(setup.Numbers)) {
		flags = append(flags, "--set", name+"="+study.Number(setup.Numbers[name]))
	}
	return files, flags
}

// Command returns the lines that make some results again. They leave out an outside game's own command,
// which may differ from one machine to the next.
func Command(program, name string, g *game.Game, flags []string, seed uint64) string {
	line := fmt.Sprintf("%s --seed %d --out again", cli.CommandLine("linux", flags), seed)
	if g.Outside() {
		return fmt.Sprintf("# in this folder, with your game's command in place of GAME\n%s %s %s -- GAME", program, name, line)
	}
	return fmt.Sprintf("# in this folder\n%s %s %s %s", program, name, g.Name, line)
}

// Describe puts a setup into words. With no genomes in it, otherwise says what the agents have.
func Describe(g *game.Game, setup arena.Setup, otherwise string) string {
	text := "Each candidate plays the " + g.Title()
	if setup.Profile != nil {
		text = "The " + profileedit.Title(setup.Profile) + " plays the " + g.Title()
	}
	if len(setup.Numbers) > 0 {
		text += " with " + listed(setup.Numbers, " = ")
	}
	if len(setup.Genomes) > 0 {
		otherwise = fmt.Sprintf("the genomes are those given (%d)", len(setup.Genomes))
	}
	text += ", and " + otherwise + ". The weights of the stats are " + listed(setup.Weights, " × ") + "."
	if g.Unrepeatable {
		text += " The game gave two results for one seed, so these numbers will not repeat."
	}
	return text
}

func listed(values map[string]float64, between string) string {
	var items []string
	for _, name := range slices.Sorted(maps.Keys(values)) {
		items = append(items, name+between+study.Number(values[name]))
	}
	return strings.Join(items, ", ")
}
