package cases

import (
	"reflect"
	"testing"

	"github.com/gailab/gailab/internal/wire"
)

func TestParams2AreAcceptedAndWellFormed(t *testing.T) {
	for _, method := range []string{"tree", "brain", "squad", "pool", "save", "resume"} {
		for index := range 60 {
			params := New(1, method, index).Params2(method)
			if !WellFormedUnder(2, method, params) || Answer(method, params) == nil {
				t.Errorf("%s, case %d: %s", method, index, wire.Encode(params))
			}
		}
	}
}

// A profile and its expansion have one fingerprint (11.5), and a save has the shape that TreeShape gives.
func TestExpansionsAndShapesAreTheRuntimes(t *testing.T) {
	expansions, shapes := 0, 0
	for index := range 100 {
		params := New(1, "expanded", index).Params2("brain")
		params["steps"] = list{wire.Without(wire.At[object](params, "steps", 0), "reload")}
		profile := wire.At[object](params, "profile")
		expanded := Expanded(profile)
		if !reflect.DeepEqual(expanded["actions"], profile["actions"]) {
			expansions++
		}
		if expanded["trees"] != nil || fingerprintOf(expanded, params) != fingerprintOf(profile, params) {
			t.Errorf("%s expands to %s", wire.Encode(profile), wire.Encode(expanded))
		}
		save := SaveOf("brain", params)
		if action := ActionNamed(expanded, wire.At[string](save, "active", "action")); action != nil && save["shape"] != nil {
			shapes++
			if got := TreeShape(TreeOf(action)); got != save["shape"] {
				t.Errorf("%s has the shape %v, not %v", wire.Encode(action), save["shape"], got)
			}
		}
	}
	if expansions < 10 || shapes < 10 {
		t.Errorf("only %d expansions and %d shapes were tried", expansions, shapes)
	}
}

func TestACycleIsLeftUnexpanded(t *testing.T) {
	profile := decode(t, `{"trees":{"a":{"sequence":[{"use":"a"},{"use":"a"}]}},"actions":[{"tree":{"use":"a"}}]}`)
	if got := Expanded(profile); !reflect.DeepEqual(got, profile) {
		t.Errorf("got %.200s", wire.Encode(got))
	}
}

func TestEachContractIsSentOnlyItsOwnKeys(t *testing.T) {
	const game = `"profile":{"format":1,"actions":[{"name":"a","gene":"chaos"}]},"sensors":[],"verbs":["a"]`
	save := SaveOf("brain", decode(t, `{`+game+`,"genome":{"chaos":1},"steps":[]}`))
	resuming := func(save object) object {
		return wire.With(decode(t, `{"of":"brain",`+game+`,"steps":[]}`), "save", save)
	}
	withKeys := wire.With(wire.With(save, "shape", 0.0), "cooling", list{})
	for name, c := range map[string]struct {
		params object
		want   [2]bool // under contracts 1 and 2
	}{
		"format 1":                 {resuming(save), [2]bool{true, true}},
		"format 2":                 {resuming(wire.With(withKeys, "format", 2.0)), [2]bool{false, true}},
		"format 2 in name only":    {resuming(wire.With(save, "format", 2.0)), [2]bool{true, false}},
		"format 1 with later keys": {resuming(withKeys), [2]bool{false, false}},
		"listDropped":              {wire.With(resuming(save), "listDropped", false), [2]bool{false, true}},
		"a reload":                 {wire.With(resuming(save), "steps", list{object{"dt": 0.0, "reload": nil}}), [2]bool{false, true}},
	} {
		if got := [2]bool{WellFormedUnder(1, "resume", c.params), WellFormedUnder(2, "resume", c.params)}; got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
