package engine

import (
	"math"
	"slices"

	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/jsondoc"
)

// Resume turns a into the agent that root saves (section 8.1). If the document
// is not sound afterwards, a must not be used.
func (a *Agent[A]) Resume(game *Game[A], self A, root jsondoc.Node) {
	save := readSave(root)
	if !root.Sound() {
		return
	}
	a.start(game, self, save.Genome, save.Salt)
	a.DecisionStream, a.VerbStream = save.DecisionStream, save.VerbStream
	a.Decisions, a.NaNReadings = save.Decisions, save.NaNReadings
	a.SetOrder(save.Order)
	for i, name := range game.Signals {
		a.Signals[i] = save.Signals[name]
	}
	if save.Profile != game.Fingerprint {
		return // the rest has a meaning only under the profile that saved it
	}
	a.Clock, a.Timer = save.Clock, save.Timer
	a.Beat, a.Asked = save.Beat, save.Asked
	a.Status = Status(slices.Index(StatusNames, save.Status))
	a.Intent = game.resumeIntent(save.Intent, root.Key("intent"))
	a.Active = game.resumeIntent(save.Active, root.Key("active"))
	a.resumeNodes(game.treeOf(a.Active.Action), save.Nodes, root.Key("nodes").Items())
	a.resumeCooldowns(game.Program, save.Cooldowns, root.Key("cooldowns").Items())
}

// resumeCooldowns restores the cooldowns. It reports one that does not fit at its element of places.
func (s *State) resumeCooldowns(p *Program, cooldowns []savedCooldown, places []jsondoc.Node) {
	for i, saved := range cooldowns {
		tree := p.treeOf(slices.Index(p.Actions, saved.Action))
		if saved.Node >= int64(len(tree)) || tree[saved.Node].Kind != CooldownNode {
			places[i].Problem("does not fit the tree")
			continue
		}
		s.ReadyAt[tree[saved.Node].Slot] = saved.ReadyAt
	}
}

func (p *Program) treeOf(action int) []Node {
	if action == None {
		return nil
	}
	return p.ActionTable[action].Tree
}

func (p *Program) resumeIntent(saved savedIntent, place jsondoc.Node) Intent {
	if saved.Action == "" {
		return NoIntent
	}
	return Intent{place.Key("action").Choice("action", p.Actions), saved.Target}
}

// resumeNodes restores the nodes that are not idle. They must be in rising order, each under a running parent.
func (s *State) resumeNodes(tree []Node, nodes []savedNode, places []jsondoc.Node) {
	running := map[int64]bool{None: true} // None is the root's parent
	for _, saved := range nodes {
		if saved.State == StatusNames[Running] {
			running[saved.Node] = true
		}
	}
	previous := int64(None)
	for i, saved := range nodes {
		fits := saved.Node > previous && saved.Node < int64(len(tree)) && running[int64(tree[saved.Node].Parent)]
		previous = saved.Node
		if !fits {
			places[i].Problem("does not fit the tree")
			continue
		}
		s.States[saved.Node] = Status(slices.Index(StatusNames, saved.State))
		s.Progress[saved.Node] = saved.Progress
		s.HasStrayNodes = s.HasStrayNodes || s.States[saved.Node] != Running
	}
}

var saveKeys = []string{
	"profile", "genome", "salt", "decisionStream", "verbStream", "signals", "order", "decisions", "nanReadings",
	"clock", "timer", "beat", "asked", "intent", "active", "status", "nodes", "cooldowns",
}

// readSave checks the shape of a save, which needs no profile.
func readSave(n jsondoc.Node) Save {
	if !n.Versioned("brain", saveKeys...) {
		return Save{}
	}
	save := Save{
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
		if item.Object("action", "node", "readyAt") {
			save.Cooldowns = append(save.Cooldowns, savedCooldown{
				Action:  item.Key("action").Text(),
				Node:    item.Key("node").Whole(0, MaxCount),
				ReadyAt: item.Key("readyAt").Number(0, maxClock),
			})
		}
	}
	return save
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
