package wide

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/wire"
)

// A scene is a valid tree, brain or squad case that is being changed in place.
type scene struct {
	*cases.Gen
	kind   string
	params object
	// star holds the "tree" that runs most: an action, or in a tree case the params.
	star object
}

// newScene returns the liveliest of some small cases, each cut to at most that many steps.
func newScene(g *cases.Gen, kind string, tries, mostSteps int) *scene {
	var best *scene
	mostLively := -1
	for range tries {
		s := &scene{Gen: g, kind: kind, params: wire.Clone(g.Params(kind))}
		steps := wire.At[list](s.params, "steps")
		s.params["steps"] = steps[:min(len(steps), mostSteps)]
		if liveliness := s.castStar(); liveliness > mostLively {
			best, mostLively = s, liveliness
		}
	}
	return best
}

// castStar plays the scene and sets its star. It returns how many different things happened.
func (s *scene) castStar() (liveliness int) {
	happened, ticks := map[string]bool{}, map[string]int{}
	star := ""
	for _, entry := range wire.At[list](cases.Answer(s.kind, s.params), "trace") {
		record := entry
		if s.kind == "squad" {
			record = wire.At[any](entry, "members", 0, "brain")
		}
		action := wire.At[string](record, "action")
		ticks[action]++
		if star == "" || action != "" && ticks[action] > ticks[star] {
			star = action
		}
		happened[action+wire.At[string](record, "status")] = true
		for _, event := range wire.At[list](record, "events") {
			happened[fmt.Sprint(wire.At[any](event, "verb"), wire.At[any](event, "first"), wire.At[any](event, "halted"))] = true
		}
	}
	s.star = s.params
	if s.kind != "tree" {
		s.star = cases.ActionNamed(s.profile(), star)
		if s.star == nil {
			s.star = wire.At[object](s.profile(), "actions", 0)
		}
		s.star["tree"] = cases.TreeOf(s.star)
	}
	return len(happened)
}

// profile returns the star's profile, or nil in a tree case.
func (s *scene) profile() object {
	if profiles := cases.Profiles(s.params); len(profiles) > 0 {
		return profiles[0]
	}
	return nil
}

func (s *scene) steps() []object { return objects(s.params["steps"]) }

// scripts returns every script of every step.
func (s *scene) scripts() (scripts []object) {
	if s.kind != "squad" {
		return s.steps()
	}
	for _, step := range s.steps() {
		scripts = append(scripts, objects(step["scripts"])...)
	}
	return scripts
}

func (s *scene) anyName(key string) any { return cases.OneOf(s.Gen, wire.At[list](s.params, key)...) }

// addVerb gives the game a verb that always has one result, and returns a node for it.
func (s *scene) addVerb(name, result string) object {
	if !slices.Contains(wire.At[list](s.params, "verbs"), any(name)) {
		appendTo(s.params, "verbs", name)
		for _, script := range s.scripts() {
			mapIn(script, "results")[name] = result
		}
	}
	return object{"verb": name}
}

// precede has the star tick some nodes, which must succeed, before its tree on every tick.
func (s *scene) precede(nodes ...any) {
	s.star["tree"] = object{"sequence": append(slices.Clone(nodes), s.star["tree"]), "reactive": true}
}

// witness shows some values in the trace, as the arguments of a verb.
func (s *scene) witness(values ...any) {
	s.precede(wire.With(s.addVerb("witness", "success"), "args", values))
}

// resumed turns a brain or squad scene into a resume case. It saves at a step where the star is running, if
// there is one, and ends at another.
func (s *scene) resumed() object {
	steps := wire.At[list](s.params, "steps")
	var running []int // the counts of steps after which the star runs
	if s.kind == "brain" {
		for i, record := range wire.At[list](cases.Answer(s.kind, s.params), "trace") {
			if wire.At[string](record, "status") == "running" && wire.At[any](record, "action") == s.star["name"] {
				running = append(running, i+1)
			}
		}
	}
	at := 1 + s.IntN(len(steps))
	if len(running) > 0 {
		at = running[s.IntN((len(running)+1)/2)]
		s.params["steps"] = steps[:cases.OneOf(s.Gen, running[len(running)-1], running[len(running)-1], len(steps))]
	}
	return resumeAt(s.kind, s.params, at)
}

// resumeAt returns the resume case that goes on from the Go runtime's save after some of a case's steps.
func resumeAt(kind string, params object, step int) object {
	earlier, later := cases.Split(kind, params, step)
	later["save"] = cases.SaveOf(kind, earlier)
	return later
}

// pad returns a list of n items that ends with the given ones, or just those if there are n already. Sometimes the
// first of them moves forward by a power of two from the last, so that a mask or a narrow index confuses the two.
func pad(g *cases.Gen, own list, n int, filler func(i int) any) list {
	padded := make(list, max(0, n-len(own)), max(n, len(own)))
	for i := range padded {
		padded[i] = filler(i)
	}
	if len(own) > 1 && len(padded) > len(own) && g.Chance(0.5) {
		padded = slices.Insert(padded, min(aliasOf(n-1), len(padded)), own[0])
		own = own[1:]
	}
	return append(padded, own...)
}

// aliasOf returns a positive number without its highest bit.
func aliasOf(i int) int { return i - 1<<(bits.Len(uint(i))-1) }

// fillerName returns names that come before the scene's own in id order.
func fillerName(i int) string { return fmt.Sprintf("A%04d", i) }

func objects(items any) (all []object) {
	for _, item := range wire.At[list](items) {
		all = append(all, wire.At[object](item))
	}
	return all
}

func appendTo(o object, key string, items ...any) { o[key] = append(wire.At[list](o, key), items...) }

// mapIn returns the object under a key, which it makes if there is none.
func mapIn(o object, key string) object {
	if o[key] == nil {
		o[key] = object{}
	}
	return wire.At[object](o, key)
}

// eachObject visits every object in a value, with keys in id order.
func eachObject(value any, visit func(object)) {
	var found []object // first, as visit may change them
	wire.Walk(value, func(_ []any, value any) {
		if o, ok := value.(object); ok {
			found = append(found, o)
		}
	})
	for _, o := range found {
		visit(o)
	}
}
