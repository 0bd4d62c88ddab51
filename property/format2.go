package property

import (
	"fmt"

	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/wire"
)

var format2Laws = []Law{
	{
		Name: "format/two-extends-one", Section: "11.1", Contract: 2, Methods: []string{"brain", "profile"},
		Statement: "A format 1 profile has the same fingerprint, and gives the same trace, when it is marked as format 2.",
		generate:  anyCase("brain"),
		holds: func(t *trial, params object) error {
			return t.sameProfile("marking the profile as format 2", params, asFormat2(params))
		},
	},
	{
		Name: "format/use-equals-its-expansion", Section: "11.4", Contract: 2, Methods: []string{"brain", "profile"},
		Statement: "Writing out each use of a named tree changes neither the fingerprint nor the trace.",
		generate:  brainWithNamedTree,
		holds: func(t *trial, params object) error {
			expanded := wire.With(params, "profile", cases.Expanded(profileOf(params)))
			return t.sameProfile("writing out the named trees", params, expanded)
		},
	},
	{
		Name: "format/product-and-any-of-one-thing", Section: "11.2", Contract: 2, Methods: []string{"brain"},
		Statement: "A term of a score equals its product with 1, and a test of a gate equals an any of two copies of it.",
		generate:  caseWhere("brain", hasGate), holds: productAndAnyOfOneThing,
	},
	{
		Name: "signal/rise-equal-to-base-changes-nothing", Section: "11.3", Contract: 2, Methods: []string{"brain"},
		Statement: "A signal whose rise equals its base moves just as one with no rise.",
		generate:  brainWithSignal,
		holds: func(t *trial, params object) error {
			plain := withEach(params, "signals", func(signal object) object { return wire.Without(signal, "rise") })
			rising := withEach(params, "signals", func(signal object) object { return wire.With(signal, "rise", signal["base"]) })
			return t.sameBrain("a rise equal to the base", plain, asFormat2(rising))
		},
	},
}

func profileOf(params object) object { return wire.At[object](params, "profile") }

func asFormat2(params object) object {
	return wire.With(params, "profile", wire.With(profileOf(params), "format", 2.0))
}

// withEach returns params with each of the profile's actions or signals replaced.
func withEach(params object, key string, replace func(object) object) object {
	replaced := mapped(items[object](profileOf(params), key), func(item object) any { return replace(item) })
	return wire.With(params, "profile", wire.With(profileOf(params), key, replaced))
}

func withoutReloads(params object) object {
	return withSteps(params, mapped(stepsOf(params), func(step object) object { return wire.Without(step, "reload") }))
}

// format2Brain generates a brain that has one profile throughout, of format 2.
func format2Brain(g *cases.Gen) object { return asFormat2(withoutReloads(g.Params2("brain"))) }

// brainWithNamedTree generates a brain with any named trees, and with one more: the whole tree of an action.
func brainWithNamedTree(g *cases.Gen) object {
	params := format2Brain(g)
	profile := profileOf(params)
	action := cases.OneOf(g, items[object](profile, "actions")...)
	profile["trees"] = wire.With(wire.At[object](profile, "trees"), "wholeTree", cases.TreeOf(action))
	action["tree"] = object{"use": "wholeTree"}
	return params
}

// brainWithSignal generates a brain with any signals, and with one more that its steps are long enough to move.
func brainWithSignal(g *cases.Gen) object {
	params := g.Params("brain")
	profileOf(params)["signals"] = append(wire.At[list](params, "profile", "signals"), object{
		"name": "oneMore", "sensor": cases.OneOf(g, wire.At[list](params, "sensors")...),
		"base": g.Between(0, 2), "gene": "chaos", "gain": g.Between(-1, 2),
	})
	return params
}

// sameBrain checks that two brain requests give one trace. It compares a port with itself, so there is no slack.
func (t *trial) sameBrain(change string, before, after object) error {
	return sameTrace(change, askPlainTrace[brainRecord](t, "brain", before), askPlainTrace[brainRecord](t, "brain", after))
}

// sameProfile is sameBrain for profiles that must also have one fingerprint.
func (t *trial) sameProfile(change string, before, after object) error {
	fingerprint := func(params object) float64 {
		return ask[struct{ Fingerprint float64 }](t, "profile", wire.Without(params, "genome", "salt", "steps")).Fingerprint
	}
	if was, is := fingerprint(before), fingerprint(after); was != is {
		return fmt.Errorf("%s changed the fingerprint from %.0f to %.0f", change, was, is)
	}
	return t.sameBrain(change, before, after)
}

func productAndAnyOfOneThing(t *trial, params object) error {
	wrapped := withEach(params, "actions", func(action object) object {
		action = wire.With(action, "gate", mapped(gateOf(action), func(test object) any {
			if test["any"] != nil {
				return test
			}
			return object{"any": list{test, test}}
		}))
		for _, term := range []string{"smell", "demand", "personal", "bias"} {
			if value := action[term]; value != nil && wire.At[any](value, "product") == nil {
				action[term] = object{"product": list{value, 1.0}}
			}
		}
		return action
	})
	return t.sameBrain("wrapping terms in products and tests in anys", params, asFormat2(wrapped))
}
