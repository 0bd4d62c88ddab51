package property

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/gailab/gailab/conformance/port"
	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/wire"
)

// A fake is a port of the latest contract, made of a function that returns nil to refuse.
type fake func(method string, params object, text []byte) object

func (f fake) Call(ctx context.Context, method string, text json.RawMessage) (json.RawMessage, error) {
	if method == "hello" {
		return port.Go().Call(ctx, method, text)
	}
	params, err := wire.Decode(text)
	if err != nil {
		return nil, err
	}
	if result := f(method, params, text); result != nil {
		return wire.Encode(result), nil
	}
	return nil, &port.Error{Code: port.CodeRefused, Message: "refused"}
}

func (fake) Close() error { return nil }

// misreads returns the Go runtime, with an edit to the params of one method.
func misreads(method string, edit func(params object)) fake {
	return func(called string, params object, _ []byte) object {
		if called == method {
			edit(params)
		}
		return cases.Answer(called, params)
	}
}

// misreports returns the Go runtime, with an edit to the results of one method.
func misreports(method string, edit func(params, result object)) fake {
	return func(called string, params object, _ []byte) object {
		result := cases.Answer(called, params)
		if called == method && result != nil {
			edit(params, result)
		}
		return result
	}
}

// everywhere returns an edit of each object, at any depth, that has a key.
func everywhere(key string, edit func(object)) func(object) {
	return func(root object) {
		wire.Walk(root, func(_ []any, value any) {
			if o, is := value.(object); is && o[key] != nil {
				edit(o)
			}
		})
	}
}

func inResult(edit func(object)) func(params, result object) {
	return func(_, result object) { edit(result) }
}

func sets(key string, value any) func(object) { return func(o object) { o[key] = value } }

func changes(key string, f func(float64) float64) func(object) {
	return func(o object) { o[key] = wire.MapNumbers(o[key], f) }
}

func toFloat32(x float64) float64 { return float64(float32(x)) }

func atLeastZero(x float64) float64 { return max(x, 0) }

// steppedBy returns a runtime with another rule for the step of a signal.
func steppedBy(rule func(value, target, dt, tau float64) float64) fake {
	return misreports("signal", func(params, result object) {
		value := clamp01(number(params, "value"))
		result["values"] = mapped(stepsOf(params), func(step object) any {
			value = rule(clamp01(value), clamp01(number(step, "target")), number(step, "dt"), number(result, "tau"))
			return value
		})
	})
}

// redraws returns a runtime whose decisions skip ahead in their stream after some records.
func redraws(skip func(record object) int) fake {
	return misreports("brain", func(params, result object) {
		seed := cases.Answer("hash", object{"genome": params["genome"], "salt": number(params, "salt")})["seed"]
		at := 0
		for _, record := range items[object](result, "trace") {
			if made, decided := record["decision"].(object); decided {
				stream := cases.Answer("random", object{"seed": seed, "count": float64(at + 1)})
				made["draw"] = number(stream, "draws", at)
				at++
			}
			at += skip(record)
		}
	})
}

