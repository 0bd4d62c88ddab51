package cases

import (
	"slices"

	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/wire"
)

// A patch changes a profile in place, as a designer would between two releases of a game.
type patch struct {
	*vocabulary
	profile object
}

// patchEdits lists the kinds of change. Those that a save survives in most ways come more than once.
var patchEdits = []func(patch){
	patch.retune, patch.retune, patch.retune, patch.shortenCadence, patch.reorder, patch.reorder,
	patch.renameAction, patch.swapNames, patch.addAction, patch.removeAction,
	patch.changeSignals, patch.changeSignals, patch.changeGenes,
	patch.reshape, patch.reshape, patch.reshape, patch.nameTree, patch.inlineTrees,
	patch.moveCooldowns, patch.moveCooldowns, patch.moveCooldowns, patch.switchCooldowns, patch.toFormat2, patch.toFormat1,
}

// Patched returns a copy of a profile with a few changes, for the game that some params name.
func (g *Gen) Patched(profile, params wire.Object) wire.Object {
	v := &vocabulary{Gen: g, sensors: namesIn(params["sensors"]), verbs: namesIn(params["verbs"]), genes: kernel.CoreGenes}
	for range OneOf(g, 1, 1, 2, 2, 3) {
		p := patch{v, wire.Clone(profile)}
		if g.Chance(0.3) {
			p.toFormat2()
		}
		OneOf(g, patchEdits...)(p)
		if fingerprintOf(p.profile, params) != nil { // an edit may pass a limit, or take a name that is in use
			profile = p.profile
		}
	}
	return profile
}

// WithCooldownsMoved returns a copy of a profile in format 2, with most cooldowns at the root of a tree given to its action.
func (g *Gen) WithCooldownsMoved(profile wire.Object) wire.Object {
	p := patch{&vocabulary{Gen: g}, wire.Clone(profile)}
	p.moveCooldowns()
	return p.profile
}

func namesIn(items any) (names []string) {
	for _, item := range wire.At[list](items) {
		names = append(names, wire.At[string](item))
	}
	return names
}

func (p patch) actions() (actions []object) {
	for _, action := range wire.At[list](p.profile, "actions") {
		actions = append(actions, wire.At[object](action))
	}
	return actions
}

// anyAction returns an action, with its tree spelt out. It is one of the last few, as the others may be fillers.
func (p patch) anyAction() object {
	actions := p.actions()
	action := OneOf(p.Gen, actions[max(0, len(actions)-5):]...)
	action["tree"] = TreeOf(action)
	return action
}

// eachObject visits every object of the profile, children first. Named trees are visited, and their map is not.
func (p patch) eachObject(visit func(object)) {
	var found []object
	wire.Walk(p.profile, func(path []any, value any) {
		if o, ok := value.(object); ok && !slices.Equal(path, []any{"trees"}) {
			found = append(found, o)
		}
	})
	for _, o := range slices.Backward(found) {
		visit(o)
	}
}

// retune changes what is no part of a tree's shape.
func (p patch) retune() {
	p.profile["temperature"] = p.Temperature()
	p.eachObject(func(o object) {
		for _, key := range []string{"wait", "seconds", "cooldown", "base", "rise", "times"} {
			if _, isNumber := o[key].(float64); isNumber && p.Chance(0.6) {
				o[key] = p.whole(0, 3)
			}
		}
		switch kind := nodeOf(o).Kind; {
		case p.Chance(0.75):
		case kind == "sequence" || kind == "selector":
			o["reactive"] = o["reactive"] != true
		case kind == "parallel":
			o["need"] = 1.0
		case kind == "verb":
			o["args"] = list{p.Unit()}
		case kind == "condition":
			o["condition"] = p.test()
		}
	})
}

func (p patch) shortenCadence() {
	p.profile["cadence"] = wire.At[float64](p.profile, "cadence") * OneOf(p.Gen, 0, 0.25, 0.5, 0.75)
}

func (p patch) reorder() {
	for _, key := range []string{"actions", "signals", "genes"} {
		items := wire.At[list](p.profile, key)
		p.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	}
}

func (p patch) renameAction() { p.anyAction()["name"] = OneOf(p.Gen, "renamed", "Plan", "Walk") }

func (p patch) swapNames() {
	a, b := p.anyAction(), p.anyAction()
	a["name"], b["name"] = b["name"], a["name"]
}

func (p patch) addAction() {
	added := object{"name": OneOf(p.Gen, append(p.actionNames(), "added")...), "gene": "greed", "tree": p.node(3)}
	p.profile["actions"] = append(list{added}, wire.At[list](p.profile, "actions")...)
}

func (p patch) removeAction() { p.removeOne("actions") }

// removeOne takes an item from one of the profile's lists, and returns it, or nil if the list is empty.
func (p patch) removeOne(key string) (removed object) {
	items := wire.At[list](p.profile, key)
	if len(items) == 0 {
		return nil
	}
	i := p.IntN(len(items))
	p.profile[key] = slices.Concat(items[:i], items[i+1:])
	return wire.At[object](items, i)
}

