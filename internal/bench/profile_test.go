package bench

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/gailab/gailab/gai/tree"
)

// BenchmarkSides runs each side in Go alone, for profiling. The report comes from "experiment bench".
func BenchmarkSides(b *testing.B) {
	none := &peers{scripts: b.TempDir()}
	for _, c := range []contest{
		framesContest(1000, swarmSide("swarm", 1000, 1), brainsSide(1000)),
		framesContest(100_000, swarmSide("swarm", 100_000, 1), brainsSide(100_000)),
		framesContest(1_000_000, swarmSide("swarm", 1_000_000, 1), swarmSide("two-threads", 1_000_000, 2)),
		kernelContest(), guardContest(none, tree.Success), guardContest(none, tree.Running), choiceContest(none), recordingContest(none),
	} {
		for _, s := range c.sides {
			if strings.HasPrefix(s.name, "node") || s.name == "gump" {
				continue
			}
			b.Run(c.name+"/"+s.name, func(b *testing.B) { benchmarkSide(b, c, s) })
		}
	}
}

func benchmarkSide(b *testing.B, c contest, s side) {
	r, err := s.open(context.Background())
	if errors.As(err, new(skip)) {
		b.Skip(err)
	}
	if err == nil {
		_, err = r.run(6 * c.steps)
	}
	if r != nil && r.close != nil {
		defer r.close()
	}
	var all []float64
	for err == nil && b.Loop() {
		var seconds []float64
		seconds, err = r.run(1)
		all = append(all, seconds...)
	}
	if err != nil {
		b.Fatal(err)
	}
	slices.Sort(all)
	b.ReportMetric(all[len(all)/10]*1e9/float64(c.ops), "p10-ns/op") // steadier on a busy machine
	b.ReportMetric(all[len(all)/2]*1e9/float64(c.ops), "ns/op")
}
