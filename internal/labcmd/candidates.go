package labcmd

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gailab/gailab/internal/jsondoc"
	"github.com/gailab/gailab/internal/lab/compare"
	"github.com/gailab/gailab/internal/lab/game"
	"github.com/gailab/gailab/internal/sim/arena"
)

// Every game has these controllers, unless it has its own of the same name: its profile, and a profile picking evenly.
const ownProfile, evenPicks = "gai", "random"

func controllerNames(g *game.Game) []string {
	return slices.Compact(slices.Sorted(slices.Values(append([]string{ownProfile, evenPicks}, g.Controllers...))))
}

// A choice is one use of --profile or --controller.
type choice struct{ profile, controller string }

// A choiceFlag adds to a list that both flags share, which keeps their order on the command line.
type choiceFlag struct {
	choices   *[]choice
	isProfile bool
}

func (f choiceFlag) String() string {
	var given []string
	for _, c := range *f.choices {
		given = append(given, c.profile+c.controller)
	}
	return strings.Join(given, ",")
}

func (choiceFlag) Type() string { return "stringArray" }
func (f choiceFlag) Set(text string) error {
	switch {
	case text == "":
		return errors.New("needs a name")
	case f.isProfile:
		*f.choices = append(*f.choices, choice{profile: text})
	default:
		*f.choices = append(*f.choices, choice{controller: text})
	}
	return nil
}

// loadCandidates reads the choices' files. The setup that it returns has all that they share, and no profile.
func loadCandidates(g *game.Game, files setupFlags, choices []choice) (setup arena.Setup, candidates []compare.Candidate, err error) {
	if len(choices) == 0 {
		choices = []choice{{}}
	}
	firstProfile := ""
	if i := slices.IndexFunc(choices, func(c choice) bool { return c.profile != "" }); i >= 0 {
		firstProfile = choices[i].profile
	}
	for i, c := range choices {
		candidate, names := compare.Candidate{Name: candidateName(choices, i)}, controllerNames(g)
		switch {
		case slices.Contains(g.Controllers, c.controller):
			candidate.Controller, files.profile = c.controller, firstProfile
		case c.controller == evenPicks:
			files.profile = firstProfile
		case c.controller == ownProfile || c.controller == "":
			files.profile = c.profile
		default:
			unknown := jsondoc.Unknown("controller", c.controller, names)
			return setup, nil, fmt.Errorf("%s\nthe controllers are %s", unknown, strings.Join(names, ", "))
		}
		setup, err = files.load(g)
		candidate.Profile, setup.Profile = setup.Profile, nil
		if err == nil && c.controller == evenPicks && candidate.Controller == "" {
			candidate.Profile, err = game.Evenly(candidate.Profile)
		}
		if err != nil {
			return setup, nil, err
		}
		candidates = append(candidates, candidate)
	}
	return setup, candidates, nil
}

// candidateName is the shortest that tells a choice from the others: a file's name, its path, or that with its place.
func candidateName(choices []choice, place int) string {
	short := func(c choice) string { return cmp.Or(c.controller, filepath.Base(c.profile)) }
	long := func(c choice) string { return c.controller + filepath.ToSlash(c.profile) }
	if choices[place] == (choice{}) {
		return "the game's own profile"
	}
	others := slices.Delete(slices.Clone(choices), place, place+1)
	for _, name := range []func(choice) string{short, long} {
		own := name(choices[place])
		if !slices.ContainsFunc(others, func(c choice) bool { return name(c) == own }) {
			return own
		}
	}
	return fmt.Sprintf("%s (%d)", short(choices[place]), place+1)
}
