package difficulty_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gailab/gailab/npc/difficulty"
	"github.com/gailab/gailab/npc/perception"
)

func TestEachPresetIsHarderInEveryWay(t *testing.T) {
	var easier []float64
	for _, s := range difficulty.Presets() {
		const attacks = 20000
		r := rand.New(rand.NewPCG(1, 2))
		hits := 0.0
		damage := 0.0
		for range attacks {
			if dealt := s.Attack(10, r); dealt > 0 {
				hits++
				damage = dealt
			}
		}
		if err := s.Check(); err != nil || math.Abs(hits/attacks-s.Accuracy) > 0.01 {
			t.Errorf("%s: %v, hit %v", s.Name, err, hits/attacks)
		}
		senses := s.Senses(perception.Profile{SightRange: 1, HearingRange: 1, SmellRange: 1})
		harder := []float64{
			hits,
			damage,
			-s.Wound(10),
			-s.Recovery(1),
			-s.Escalation(1),
			-s.ReactionTime,
			senses.SightRange,
			senses.HearingRange,
			senses.SmellRange,
		}
		for i := range easier {
			if harder[i] <= easier[i] {
				t.Errorf("%s is no harder in measure %d", s.Name, i)
			}
		}
		easier = harder
	}
}

func TestAReactionTakesItsTimeAndStartsAgain(t *testing.T) {
	for _, s := range difficulty.Presets() {
		for _, dt := range []float64{0.001, 1.0 / 60, 0.2} {
			var reaction difficulty.Reaction
			for range 2 {
				waited := 0.0
				for reacted := false; !reacted; waited += dt {
					reacted, _ = reaction.Update(s, true, dt)
				}
				still, _ := reaction.Update(s, false, dt)
				if still || waited < s.ReactionTime || waited > s.ReactionTime+dt*1.001 {
					t.Errorf("%s with frames of %v: reacted after %v", s.Name, dt, waited)
				}
			}
		}
	}
}

func TestBadSettingsAreNamed(t *testing.T) {
	s := difficulty.Hard()
	s.Accuracy, s.Stamina = 95, 0
	if err := s.Check(); err == nil || !strings.Contains(err.Error(), "Accuracy: must be from 0 to 1, not 95\nStamina") {
		t.Error(err)
	}
}
