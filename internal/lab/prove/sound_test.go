package prove

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/core/engine"
)

// A trial is a generated profile and a question about it.
type trial struct {
	*maker
	profile  []byte
	model    *Model
	question Question
	windows  []span // by variable: what When leaves of its range, as near as matters for drawing points
}

func newTrial(t *testing.T, seed uint64) *trial {
	random := rand.New(rand.NewPCG(seed, 1))
	c := &trial{maker: &maker{
		Rand: random, actions: 1 + random.IntN(4), genes: 1 + random.IntN(3), sensors: 1 + random.IntN(3), signals: 1, wild: seed%4 > 0,
		temperatures: []float64{0, 5e-324, 1e-9, 0.02, 0.14, 0.14, 0.5, 0.5, 2, 2, 1e9},
	}}
	c.profile = c.maker.profile()
	c.model = c.maker.model(t, c.profile)
	c.question = Question{Action: c.IntN(c.actions), Greatest: c.IntN(2) == 0, Order: pick(c.maker, AnyOrder, none, c.IntN(c.actions))}
	c.windows = c.model.wholeBox().spans
	width := pick(c.maker, 1, 0.3, 0.1, 1e-4) // narrow windows make samples dense, and bounds tight
	game, variable := c.model.game, 0
	for kind, count := range []int{len(game.Genes), len(game.Sensors), len(game.Signals)} {
		for index := range count {
			r, middle := c.model.ranges[variable], pick(c.maker, c.Float64(), c.tenth())
			if width < 1 && !r.Flag && r.Min < r.Max && c.IntN(8) > 0 {
				window := between(engine.FromGene+engine.Origin(kind), index, middle-width, middle+width)
				c.question.When = append(c.question.When, []engine.Test{window})
				c.windows[variable] = span{max(r.Min, after(middle-width)), min(r.Max, before(middle+width))}
			}
			variable++
		}
	}
	return c
}

// draw returns a number of a variable: an end of its window, a threshold or its neighbour, a copy of another, or any.
func (c *trial) draw(variable int, point []float64, cornersOnly bool) float64 {
	w, tenth := c.windows[variable], c.tenth()
	x := pick(c.maker, w.lo, w.hi)
	if !cornersOnly && !c.model.ranges[variable].Flag {
		inside := w.lo + c.Float64()*(w.hi-w.lo)
		x = pick(c.maker, x, inside, inside, c.Float64(), tenth, pick(c.maker, before(tenth), after(tenth)), pick(c.maker, point...))
	}
	return c.model.possible(variable, w.clamp(x))
}

// sampledExtreme returns the most extreme chance that the runtime gives: at corners, at other points,
// and then on a climb from the best of those.
func (c *trial) sampledExtreme() float64 {
	const corners, others, climbs = 200, 300, 500
	m, q := c.model, c.question
	referee, best, bestPoint := m.newReferee(), 0.0, []float64(nil)
	point := make([]float64, len(m.ranges))
	w := &Witness{Point: m.point(point), Order: q.Order, Cooling: make([]bool, c.actions)}
	for sample := range corners + others + climbs {
		if sample < corners+others {
			for i := range point {
				point[i] = c.draw(i, point, sample < corners)
			}
		} else {
			copy(point, bestPoint)
			i := c.IntN(len(point))
			point[i] = c.draw(i, point, false)
		}
		if q.Order == AnyOrder {
			w.Order = c.IntN(c.actions+1) - 1
		}
		for i, a := range m.game.ActionTable {
			w.Cooling[i] = a.Cooldown.Origin != engine.Absent && c.IntN(2) == 0
		}
		if chance := referee.chance(w, q.Action); bestPoint == nil || chance != best && chance > best == q.Greatest {
			best, bestPoint = chance, slices.Clone(point)
		}
	}
	return best
}

// chanceInBrain replays a witness through the public API, by way of a save.
func chanceInBrain(t *testing.T, profile []byte, game *Game, w *Witness, action int) float64 {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	bindings := tree.Bindings[int]{Sensors: map[string]func(int) float64{}, Verbs: map[string]func(int, tree.Call) tree.Status{}}
	for i, name := range game.Sensors {
		bindings.Sensors[name] = func(int) float64 { return w.Readings[i] }
	}
	genome, signals, cooling := gai.Genome{}, object{}, []object{}
	for i, name := range game.Actions {
		bindings.Verbs[name] = func(int, tree.Call) tree.Status { return tree.Success }
		if w.Cooling[i] {
			cooling = append(cooling, object{"action": name, "readyAt": 1})
		}
	}
	for i, id := range game.Genes {
		genome[id] = w.Genes[i]
	}
	for i, name := range game.Signals {
		signals[name] = w.Signals[i]
	}
	loaded, err := gai.Load(profile, bindings)
	must(err)
	brain, err := loaded.NewBrain(0, genome, 0)
	must(err)
	text, err := brain.Save()
	must(err)
	var save object
	must(json.Unmarshal(text, &save))
	save["signals"], save["cooling"], save["order"] = signals, cooling, game.ActionName(engine.Intent{Action: w.Order})
	text, _ = json.Marshal(save)
	brain, err = loaded.Resume(0, text)
	must(err)
	must(brain.Think(0))
	explanation, _ := brain.Explain()
	return explanation.Actions[action].Probability
}

