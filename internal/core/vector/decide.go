package vector

import (
	"math"

	"github.com/gailab/gailab/internal/core/kernel"
)

// Exp replaces each x, which must not be above 0, with e**x.
func Exp(xs []float64) {
	done := vectored(len(xs), Width)
	if done > 0 {
		expAVX2(xs[:done])
	}
	for i := done; i < len(xs); i++ {
		xs[i] = kernel.Exp(xs[i])
	}
}

// Terms are the inputs of one action's score, unclamped, with an element for each agent.
type Terms struct {
	Gene, Order, Smell, Demand, Personal, Bias []float64
}

// Score fills scores from the terms, which must be at least as long.
func Score(scores []float64, t *Terms) {
	n := len(scores)
	gene, order, smell := t.Gene[:n], t.Order[:n], t.Smell[:n]
	demand, personal, bias := t.Demand[:n], t.Personal[:n], t.Bias[:n]
	done := vectored(n, Width)
	if done > 0 {
		scoreAVX2(scores[:done], gene, order, smell, demand, personal, bias)
	}
	for i := done; i < n; i++ {
		scores[i] = kernel.Score(gene[i], order[i], smell[i], demand[i], personal[i], bias[i])
	}
}

// Softmax replaces scores with their weights, of which an agent's highest is 1
// and a gated one is 0. The table has a row of agents elements for each action.
func Softmax(table []float64, agents int, temperature float64) {
	if len(table) == 0 {
		return
	}
	table = table[:len(table)/agents*agents]
	if temperature == 0 {
		argmax(table, agents)
		return
	}
	done := vectored(agents, Width)
	if done > 0 {
		exponentsAVX2(table, agents, done, temperature)
	}
	for agent := done; agent < agents; agent++ {
		highest := -math.MaxFloat64 // finite, so that a gated score less this is not NaN
		for i := agent; i < len(table); i += agents {
			if table[i] > highest {
				highest = table[i]
			}
		}
		for i := agent; i < len(table); i += agents {
			table[i] = (table[i] - highest) / temperature
		}
	}
	Exp(table)
}

// argmax is Softmax at temperature 0: each agent's first highest score becomes 1, and the others 0.
func argmax(table []float64, agents int) {
	for agent := range agents {
		best, highest := -1, kernel.Gated
		for i := agent; i < len(table); i += agents {
			if table[i] > highest {
				best, highest = i, table[i]
			}
			table[i] = 0
		}
		if best >= 0 {
			table[best] = 1
		}
	}
}

// Pick fills picks with the action that each agent's draw selects from a table
// made by Softmax, or with the number of actions if every one is gated.
func Pick(picks []int32, table, draws []float64) {
	agents := len(picks)
	if len(table) == 0 {
		clear(picks)
		return
	}
	table = table[:len(table)/agents*agents]
	draws = draws[:agents]
	done := vectored(agents, Width)
	if done > 0 {
		pickAVX2(picks[:done], table, draws, agents)
	}
	for agent := done; agent < agents; agent++ {
		total := 0.0
		for i := agent; i < len(table); i += agents {
			total += table[i]
		}
		// The running sum never falls, so the pick is the count of sums within the threshold.
		threshold := draws[agent] * total
		sum, passed := 0.0, int32(0)
		for i := agent; i < len(table); i += agents {
			sum += table[i]
			if sum <= threshold {
				passed++
			}
		}
		picks[agent] = passed
	}
}
