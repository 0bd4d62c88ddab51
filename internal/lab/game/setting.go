package game

import (
	"bytes"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/internal/jsondoc"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/profileedit"
)

// The prefixes of names that are not paths in the profile.
const (
	OfWorld  = "world."
	OfGenome = "genome."
)

// A Setting changes a setup. Each key is a path in the profile, OfWorld and one of the game's numbers,
// or OfGenome and a gene to fix in every agent. Each value is a float64, or a bool for a key of the profile.
type Setting map[string]any

// Enter checks a setup, changed by a setting, and returns it ready to play.
func (g *Game) Enter(setup arena.Setup, setting Setting) (entrant Entrant, err error) {
	var edits []profileedit.Edit
	for _, path := range slices.Sorted(maps.Keys(setting)) {
		x, isNumber := setting[path].(float64)
		switch {
		case InProfile(path) && isNumber:
			edits = append(edits, profileedit.Set(path, x))
		case InProfile(path):
			edits = append(edits, profileedit.Switch(path, setting[path] == true))
		case !isNumber:
			return entrant, fmt.Errorf("%s: is a number, and cannot be true or false", path)
		}
	}
	entrant.Profile, err = profileedit.Apply(setup.Profile, edits...)
	if err != nil {
		return entrant, err
	}
	program, err := g.Compile(entrant.Profile)
	if err != nil {
		return entrant, err
	}
	entrant.Genes, entrant.Actions = program.Genes, program.Actions
	return g.withNumbersAndGenes(entrant, setup, setting)
}

// withNumbersAndGenes gives an entrant all of a setup and a setting that is not in the profile.
func (g *Game) withNumbersAndGenes(entrant Entrant, setup arena.Setup, setting Setting) (_ Entrant, err error) {
	numbers, genes := arena.Values{}, gai.Genome{}
	maps.Copy(numbers, setup.Numbers)
	for name, value := range setting {
		if number, ofWorld := strings.CutPrefix(name, OfWorld); ofWorld {
			numbers[number] = value.(float64)
		} else if id, ofGenome := strings.CutPrefix(name, OfGenome); ofGenome {
			genes[id] = value.(float64)
		}
	}
	entrant.Numbers, err = arena.Fill(g.Numbers, numbers)
	if err != nil {
		return entrant, fmt.Errorf("world: %w", err)
	}
	entrant.Genomes = setup.Dealt().With(genes)
	genome := jsondoc.Read("genome", jsondoc.Numbers(genes))
	if len(genes) > 0 {
		genome.GenomeOf(entrant.Genes)
	}
	return entrant, genome.Err()
}

// QuickEnter returns a quicker Enter, for many settings of the same named numbers, whose ranges have been checked.
// It leaves it to the game to compile each profile.
func (g *Game) QuickEnter(setup arena.Setup, names []string) (func(Setting) (Entrant, error), error) {
	start, err := g.Enter(setup, nil)
	if err != nil {
		return nil, err
	}
	paths := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !InProfile(name) })
	template, err := profileedit.NewTemplate(setup.Profile, paths)
	return func(setting Setting) (Entrant, error) {
		entrant, numbers := start, make([]float64, len(paths))
		for i, path := range paths {
			numbers[i] = setting[path].(float64)
		}
		entrant.Profile = template.Fill(numbers)
		return g.withNumbersAndGenes(entrant, setup, setting)
	}, err
}

// InProfile reports whether a name in a Setting is a path in the profile.
func InProfile(name string) bool {
	return !strings.HasPrefix(name, OfWorld) && !strings.HasPrefix(name, OfGenome)
}

// CheckDistinct refuses names for a Setting if two mean the same, or if one is a number that the setup has set.
func CheckDistinct(setup arena.Setup, names []string) error {
	for i, name := range names {
		number, ofWorld := strings.CutPrefix(name, OfWorld)
		_, isSet := setup.Numbers[number]
		isRepeat := slices.ContainsFunc(names[:i], func(other string) bool { return sameKey(setup.Profile, other, name) })
		if isRepeat || isSet && ofWorld {
			return fmt.Errorf("%s: is given twice", name)
		}
	}
	return nil
}

// sameKey knows that an item of a list goes by its place as well as by its name.
func sameKey(profile []byte, first, second string) bool {
	one, err := profileedit.Apply(profile, profileedit.Put(first, math.Pi))
	other, _ := profileedit.Apply(profile, profileedit.Put(second, math.Pi))
	return first == second || err == nil && bytes.Equal(one, other)
}

// Evenly returns a profile changed to pick evenly among its open actions, as every one scores 0.
// Its gates, targets and trees stay, so each verb is called only as the profile would call it.
func Evenly(profile []byte) ([]byte, error) {
	noBias := profileedit.EachAction(func(action profileedit.Object) { action["bias"] = 0.0 })
	return profileedit.Apply(profile, noBias, profileedit.Set("temperature", 1))
}
