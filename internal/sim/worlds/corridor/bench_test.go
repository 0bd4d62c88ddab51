package corridor

import "testing"

// BenchmarkEpisode plays a default episode against the script, making the map too.
func BenchmarkEpisode(b *testing.B) {
	for _, c := range contestants() {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for seed := uint64(0); b.Loop(); seed++ {
				got(world.Run(seed, nil, c.controller))
			}
		})
	}
}
