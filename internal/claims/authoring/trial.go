package authoring

import (
	"embed"
	"path"

	"github.com/gailab/gailab/internal/evidence/stats"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/worlds"
)

// samples holds every version's files. Only those that an architecture names are counted.
//
//go:embed base verb preference
var samples embed.FS

// measures are what one trial gives, by the measure's key.
type measures = map[string]float64

var (
	regrouping   = study.Measure{Key: "regrouping", Label: "frames of regroup in a fight"}
	covering     = study.Measure{Key: "covering", Label: "share of frames taking cover"}
	nodesAdded   = study.Measure{Key: "nodesAdded", Label: "nodes added"}
	nodesAltered = study.Measure{Key: "nodesAltered", Label: "nodes altered"}
	linesAdded   = study.Measure{Key: "linesAdded", Label: "lines added"}
	linesAltered = study.Measure{Key: "linesAltered", Label: "lines altered"}
	counts       = []study.Measure{nodesAdded, nodesAltered, linesAdded, linesAltered}
)

// source returns the architecture's file in a version.
func (a architecture) source(v version) string {
	text, _ := samples.ReadFile(path.Join(v.folder, a.file)) // a file that is missing fails to parse
	return string(text)
}

// countChanges measures how a version's file differs from the original.
func (a architecture) countChanges(v version) (measures, error) {
	before, after := a.source(versions[original]), a.source(v)
	nodesBefore, err := nodes(a.file, before)
	if err != nil {
		return nil, err
	}
	nodesAfter, err := nodes(a.file, after)
	if err != nil {
		return nil, err
	}
	inNodes := compare(nodesBefore, nodesAfter)
	inLines := compare(lines(before), lines(after))
	return measures{
		nodesAdded.Key:   float64(inNodes.added),
		nodesAltered.Key: float64(inNodes.altered),
		linesAdded.Key:   float64(inLines.added),
		linesAltered.Key: float64(inLines.altered),
	}, nil
}

// run counts a version's changes, and plays it in the corridor.
func (a architecture) run(v version, seed uint64, episodes int) (measures, error) {
	m, err := a.countChanges(v)
	if err != nil {
		return nil, err
	}
	world := worlds.Corridor
	controller := func(side arena.Side) (arena.Team, error) { return a.play(v, []byte(a.source(v)), side) }
	seeds := arena.Stream(seed, 0)
	for range episodes {
		play, err := world.Run(seeds.Uint64(), nil, controller)
		if err != nil {
			return nil, err
		}
		frames := play.VerbFrames(0)
		m[regrouping.Key] += frames[world.VerbIndex("regroup")] / float64(episodes)
		m[covering.Key] += frames[world.VerbIndex("takeCover")] / stats.Sum(frames) / float64(episodes)
	}
	return m, nil
}