// breakers holds, for each law, a port with a mistake that the law must find.
func breakers() map[string]fake {
	requests := 0.0
	return map[string]fake{
		"seed/hash-sees-four-places": misreads("hash", changes("genome", func(x float64) float64 {
			return math.Floor(x*1e4) / 1e4
		})),
		"seed/stream-is-one-sequence": misreports("random", func(_, result object) {
			slices.Reverse(wire.At[list](result, "draws"))
		}),
		"score/bounded-and-rises-with-each-term": misreads("score", sets("demand", 0.0)),
		"score/order-strength-is-linear": misreports("order", func(params, result object) {
			result["strength"] = 0.35 + 0.65*number(params, "teamwork")
		}),

		"softmax/sums-to-one": misreports("pick", inResult(changes("probabilities", toFloat32))),
		"softmax/gated-means-never": misreads("pick", func(params object) { // null is read as 0
			maps.Copy(params, withScores(params, items[float64](params, "scores")))
		}),
		"softmax/zero-temperature-takes-first-best": misreads("pick", func(params object) {
			params["temperature"] = max(numberOr(params, "temperature", defaultTemperature), 1e-9)
		}),
		"softmax/pick-follows-probabilities": misreports("pick", func(params, result object) {
			result["index"] = cases.Answer("pick", wire.With(params, "temperature", 0.0))["index"]
		}),
		"softmax/odds-follow-score-gap": misreads("pick", changes("scores", toFloat32)),
		"softmax/monotone-in-score":     misreads("pick", changes("scores", math.Abs)),
		"softmax/shift-changes-nothing": misreads("pick", changes("scores", atLeastZero)),
		"softmax/entropy-rises-with-temperature": misreads("pick", func(params object) {
			delete(params, "temperature")
		}),
		"softmax/limits-of-temperature": misreads("pick", func(params object) {
			if numberOr(params, "temperature", defaultTemperature) < 0.01 {
				params["temperature"] = 0.0
			}
		}),

		"signal/stays-between-value-and-target": steppedBy(func(value, target, dt, tau float64) float64 {
			return value + (target-value)*dt/tau
		}),
		"signal/contracts": steppedBy(func(value, target, dt, tau float64) float64 {
			return value + (target-value)*math.Exp(-dt/tau)
		}),
		"signal/frame-rate-independent": steppedBy(func(value, target, dt, tau float64) float64 {
			return value + (target-value)*min(1, dt/tau)
		}),
		"signal/larger-tau-is-slower": steppedBy(func(value, target, dt, tau float64) float64 {
			return value + (target-value)*(1-math.Exp(-dt*tau))
		}),

		"evolution/fitness-is-positive-part": misreads("fitness", changes("weights", atLeastZero)),
		"evolution/keeps-best-and-shape": misreads("breed", func(params object) { // the last of a tie wins
			slices.Reverse(wire.At[list](params, "genomes"))
			slices.Reverse(wire.At[list](params, "fitness"))
		}),
		"evolution/stays-near-parents": misreads("breed", sets("parents", 1e9)),

		"tree/verb-ends-or-is-halted-once": misreports("tree", inResult(everywhere("events", func(entry object) {
			isHalt := func(e any) bool { return wire.At[string](e, "halted") != "" }
			entry["events"] = slices.DeleteFunc(wire.At[list](entry, "events"), isHalt)
		}))),
		// Running is inverted to failure.
		"tree/double-inversion": misreads("tree", everywhere("inverter", func(node object) {
			node["inverter"] = object{"timeout": node["inverter"], "seconds": 1e-9}
		})),
		"tree/de-morgan":              misreads("tree", everywhere("selector", sets("reactive", true))),
		"tree/agents-are-independent": misreads("tree", everywhere("agent", sets("agent", 0.0))),

		"brain/sensor-read-once-a-tick": misreports("brain", inResult(everywhere("decision", func(record object) {
			record["reads"] = slices.Repeat(wire.At[list](record, "reads"), 2)
		}))),
		"brain/gated-action-is-never-the-intent": misreads("brain", everywhere("gate", sets("gate", list{}))),
		"brain/order-is-a-pull-not-a-leash": misreports("brain", func(params, result object) {
			for i, step := range stepsOf(params) {
				if order := wire.At[string](step, "order"); order != "" {
					wire.At[object](result, "trace", i)["action"] = order
				}
			}
		}),
		"brain/cadence-does-not-drift": misreports("brain", func(params, result object) { // lateness is dropped
			timer := 0.0
			for i, record := range items[object](result, "trace") {
				delete(record, "decision")
				timer -= number(params, "steps", i, "dt")
				if timer <= 0 {
					record["decision"] = object{"draw": 0.0, "actions": list{}}
					timer = number(params, "profile", "cadence")
				}
			}
		}),

		"determinism/replay": misreads("brain", func(params object) {
			requests++
			params["salt"] = requests
		}),
		// The seed depends on the order in which the genome is written.
		"determinism/key-order": func(method string, params object, text []byte) object {
			_, genome, _ := bytes.Cut(text, []byte(`"genome":{"`))
			return cases.Answer(method, wire.With(params, "salt", float64(genome[0])))
		},
		"determinism/tick-is-think-then-act": misreads("brain", everywhere("only", func(step object) {
			delete(step, "only")
		})),
		"determinism/verbs-do-not-shift-decisions": redraws(func(record object) int {
			return len(wire.At[list](record, "events"))
		}),
		"determinism/one-draw-a-decision": redraws(func(record object) int {
			return len(wire.At[list](record, "decision", "actions"))
		}),

		"squad/leader-gives-the-order": misreads("squad",
			everywhere("leadership", changes("leadership", func(x float64) float64 { return 1 - x }))),
		"squad/the-dead-do-nothing": misreports("squad", func(params, result object) { // a kill only sets the flag
			everywhere("kill", sets("kill", list{}))(params)
			for i, entry := range items[object](cases.Answer("squad", params), "trace") {
				for j, member := range items[object](entry, "members") {
					wire.At[object](result, "trace", i, "members", j)["brain"] = member["brain"]
				}
			}
		}),
		"pool/ids-are-never-reused": misreports("pool", inResult(everywhere("members", func(entry object) {
			for i, member := range items[object](entry, "members") {
				member["id"] = float64(i + 1)
			}
		}))),

		"resume/brain-continues": misreads("resume", everywhere("nodes", sets("nodes", list{}))),
		"resume/squad-continues": misreads("resume", everywhere("alive", sets("alive", true))),
		"resume/pool-continues":  misreads("resume", everywhere("stream", sets("stream", 0.0))),
		"resume/save-is-portable": misreports("save", inResult(everywhere("verbStream", func(save object) {
			save["verbStream"], save["decisionStream"] = save["decisionStream"], save["verbStream"]
		}))),
	}
}

func TestEachLawFindsItsBreaker(t *testing.T) {
	unused := breakers()
	maps.Copy(unused, contract2Breakers())
	for _, law := range everyLaw() {
		broken, exists := unused[law.Name]
		delete(unused, law.Name)
		t.Run(law.Name, func(t *testing.T) {
			if !exists {
				t.Fatal("the law has no breaker")
			}
			for _, tolerance := range []float64{0, float32Tolerance} {
				if tolerance > 0 && slices.Contains(honestOnFloat32, law.Name) {
					continue
				}
				options := Options{Cases: defaultCases(law), Tolerance: tolerance, ShrinkTime: -1}
				err := law.Check(t.Context(), broken, options)
				var violation *Violation
				if !errors.As(err, &violation) || port.IsRefusal(err) {
					t.Fatalf("at tolerance %v, got %v, want a wrong answer", tolerance, err)
				}
				if said := violation.Err.Error(); strings.Contains(said, "\n") || strings.Contains(said, "%!") {
					t.Errorf("the error is not one clean line: %s", said)
				}
				t.Log(violation.Index, violation.Err)
			}
		})
	}
	for name := range unused {
		t.Errorf("there is a breaker for %s, but no such law", name)
	}
}

// honestOnFloat32 lists the laws whose breakers do only what an inexact port may.
var honestOnFloat32 = []string{"softmax/sums-to-one", "softmax/odds-follow-score-gap", "resume/save-is-portable"}
