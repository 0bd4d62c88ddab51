package property

import (
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/wire"
)

const float32Tolerance = 1e-5

func TestLawsHoldOnFloat32(t *testing.T) {
	for _, law := range everyLaw() {
		t.Run(law.Name, func(t *testing.T) {
			t.Parallel()
			options := Options{Seed: 2, Cases: scaled(3 * defaultCases(law)), Tolerance: float32Tolerance}
			if err := law.Check(t.Context(), audited(t, float32Engine), options); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestFloat32NeedsTheTolerance(t *testing.T) {
	for _, name := range []string{
		"softmax/odds-follow-score-gap", "signal/contracts",
		"evolution/stays-near-parents", "brain/order-is-a-pull-not-a-leash",
	} {
		if lawNamed(t, name).Check(t.Context(), fake(float32Engine), Options{ShrinkTime: -1}) == nil {
			t.Errorf("%s took a float32 engine for an exact one", name)
		}
	}
}

// float32Engine stands for an honest inexact port. It computes pick and signal
// in float32 with an exp of its own, and elsewhere rounds what it reads and writes.
func float32Engine(method string, params object, _ []byte) object {
	switch method {
	case "pick":
		return pick32(params)
	case "signal":
		return signal32(params)
	}
	if result := cases.Answer(method, wire.At[object](narrowed(params))); result != nil {
		return wire.At[object](narrowed(result))
	}
	return nil
}

// narrowed rounds every real number but draws, and those that seeds and saves are made of.
func narrowed(value any) any {
	switch value := value.(type) {
	case float64:
		if value != math.Trunc(value) {
			return toFloat32(value)
		}
	case list:
		return mapped(value, narrowed)
	case object:
		rounded := maps.Clone(value)
		for key, item := range value {
			if !slices.Contains([]string{"draw", "draws", "genome", "save"}, key) {
				rounded[key] = narrowed(item)
			}
		}
		return rounded
	}
	return value
}

// exp32 is wrong by up to 4 parts in a million, and is not monotone.
func exp32(x float32) float32 {
	if x < -88 {
		return 0
	}
	return float32(math.Exp(float64(x)) * (1 + 4e-6*math.Sin(1e7*float64(x))))
}

func pick32(params object) object {
	c := choiceOf(params)
	scores := mapped(c.scores, func(x float64) float32 { return float32(x) })
	temperature := float32(c.temperature)
	weights := make([]float32, len(scores))
	var total float32
	for i, score := range scores {
		switch top := slices.Max(scores); {
		case c.scores[i] == gated:
		case temperature > 0:
			weights[i] = exp32((score - top) / temperature)
		case score == top && total == 0:
			weights[i] = 1
		}
		total += weights[i]
	}
	index, below := -1, float32(0)
	for i, weight := range weights {
		if weight > 0 && below <= float32(c.draw)*total {
			index = i
		}
		below += weight
	}
	probabilities := mapped(weights, func(w float32) any { return float64(w / max(total, 1)) })
	return object{"index": float64(index), "probabilities": probabilities}
}

func signal32(params object) object {
	unit := func(o object, key string) float32 { return float32(clamp01(number(o, key))) }
	tau := max(0.05, float32(number(params, "base"))*(0.6+unit(params, "gene")*float32(number(params, "gain"))))
	value := unit(params, "value")
	return object{"tau": float64(tau), "values": mapped(stepsOf(params), func(step object) any {
		value = min(value, 1)
		value = max(0, value+(unit(step, "target")-value)*(1-exp32(-float32(number(step, "dt"))/tau)))
		return float64(value)
	})}
}
