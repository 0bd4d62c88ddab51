// Package genetic enters GAI in the contest. Each world has a profile, in which genes and
// readings score the actions, a softmax picks one, and its tree carries it out. Gates hold
// only what is impossible. A tuner may change numbers of the profile, and the means and
// spread of the genomes that are dealt.
//
// Package contest takes each world's Entry from here, and Profile for breeding.
package genetic

import (
	"embed"

	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/profileedit"
)

//go:embed *.json
var profiles embed.FS

// Profile returns the profile for the world of that name, as written, or nil if there is none.
func Profile(world string) []byte {
	text, err := profiles.ReadFile(world + ".json")
	if err != nil {
		return nil
	}
	return text
}

// A design is what a tuner may change in one world.
type design struct {
	// profile has numbers that are named by their paths, as profileedit.Set takes them.
	profile []arena.Number
	// means has numbers that are named by their genes. Other genes have a mean of 0.5.
	means []arena.Number
	// spread is the default for how far an agent's gene may be from its mean.
	spread float64
}

// number returns a tunable number whose default is guess.
func number(name, about string, guess, least, most float64) arena.Number {
	return arena.Number{Name: name, About: about, Default: guess, Min: least, Max: most}
}

func (d design) entry(w *arena.World) arena.Entry {
	numbers := []arena.Number{number("spread", "furthest that a dealt gene is from its mean", d.spread, 0, 0.5)}
	return arena.Entry{
		Numbers: append(append(numbers, d.means...), d.profile...),
		Build: func(values arena.Values) (arena.Controller, error) {
			text, err := d.edited(Profile(w.Name), values)
			if err != nil {
				return nil, err
			}
			brains, err := w.LoadGAI(text, engine.Ablation{})
			if err != nil {
				return nil, err
			}
			return brains.Controller(d.genomes(values)), nil
		},
	}
}

// edited returns the profile with the design's numbers set to the values.
func (d design) edited(profile []byte, values arena.Values) ([]byte, error) {
	edits := make([]profileedit.Edit, len(d.profile))
	for i, n := range d.profile {
		edits[i] = profileedit.Set(n.Name, values[n.Name])
	}
	return profileedit.Apply(profile, edits...)
}
