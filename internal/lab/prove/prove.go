package prove

import (
	"context"
	"errors"
	"math"

	"github.com/gailab/gailab/internal/core/engine"
)

// AnyOrder stands for any order, or none.
const AnyOrder = -2

// A Question is about the least or the greatest chance of an action.
type Question struct {
	Action   int
	Greatest bool
	When     Condition // limits the decisions to those at which it passes
	Order    int       // an action, engine.None or AnyOrder
}

// An Extreme is what is known of a least or greatest chance: it is from From to To.
// One end is a chance that the runtime gave, and the other is a proved bound.
type Extreme struct{ From, To float64 }

// An Answer is about one bound on a chance. It is undecided if the bound is not Proved and has no Counterexample.
type Answer struct {
	Extreme
	Proved         bool
	Counterexample *Witness
	Stopped        bool // the limit came first; otherwise an undecided bound is within rounding of the truth
}

// ErrImpossible says that nothing satisfies a question's When.
var ErrImpossible = errors.New("nothing satisfies it")

// Work is counted in the scores and comparisons that a search bounds.
const (
	SecondOfWork = 1_500_000 // roughly
	Unlimited    = math.MaxInt
)

// Decide proves or refutes that the least chance is at least a bound, or that the greatest is at most the bound.
// It gives up when the context ends, or after so much work. Unless the context ends, the answer is always the same.
func (m *Model) Decide(ctx context.Context, q Question, bound float64, work int) (Answer, error) {
	s := m.newSearch(ctx, q, work)
	s.goal, s.hasGoal = s.sign*bound, true
	if err := s.run(); err != nil {
		return Answer{}, err
	}
	answer := Answer{Extreme: s.extreme(), Proved: s.floor >= s.goal, Stopped: s.stopped}
	if s.best < s.goal {
		answer.Proved, answer.Counterexample = false, s.counterexample()
	}
	return answer, nil
}

// Tolerance is the width to which Chances tries to bring each Extreme.
const Tolerance = 0.0004

// Chances returns the least and the greatest chance of each action, over all decisions.
// Its effort is counted and not timed, so the result is always the same.
func (m *Model) Chances(ctx context.Context) (least, greatest []Extreme) {
	actions := len(m.actions)
	left := SecondOfWork * max(1, actions/64)
	extreme := func(q Question, searchesLeft int) Extreme {
		// Most searches need little, so each may take more than its even share.
		s := m.newSearch(ctx, q, left/(2+searchesLeft/4))
		_ = s.run() // it has no When to be impossible
		left -= s.work
		return s.extreme()
	}
	for i := range actions {
		least = append(least, extreme(Question{Action: i, Order: AnyOrder}, 2*(actions-i)))
		greatest = append(greatest, extreme(Question{Action: i, Order: AnyOrder, Greatest: true}, 2*(actions-i)-1))
	}
	return least, greatest
}

// orders returns the orders that a search must try. An order only raises its action's score, so most can be left out.
func (m *Model) orders(q Question) (orders []int) {
	switch {
	case q.Order != AnyOrder:
		return []int{q.Order}
	case q.Greatest:
		return []int{q.Action}
	case len(m.actions) == 1:
		return []int{engine.None}
	}
	for i := range m.actions {
		if i != q.Action {
			orders = append(orders, i)
		}
	}
	return orders
}
