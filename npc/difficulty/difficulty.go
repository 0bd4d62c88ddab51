// Package difficulty holds the four difficulty presets, and applies them: to how
// soon an agent reacts, how far it perceives, how often it acts and hits, and the
// damage that it deals and takes.
package difficulty

import (
	"errors"
	"math/rand/v2"

	"github.com/gailab/gailab/npc/internal/check"
	"github.com/gailab/gailab/npc/perception"
)

// Settings make an agent easier or harder to beat. Start from a preset, and
// call Check after changing one.
type Settings struct {
	Name string
	// ReactionTime is the seconds between a stimulus and the response to it.
	ReactionTime float64
	// Accuracy is the chance that an attack hits.
	Accuracy float64
	// Awareness multiplies the range of each sense.
	Awareness float64
	// Aggression, up to 1, is how fast the agent escalates.
	Aggression float64
	// Stamina multiplies how often it can act.
	Stamina float64
	// DamageDealt and DamageTaken multiply damage.
	DamageDealt, DamageTaken float64
}

// Easy returns the gentlest preset.
func Easy() Settings {
	return Settings{
		Name:         "easy",
		ReactionTime: 0.5,
		Accuracy:     0.6,
		Awareness:    0.7,
		Aggression:   0.5,
		Stamina:      0.8,
		DamageDealt:  0.8,
		DamageTaken:  1.2,
	}
}

// Normal returns the preset that multiplies nothing.
func Normal() Settings {
	return Settings{
		Name:         "normal",
		ReactionTime: 0.25,
		Accuracy:     0.8,
		Awareness:    1,
		Aggression:   0.7,
		Stamina:      1,
		DamageDealt:  1,
		DamageTaken:  1,
	}
}

// Hard returns the preset above Normal.
func Hard() Settings {
	return Settings{
		Name:         "hard",
		ReactionTime: 0.1,
		Accuracy:     0.95,
		Awareness:    1.3,
		Aggression:   0.9,
		Stamina:      1.2,
		DamageDealt:  1.2,
		DamageTaken:  0.8,
	}
}

// Nightmare returns the hardest preset.
func Nightmare() Settings {
	return Settings{
		Name:         "nightmare",
		ReactionTime: 0.05,
		Accuracy:     0.99,
		Awareness:    1.5,
		Aggression:   1,
		Stamina:      1.5,
		DamageDealt:  1.5,
		DamageTaken:  0.5,
	}
}

// Presets returns all four, from the easiest to the hardest.
func Presets() []Settings { return []Settings{Easy(), Normal(), Hard(), Nightmare()} }

// Check returns an error that names every setting that is out of range.
func (s Settings) Check() error {
	const least, most = 0.001, 1000
	return errors.Join(
		check.Size("ReactionTime", s.ReactionTime),
		check.Range("Accuracy", s.Accuracy, 0, 1),
		check.Range("Awareness", s.Awareness, 0, most),
		check.Range("Aggression", s.Aggression, least, 1),
		check.Range("Stamina", s.Stamina, least, most),
		check.Range("DamageDealt", s.DamageDealt, 0, most),
		check.Range("DamageTaken", s.DamageTaken, 0, most),
	)
}

// Senses returns a profile with its ranges scaled by Awareness.
func (s Settings) Senses(p perception.Profile) perception.Profile {
	p.SightRange *= s.Awareness
	p.HearingRange *= s.Awareness
	p.SmellRange *= s.Awareness
	return p
}

// Attack returns the damage that an attack deals, which is 0 if it misses. It takes one draw.
func (s Settings) Attack(damage float64, random *rand.Rand) float64 {
	if random.Float64() >= s.Accuracy {
		return 0
	}
	return damage * s.DamageDealt
}

// Wound returns the damage that the agent takes from a blow.
func (s Settings) Wound(damage float64) float64 { return damage * s.DamageTaken }

// Recovery returns the time between actions that take that many seconds at normal stamina.
func (s Settings) Recovery(seconds float64) float64 { return seconds / s.Stamina }

// Escalation returns the time to escalate, for a step that takes that many seconds at full aggression.
func (s Settings) Escalation(seconds float64) float64 { return seconds / s.Aggression }

// A Reaction delays an agent's response to one kind of stimulus. The zero value is ready to use.
type Reaction struct{ waited float64 }

// Update takes a frame of dt seconds, and reports whether the stimulus has now been
// present for the settings' ReactionTime. Its absence starts the wait again.
func (r *Reaction) Update(s Settings, present bool, dt float64) (bool, error) {
	if err := check.Size("dt", dt); err != nil {
		return false, err
	}
	r.waited += dt
	if !present {
		r.waited = 0
	}
	return present && r.waited >= s.ReactionTime, nil
}
