package prove

import (
	"math"
	"slices"
	"strconv"

	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/core/kernel"
)

// A Witness is one decision, with the chance that the runtime gives an action in it.
type Witness struct {
	Point
	Order   int    // the ordered action, or engine.None
	Cooling []bool // by action
	Chance  float64
	IsShut  bool // whether the action is gated or cooling
}

// A referee puts decisions to the real runtime.
type referee struct{ agent engine.Agent[[]float64] }

func (m *Model) newReferee() *referee {
	return &referee{engine.Agent[[]float64]{Game: m.game, State: m.game.NewState()}}
}

// chance returns the probability of an action in a witness's decision.
func (r *referee) chance(w *Witness, action int) float64 {
	a := &r.agent
	copy(a.Genes, w.Genes)
	copy(a.Signals, w.Signals)
	a.Self, a.Ordered, a.Asked = w.Readings, w.Order, true
	clear(a.ReadyAt)
	for i, isCooling := range w.Cooling {
		if isCooling {
			a.ReadyAt[a.Game.ActionTable[i].CooldownSlot] = 1
		}
	}
	_ = a.Think(0) // 0 is a good dt, and it moves no signal
	return a.Last.Probabilities[action]
}

// simplify gives each number of a point as few digits as will keep something true.
func (m *Model) simplify(point []float64, holds func() bool) {
	for range 2 { // a later number may have held an earlier one back
		for i, original := range point {
			r := m.ranges[i]
			for _, x := range m.plainer(i, original) {
				point[i] = x
				if x >= r.Min && x <= r.Max && m.possible(i, x) == x && holds() {
					break
				}
				point[i] = original
			}
		}
	}
}

// plainer returns numbers that could stand in for x, the plainest first. That is a gene's default, and otherwise 0.
func (m *Model) plainer(variable int, x float64) []float64 {
	numbers := []float64{0}
	if variable < len(m.game.Genes) {
		numbers[0] = m.game.GeneDefaults[variable]
	}
	if x == numbers[0] {
		return numbers // which also turns -0 into 0
	}
	for places := range 13 {
		for _, step := range []float64{0, 1, -1} {
			rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x+step*math.Pow10(-places), 'f', places, 64), 64)
			numbers = append(numbers, rounded)
		}
	}
	return numbers
}

// counterexample returns the search's best witness, made as plain as it can be while it still breaks the goal.
func (s *search) counterexample() *Witness {
	point := slices.Clone(s.bestPoint)
	w := &Witness{Point: s.point(point), Order: s.bestOrder, Cooling: slices.Clone(s.cooling)}
	breaks := func() bool { return s.when.openAt(point) && s.sign*s.referee.chance(w, s.action) < s.goal }
	if s.anyOrder {
		w.Order = none
		if !breaks() {
			w.Order = s.bestOrder
		}
	}
	for i := range w.Cooling {
		if w.Cooling[i] {
			w.Cooling[i] = false
			w.Cooling[i] = !breaks()
		}
	}
	s.simplify(point, breaks)
	w.Chance = s.referee.chance(w, s.action)
	w.IsShut = s.referee.agent.Last.Scores[s.action] == kernel.Gated
	return w
}

// Number writes a number for people, with all the digits that it takes to read it back.
func Number(x float64) string {
	if size := math.Abs(x); size != 0 && (size < 1e-6 || size >= 1e15) {
		return strconv.FormatFloat(x, 'g', -1, 64)
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}
