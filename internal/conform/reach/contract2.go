package reach

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/wire"
)

// noteContract2 measures a request in Contract2Dimensions.
func (s Sizes) noteContract2(params object) {
	wire.Walk(list{params["profile"], params["profiles"], params["tree"]}, func(_ []any, value any) {
		for key, d := range map[string]Dimension{"curve": Points, "product": Factors, "any": AnyTests} {
			s.note(d, len(wire.At[list](value, key)))
		}
	})
	for _, profile := range cases.Profiles(params) {
		s.note(NamedTrees, len(wire.At[object](profile, "trees")))
		s.note(ActionCooldowns, countWith(profile["actions"], "cooldown"))
	}
	s.note(Reloads, countWith(params["steps"], "reload"))
}

// countWith returns how many items of a list have a key.
func countWith(items any, key string) (n int) {
	for _, item := range wire.At[list](items) {
		if wire.At[any](item, key) != nil {
			n++
		}
	}
	return n
}

// Happenings returns what section 11 did in a case that the Go runtime accepts, as a set of phrases.
func Happenings(params, result wire.Object) map[string]bool {
	h := happenings{}
	h.noteCurves(params)
	h.noteCooling(params, result)
	h.noteResume(params, result)
	for _, entry := range wire.At[list](result, "trace") {
		h.noteDropped("a reload", wire.At[any](entry, "dropped"))
	}
	for _, step := range wire.At[list](params, "steps") {
		h.note(wire.At[any](step, "addGenes") != nil, "a pool is given a gene")
		h.note(wire.At[any](step, "removeGenes") != nil, "a pool has a gene taken away")
	}
	return h
}

type happenings map[string]bool

func (h happenings) note(happened bool, phrase string) {
	if happened {
		h[phrase] = true
	}
}

// noteCurves places each reading on the curves of its sensor.
func (h happenings) noteCurves(params object) {
	wire.Walk(list{params["profile"], params["tree"]}, func(_ []any, value any) {
		points, sensor := wire.At[list](value, "curve"), wire.At[string](value, "sensor")
		if points == nil || sensor == "" {
			return
		}
		for _, step := range wire.At[list](params, "steps") {
			reading := wire.At[float64](step, "readings", sensor)
			for i := 1; i < len(points)-1; i++ {
				x := wire.At[float64](points, i, 0)
				h.note(reading == x, "a reading is at an inner point of its curve")
				h.note(reading != x && math.Nextafter(x, reading) == reading, "a reading is one double from an inner point of its curve")
			}
		}
	})
}

// noteCooling follows the constant cooldowns of a brain that starts anew and keeps its profile.
func (h happenings) noteCooling(params, result object) {
	steps := wire.At[list](params, "steps")
	if params["profile"] == nil || params["save"] != nil || countWith(steps, "reload") > 0 {
		return
	}
	clock, readyAt := 0.0, map[string]float64{}
	for i, record := range wire.At[list](result, "trace") {
		only := wire.At[string](steps, i, "only")
		for name, end := range readyAt {
			action, decides := cases.ActionNamed(params["profile"], name), wire.At[any](record, "decision") != nil
			h.note(decides && clock == end, "a decision comes at the instant that a cooldown ends")
			if clock < end {
				h.note(decides, "a decision is made while an action cools")
				h.note(decides && action["hold"] == true, "a cooling action has hold")
				h.note(decides && action["decideOnEnd"] == true, "a cooling action has decideOnEnd")
				h.note(wire.At[string](steps, i, "order") == name, "a cooling action is ordered")
				h.note(wire.At[bool](steps, i, "halt"), "a brain is halted while an action cools")
				h.note(only == "act" && wire.At[string](record, "action") == name, "a cooling action's tree is ticked, with no think")
			}
		}
		if only == "think" {
			continue
		}
		clock += wire.At[float64](steps, i, "dt")
		name := wire.At[string](record, "action")
		if wire.At[string](record, "status") == "success" {
			delete(readyAt, name)
			if seconds := wire.At[float64](cases.ActionNamed(params["profile"], name), "cooldown"); seconds > 0 {
				readyAt[name] = clock + seconds
			}
		}
	}
}

func (h happenings) noteResume(params, result object) {
	before, after := wire.At[object](params, "save"), wire.At[object](result, "save")
	if params["of"] == "squad" {
		for _, dropped := range wire.At[list](result, "dropped") {
			h.noteDropped("a squad's member", dropped)
		}
	}
	if params["of"] != "brain" || before == nil || countWith(params["steps"], "reload") > 0 {
		return
	}
	h.noteDropped("a resumed brain", result["dropped"])
	isPatched := before["profile"] != after["profile"]
	fingerprint := map[bool]string{true: "another", false: "the same"}[isPatched]
	h.note(true, fmt.Sprintf("a format %v save resumes under format %v, with %s fingerprint",
		before["format"], after["format"], fingerprint))
	if !isPatched || result["dropped"] == nil || before["format"] == 1.0 && after["format"] == 1.0 {
		return
	}
	lost := func(start string) bool {
		return slices.ContainsFunc(wire.At[list](result, "dropped"), func(text any) bool {
			return strings.HasPrefix(wire.At[string](text), start)
		})
	}
	h.note(len(wire.At[list](before, "nodes")) > 0 && !lost("progress"), "a running tree survives a patch")
	cadence, hasCadence := wire.At[any](params, "profile", "cadence").(float64)
	h.note(hasCadence && wire.At[float64](before, "timer") > cadence, "a saved timer is past the patch's cadence")
	profile := cases.Expanded(wire.At[object](params, "profile"))
	for _, entry := range wire.At[list](before, "cooldowns") {
		action := cases.ActionNamed(profile, wire.At[string](entry, "action"))
		rootIsCooldown := wire.At[any](action, "tree", "cooldown") != nil
		isMoved := wire.At[float64](entry, "node") == 0 && action["cooldown"] != nil && !rootIsCooldown
		h.note(isMoved, fmt.Sprintf("a root's cooldown in a format %v save moves to its action", before["format"]))
	}
}

// noteDropped notes each kind of text in a list of what was dropped.
func (h happenings) noteDropped(who string, dropped any) {
	for _, text := range wire.At[list](dropped) {
		words := strings.Fields(wire.At[string](text))
		what := map[string]string{
			"signal": "a signal", "clock": "the clock", "progress": "its progress", "cooldown": "an action's cooldown",
		}
		if slices.Contains(words, "node") {
			what["cooldown"] = "a node's cooldown"
		}
		h.note(true, who+" drops "+what[words[0]])
	}
}