// changeSignals removes, renames or adds signals.
func (p patch) changeSignals() {
	for range OneOf(p.Gen, 1, 1, 3) {
		signal := p.removeOne("signals")
		key, name := "sensor", p.sensors[0]
		if signal == nil || p.Chance(0.5) {
			key, name = "signal", OneOf(p.Gen, "fear", "Threat", "a9", "a10")
			appendTo(p.profile, "signals", object{"name": name, "sensor": p.sensors[0], "base": 1.0, "gene": "greed", "gain": 1.0})
		}
		p.eachObject(func(o object) {
			if signal != nil && o["signal"] == signal["name"] {
				delete(o, "signal")
				o[key] = name
			}
		})
	}
}

// changeGenes removes, renames or adds an extra gene, or changes its default.
func (p patch) changeGenes() {
	gene := p.removeOne("genes")
	id := OneOf[any](p.Gen, "greed", "nerve", gene["id"])
	if id != "greed" && id != nil {
		appendTo(p.profile, "genes", object{"id": id, "default": p.Unit()})
	}
	p.eachObject(func(o object) {
		if o["gene"] != nil && id != nil && (o["gene"] == gene["id"] || p.Chance(0.2)) {
			o["gene"] = id
		}
	})
}

// reshape changes one node in some trees. Most changes keep the count of nodes, so that old numbers still seem to fit.
func (p patch) reshape() {
	for range OneOf(p.Gen, 1, 2, 4) {
		tree := p.anyAction()["tree"]
		if named := wire.At[any](p.profile, "trees", wire.At[string](tree, "use")); named != nil {
			tree = named
		}
		node := OneOf(p.Gen, Nodes(tree)...)
		changed := p.reshaped(Node{Fields: wire.Clone(node.Fields), Kind: node.Kind})
		clear(node.Fields)
		for key, value := range changed {
			node.Fields[key] = value
		}
	}
}

func (p patch) reshaped(n Node) object {
	children := n.Children()
	switch {
	case p.Chance(0.2):
	case n.Kind == "verb":
		return object{"verb": OneOf(p.Gen, p.verbs...)}
	case n.Kind == "wait" || n.Kind == "condition":
		return OneOf(p.Gen, object{"wait": 1.0}, object{"condition": p.test()})
	case n.Kind == "repeat":
		return OneOf(p.Gen, wire.Without(n.Fields, "times"), wire.With(n.Fields, "times", 2.0))
	case slices.Contains(Decorators, n.Kind):
		return OneOf(p.Gen, wire.At[object](children, 0), object{OneOf(p.Gen, "cooldown", "timeout"): children[0], "seconds": 2.0})
	case len(children) > 0:
		rotated, longer := slices.Concat(children[1:], children[:1]), append(slices.Clone(children), p.leaf())
		return OneOf(p.Gen, object{OneOf(p.Gen, Composites...): children}, object{n.Kind: rotated}, object{n.Kind: longer})
	}
	return OneOf(p.Gen, object{"sequence": list{n.Fields}}, object{"cooldown": n.Fields, "seconds": 1.0})
}

// nameTree and inlineTrees keep the fingerprint.
func (p patch) nameTree() {
	p.toFormat2()
	action := p.anyAction()
	p.profile["trees"] = wire.With(wire.At[object](p.profile, "trees"), "named", action["tree"])
	action["tree"] = object{"use": "named"}
}

func (p patch) inlineTrees() {
	p.profile["actions"] = wire.Clone(Expanded(p.profile)["actions"])
	delete(p.profile, "trees")
}

// moveCooldowns gives actions the cooldown at the root of their tree. A few keep it there too.
func (p patch) moveCooldowns() {
	p.toFormat2()
	for _, action := range p.actions() {
		if root := nodeOf(action["tree"]); root.Kind == "cooldown" && p.Chance(0.9) {
			action["cooldown"] = root.Fields["seconds"]
			action["tree"] = OneOf(p.Gen, root.Children()[0], root.Children()[0], root.Children()[0], action["tree"])
		}
	}
}

// switchCooldowns takes their cooldown from some actions, and gives one to others.
func (p patch) switchCooldowns() {
	p.toFormat2()
	for _, action := range p.actions() {
		switch {
		case p.Chance(0.3):
		case action["cooldown"] == nil:
			action["cooldown"] = 1.0
		default:
			delete(action, "cooldown")
		}
	}
}

func (p patch) toFormat2() { p.profile["format"] = 2.0 }

// toFormat1 takes back all that needs format 2, and keeps the shapes of the trees.
func (p patch) toFormat1() {
	p.inlineTrees()
	p.profile["format"] = 1.0
	for _, action := range p.actions() {
		delete(action, "cooldown")
	}
	p.eachObject(func(o object) {
		delete(o, "rise")
		delete(o, "curve")
		if o["product"] != nil || o["any"] != nil {
			clear(o)
			o["sensor"] = p.sensors[0]
		}
	})
}
