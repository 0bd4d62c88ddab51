package claims

import (
	"fmt"
	"slices"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/evidence/figure"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/profileedit"
	"github.com/gailab/gailab/internal/sim/worlds/corridor"
)

var discovered = study.Measure{Key: "discovered", Label: "share of fights with the route found"}

func dissent(quick bool) *study.Claim {
	const (
		biased, forced                 = "biased orders", "forced orders"
		biasedPlan, forcedPlan         = "biased, incurious leader", "forced, incurious leader"
		twin, shut, driven             = "biased, other draws", "exploring shut", "exploring forced"
		better, worse          float64 = 1, -1
	)
	episodes, routes, all := size(quick, 20, 2), []float64{worse, 0, better}, []string{biased, forced, biasedPlan, forcedPlan}
	over := func(name string, p playing, command string, routes ...float64) []study.Arm {
		return series(name, routes, func(route float64, seed uint64) (measures, error) {
			routed := p
			routed.numbers = arena.Values{"sideRoute": route}
			return watchDiscovery(routed, command, seed, episodes)
		})
	}
	leashed, incurious := engine.Ablation{ForcedOrder: true}, inCorridor
	incurious.genomes = ledBy(gai.Genome{"curiosity": 0})
	noExploring := inCorridor.edited(profileedit.Set("actions.explore.gate.above", 2))
	gain := func(m study.Measure, label string, free, bound string, route float64, rule study.Rule, scan ...string) study.Condition {
		return versus(label, m, at(free, route), at(bound, route), rule, scan...)
	}
	return &study.Claim{
		ID: "dissent", Title: "Discovery needs dissent", Worlds: []string{inCorridor.world.Name},
		Statement: "Soldiers who may disobey find what the plan left out. Force them to obey, and the squad finds nothing.",
		Setup: fmt.Sprintf("A run is %d fights of random genomes against the script, which never explores. The side route is a short cut, a mild detour or a long trap, and no sensor tells which. ", episodes) +
			"It is found once a soldier has explored it to the end. Under forced orders a follower takes the leader's action whenever that is open to it. " +
			"We try squads as they come, whose leader may itself explore and take everyone along, and squads whose leader has no curiosity, and so a plan without the route.",
		Limits: "The first part is nearly true by construction, though a forced soldier still chooses freely when the ordered action is shut to it, and a curious one may come to lead. " +
			"Read without its condition it is another matter, since a leader can explore: see the first effect. There is one thing to discover, and one action that finds it. The claim is about finding, not about gaining by it, so the scores are reported and not judged.",
		Runs: corridorRuns, QuickRuns: quickRuns, Variable: "side route: −1 a trap, 1 a short cut",
		Measures: []study.Measure{discovered, score},
		Arms: slices.Concat(
			over(biased, inCorridor, "", routes...), over(forced, inCorridor.ablated(leashed), "", routes...),
			over(biasedPlan, incurious, "", routes...), over(forcedPlan, incurious.ablated(leashed), "", routes...),
			over(twin, inCorridor.withOtherDraws(), "", better), over(shut, noExploring, "", better), over(driven, inCorridor.ablated(leashed), "explore", better)),
		Parts: []study.Part{
			part("Where the plan leaves the route out, a forced squad does not find it",
				level("Share of fights with the short cut found, forced under an incurious leader", discovered, at(forcedPlan, better), study.Below(0.1), forcedPlan)),
			part("A squad that can disagree finds it more often",
				gain(discovered, "Share with the short cut found, biased less forced orders", biased, forced, better, study.Above(0), biased),
				gain(discovered, "The same under an incurious leader", biasedPlan, forcedPlan, better, study.Above(0), biasedPlan)),
		},
		Effects: []study.Condition{
			headline(level("Share found under forced orders from any leader", discovered, at(forced, better), unjudged)),
			gain(score, "Score, biased less forced orders, with a short cut", biased, forced, better, unjudged),
			gain(score, "Score, biased less forced orders, with a trap", biased, forced, worse, unjudged),
			versus("Score with a short cut, biased orders less a squad that never explores", score, at(biased, better), at(shut, better), unjudged),
		},
		Controls: []study.Condition{
			level("Must find nothing: share found, with exploring shut", discovered, at(shut, better), study.Within(0.01)),
			versus("Must find nothing: share found, against the same squads with other draws", discovered, at(twin, better), at(biased, better), study.Within(0.1)),
			level("Must find it: share found, with exploring forced", discovered, at(driven, better), study.Above(0.9)),
		},
		Figures: []study.Figure{
			{Name: "found", Caption: "How often the side route is found.", Draw: func(r *study.Result) figure.Drawing { return byRoute(r, discovered, all, routes) }},
			{Name: "score", Caption: "The score against the script. Forcing orders changes all of a squad's fighting, and not only its exploring.",
				Draw: func(r *study.Result) figure.Drawing { return byRoute(r, score, all, routes) }},
		},
	}
}

func byRoute(r *study.Result, m study.Measure, all []string, routes []float64) figure.Dots {
	dots := figure.Dots{XLabel: m.Label, Rows: []string{"a trap", "a detour", "a short cut"}}
	for _, name := range all {
		group := figure.Group{Name: name}
		for _, route := range routes {
			group.Estimates = append(group.Estimates, r.Estimate(m.Key, at(name, route)))
		}
		dots.Groups = append(dots.Groups, group)
	}
	return dots
}

func watchDiscovery(p playing, command string, seed uint64, episodes int) (measures, error) {
	var found, scores ratio
	err := p.episodes(seed, episodes, func(s squad) error {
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
