package wide

import (
	"bytes"
	"strings"
	"testing"

	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/wire"
)

// A case that is refused plays nothing, so only those of the edges and the small ones may be.
func TestCasesRepeatAndArePlayed(t *testing.T) {
	for _, f := range Families() {
		t.Run(f.Name, func(t *testing.T) {
			t.Parallel()
			refused, tried := 0, min(f.Cases, 40)
			if f.Slow {
				tried = 1
			}
			for index := range tried {
				params := f.Case(11, index)
				if !bytes.Equal(wire.Encode(params), wire.Encode(f.Case(11, index))) {
					t.Errorf("case %d differs when it is made again", index)
				}
				if cases.Answer(f.Method, params) == nil {
					refused++
				}
			}
			if refused == tried || refused > 0 && !strings.HasPrefix(f.Name, "edge/") && !f.Small {
				t.Errorf("%d of %d cases are refused", refused, tried)
			}
		})
	}
}

func TestABushHasTheNodesAskedFor(t *testing.T) {
	for _, n := range []int{1, 2, 9, 10, 257, 9999} {
		if got := len(cases.Nodes(bush(n))); got != n {
			t.Errorf("got %d nodes, want %d", got, n)
		}
	}
}

// Each of the first few limits is met exactly, and then passed by one.
func TestNamedTreesAreAtTheirLimits(t *testing.T) {
	const limits = 5
	for i, profile := range limitCases()[:2*limits] {
		accepted := cases.Answer("profile", object{"profile": profile, "sensors": list{}, "verbs": list{"walk"}}) != nil
		if accepted != (i < limits) {
			t.Errorf("case %d: accepted is %v", i, accepted)
		}
	}
}
