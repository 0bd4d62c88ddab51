// Package bench measures the runtimes against each other and against peers on
// Node, and writes benchmarks.md. The sides of every ratio take turns in one
// run, and those that do the same work must end on one checksum.
package bench

import (
	"context"
	"os"

	"github.com/gailab/gailab/gai/tree"
)

// Options adjust a run.
type Options struct {
	// Quick takes the fewest rounds that give an interval, and leaves out the toolkit.
	Quick bool
	// Source is a checkout, which has the peers' npm packages and the toolkit's
	// benchmarks. What is not there is reported as skipped.
	Source string
	// Progress, if set, is told the share of the run that is done.
	Progress func(share float64)
}

// A scale is how much a run measures.
type scale struct {
	rounds int
	// crowds are numbers of agents, rising. The last runs on two threads too, and the one before meets the peers.
	crowds []int
}

func (s scale) largest() int  { return s.crowds[len(s.crowds)-1] }
func (s scale) compared() int { return s.crowds[len(s.crowds)-2] }

const quickRounds, fullRounds = 6, 30

// Run measures everything, writes the results into the folder out, and returns the ratios.
func Run(ctx context.Context, out string, options Options) ([]Ratio, error) {
	s := scale{fullRounds, []int{1000, 10_000, 100_000, 1_000_000}}
	if options.Quick {
		s.rounds = quickRounds
	}
	return s.run(ctx, out, options)
}

func (s scale) run(ctx context.Context, out string, options Options) ([]Ratio, error) {
	if err := os.MkdirAll(out, 0o755); err != nil { // before the wait, not after it
		return nil, err
	}
	if options.Progress == nil {
		options.Progress = func(float64) {}
	}
	r, err := s.measure(ctx, options)
	if err != nil {
		return nil, err
	}
	return r.ratios(), r.write(out)
}

func (s scale) measure(ctx context.Context, options Options) (*results, error) {
	p, err := unpackPeers(options.Source)
	if err != nil {
		return nil, err
	}
	defer p.remove()
	r := &results{scale: s, quick: options.Quick, machine: describeMachine(ctx, p)}
	r.bytesPerAgent, err = swarmBytesPerAgent()
	if err != nil {
		return nil, err
	}
	contests := s.contests(p, r.bytesPerAgent)
	parts := len(contests)
	if !options.Quick {
		parts *= 2 // the toolkit takes about as long as the rest
	}
	for i, c := range contests {
		found, err := c.measure(ctx, s.rounds, func(share float64) { options.Progress((float64(i) + share) / float64(parts)) })
		if err != nil {
			return nil, err
		}
		r.sides = append(r.sides, found...)
	}
	r.toolkit, err = measureToolkit(ctx, options, func(share float64) { options.Progress((1 + share) / 2) })
	return r, err
}

func (s scale) contests(p *peers, bytesPerAgent float64) []contest {
	var all []contest
	for _, n := range s.crowds {
		sides := []side{swarmSide("swarm", n, 1), streamSide(n, bytesPerAgent)}
		switch n {
		case s.compared():
			sides = append(
				sides,
				portable(swarmSide("swarm-portable", n, 1)),
				brainsSide(n),
				p.side("node", standardWork, "frames.js", "", n),
				csharpSide(p.source, n),
			)
		case s.largest():
			sides = append(sides, swarmSide("two-threads", n, 2))
		}
		all = append(all, framesContest(n, sides...))
	}
	return append(all, kernelContest(), guardContest(p, tree.Success), guardContest(p, tree.Running), choiceContest(p),
		recordingContest(p), pathContest())
}
