package engine

import (
	"math"
	"slices"

	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/jsondoc"
)

const maxClock = 1e24

// A Save is a brain in the form of section 8.1.
type Save struct {
	Format         int                `json:"format"`
	Kind           string             `json:"kind"`
	Profile        uint32             `json:"profile"`
	Genome         kernel.Genome      `json:"genome"`
	Salt           uint32             `json:"salt"`
	DecisionStream kernel.Stream      `json:"decisionStream"`
	VerbStream     kernel.Stream      `json:"verbStream"`
	Signals        map[string]float64 `json:"signals"`
	Order          string             `json:"order"`
	Decisions      int64              `json:"decisions"`
	NaNReadings    int64              `json:"nanReadings"`
	Clock          float64            `json:"clock"`
	Timer          float64            `json:"timer"`
	Beat           bool               `json:"beat"`
	Asked          bool               `json:"asked"`
	Intent         savedIntent        `json:"intent"`
	Active         savedIntent        `json:"active"`
	Status         string             `json:"status"`
	Nodes          []savedNode        `json:"nodes"`
	Cooldowns      []savedCooldown    `json:"cooldowns"`
}

type savedIntent struct {
	Action string `json:"action"`
	Target int    `json:"target"`
}

type savedNode struct {
	Node     int64   `json:"node"`
	State    string  `json:"state"`
	Progress float64 `json:"progress"`
}

type savedCooldown struct {
	Action  string  `json:"action"`
	Node    int64   `json:"node"`
	ReadyAt float64 `json:"readyAt"`
}

// Save returns the agent's whole state.
func (a *Agent[A]) Save() (*Save, error) {
	if a.busy {
		return nil, errBusy
	}
	p := a.Game.Program
	save := &Save{
		Format: 1, Kind: "brain", Profile: p.Fingerprint, Genome: a.Genome, Salt: a.Salt,
		DecisionStream: a.DecisionStream, VerbStream: a.VerbStream, Signals: map[string]float64{},
		Order: a.Order, Decisions: a.Decisions, NaNReadings: a.NaNReadings,
		Clock: a.Clock, Timer: a.Timer, Beat: a.Beat, Asked: a.Asked,
		Intent: savedIntent{p.ActionName(a.Intent), a.Intent.Target},
		Active: savedIntent{p.ActionName(a.Active), a.Active.Target},
		Status: StatusNames[a.Status], Nodes: []savedNode{}, Cooldowns: []savedCooldown{},
	}
	for i, name := range p.Signals {
		save.Signals[name] = a.Signals[i]
	}
	for i, state := range a.States {
		if state != Idle {
			save.Nodes = append(save.Nodes, savedNode{int64(i), StatusNames[state], a.Progress[i]})
		}
	}
	for index, action := range p.ActionTable {
		for i, n := range action.Tree {
			if n.Kind == CooldownNode && a.ReadyAt[n.Slot] > a.Clock {
				save.Cooldowns = append(save.Cooldowns, savedCooldown{p.Actions[index], int64(i), a.ReadyAt[n.Slot]})
			}
		}
	}
	return save, nil
}

// Resume makes a the agent that root saves. If the document is not sound
// afterwards, a must not be used.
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
		return
	}
	a.Clock, a.Timer, a.Beat, a.Asked = save.Clock, save.Timer, save.Beat, save.Asked
	a.Status = Status(slices.Index(StatusNames, save.Status))
	a.Intent = game.resumeIntent(save.Intent, root.Key("intent"))
	a.Active = game.resumeIntent(save.Active, root.Key("active"))
	a.resumeNodes(game.treeOf(a.Active.Action), save.Nodes, root.Key("nodes").Items())
	for i, place := range root.Key("cooldowns").Items() {
		saved := save.Cooldowns[i]
		tree := game.treeOf(slices.Index(game.Actions, saved.Action))
		if saved.Node >= int64(len(tree)) || tree[saved.Node].Kind != CooldownNode {
			place.Problem("does not fit the tree")
			continue
		}
		a.ReadyAt[tree[saved.Node].Slot] = saved.ReadyAt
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

func (s *State) resumeNodes(tree []Node, nodes []savedNode, places []jsondoc.Node) {
	previous, running := int64(None), map[int64]bool{None: true} // None is the root's parent
	for _, saved := range nodes {
		running[saved.Node] = running[saved.Node] || saved.State == StatusNames[Running]
	}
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

// readSave checks the shape of a save, which needs no profile.
func readSave(n jsondoc.Node) Save {
	if !n.Versioned("brain", "profile", "genome", "salt", "decisionStream", "verbStream", "signals", "order",
		"decisions", "nanReadings", "clock", "timer", "beat", "asked", "intent", "active", "status", "nodes", "cooldowns") {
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

func readStatus(n jsondoc.Node, kind string, names []string) string {
	return names[max(0, n.Choice(kind, names))]
}
