package gai

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/jsondoc"
)

// A Spec2 is a profile of format 2, built in code. Give its JSON to Load.
// Its values and tests may use tree.Value.Through, tree.Product and tree.Any. To share a tree, use one tree.Node twice.
type Spec2 struct {
	Spec Spec
	// Rises has, by signal, the seconds that stand in for Base while the signal rises.
	Rises map[string]float64
	// Cooldowns has, by action, the seconds for which the action is gated after its tree succeeds.
	Cooldowns map[string]tree.Value
}

// MarshalJSON writes the profile's JSON, which any runtime of contract 2 loads.
func (s Spec2) MarshalJSON() ([]byte, error) {
	type action struct {
		ActionSpec
		Cooldown tree.Value `json:"cooldown,omitzero"`
	}
	profile := s.Spec.document(2)
	var signalNames, actionNames []string
	for i, signal := range s.Spec.Signals {
		signalNames = append(signalNames, signal.Name)
		if rise, has := s.Rises[signal.Name]; has {
			profile.Signals[i]["rise"] = jsondoc.Number(rise)
		}
	}
	for i, a := range s.Spec.Actions {
		actionNames = append(actionNames, a.Name)
		profile.Actions[i] = action{a, s.Cooldowns[a.Name]}
	}
	err := errors.Join(checkKeys("Rises", "signal", s.Rises, signalNames), checkKeys("Cooldowns", "action", s.Cooldowns, actionNames))
	if err != nil {
		return nil, err
	}
	return json.Marshal(profile)
}

func checkKeys[T any](field, kind string, byName map[string]T, names []string) error {
	for _, key := range kernel.IDs(byName) {
		if !slices.Contains(names, key) {
			return fmt.Errorf("%s: %s", field, jsondoc.Unknown(kind, key, names))
		}
	}
	return nil
}
