package swarm_test

import (
	"testing"

	"github.com/gailab/gailab/gai/swarm"
)

const crowdSize = 16 * 1024

func benchmarkEachFormat(b *testing.B, run func(s *swarm.Swarm, profile []byte) error) {
	for _, format := range formats {
		b.Run(format.name, func(b *testing.B) {
			s := cheapCrowd(format.profile, crowdSize)
			for range 30 { // so that the agents are spread over their actions and cooldowns
				ok(s.Tick(1.0 / 60))
			}
			b.ReportAllocs()
			for b.Loop() {
				ok(run(s, format.profile))
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/crowdSize, "ns/agent")
		})
	}
}

func BenchmarkTick(b *testing.B) {
	benchmarkEachFormat(b, func(s *swarm.Swarm, _ []byte) error { return s.Tick(1.0 / 60) })
}

func BenchmarkReload(b *testing.B) {
	benchmarkEachFormat(b, func(s *swarm.Swarm, profile []byte) error { return s.Reload(profile, cheapGame()) })
}
