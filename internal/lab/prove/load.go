package prove

import (
	"maps"
	"slices"

	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/jsondoc"
)

// Load compiles a profile with no game behind it: the sensors and verbs are those that it names.
func Load(profile jsondoc.Node) (*Game, error) {
	sensors, verbs := map[string]func([]float64) float64{}, map[string]func([]float64, engine.Call) engine.Status{}
	indexes := map[string]*int{} // known once the profile is compiled
	addVerb := func(name string) {
		verbs[name] = func([]float64, engine.Call) engine.Status { return engine.Running }
	}
	eachText(profile, "", func(key, text string, n jsondoc.Node) {
		switch key {
		case "sensor", "target":
			n.NewName(nil)
			index := new(int)
			indexes[text], sensors[text] = index, func(readings []float64) float64 { return readings[*index] }
		case "verb":
			n.NewName(nil)
			addVerb(text)
		case "name": // an action with no tree calls the verb of its name
			addVerb(text)
		}
	})
	game, err := engine.Bind(profile, engine.ReadProfile, sensors, verbs, nil)
	if err != nil {
		return nil, err
	}
	for i, name := range game.Sensors {
		*indexes[name] = i
	}
	return game, nil
}

// eachText visits each text in a document, with the key that holds it.
func eachText(n jsondoc.Node, key string, visit func(key, text string, n jsondoc.Node)) {
	switch value := n.Value.(type) {
	case string:
		visit(key, value, n)
	case []any:
		for _, item := range n.Items() {
			eachText(item, "", visit)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			eachText(n.Key(key), key, visit)
		}
	}
}
