package reach

import (
	"math"
	"slices"
	"strings"

	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/wire"
)

// A Played is what one case did, as its params and the Go runtime's result show.
type Played struct {
	// Farthest holds the highest number of each kind that decided something in the result, by FarKinds.
	Farthest map[string]float64
	// Features holds those of Features that the case has.
	Features map[string]bool
}

// The kinds of number in Played.Farthest.
const (
	pickedAction = "place of a picked action, from 1"
	leaderPlace  = "place of a squad's leader, from 1"
	savedNode    = "number of a running node in a save"
	savedNodes   = "nodes listed in a save"
	cooling      = "cooldowns listed in a save"
	reads        = "sensors read in one tick"
	events       = "verbs called or halted in one tick"
	target       = "target"
	leaderID     = "id of a leader"
	poolID       = "id of a pool's member"
	generation   = "generation"
	decisions    = "count of decisions"
	nanReadings  = "count of NaN readings"
	clock        = "clock, in seconds"
)

// FarKinds lists the kinds of number in Played.Farthest.
var FarKinds = []string{
	pickedAction, leaderPlace, savedNode, savedNodes, cooling, reads, events,
	target, leaderID, poolID, generation, decisions, nanReadings, clock,
}

// keyFeatures are had by a case whose profile or steps use the key of that name.
var keyFeatures = []string{
	"parallel", "reactive", "inverter", "repeat", "wait", "cooldown", "timeout", "args",
	"signals", "genes", "gate", "target", "hold", "decideOnEnd", "order", "halt", "nan", "only", "kill", "leave",
}

// The other features.
const (
	resumed     = "resumed"
	cold        = "temperature 0"
	zeroDt      = "dt 0"
	lateClock   = "clock past 2^15"
	closeCall   = "readings within a float32"
	caseOnly    = "names alike but for case"
	idComesBack = "an id comes back"
	large       = "a list past 32"
)

// Features lists what a case of the loop can combine.
var Features = append(slices.Clone(keyFeatures), resumed, cold, zeroDt, lateClock, closeCall, caseOnly, idComesBack, large)

// Play measures a case that the Go runtime accepts.
func Play(params, result wire.Object) Played {
	p := Played{map[string]float64{}, map[string]bool{resumed: params["save"] != nil}}
	for _, profile := range ProfilesOf(params) {
		p.noteProfile(profile)
	}
	p.noteSteps(wire.At[list](params, "steps"), wire.At[float64](params, "save", "clock"))
	p.Features[caseOnly] = hasTwinsButForCase(wire.At[list](params, "sensors")) || hasTwinsButForCase(wire.At[list](params, "verbs"))
	for d, size := range Measure(params) {
		p.Features[large] = p.Features[large] || size > 32 && d != NameLength && d != OrderLength && d != Nodes && d != TreeNodes
	}
	for _, entry := range wire.At[list](result, "trace") {
		p.noteEntry(entry, params["profile"])
	}
	p.noteSave(result["save"])
	return p
}

func (p Played) note(kind string, x float64) { p.Farthest[kind] = max(p.Farthest[kind], x) }

func (p Played) noteKeys(holder any) {
	for key, value := range wire.At[object](holder) {
		p.Features[key] = p.Features[key] || slices.Contains(keyFeatures, key) && value != false
	}
}

func (p Played) noteProfile(profile object) {
	p.noteKeys(profile)
	p.Features[cold] = p.Features[cold] || profile["temperature"] == 0.0
	for _, action := range wire.At[list](profile, "actions") {
		p.noteKeys(action)
		for _, node := range cases.Nodes(cases.TreeOf(action)) {
			p.noteKeys(node.Fields)
		}
	}
}

func (p Played) noteSteps(steps list, seconds float64) {
	left, asFloat32 := map[any]bool{}, map[float32]float64{}
	for _, step := range steps {
		p.Features["order"] = p.Features["order"] || wire.At[string](step, "command") != ""
		p.Features[zeroDt] = p.Features[zeroDt] || wire.At[any](step, "dt") == 0.0
		p.Features[lateClock] = p.Features[lateClock] || seconds > 1<<15
		seconds += wire.At[float64](step, "dt")
		for _, script := range append(list{step}, wire.At[list](step, "scripts")...) {
			p.noteKeys(script)
			for _, reading := range wire.At[object](script, "readings") {
				x := wire.At[float64](reading)
				other, seen := asFloat32[float32(x)]
				p.Features[closeCall] = p.Features[closeCall] || seen && other != x
				asFloat32[float32(x)] = x
			}
		}
		for _, joiner := range wire.At[list](step, "join") {
			p.Features[idComesBack] = p.Features[idComesBack] || left[wire.At[any](joiner, "id")]
		}
		for _, id := range wire.At[list](step, "leave") {
			left[id] = true
		}
	}
}

func hasTwinsButForCase(names list) bool {
	folded := map[string]bool{}
	for _, name := range names {
		folded[strings.ToLower(wire.At[string](name))] = true
	}
	return len(folded) < len(names)
}

func (p Played) noteEntry(entry, profile any) {
	isPicked := func(action any) bool { return wire.At[any](action, "name") == wire.At[any](entry, "action") }
	p.note(pickedAction, float64(1+slices.IndexFunc(wire.At[list](profile, "actions"), isPicked)))
	p.note(target, wire.At[float64](entry, "target"))
	p.note(reads, float64(len(wire.At[list](entry, "reads"))))
	p.note(events, float64(len(wire.At[list](entry, "events"))))
	p.note(generation, wire.At[float64](entry, "generation"))
	p.note(leaderID, wire.At[float64](entry, "leader"))
	for i, member := range wire.At[list](entry, "members") {
		if wire.At[any](member, "genome") != nil {
			p.note(poolID, wire.At[float64](member, "id"))
		} else if wire.At[any](member, "id") == wire.At[any](entry, "leader") {
			p.note(leaderPlace, float64(i+1))
		}
	}
}

func (p Played) noteSave(save any) {
	p.note(decisions, wire.At[float64](save, "decisions"))
	p.note(nanReadings, wire.At[float64](save, "nanReadings"))
	p.note(clock, math.Floor(wire.At[float64](save, "clock")))
	p.note(cooling, float64(len(wire.At[list](save, "cooldowns"))))
	p.note(savedNodes, float64(len(wire.At[list](save, "nodes"))))
	for _, node := range wire.At[list](save, "nodes") {
		if wire.At[string](node, "state") == "running" {
			p.note(savedNode, wire.At[float64](node, "node"))
		}
	}
}
