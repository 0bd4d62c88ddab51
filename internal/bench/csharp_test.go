//go:build peers

package bench

import (
	"errors"
	"strings"
	"testing"
)

func TestTheCSharpBrainsDoTheSameWork(t *testing.T) {
	const agents = 200
	c := framesContest(agents, brainsSide(agents), csharpSide("../..", agents))
	for _, m := range must(c.measure(t.Context(), 1, func(float64) {})) {
		if m.skipped != "" {
			t.Error(m.skipped)
		}
	}
}

func TestTheCSharpSideSaysWhyItIsSkipped(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	for source, want := range map[string]string{t.TempDir(): "checkout", "../..": "SDK"} {
		var reason skip
		_, err := csharpSide(source, 1).open(t.Context())
		if !errors.As(err, &reason) || !strings.Contains(string(reason), want) {
			t.Errorf("in %s: got %v, want a skip that names the %s", source, err, want)
		}
	}
}