// fault returns what is wrong with the answers to a trial, or "". It counts the verdicts.
func (c *trial) fault(t *testing.T, verdicts map[string]int) string {
	q, sampled := c.question, c.sampledExtreme()
	sign, justFalse := 1.0, after(sampled)
	if q.Greatest {
		sign, justFalse = -1, before(sampled)
	}
	// With little work the bounds have to stand by themselves, before any counterexample can hide their faults.
	for _, work := range []int{1, 100, 1500} {
		for _, bound := range []float64{justFalse, sampled - sign*0.01} {
			answer, err := c.model.Decide(t.Context(), q, bound, work)
			proved, w := answer.From, answer.Counterexample
			if q.Greatest {
				proved = answer.To
			}
			switch {
			case err != nil:
				return err.Error()
			case answer.Proved && bound == justFalse, !(sign*proved <= sign*sampled), !(answer.From <= answer.To):
				return fmt.Sprintf("for the bound %v and the work %d: %+v, but the runtime gave %v", bound, work, answer, sampled)
			case w != nil && (chanceInBrain(t, c.profile, c.model.game, w, q.Action) != w.Chance || sign*w.Chance >= sign*bound):
				return fmt.Sprintf("%+v does not refute %v", w, bound)
			case w != nil && !c.allows(w):
				return fmt.Sprintf("%+v is outside the question", w)
			case work == 1500 && answer.Proved && bound > 0 && bound < 1:
				verdicts["proved"]++
			case work == 1500 && w != nil:
				verdicts["refuted"]++
			}
		}
	}
	return ""
}

func (c *trial) allows(w *Witness) bool {
	for i, x := range slices.Concat(w.Genes, w.Readings, w.Signals) {
		if x != c.windows[i].clamp(x) || c.model.ranges[i].Flag && x != 0 && x != 1 {
			return false
		}
	}
	return c.question.Order == AnyOrder || w.Order == c.question.Order
}

// checkSoundness tests so many trials, after plant has had its way with each one's model.
func checkSoundness(t *testing.T, trials int, plant func(*Model)) (result *gopter.TestResult, verdicts map[string]int) {
	parameters, verdicts := gopter.DefaultTestParametersWithSeed(1), map[string]int{}
	parameters.MinSuccessfulTests = trials
	return prop.ForAllNoShrink(func(seed uint64) string {
		c := newTrial(t, seed)
		plant(c.model)
		if fault := c.fault(t, verdicts); fault != "" {
			return fmt.Sprintf("seed %d: %s\n%s\n%+v", seed, fault, c.profile, c.question)
		}
		return ""
	}, gen.UInt64()).Check(parameters), verdicts
}

const soundnessTrials = 1200

func TestNoSampleBreaksAProof(t *testing.T) {
	result, verdicts := checkSoundness(t, soundnessTrials, func(*Model) {})
	if !result.Passed() {
		t.Fatal(result.Labels, result.Error, string(result.ErrorStack))
	}
	if verdicts["proved"] < soundnessTrials/5 || verdicts["refuted"] < soundnessTrials/2 {
		t.Errorf("too few verdicts were put to the test: %v", verdicts)
	}
}

func TestSamplingCatchesPlantedUnsoundness(t *testing.T) {
	eachFactor := func(change func(*factor)) func(*Model) {
		return func(m *Model) {
			for i := range m.actions {
				for _, term := range m.actions[i].terms() {
					for j := range term.factors {
						change(&term.factors[j])
					}
				}
			}
		}
	}
	for name, plant := range map[string]func(*Model){
		"a curve is taken for straight": eachFactor(func(f *factor) { f.cuts = nil }),
		"offsets are off by 1e-9":       eachFactor(func(f *factor) { f.offset += 1e-9 }),
		"the order ignores teamwork":    func(m *Model) { m.order = newValue(span{0, 1}, factor{variable: none, offset: 0.675}) },
		"cooldowns are forgotten": func(m *Model) {
			for i := range m.actions {
				m.actions[i].cools = false
			}
		},
		"a gate opens at its threshold": func(m *Model) {
			for _, a := range m.actions {
				for _, c := range slices.Concat(slices.Concat(a.gate...)...) {
					if f := &c.bound.factors[0]; c.above && f.variable == none {
						f.offset = before(f.offset)
					}
				}
			}
		},
	} {
		if result, _ := checkSoundness(t, soundnessTrials, plant); result.Status != gopter.TestFailed {
			t.Errorf("%s, and the test ends with %v", name, result.Status)
		}
	}
}

// Find must never call impossible what a sample shows to happen, and the runtime must agree with each point that it finds.
func TestFindAgreesWithTheRuntime(t *testing.T) {
	answers := map[bool]int{}
	for seed := range uint64(600) {
		c := newTrial(t, seed)
		m, referee := c.model, c.model.newReferee()
		c.windows = m.wholeBox().spans
		var gates []Condition
		for _, a := range m.game.ActionTable {
			gates = append(gates, ConditionOf(m.game.Program, a.Gate...))
		}
		onlyFirstIsOpen := func(p Point) bool {
			referee.chance(&Witness{Point: p, Order: none}, 0)
			isOpen, scores := func(score float64) bool { return score >= 0 }, referee.agent.Last.Scores
			return isOpen(scores[0]) && !slices.ContainsFunc(scores[1:], isOpen)
		}
		found, impossible := m.Find(gates[0], gates[1:]...), m.RulesOut(gates[0], gates[1:]...)
		answers[impossible]++
		if found != nil && !onlyFirstIsOpen(*found) {
			t.Fatalf("seed %d: the runtime disagrees at %v\n%s", seed, *found, c.profile)
		}
		point := make([]float64, len(m.ranges))
		for sample := 0; impossible && sample < 500; sample++ {
			for i := range point {
				point[i] = c.draw(i, point, false)
			}
			if onlyFirstIsOpen(m.point(point)) {
				t.Fatalf("seed %d: it happens at %v\n%s", seed, point, c.profile)
			}
		}
	}
	if answers[true] < 100 || answers[false] < 100 {
		t.Errorf("the answers are too one-sided: %v", answers)
	}
}
