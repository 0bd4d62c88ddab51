package watch

import (
	"fmt"

	"github.com/gailab/gailab/internal/lab/inspect"
	"github.com/gailab/gailab/internal/sim/arena"
)

func (e Episode) side(side int) Side {
	if side < len(e.Sides) {
		return e.Sides[side]
	}
	return Script(e.World)
}

// sideOnPage names a side by its controller, and by its colour if there are several.
func (e Episode) sideOnPage(play *arena.Play, side int) inspect.Side {
	if len(play.Sides) == 1 {
		return inspect.Side{Name: e.side(side).Name}
	}
	look := e.World.Looks[side]
	return inspect.Side{Name: fmt.Sprintf("%s (%s)", e.side(side).Name, look.Name), Colour: look.Colour}
}

// agentName gives each agent of an episode a name of its own.
func (e Episode) agentName(play *arena.Play, side, index int) string {
	name := e.side(side).Name
	if len(play.Sides) == 1 {
		name = "agent"
	}
	for other := range play.Sides {
		if other != side && e.side(other).Name == e.side(side).Name {
			name = e.World.Looks[side].Name + " " + e.side(side).Name
		}
	}
	return fmt.Sprint(name, " ", index+1)
}

// facts say who played a finished episode, and how it ended.
func (e Episode) facts(play *arena.Play) []string {
	if len(play.Sides) == 1 {
		return []string{fmt.Sprintf("Played by %s, for a score of %.4g. Seed %d.", e.side(0).About, play.Score(0), e.Seed)}
	}
	verdict := e.World.Judge(play.Episode)
	outcome, scores := fmt.Sprintf("A draw: %s.", verdict.Reason), ""
	if verdict.Side >= 0 {
		outcome = fmt.Sprintf("%s won: %s.", e.sideOnPage(play, verdict.Side).Name, verdict.Reason)
	}
	for side := range play.Sides {
		scores += fmt.Sprintf("In %s: %s, scoring %.4g. ", e.World.Looks[side].Name, e.side(side).About, play.Score(side))
	}
	return []string{outcome, "The rule: " + e.World.Rule, fmt.Sprintf("%sSeed %d.", scores, e.Seed)}
}
