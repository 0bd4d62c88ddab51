// Package personality makes agents of one kind differ a little from each other.
// A game uses the traits to weight its controllers' choices, or as a GAI genome.
package personality

import (
	"errors"
	"math/rand/v2"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/npc/internal/check"
)

// Traits are tendencies, each from 0 to 1.
type Traits struct {
	Aggression float64 // to attack
	Caution    float64 // to retreat
	Bravery    float64 // to fight on at a disadvantage
	Teamwork   float64 // to act with allies
	Patience   float64 // to wait for an opening
}

// UsualVariation makes agents differ noticeably, while they stay of one kind.
const UsualVariation = 0.2

// Neutral returns 0.5 for every trait.
func Neutral() Traits { return Traits{0.5, 0.5, 0.5, 0.5, 0.5} }

// Check returns an error that names every trait that is out of range.
func (t Traits) Check() error {
	return errors.Join(
		check.Range("Aggression", t.Aggression, 0, 1),
		check.Range("Caution", t.Caution, 0, 1),
		check.Range("Bravery", t.Bravery, 0, 1),
		check.Range("Teamwork", t.Teamwork, 0, 1),
		check.Range("Patience", t.Patience, 0, 1),
	)
}

// Vary returns traits that are each uniform over a range of that width about t's, kept from 0 to 1.
func (t Traits) Vary(variation float64, random *rand.Rand) (Traits, error) {
	if err := errors.Join(t.Check(), check.Range("variation", variation, 0, 2)); err != nil {
		return t, err
	}
	if random == nil {
		return t, errors.New("random: must not be nil")
	}
	for _, trait := range []*float64{&t.Aggression, &t.Caution, &t.Bravery, &t.Teamwork, &t.Patience} {
		*trait = min(max(*trait+float64((random.Float64()-0.5)*variation), 0), 1)
	}
	return t, nil
}

// Genome returns the traits as core genes, which any profile accepts. GAI has no
// gene for bravery, so that becomes discipline, the gene for standing one's ground.
func (t Traits) Genome() gai.Genome {
	return gai.Genome{
		"aggression": t.Aggression,
		"caution":    t.Caution,
		"discipline": t.Bravery,
		"teamwork":   t.Teamwork,
		"patience":   t.Patience,
	}
}
