package claims

import (
	"fmt"
	"slices"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/evidence/stats"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/worlds"
	"github.com/gailab/gailab/internal/sim/worlds/corridor"
)

// sameDistribution is the total variation within which two distributions are "the same".
const sameDistribution = 0.02

var distance = study.Measure{Key: "distance", Label: "distance between the two shapes' choices"}

func formation(quick bool) *study.Claim {
	const (
		squads, onePoint, everyPoint         = "GAI squad", "chain that samples one point", "chain that reads every member"
		firedOn, nudged, strangers           = "one point, under fire", "GAI, star moved by 1 cm", "GAI, other genomes"
		judged                       float64 = 4
	)
	scenes, grid, all := size(quick, 10, 2), []float64{1, 2, judged, 6}, []string{squads, onePoint, everyPoint, firedOn}
	led := inCorridor
	led.genomes = ledBy(nil)
	compare := func(name string, first, second staging, radii ...float64) []study.Arm {
		return series(name, radii, func(radius float64, seed uint64) (measures, error) {
			return compareStagings(first, second, radius, seed, scenes)
		})
	}
	starAndLine := func(name string, s staging) []study.Arm {
		inStar, inLine := s, s
		inStar.shape, inLine.shape = star, line
		return compare(name, inStar, inLine, grid...)
	}
	gaiStar := staging{controller: led.controller, shape: star}
	return &study.Claim{
		ID: "formation", Title: "A GAI squad feels its shape, and a chain does not", Worlds: []string{worlds.Corridor.Name},
		Statement: "A chain of command that samples one point thinks the same in a star as in a line. A GAI squad, whose members each sense and score, does not.",
		Setup: fmt.Sprintf("A run is %d scenes in which nobody moves or is hurt, each played once with four soldiers in a star round their leader and once in a line abreast of it. ", scenes) +
			"The leader's spot, the enemy, the genomes and the salts are the same, and the enemy holds its fire except in one series. " +
			"We take the total variation between the two shapes' chances of each action, averaged over the squad and the scene. " +
			"A chain is one brain with the same profile, whose verb everyone does. It reads the leader's sensors, or the mean of every member's.",
		Limits: "Both parts are close to true by construction. A chain that reads one point can learn of the shape only through what reaches that point. " +
			"And the stage is set so that place matters: the enemy stands about the edge of sight and of range, and three of its five can be seen from only a part of it. The shapes share three of their five places. " +
			"The chain that reads every member shows whether it takes GAI to feel a shape, or only more sensors. To think differently is not to think better. " +
			"The measure is touchy: the first control shows how far it moves when the star is only 1 cm wider, and a distance no larger than that says little.",
		Runs: corridorRuns, QuickRuns: quickRuns, Variable: "radius of the formation (m)",
		Measures: []study.Measure{distance},
		Arms: slices.Concat(
			starAndLine(squads, gaiStar), starAndLine(onePoint, staging{controller: chain(1)}), starAndLine(everyPoint, staging{controller: chain(5)}),
			starAndLine(firedOn, staging{controller: chain(1), enemyFires: true}),
			compare(nudged, gaiStar, staging{controller: led.controller, shape: func(radius float64) []arena.Point { return star(radius + 0.01) }}, judged),
			compare(strangers, gaiStar, staging{controller: led.withOtherDraws().controller, shape: star}, judged)),
		Parts: []study.Part{
			part("The chain thinks the same", level("Distance between star and line, for a chain that samples one point", distance, at(onePoint, judged), study.Below(sameDistribution), onePoint)),
			part("GAI does not", level("Distance between star and line, for a GAI squad", distance, at(squads, judged), study.Above(sameDistribution), squads)),
		},
		Effects: []study.Condition{
			headline(level("The same, for a chain that reads every member", distance, at(everyPoint, judged), unjudged)),
			versus("Distance, GAI less the chain that reads every member", distance, at(squads, judged), at(everyPoint, judged), unjudged),
			level("Distance for the one-point chain, when the enemy fires at whom it can", distance, at(firedOn, judged), unjudged),
		},
		Controls: []study.Condition{
			level("Must find nothing: a GAI star against the same star, 1 cm wider", distance, at(nudged, judged), study.Below(sameDistribution)),
			level("Must find it: a GAI star against one with other genomes", distance, at(strangers, judged), study.Above(sameDistribution)),
		},
		Figures: []study.Figure{{Name: "distance", Measure: distance.Key, Series: all, Threshold: new(sameDistribution),
			Caption: fmt.Sprintf("How differently a squad chooses in a star and in a line, as a total variation. The claim is judged at %v m.", judged)}},
	}
}

