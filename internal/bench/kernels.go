package bench

import (
	"context"
	"slices"

	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/core/vector"
)

const kernelsName = "Kernels"

// kernelContest times the arithmetic of a decision among 8 actions: scores,
// softmax and pick. Its batches are of the size that a swarm of standard agents gathers.
func kernelContest() contest {
	const batches, agents = 64, 72
	open := func(context.Context) (*runner, error) { return openKernels(batches, agents), nil }
	withAVX2 := func(ctx context.Context) (*runner, error) {
		if !vector.HasAVX2 {
			return nil, skip("this processor or build has no AVX2")
		}
		return open(ctx)
	}
	return contest{name: kernelsName, steps: 50, ops: batches * agents, sides: []side{
		{"avx2", "kernels", withAVX2}, portable(side{"portable", "kernels", open}),
	}}
}

func openKernels(batches, agents int) *runner {
	// Each batch takes its terms from its own stretch of a few columns, which stay in the cache as a swarm's do.
	stream, length := kernel.Stream(3), batches*options+agents
	random := func() []float64 {
		numbers := make([]float64, length)
		for i := range numbers {
			numbers[i] = stream.Float64()
		}
		return numbers
	}
	genes, smells, demands, draws := random(), random(), random(), random()
	zeros, ones := make([]float64, agents), slices.Repeat([]float64{1}, agents)
	table, picks := make([]float64, options*agents), make([]int32, batches*agents)
	step := func() error {
		for batch := range batches {
			for action := range options {
				at := batch + action*batches
				vector.Score(table[action*agents:][:agents], &vector.Terms{
					Gene: genes[at:], Order: zeros, Smell: smells[at:], Demand: demands[at:], Personal: ones, Bias: ones,
				})
			}
			vector.Softmax(table, agents, kernel.DefaultTemperature)
			vector.Pick(picks[batch*agents:][:agents], table, draws[batch:])
		}
		return nil
	}
	return inProcess(step, func() uint32 {
		picked := make([]float64, len(picks))
		for i, pick := range picks {
			picked[i] = float64(pick)
		}
		return checksum(picked, table)
	})
}
