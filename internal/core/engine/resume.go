package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/jsondoc"
)

// Resume turns a into the agent that root saves (sections 8.1 and 11.6). If the document
// is not sound afterwards, a must not be used.
func (a *Agent[A]) Resume(game *Game[A], self A, root jsondoc.Node) {
	save := readSave(root)
	if root.Sound() {
		a.restore(game, self, &save, root)
	}
}

// Reload puts the agent under another game in place (section 11.7).
func (a *Agent[A]) Reload(game *Game[A]) error {
	if a.busy || a.thinking {
		return errors.New("a brain's own sensor, verb or halt may not reload it")
	}
	save := a.save(2)
	if !game.keepsProgress(save) {
		a.Halt()
	}
	track := a.Track
	a.restore(game, a.Self, save, jsondoc.Read("save", nil)) // an agent's own save has no problem to report
	a.Track = track
	if track != nil {
		a.recordSave(true)
	}
	return nil
}

// KeepsProgress reports whether a reload under another game would leave the agent's tree running.
func (a *Agent[A]) KeepsProgress(game *Game[A]) bool { return game.keepsProgress(a.save(2)) }

// restore starts the agent anew, and gives it all that the game can keep of a save. It reports what does not fit under root.
func (a *Agent[A]) restore(game *Game[A], self A, save *Save, root jsondoc.Node) {
	a.start(game, self, save.Genome, save.Salt)
	a.DecisionStream, a.VerbStream = save.DecisionStream, save.VerbStream
	a.Decisions, a.NaNReadings = save.Decisions, save.NaNReadings
	a.SetOrder(save.Order)
	for _, name := range kernel.IDs(save.Signals) {
		if i := slices.Index(game.Signals, name); i != None {
			a.Signals[i] = save.Signals[name]
		} else {
			a.drop("signal %s", name)
		}
	}
	if save.Profile != game.Fingerprint && save.Format == 1 && game.Format == 1 {
		a.drop("clock")
		a.dropProgress(save)
		for _, saved := range save.Cooldowns {
			a.dropCooldown(saved)
		}
		return
	}
	a.Clock, a.Beat, a.Asked = save.Clock, save.Beat, save.Asked
	if save.Profile == game.Fingerprint || save.Timer <= game.Cadence {
		a.Timer = save.Timer
	}
	a.restoreProgress(save, root)
	a.restoreCooldowns(save, root.Key("cooldowns"))
	for _, saved := range save.Cooling {
		if action := game.actionNamed(saved.Action); action.Cooldown.Origin != Absent {
			a.ReadyAt[action.CooldownSlot] = saved.ReadyAt
		} else {
			a.drop("cooldown %s", saved.Action)
		}
	}
}

func (a *Agent[A]) drop(format string, args ...any) {
	a.Dropped = append(a.Dropped, fmt.Sprintf(format, args...))
}

func (a *Agent[A]) dropProgress(save *Save) {
	a.Asked = true
	if name := cmp.Or(save.Active.Action, save.Intent.Action); name != "" {
		a.drop("progress %s", name)
	}
}

func (a *Agent[A]) dropCooldown(saved savedCooldown) {
	a.drop("cooldown %s node %d", saved.Action, saved.Node)
}

// actionNamed returns an action, or one with no tree and no cooldown if there is none of that name.
func (p *Program) actionNamed(name string) Action {
	if i := slices.Index(p.Actions, name); i != None {
		return p.ActionTable[i]
	}
	return Action{}
}

// unchanged reports whether an action's tree must be the one that a save was made with.
func (p *Program) unchanged(save *Save, name string, shape *uint32) bool {
	action := p.actionNamed(name)
	return save.Profile == p.Fingerprint || shape != nil && action.Tree != nil && action.Shape == *shape
}

func (p *Program) keepsProgress(save *Save) bool {
	keepsIntent := save.Intent.Action == "" || slices.Contains(p.Actions, save.Intent.Action)
	keepsActive := save.Active.Action == "" || p.unchanged(save, save.Active.Action, save.Shape)
	return save.Profile == p.Fingerprint || keepsIntent && keepsActive
}

func (a *Agent[A]) restoreProgress(save *Save, root jsondoc.Node) {
	if !a.Game.keepsProgress(save) {
		a.dropProgress(save)
		return
	}
	a.Status = Status(slices.Index(StatusNames, save.Status))
	a.Intent = a.Game.resumeIntent(save.Intent, root.Key("intent"))
	a.Active = a.Game.resumeIntent(save.Active, root.Key("active"))
	a.resumeNodes(a.Game.actionNamed(save.Active.Action).Tree, save.Nodes, root.Key("nodes"))
}

// restoreCooldowns restores those of the trees' nodes, by step 3 of section 11.6.
func (a *Agent[A]) restoreCooldowns(save *Save, place jsondoc.Node) {
	moved := map[string]int64{} // by action: 1 once its root has become its own cooldown, which renumbers the rest
	for i, saved := range save.Cooldowns {
		action := a.Game.actionNamed(saved.Action)
		isCooldown := func(node int64) bool {
			return node >= 0 && node < int64(len(action.Tree)) && action.Tree[node].Kind == CooldownNode
		}
		unchanged, renumbered := a.Game.unchanged(save, saved.Action, saved.Shape), saved.Node-moved[saved.Action]
		switch {
		case unchanged && isCooldown(saved.Node):
			a.ReadyAt[action.Tree[saved.Node].Slot] = saved.ReadyAt
		case unchanged:
			place.Place(i).Problem("does not fit the tree")
		case saved.Node == 0 && action.Cooldown.Origin != Absent && !isCooldown(0):
			a.ReadyAt[action.CooldownSlot] = saved.ReadyAt
			moved[saved.Action] = 1
		case save.Format == 1 && isCooldown(renumbered):
			a.ReadyAt[action.Tree[renumbered].Slot] = saved.ReadyAt
		default:
			a.dropCooldown(saved)
		}
	}
}

func (p *Program) resumeIntent(saved savedIntent, place jsondoc.Node) Intent {
	if saved.Action == "" {
		return NoIntent
	}
	return Intent{place.Key("action").Or(saved.Action).Choice("action", p.Actions), saved.Target}
}

// resumeNodes restores the nodes that are not idle. They must be in rising order, each under a running parent.
func (s *State) resumeNodes(tree []Node, nodes []savedNode, place jsondoc.Node) {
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
			place.Place(i).Problem("does not fit the tree")
			continue
		}
		s.States[saved.Node] = Status(slices.Index(StatusNames, saved.State))
		s.Progress[saved.Node] = saved.Progress
		s.HasStrayNodes = s.HasStrayNodes || s.States[saved.Node] != Running
	}
}
