//go:build peers

package bench

import "testing"

func TestThePeersDoTheSameWork(t *testing.T) {
	p := must(unpackPeers("../.."))
	defer p.remove()
	for _, c := range []contest{guardContest(p), choiceContest(p)} {
		c.steps = 1
		for _, m := range must(c.measure(t.Context(), 1, func(float64) {})) {
			if m.skipped != "" {
				t.Error(m.skipped)
			}
		}
	}
}
