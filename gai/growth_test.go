package gai_test

import (
	"fmt"
	"testing"

	"github.com/gailab/gailab/gai"
)

// The time for each member should be about the same at every size.
func BenchmarkOperationsByID(b *testing.B) {
	profile := must(gai.Load(soldierText(), soldierGame()))
	genome := must(gai.Preset("grunt"))
	for _, size := range []int{1_000, 10_000, 100_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				pool := must(gai.NewPool(1, map[string]float64{"kills": 1}, gai.DefaultBreeding()))
				var squad gai.Squad[*soldier]
				for id := 1; id <= size; id++ {
					must(pool.Add(genome))
					check(b, squad.Join(id, must(profile.NewBrain(new(soldier), genome, 0))))
				}
				for i := range size {
					id := 1 + i*7919%size
					check(b, pool.Record(int64(id), map[string]float64{"kills": 1}))
					check(b, pool.Remove(int64(id)))
					check(b, squad.Kill(id))
					check(b, squad.Leave(id))
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*size), "ns/member")
		})
	}
}
