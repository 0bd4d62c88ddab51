package personality_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/npc/personality"
)

func TestVariationFillsItsRangeAndNoMore(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	base := personality.Neutral()
	base.Bravery = 1
	lowest, highest := 1.0, 0.0
	for range 1000 {
		traits, err := base.Vary(personality.UsualVariation, r)
		if err != nil || traits.Check() != nil || traits.Caution == traits.Patience {
			t.Fatal(traits, err)
		}
		lowest, highest = min(lowest, traits.Caution), max(highest, traits.Caution)
	}
	if lowest < 0.4 || lowest > 0.41 || highest < 0.59 || highest > 0.6 {
		t.Errorf("caution from %v to %v", lowest, highest)
	}
	_, err := personality.Traits{Teamwork: math.NaN()}.Vary(0.2, r)
	if err == nil || !strings.Contains(err.Error(), "Teamwork") {
		t.Error(err)
	}
}

func TestTraitsDriveABrain(t *testing.T) {
	wait := tree.Wait(tree.Const(1))
	profile, err := gai.Compile(gai.Spec{Temperature: new(0.0), Actions: []gai.ActionSpec{
		{Name: "charge", Gene: "aggression", Tree: wait},
		{Name: "hide", Gene: "caution", Tree: wait},
		{Name: "stand", Gene: "discipline", Tree: wait},
	}}, tree.Bindings[any]{})
	if err != nil {
		t.Fatal(err)
	}
	for want, traits := range map[string]personality.Traits{
		"charge": {Aggression: 1},
		"hide":   {Caution: 1},
		"stand":  {Bravery: 1},
	} {
		brain, err := profile.NewBrain(nil, traits.Genome(), 0)
		if err != nil {
			t.Fatal(err)
		}
		if err := brain.Tick(0.1); err != nil {
			t.Fatal(err)
		}
		if got, _ := brain.Intent(); got != want {
			t.Errorf("%+v chose %s", traits, got)
		}
	}
}
