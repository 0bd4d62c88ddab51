package corridor

import (
	"fmt"

	"github.com/gailab/gailab/internal/sim/arena"
)

const rule = "A side that alone has survivors wins; then the one that owns more outposts; then the one with more health left; " +
	"then the one that has held outposts longer. Scores do not decide it."

// Winner returns the side that is winning by the world's Rule, or -1 for a draw.
func Winner(e arena.Episode) int { return judge(e).Side }

func judge(e arena.Episode) arena.Verdict {
	b := e.(*battle)
	west, east := b.squads[0], b.squads[1]
	if survives := west.living() > 0; survives != (east.living() > 0) {
		verdict := arena.Verdict{Side: 1, Reason: "it alone has survivors"}
		if survives {
			verdict.Side = 0
		}
		return verdict
	}
	for _, test := range []struct {
		reason     string
		west, east float64
	}{
		{"it owns more outposts, %.0f to %.0f", float64(b.owned(west)), float64(b.owned(east))},
		{"it has as many outposts and more health left, %.5g to %.5g", west.health(), east.health()},
		{"it has held outposts longer, %.1f s to %.1f s", dt * float64(west.heldFrames), dt * float64(east.heldFrames)},
	} {
		switch {
		case test.west > test.east:
			return arena.Verdict{Side: 0, Reason: fmt.Sprintf(test.reason, test.west, test.east)}
		case test.east > test.west:
			return arena.Verdict{Side: 1, Reason: fmt.Sprintf(test.reason, test.east, test.west)}
		}
	}
	return arena.Verdict{Side: -1, Reason: "the sides are level on every count"}
}
