package engine

import (
	"math"

	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/jsondoc"
)

var saveKeys = []string{
	"profile", "genome", "salt", "decisionStream", "verbStream", "signals", "order", "decisions", "nanReadings",
	"clock", "timer", "beat", "asked", "intent", "active", "status", "nodes", "cooldowns",
}

// readSave checks the form of a save, which needs no profile.
func readSave(n jsondoc.Node) Save {
	keys, cooldownKeys := jsondoc.Keys{Known: saveKeys}, []string{"action", "node", "readyAt"}
	readShape := func(jsondoc.Node) *uint32 { return nil }
	if n.IsFormat2() {
		keys, cooldownKeys = keys.With("shape", "cooling"), append(cooldownKeys, "shape")
		readShape = func(parent jsondoc.Node) *uint32 { return new(parent.Key("shape").Uint32()) }
	}
	if !n.VersionedTo2("brain", keys) {
		return Save{}
	}
	save := Save{
		Format:         formatOf(n),
		Profile:        n.Key("profile").Uint32(),
		Genome:         n.Key("genome").Genome(),
		Salt:           n.Key("salt").Uint32(),
		DecisionStream: kernel.Stream(n.Key("decisionStream").Uint32()),
		VerbStream:     kernel.Stream(n.Key("verbStream").Uint32()),
		Signals:        n.Key("signals").NamedNumbers(0, 2),
		Order:          n.Key("order").Text(),
		Decisions:      n.Key("decisions").Whole(0, MaxCount),
		NaNReadings:    n.Key("nanReadings").Whole(0, MaxCount),
		Clock:          n.Key("clock").Number(0, maxClock),
		Timer:          n.Key("timer").Number(0, MaxNumber),
		Beat:           n.Key("beat").Bool(),
		Asked:          n.Key("asked").Bool(),
		Intent:         readIntent(n.Key("intent")),
		Active:         readIntent(n.Key("active")),
		Status:         readStatus(n.Key("status"), "status", StatusNames),
	}
	for _, item := range n.Key("nodes").Items() {
		if item.Object("node", "state", "progress") {
			save.Nodes = append(save.Nodes, savedNode{
				Node:     item.Key("node").Whole(0, MaxCount),
				State:    readStatus(item.Key("state"), "state", StatusNames[Running:]),
				Progress: item.Key("progress").Number(-MaxNumber, MaxNumber),
			})
		}
	}
	for _, item := range n.Key("cooldowns").Items() {
		if item.Object(cooldownKeys...) {
			save.Cooldowns = append(save.Cooldowns, savedCooldown{
				Action:  item.Key("action").Text(),
				Node:    item.Key("node").Whole(0, MaxCount),
				ReadyAt: item.Key("readyAt").Number(0, maxClock),
				Shape:   readShape(item),
			})
		}
	}
	if n.IsFormat2() {
		save.Shape = readShape(n)
		save.Cooling = readCooling(n.Key("cooling"))
	}
	return save
}

func readCooling(n jsondoc.Node) (cooling []savedCooling) {
	for _, item := range n.Items() {
		if item.Object("action", "readyAt") {
			cooling = append(cooling, savedCooling{item.Key("action").Text(), item.Key("readyAt").Number(0, maxClock)})
		}
	}
	return cooling
}

func readIntent(n jsondoc.Node) savedIntent {
	if !n.Object("action", "target") {
		return savedIntent{}
	}
	return savedIntent{n.Key("action").Text(), int(n.Key("target").Whole(None, math.MaxInt32))}
}

// readStatus returns one of names, and the first of them after a problem.
func readStatus(n jsondoc.Node, kind string, names []string) string {
	return names[max(0, n.Choice(kind, names))]
}
