package recording

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/core/tape"
	"github.com/gailab/gailab/internal/jsondoc"
)

// A Profile is a recorded profile, compiled for a game that answers from the recording.
type Profile struct {
	tape.ProfileText
	Game *engine.Game[*feed]
}

// An Agent is a recorded brain.
type Agent struct {
	Number      int
	Name, Squad string  // empty until its first save
	Time        float64 // at the end of its last act
	Ticks       int     // its acts that have been run again
	// Profile and Brain are nil while the agent's state is not known: before its first save, and after a throw.
	Profile *Profile
	Brain   *engine.Agent[*feed]
	// Differs is true from a difference until the agent's next save. Brain is then not in the state that the game's was in.
	Differs bool
}

// A feed answers a brain's sensors and verbs from a recorded call. What the call lacks is 0, or running.
type feed struct {
	call     *Call
	nextVerb int // an index into call.Verbs
}

func (f *feed) verb(engine.Call) engine.Status {
	for f.nextVerb < len(f.call.Verbs) {
		f.nextVerb++
		if result := f.call.Verbs[f.nextVerb-1].Result; result != engine.Idle {
			return result
		}
	}
	return engine.Running
}

func compile(text tape.ProfileText) (*Profile, error) {
	sensors, verbs := map[string]func(*feed) float64{}, map[string]func(*feed, engine.Call) engine.Status{}
	for i, name := range text.Sensors {
		sensors[name] = func(f *feed) float64 {
			value, _ := f.call.Reading(i)
			return value
		}
	}
	for _, name := range text.Verbs {
		verbs[name] = (*feed).verb
	}
	// A runtime that was given the profile as an object writes it out anew, which can pass a profile's limit on size.
	root, err := jsondoc.Parse("profile", []byte(text.Text), engine.MaxSaveBytes)
	if err != nil {
		return nil, err
	}
	game, err := engine.Bind(root, engine.ReadProfile, sensors, verbs, nil)
	if err != nil {
		return nil, fmt.Errorf("its profile is refused:\n%w", err)
	}
	game.KeepText(text.Text)
	return &Profile{text, game}, nil
}

// resume makes the brain of a recorded save, which it takes to be of this profile whatever fingerprint the save has.
func (p *Profile) resume(save json.RawMessage, f *feed) (brain *engine.Agent[*feed], fingerprint float64, err error) {
	var fields map[string]any
	if json.Unmarshal(save, &fields) != nil || fields == nil {
		return nil, 0, errors.New("is damaged: a save record holds no save")
	}
	fingerprint, _ = fields["profile"].(float64)
	fields["profile"] = float64(p.Game.Fingerprint)
	root, brain := jsondoc.Read("save", fields), new(engine.Agent[*feed])
	brain.Resume(p.Game, f, root)
	if err := root.Err(); err != nil {
		return nil, 0, fmt.Errorf("its save is refused:\n%w", err)
	}
	return brain, fingerprint, nil
}
