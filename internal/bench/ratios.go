package bench

import (
	"cmp"

	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/evidence/stats"
)

// A Ratio is how many times as fast one side is as another. That of a cost is how many times as long it takes.
type Ratio struct {
	Name, What string
	// Target is the least that the median should be, or the most for a cost. It is 0 if there is none.
	Target float64
	IsCost bool
	// Estimate is the median over rounds, with its 95% interval.
	stats.Estimate
	// Skipped, if set, says why there is no estimate.
	Skipped string
}

// Verdict is "met", "missed", "skipped" or, with no target, "measured".
func (r Ratio) Verdict() string {
	switch {
	case r.Skipped != "":
		return "skipped"
	case r.Target == 0:
		return "measured"
	case r.IsCost && r.Value <= r.Target, !r.IsCost && r.Value >= r.Target:
		return "met"
	}
	return "missed"
}

// Bound words the target, as in "at least 10".
func (r Ratio) Bound() string {
	switch {
	case r.Target == 0:
		return "none"
	case r.IsCost:
		return "at most " + digits(r.Target)
	}
	return "at least " + digits(r.Target)
}

func (r *results) ratios() []Ratio { return append(r.speedUps(), r.costs()...) }

func (r *results) speedUps() []Ratio {
	crowd, largest := framesName(r.compared()), framesName(r.largest())
	running, ending := guardNames[tree.Running], guardNames[tree.Success]
	return []Ratio{
		ratio("swarm-vs-node", "whole frames of "+grouped(r.compared())+" agents on one core, against gump.js on Node", 10,
			r.side(crowd, "swarm"), r.side(crowd, "node")),
		ratio("brain-vs-node", "the same with plain `Brain`s", 4, r.side(crowd, "brains"), r.side(crowd, "node")),
		ratio("brain-vs-csharp", "the same `Brain`s, against those of the C# port on .NET", 0,
			r.side(crowd, "brains"), r.side(crowd, "csharp")),
		ratio("vector-vs-scalar", "the scores, softmax and pick of 8 actions, AVX2 against the portable path", 3.5,
			r.side(kernelsName, "avx2"), r.side(kernelsName, "portable")),
		ratio("two-cores", "whole frames of "+grouped(r.largest())+" agents, two threads against one", 1.7,
			r.side(largest, "two-threads"), r.side(largest, "swarm")),
		ratio("running-tree-vs-mistreevous", "the usual case: a 15-node guard tree with `patrol` running, against mistreevous", 10,
			r.side(running, "tree"), r.side(running, "mistreevous")),
		ratio("tree-vs-mistreevous", "our best case: that tree ends on every tick, and so mistreevous resets it each time", 20,
			r.side(ending, "tree"), r.side(ending, "mistreevous")),
		ratio("gump-vs-mistreevous", "the running tree in a gump.js brain, against mistreevous", 0,
			r.side(running, "gump"), r.side(running, "mistreevous")),
		ratio("utility-vs-yuka", "a choice among 8 options by `npc/utility`, against yuka on Node", 1,
			r.side(choiceName, "utility"), r.side(choiceName, "yuka")),
		ratio("mesh-vs-grid", "paths on the slower of two meshes of the Aurora map, against its grid", 0.5,
			slower(r.side(pathName, "mesh"), r.side(pathName, "merged-mesh")), r.side(pathName, "grid")),
	}
}

func (r *results) costs() (costs []Ratio) {
	for _, runtime := range [][2]string{{"go", "Go"}, {"node", "gump.js"}} {
		for _, way := range [][2]string{{toRing, "keeping the last 30 s"}, {toFile, "streaming to a file"}} {
			without, with := r.side(recordingName, runtime[0]+"-"+unrecorded), r.side(recordingName, runtime[0]+"-"+way[0])
			cost := ratio("recording-"+runtime[0]+"-"+way[0], runtime[1]+", "+way[1], 1.5, without, with)
			cost.IsCost = true
			costs = append(costs, cost)
		}
	}
	return costs
}

func slower(a, b *measurement) *measurement {
	if a.skipped == "" && (b.skipped != "" || b.nanoseconds().Value > a.nanoseconds().Value) {
		return b
	}
	return a
}

// ratio compares two sides round by round, so that what slowed both in one round cancels.
func ratio(name, what string, target float64, ours, theirs *measurement) Ratio {
	r := Ratio{Name: name, What: what, Target: target, Skipped: string(cmp.Or(ours.skipped, theirs.skipped))}
	if r.Skipped == "" {
		speedUps := make([]float64, len(ours.perOp))
		for round := range speedUps {
			speedUps[round] = theirs.perOp[round] / ours.perOp[round]
		}
		r.Estimate = median(speedUps, 1)
	}
	return r
}
