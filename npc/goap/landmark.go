package goap

import (
	"math"
	"math/bits"
	"slices"
)

// maxLandmarks lets a set of landmarks be one word. Ignoring any more only
// lowers the estimate.
const maxLandmarks = 64

// A landmark is a condition that a plan may have to bring about.
type landmark struct {
	test
	achievers []achiever
	// before is the set of landmarks that every achiever needs, with a bit for each.
	before uint64
	// gradual is true of a number that is only ever added to. It is then priced
	// by the unit, and otherwise as a whole.
	gradual bool
}

// An achiever is a move that can meet a landmark, or bring it nearer.
type achiever struct {
	move  int
	units float64 // how far it moves a gradual landmark's number; otherwise 1
}

// findLandmarks starts from the goal's tests, and adds whatever all the achievers of a landmark need.
// moveOf maps the index of an action to that of its move.
func (p *problem) findLandmarks(wants []test, rules []rule, writers [][]writer, moveOf []int) {
	for _, t := range wants {
		p.roots |= p.landmarkBit(t)
	}
	for i := 0; i < len(p.landmarks); i++ { // The list grows.
		l := p.landmarks[i]
		l.gradual = l.numeric() && !slices.ContainsFunc(writers[l.fact], func(w writer) bool { return w.delta == 0 })
		var shared []test
		for _, w := range writers[l.fact] {
			if !w.achieves(&l.test) {
				continue
			}
			needs := rules[w.action].needs
			if len(l.achievers) == 0 {
				shared = slices.Clone(needs)
			}
			shared = slices.DeleteFunc(shared, func(t test) bool { return !slices.Contains(needs, t) })
			a := achiever{moveOf[w.action], 1}
			if l.gradual {
				a.units = math.Abs(w.delta)
			}
			l.achievers = append(l.achievers, a)
		}
		for _, t := range shared {
			l.before |= p.landmarkBit(t)
		}
		p.landmarks[i] = l
	}
}

// landmarkBit finds or adds a landmark. It returns 0 if there is no room.
func (p *problem) landmarkBit(t test) uint64 {
	i := slices.IndexFunc(p.landmarks, func(l landmark) bool { return l.test == t })
	if i < 0 {
		i = len(p.landmarks)
		if i == maxLandmarks {
			return 0
		}
		p.landmarks = append(p.landmarks, landmark{test: t})
	}
	return 1 << i
}

// An estimator gives a lower bound on the cost from a state to a goal.
type estimator struct {
	prices [maxLandmarks]float64 // +Inf if no allowed move will do
	spare  []float64             // by move, the cost not yet given to a landmark
}

// price shares the costs of moves among landmarks. Each in turn takes as much as
// all of its achievers can spare, so no cost is counted twice.
func (e *estimator) price(p *problem, costs []float64) {
	e.spare = append(e.spare[:0], costs...)
	for i := range p.landmarks {
		achievers := p.landmarks[i].achievers
		price := math.Inf(1)
		for _, a := range achievers {
			if spare := e.spare[a.move]; !ruledOut(spare) {
				price = min(price, spare/a.units, maxMagnitude)
			}
		}
		e.prices[i] = price
		if ruledOut(price) {
			continue
		}
		for _, a := range achievers {
			// The conversion forbids a fused multiply-add, whose bits differ.
			e.spare[a.move] = max(0, e.spare[a.move]-float64(price*a.units))
		}
	}
}

// estimate returns +Inf if the goal is surely out of reach.
func (e *estimator) estimate(p *problem, state []uint64) float64 {
	var sum float64
	var done uint64
	for due := p.roots; due != 0; due &^= done {
		i := bits.TrailingZeros64(due)
		done |= 1 << i
		l := &p.landmarks[i]
		if l.accepts(state[l.word]) {
			continue
		}
		due |= l.before
		price := e.prices[i]
		if l.gradual && price > 0 {
			x := math.Float64frombits(state[l.word])
			if x < l.low {
				price = float64(price * (l.low - x))
			} else {
				price = float64(price * (x - l.high))
			}
		}
		sum += price
	}
	return sum
}

// ruledOut reports whether a cost is +Inf, which marks what cannot be done.
func ruledOut(cost float64) bool { return cost > math.MaxFloat64 }