func star(r float64) []arena.Point { return []arena.Point{{X: r}, {X: -r}, {Y: r}, {Y: -r}} }
func line(r float64) []arena.Point { return []arena.Point{{Y: r / 2}, {Y: -r / 2}, {Y: r}, {Y: -r}} }

// A staging is a way to play a scene.
type staging struct {
	controller func() (arena.Controller, error)
	shape      func(radius float64) []arena.Point
	enemyFires bool
}

func compareStagings(first, second staging, radius float64, seed uint64, scenes int) (measures, error) {
	var distances ratio
	seeds := arena.Stream(seed, worldStream)
	for range scenes {
		scene := seeds.Uint64()
		p, err := first.chances(radius, scene)
		if err != nil {
			return nil, err
		}
		q, err := second.chances(radius, scene)
		if err != nil {
			return nil, err
		}
		distances.add(stats.TotalVariation(p, q))
	}
	m := measures{}
	distances.put(m, distance)
	return m, nil
}

// chances returns each action's mean chance, over a scene's frames and the brains that play it.
func (s staging) chances(radius float64, seed uint64) ([]float64, error) {
	controller, err := s.controller()
	if err != nil {
		return nil, err
	}
	sides := []arena.Controller{controller, func(arena.Side) (arena.Team, error) { return commanded{}, nil }}
	if s.enemyFires {
		sides = sides[:1]
	}
	play, err := worlds.Corridor.Join(corridor.Staged(seed, s.shape(radius)), seed, sides...)
	if err != nil {
		return nil, err
	}
	decisions := lastDecisions(play.Teams[0])
	sums := make([]float64, len(decisions[0].Probabilities))
	err = play.Finish(func() {
		for _, d := range decisions {
			for a, chance := range d.Probabilities {
				sums[a] += chance
			}
		}
	})
	for a := range sums {
		sums[a] /= float64(play.Frame * len(decisions))
	}
	return sums, err
}

func lastDecisions(team arena.Team) (decisions []*engine.Decision) {
	if chain, ok := team.(commanded); ok {
		return []*engine.Decision{&(*engine.SealedAgent[[]*arena.Agent])(chain.brain).Open().Last}
	}
	brains := team.(*arena.Brains)
	for i := range brains.Brains {
		decisions = append(decisions, &brains.Inside(i).Last)
	}
	return decisions
}

// commanded is a side that one brain plays. With no brain it does nothing.
type commanded struct{ brain *gai.Brain[[]*arena.Agent] }

func (commanded) Kill(int)            {}
func (commanded) Mind(int) arena.Mind { return arena.Mind{} }
func (c commanded) Tick(dt float64) error {
	if c.brain == nil {
		return nil
	}
	return c.brain.Tick(dt)
}

// chain is one brain that reads the mean of its first few members' sensors. All do its verb, and the leader reports how that went.
func chain(read int) func() (arena.Controller, error) {
	controller := func(side arena.Side) (arena.Team, error) {
		game := tree.Bindings[[]*arena.Agent]{Sensors: map[string]func([]*arena.Agent) float64{}, Verbs: map[string]func([]*arena.Agent, tree.Call) tree.Status{}}
		for name, sensor := range side.Game.Sensors {
			game.Sensors[name] = func(members []*arena.Agent) (sum float64) {
				for _, member := range members[:read] {
					sum += sensor(member)
				}
				return sum / float64(read)
			}
		}
		for name, verb := range side.Game.Verbs {
			statuses := make([]tree.Status, len(side.Agents))
			game.Verbs[name] = func(members []*arena.Agent, call tree.Call) tree.Status {
				for i, member := range members {
					own := call
					own.First = call.First || statuses[i] != tree.Running
					statuses[i] = verb(member, own)
				}
				return statuses[0]
			}
		}
		profile, err := gai.Load(worlds.Corridor.Profile, game)
		if err != nil {
			return nil, err
		}
		genome := arena.RandomGenomes(side.Rand, (*engine.SealedGame[[]*arena.Agent])(profile).Open().Genes, 1)[0]
		brain, err := profile.NewBrain(side.Agents, genome, side.Rand.Uint32())
		return commanded{brain}, err
	}
	return func() (arena.Controller, error) { return controller, nil }
}
