package claims

import (
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/sim/worlds/corridor"
)

var discovered = study.Measure{Key: "discovered", Label: "share of fights with the route found"}

// watchDiscovery plays a run's fights, and counts those in which the squad finds the side route.
// A command other than "" takes the place of the leader's order.
func watchDiscovery(fights scenario, command string, seed uint64, episodes int) (measures, error) {
	var found, scores average
	err := fights.eachEpisode(seed, episodes, func(s squad) error {
		s.Squad.Command(command)
		err := s.Finish(nil)
		found.add(indicator(corridor.Discovered(s.Episode, 0)))
		scores.add(s.Score(0))
		return err
	})
	m := measures{}
	found.put(m, discovered)
	scores.put(m, score)
	return m, err
}
