package prove

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/jsondoc"
)

type object = map[string]any

// A maker draws profiles whose actions share a few genes, sensors and signals.
type maker struct {
	*rand.Rand
	actions, genes, sensors, signals int
	temperatures                     []float64
	// wild adds what real profiles seldom have: huge and negative scales, twins, cooldowns and wide ranges.
	wild bool
}

func pick[T any](m *maker, options ...T) T { return options[m.IntN(len(options))] }

func (m *maker) tenth() float64 { return float64(m.IntN(11)) / 10 }
func (m *maker) gene() string {
	return kernel.CoreGenes[(kernel.Teamwork+m.IntN(m.genes))%len(kernel.CoreGenes)]
}

func (m *maker) source() object {
	switch draw := m.IntN(10); {
	case draw == 0 || m.wild && draw == 1:
		return object{"gene": m.gene()}
	case draw < 4:
		return object{"signal": fmt.Sprint("signal", m.IntN(m.signals))}
	}
	return object{"sensor": fmt.Sprint("sensor", m.IntN(m.sensors))}
}

// factor returns a value that runs from about lo to about hi, or the other way.
func (m *maker) factor(lo, hi float64) object {
	v := m.source()
	v["scale"], v["offset"] = hi-lo, lo
	if m.IntN(2) == 0 {
		v["scale"], v["offset"] = lo-hi, hi
	}
	if m.IntN(5) == 0 {
		v["curve"] = [][]float64{{0, m.tenth()}, {pick(m, 0.1, 0.3, 0.5), m.tenth()}, {pick(m, 0.6, 0.7), m.tenth()}, {1, m.tenth()}}
	}
	if m.wild && m.IntN(4) == 0 {
		v["scale"], v["offset"] = pick(m, -3, -1, 0, 1e-9, 0.01, 2, 1e9), pick(m, -0.5, 0, 0.1, 1)
	}
	return v
}

func (m *maker) value(lo, hi float64) any {
	if m.IntN(6) == 0 {
		return object{"product": []any{m.factor(lo, hi), m.factor(pick(m, 0, 0.5), pick(m, 1, 1.5))}}
	}
	return m.factor(lo, hi)
}

func (m *maker) test() object {
	t := m.source()
	for _, key := range pick(m, []string{"above"}, []string{"below"}, []string{"above"}, []string{"above", "below"}) {
		t[key] = pick(m, 0.2, 0.3, 0.5)
		if key == "below" {
			t[key] = pick(m, 0.5, 0.6, 0.8)
		}
		if m.IntN(5) == 0 {
			t[key] = object{"gene": m.gene(), "scale": 0.5, "offset": 0.2}
		} else if m.wild && m.IntN(6) == 0 {
			t[key] = m.value(0, 1)
		}
	}
	return t
}

func (m *maker) action() object {
	a := object{"gene": m.gene(), "smell": m.value(pick(m, 0, 0, -0.5), pick(m, 1.0, 1, 2))}
	if m.IntN(4) > 0 {
		a["demand"] = m.value(0, 1)
	}
	if m.IntN(4) > 0 {
		a["personal"] = m.value(pick(m, -0.5, 0.2, 0.5, 1), pick(m, 1.2, 1.5, 2, 3))
	}
	if m.IntN(4) == 0 {
		a["bias"] = pick[any](m, 0.5, 1.5, m.value(0.7, 1.3))
	}
	gate := []any{}
	for range pick(m, 0, 0, 1, 1, 2) {
		gate = append(gate, pick(m, m.test(), m.test(), m.test(), object{"any": []any{m.test(), m.test()}}))
	}
	a["gate"] = gate
	if m.wild && m.IntN(8) == 0 {
		a["cooldown"] = 1
	}
	return a
}

func (m *maker) profile() []byte {
	var signals, actions []object
	for i := range m.signals {
		signals = append(signals, object{"name": fmt.Sprint("signal", i), "sensor": "sensor0", "base": 1, "gene": "caution", "gain": 1})
	}
	for i := range m.actions {
		a := m.action()
		if m.wild && i > 0 && m.IntN(4) == 0 {
			for _, key := range pick(m, []string{"gate"}, []string{"gene", "smell", "demand", "personal", "bias"}) {
				delete(a, key)
				if earlier, has := actions[i-1][key]; has {
					a[key] = earlier
				}
			}
		}
		a["name"] = fmt.Sprint("action", i)
		actions = append(actions, a)
	}
	text, _ := json.Marshal(object{"format": 2, "temperature": pick(m, m.temperatures...), "signals": signals, "actions": actions})
	return text
}

func (m *maker) model(t testing.TB, profile []byte) *Model {
	game := load(t, string(profile))
	var ranges []Range
	for range game.Sensors {
		r := Range{Max: 1, Flag: m.IntN(6) == 0}
		if m.wild && m.IntN(4) == 0 {
			r = pick(m, Range{Min: -1, Max: 1}, Range{Max: 50}, Range{Min: -1e9, Max: 1e9}, Range{Min: 0.5, Max: 0.5})
		}
		ranges = append(ranges, r)
	}
	return NewModel(game, ranges)
}

func load(t testing.TB, profile string) *Game {
	t.Helper()
	root, err := jsondoc.Parse("profile", []byte(profile), engine.MaxProfileBytes)
	if err != nil {
		t.Fatal(err)
	}
	game, err := Load(root)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func constant(x float64) engine.Value {
	return engine.Value{Source: engine.Source{Origin: engine.Constant}, Offset: x}
}

func between(origin engine.Origin, index int, above, below float64) engine.Test {
	return engine.Test{Source: engine.Source{Origin: origin, Index: int32(index)}, Above: constant(above), Below: constant(below)}
}
