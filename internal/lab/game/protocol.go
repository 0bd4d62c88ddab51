package game

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/jsondoc"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/wire"
)

// The messages of docs/games.md. A key that we do not know is ignored, and an optional one may be null.

const (
	helloParams = `{"lab":1}`
	maxAgents   = 100_000
	// maxAmount keeps the cube of a weighted stat finite, for the intervals.
	maxAmount = 1e60
	// agentStream keeps the agents' salts and genomes apart from other uses of an episode's seed.
	agentStream = 1 << 41
)

// readHello returns the game that the result of hello describes, with no Play.
func readHello(result []byte) (*Game, error) {
	root, err := jsondoc.Parse("hello", result, wire.MaxLine)
	if err != nil {
		return nil, err
	}
	if _, isObject := root.Value.(map[string]any); !isObject {
		root.WrongType("an object")
		return nil, root.Err()
	}
	if root.Key("lab").Value != 1.0 {
		root.Key("lab").Problem("must be 1, the version of the game protocol that this lab speaks; a port's hello is not a game's")
		return nil, root.Err()
	}
	g := &Game{
		Name: root.Key("name").Text(), About: optional(root, "about", "").Text(),
		Agents:  int(root.Key("agents").Whole(1, maxAgents)),
		Sensors: texts(root.Key("sensors")), Verbs: texts(root.Key("verbs")),
		Weights:     readWeights(root.Key("weights")),
		Numbers:     readNumbers(optional(root, "numbers", map[string]any{})),
		Controllers: texts(optional(root, "controllers", []any{})),
	}
	var written map[string]json.RawMessage // keeps the profile's own order of keys
	_ = json.Unmarshal(result, &written)   // it is an object
	if root.Key("profile").Value != nil {
		g.Profile = written["profile"]
	}
	return g, root.Err()
}

func optional(parent jsondoc.Node, key string, otherwise any) jsondoc.Node {
	node := parent.Key(key)
	if node.Value == nil {
		node.Value, node.Present = otherwise, true
	}
	return node
}

// keysOf returns an object's keys, sorted.
func keysOf(node jsondoc.Node) []string {
	object, isObject := node.Value.(map[string]any)
	if !isObject {
		node.WrongType("an object")
	}
	return slices.Sorted(maps.Keys(object))
}

// texts returns a list of text as a sorted set, as a game may keep it in no fixed order.
func texts(list jsondoc.Node) []string {
	all := []string{}
	for _, item := range list.Items() {
		all = append(all, item.Text())
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func readWeights(node jsondoc.Node) map[string]float64 {
	weights := map[string]float64{}
	for _, stat := range keysOf(node) {
		weights[stat] = node.Key(stat).Number(-engine.MaxNumber, engine.MaxNumber)
	}
	if node.Sound() && len(weights) == 0 {
		node.Problem("names no stat; every stat needs a weight, which may be 0")
	}
	return weights
}

func readNumbers(node jsondoc.Node) (numbers []arena.Number) {
	for _, name := range keysOf(node) {
		item := node.Key(name)
		if _, isObject := item.Value.(map[string]any); !isObject {
			item.WrongType("an object with a default, a min and a max")
			continue
		}
		n := arena.Number{Name: name, Whole: optional(item, "whole", false).Bool()}
		n.Min = item.Key("min").Number(-maxAmount, maxAmount)
		n.Max = item.Key("max").Number(n.Min, maxAmount)
		n.Default = item.Key("default").Number(n.Min, n.Max)
		if n.Whole && item.Sound() {
			item.Key("default").Whole(n.Min, n.Max)
		}
		numbers = append(numbers, n)
	}
	return numbers
}

// episodeParams returns the request for an episode.
func (g *Game) episodeParams(seed uint64, entrant Entrant) (json.RawMessage, error) {
	type agent struct {
		Genome gai.Genome `json:"genome"`
		Salt   uint32     `json:"salt"`
	}
	agents, r := make([]agent, g.Agents), arena.Stream(seed, agentStream)
	for i := range agents {
		agents[i].Salt = r.Uint32()
	}
	for i, genome := range entrant.Genomes(r, entrant.Genes, g.Agents) {
		agents[i].Genome = genome
	}
	params, err := json.Marshal(struct {
		Seed       uint32       `json:"seed"`
		Numbers    arena.Values `json:"numbers"`
		Agents     []agent      `json:"agents"`
		Controller string       `json:"controller,omitempty"`
		Record     string       `json:"record,omitempty"`
	}{uint32(seed), entrant.Numbers, agents, entrant.Controller, entrant.Record})
	if err != nil {
		return nil, err
	}
	// The profile is most of the request, and Marshal would scan it again for every episode.
	return slices.Concat([]byte(`{"profile":`), entrant.Profile, []byte(","), params[1:]), nil
}

// readStats returns each agent's stats from the result of an episode, without those that are 0.
func (g *Game) readStats(result []byte) ([]map[string]float64, error) {
	root, err := jsondoc.Parse("result", result, wire.MaxLine)
	if err != nil {
		return nil, err
	}
	if _, isObject := root.Value.(map[string]any); !isObject {
		root.WrongType(`an object, as in {"stats": [...]}`)
		return nil, root.Err()
	}
	agents := root.Key("stats").Items()
	if root.Sound() && len(agents) != g.Agents {
		root.Key("stats").Problem("has the stats of %d agents, but hello said that there are %d", len(agents), g.Agents)
	}
	all := make([]map[string]float64, len(agents))
	for i := 0; i < len(agents) && root.Sound(); i++ {
		all[i] = g.readAgent(agents[i])
	}
	return all, root.Err()
}

func (g *Game) readAgent(agent jsondoc.Node) map[string]float64 {
	stats := map[string]float64{}
	for _, name := range keysOf(agent) {
		stat := agent.Key(name)
		if _, weighted := g.Weights[name]; !weighted {
			stat.Problem("%s (every stat needs a weight in hello, which may be 0)", jsondoc.Unknown("stat", name, g.Stats()))
		} else if stat.Value == nil {
			stat.Problem("must be a number, not null (which JSON writers may give for NaN or infinity)")
		} else if amount := stat.Number(-maxAmount, maxAmount); amount != 0 {
			stats[name] = amount
		}
	}
	return stats
}
