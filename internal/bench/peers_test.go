//go:build peers

package bench

import (
	"os"
	"testing"

	"github.com/gailab/gailab/gai/tree"
)

func TestThePeersDoTheSameWork(t *testing.T) {
	p := must(unpackPeers("../.."))
	defer p.remove()
	contests := []contest{guardContest(p, tree.Success), guardContest(p, tree.Running), choiceContest(p)}
	if os.Getenv("GAILAB_DATA") != "" {
		contests = append(contests, pathContest())
	}
	for _, c := range contests {
		c.steps = 1
		for _, m := range must(c.measure(t.Context(), 1, func(float64) {})) {
			if m.skipped != "" {
				t.Error(m.skipped)
			}
		}
	}
}
