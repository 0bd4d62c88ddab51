package prove

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/gailab/gailab/internal/core/engine"
)

const benchProfiles = 20

// usualModel has 12 actions, which share 20 sensors, 4 signals and the core genes.
func usualModel(b *testing.B, seed uint64, temperature float64) *Model {
	m := &maker{Rand: rand.New(rand.NewPCG(seed, 0)), actions: 12, genes: 11, sensors: 20, signals: 4, temperatures: []float64{temperature}}
	return m.model(b, m.profile())
}

// A scenario gives the window of a gene, for a question about an action whose own gene it may be.
// Each also asks that the action's gate be open, since its least chance would otherwise be 0 with no search.
type scenario struct {
	name   string
	window func(isOwn bool) span
}

var scenarios = []scenario{
	{"any genome", func(bool) span { return span{-1, 2} }},
	{"middling genes", func(bool) span { return span{0.3, 0.7} }},
	{"a specialist", func(isOwn bool) span { return map[bool]span{true: {0.7, 2}, false: {-1, 0.3}}[isOwn] }},
}

func (s scenario) question(m *Model, action int, greatest bool) Question {
	a := &m.game.ActionTable[action]
	q := Question{Action: action, Greatest: greatest, Order: AnyOrder, When: ConditionOf(m.game.Program, a.Gate...)}
	for gene := range m.game.Genes {
		window := s.window(gene == a.Gene)
		q.When = append(q.When, []engine.Test{between(engine.FromGene, gene, window.lo, window.hi)})
	}
	return q
}

// BenchmarkDecide times bounds that are 0.01 to each side of the least and the greatest chance of every action of 20 profiles.
// It leaves out bounds outside 0 to 1, and gives each 10 seconds. Run it with -benchtime 1x.
func BenchmarkDecide(b *testing.B) {
	for _, temperature := range []float64{0.14, 0.5, 2} {
		for _, s := range scenarios {
			b.Run(fmt.Sprintf("temperature=%v/%s", temperature, s.name), func(b *testing.B) {
				var tally tally
				for b.Loop() {
					for seed := range uint64(benchProfiles) {
						m := usualModel(b, seed, temperature)
						for action := range m.actions {
							tally.add(b, m, s.question(m, action, false))
							tally.add(b, m, s.question(m, action, true))
						}
					}
				}
				tally.report(b)
			})
		}
	}
}

// tangledModel is the hard case. Its 12 actions have one gene and no gates, and all four terms of each read the 20 sensors.
// So hardly a variable helps one side only.
func tangledModel(b *testing.B, seed uint64, temperature float64) *Model {
	m := &maker{Rand: rand.New(rand.NewPCG(seed, 0))}
	term := func(lo, hi float64) object {
		ends := pick(m, [2]float64{lo, hi}, [2]float64{hi, lo})
		return object{"sensor": fmt.Sprint("sensor", m.IntN(20)), "scale": ends[1] - ends[0], "offset": ends[0]}
	}
	var actions []object
	for i := range 12 {
		actions = append(actions, object{
			"name": fmt.Sprint("action", i), "gene": "greed",
			"smell": term(0, 1), "demand": term(0, 1), "personal": term(0.5, 1.5), "bias": term(0.5, 1.5),
		})
	}
	text, _ := json.Marshal(object{"format": 1, "temperature": temperature, "actions": actions})
	game := load(b, string(text))
	return NewModel(game, slices.Repeat([]Range{{Max: 1}}, len(game.Sensors)))
}

// BenchmarkTangled is BenchmarkDecide for 3 actions of each of 4 tangled profiles, with no order.
func BenchmarkTangled(b *testing.B) {
	for _, temperature := range []float64{0.14, 0.5, 2} {
		b.Run(fmt.Sprint("temperature=", temperature), func(b *testing.B) {
			var tally tally
			for b.Loop() {
				for seed := range uint64(4) {
					m := tangledModel(b, seed, temperature)
					for action := range 3 {
						tally.add(b, m, Question{Action: action, Order: none})
						tally.add(b, m, Question{Action: action, Order: none, Greatest: true})
					}
				}
			}
			tally.report(b)
		})
	}
}

func (t *tally) report(b *testing.B) {
	reportTimes(b, t.seconds)
	b.ReportMetric(float64(t.undecided), "undecided")
	b.ReportMetric(float64(t.loose), "loose-truths")
}

type tally struct {
	seconds   []float64
	undecided int
	loose     int // questions whose truth is not known to 0.001
}

func (t *tally) add(b *testing.B, m *Model, q Question) {
	s := m.newSearch(b.Context(), q, 3*SecondOfWork)
	if s.run() != nil { // the gate cannot open in this scenario
		return
	}
	if truth := s.extreme(); truth.To-truth.From > 0.001 {
		t.loose++
	}
	reached := s.sign * s.best
	for _, bound := range []float64{reached - 0.01, reached + 0.01} {
		if bound <= 0 || bound >= 1 {
			continue
		}
		seconds, isDecided := timeDecision(b, m, q, bound)
		t.seconds = append(t.seconds, seconds)
		if !isDecided {
			t.undecided++
		}
	}
}

func timeDecision(b *testing.B, m *Model, q Question, bound float64) (seconds float64, isDecided bool) {
	ctx, cancel := context.WithTimeout(b.Context(), 10*time.Second)
	defer cancel()
	began := time.Now()
	answer, err := m.Decide(ctx, q, bound, Unlimited)
	if err != nil {
		b.Fatal(err)
	}
	return time.Since(began).Seconds(), answer.Proved || answer.Counterexample != nil
}

func reportTimes(b *testing.B, seconds []float64) {
	slices.Sort(seconds)
	b.ReportMetric(float64(len(seconds)), "cases")
	b.ReportMetric(1000*seconds[len(seconds)/2], "median-ms")
	b.ReportMetric(1000*seconds[len(seconds)*99/100], "p99-ms")
	b.ReportMetric(1000*seconds[len(seconds)-1], "worst-ms")
}

// BenchmarkChances times the table of a plain check, and counts the figures that stay wider than the tolerance.
func BenchmarkChances(b *testing.B) {
	var seconds []float64
	loose := 0
	for b.Loop() {
		for seed := range uint64(benchProfiles) {
			m := usualModel(b, seed, []float64{0, 0.14, 0.5, 2}[seed%4])
			began := time.Now()
			least, greatest := m.Chances(b.Context())
			seconds = append(seconds, time.Since(began).Seconds())
			for _, e := range slices.Concat(least, greatest) {
				if e.To-e.From > Tolerance {
					loose++
				}
			}
		}
	}
	reportTimes(b, seconds)
	b.ReportMetric(float64(loose), "loose-figures")
}
