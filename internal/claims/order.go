package claims

import (
	"fmt"
	"slices"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/evidence/figure"
	"github.com/gailab/gailab/internal/evidence/stats"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/profileedit"
)

var (
	compliance  = study.Measure{Key: "compliance", Label: "share of picks that obey"}
	peelingOff  = study.Measure{Key: "peelingOff", Label: "share of picks that explore against orders"}
	orderLead   = study.Measure{Key: "orderLead", Label: "order's effect less the larger of smell's and demand's"}
	termEffects = []termEffect{
		{"order", func(t *kernel.Terms) { t.Order = 0 }}, {"smell", func(t *kernel.Terms) { t.Smell = 0 }}, {"demand", func(t *kernel.Terms) { t.Demand = 0 }},
		{"gene", func(t *kernel.Terms) { t.Gene = kernel.NeutralGene }}, {"personal", func(t *kernel.Terms) { t.Personal = 1 }},
	}
)

// A termEffect is how far the chances of a decision move when one term is made neutral in every action.
type termEffect struct {
	term    string
	neutral func(*kernel.Terms)
}

func (e termEffect) measure() study.Measure {
	return study.Measure{Key: e.term + "Effect", Label: e.term}
}

func order(quick bool) *study.Claim {
	const (
		random, teamwork, curiosity, unused = "random genomes", "teamwork", "curiosity", "a gene that the profile does not read"
		plain, forced, onlyOrder            = "teamwork, with personal at 1", "forced orders", "no smell or demand"
	)
	episodes, grid := size(quick, 10, 2), steps(0, 1, 0.25)
	run := func(p playing) func(uint64) (measures, error) {
		return func(seed uint64) (measures, error) { return watchOrders(p, seed, episodes) }
	}
	over := func(name, gene string, p playing, values ...float64) []study.Arm {
		return series(name, values, func(x float64, seed uint64) (measures, error) {
			fixed := p
			fixed.genomes = arena.Genomes(arena.RandomGenomes).With(gai.Genome{gene: x})
			return run(fixed)(seed)
		})
	}
	usual, all := at(random, 0), []study.Measure{compliance, peelingOff, orderLead}
	var terms []string
	var effects []study.Condition
	for _, e := range termEffects {
		all, terms = append(all, e.measure()), append(terms, e.term)
		effects = append(effects, level("Effect of "+e.term+" on the pick, random genomes", e.measure(), usual, unjudged))
		effects[len(effects)-1].Headline = e.term == "order" || e.term == "gene"
	}
	return &study.Claim{
		ID: "order", Title: "The order is the strongest bias, and no leash", Worlds: []string{inCorridor.world.Name},
		Statement: "No other bias moves a soldier's pick as much as its squad's order does. The pull grows with teamwork, but does not compel: the curious still go their own way.",
		Setup: fmt.Sprintf("A run is %d fights against the script. We take every decision of a follower whose ordered action is open. ", episodes) +
			"A term's effect is the total variation between the decision's chances and those with that term made neutral in every action: 0 for order, smell and demand, 0.5 for genes and 1 for personal. " +
			"The order is judged against the other two terms of the pull, since the overview gives genes a larger part on purpose. Genomes are random, but for the one gene that a series sets.",
		Limits: "How much smell and demand move a pick depends on how a profile scales them, and on how large its personal terms are. " +
			"A follower often picks the ordered action because it is in the same fix as its leader, so obeying is not all due to the order.",
		Runs: corridorRuns, QuickRuns: quickRuns, Variable: "the gene's value",
		Measures: all,
		Arms: slices.Concat(
			one(random, 0, run(inCorridor)), over(teamwork, teamwork, inCorridor, grid...), over(curiosity, curiosity, inCorridor, grid...),
			over(plain, teamwork, inCorridor.edited(profileedit.Without("personal", "bias")), grid...), over(unused, "favouriteNumber", inCorridor, 0, 1),
			one(forced, 0, run(inCorridor.ablated(engine.Ablation{ForcedOrder: true}))), one(onlyOrder, 0, run(inCorridor.edited(profileedit.Without("smell", "demand"))))),
		Parts: []study.Part{
			part("No other bias is as strong", level("Order's effect on the pick, less the larger of smell's and demand's", orderLead, usual, study.Above(0), teamwork, plain)),
			part("It scales with teamwork", versus("Share of picks that obey, teamwork 1 less teamwork 0", compliance, at(teamwork, 1), at(teamwork, 0), study.Above(0))),
			part("It is no leash",
				level("Share of picks that obey, at teamwork 1", compliance, at(teamwork, 1), study.Below(monoculture), teamwork),
				versus("Share that explore against orders, curiosity 1 less curiosity 0", peelingOff, at(curiosity, 1), at(curiosity, 0), study.Above(0))),
		},
		Effects: effects,
		Controls: []study.Condition{
			versus("Must find nothing: share that obey, against a gene that the profile does not read", compliance, at(unused, 1), at(unused, 0), study.Within(0.03)),
			level("Must find it: share that obey, when orders are forced", compliance, at(forced, 0), study.Above(0.99)),
			level("Must find nothing: effect of smell, in a profile with none", termEffects[1].measure(), at(onlyOrder, 0), study.Within(1e-9)),
			level("Must find it: the order's lead, in that profile", orderLead, at(onlyOrder, 0), study.Above(0)),
		},
		Figures: []study.Figure{
			{Name: "terms", Caption: "How far each term moves a follower's pick.", Draw: func(r *study.Result) figure.Drawing {
				group := func(name string, cell study.Cell) (g figure.Group) {
					for _, e := range termEffects {
						g.Name, g.Estimates = name, append(g.Estimates, r.Estimate(e.measure().Key, cell))
					}
					return g
				}
				return figure.Dots{XLabel: "effect on the pick (total variation)", Rows: terms, Marks: []float64{0},
					Groups: []figure.Group{group(random, usual), group("teamwork 1", at(teamwork, 1)), group("teamwork 1, personal 1", at(plain, 1))}}
			}},
			{Name: "obeying", Measure: compliance.Key, Series: []string{teamwork, curiosity, plain}, Caption: "How often a follower picks the ordered action, as one gene is set for the whole squad."},
		},
	}
}

// An orderRecord gathers followers' decisions under an order that they could obey.
type orderRecord struct {
	obeyed, peeled  ratio
	effects         []ratio
	scores, chances []float64
}

func (o *orderRecord) add(d *engine.Decision, program *engine.Program, ordered int) {
	explore := slices.Index(program.Actions, "explore")
	if o.obeyed.add(indicator(d.Picked.Action == ordered)); ordered != explore {
		o.peeled.add(indicator(d.Picked.Action == explore))
	}
	o.chances = append(o.chances[:0], d.Probabilities...)
	for e, effect := range termEffects {
		o.scores = append(o.scores[:0], d.Scores...)
		for a, terms := range d.Terms {
			if effect.neutral(&terms); d.Scores[a] != kernel.Gated {
				o.scores[a] = terms.Score()
			}
		}
		kernel.Pick(o.scores, program.Temperature, 0, o.chances)
		o.effects[e].add(stats.TotalVariation(d.Probabilities, o.chances))
	}
}

func watchOrders(p playing, seed uint64, episodes int) (measures, error) {
	record := orderRecord{effects: make([]ratio, len(termEffects))}
	err := p.episodes(seed, episodes, func(s squad) error {
		seen := make([]int64, len(s.players))
		return s.Finish(func() {
			for i := range s.players {
				brain := s.Inside(i)
				decided := brain.Decisions > seen[i]
				if seen[i] = brain.Decisions; !decided || i == s.Squad.Leader() {
					continue
				}
				if ordered := slices.Index(brain.Game.Actions, s.Squad.Order()); ordered >= 0 && brain.Last.Scores[ordered] != kernel.Gated {
					record.add(&brain.Last, brain.Game.Program, ordered)
				}
			}
		})
	})
	m := measures{}
	record.obeyed.put(m, compliance)
	record.peeled.put(m, peelingOff)
	for e, effect := range termEffects {
		record.effects[e].put(m, effect.measure())
	}
	effect := func(e int) float64 { return m[termEffects[e].measure().Key] }
	m[orderLead.Key] = effect(0) - max(effect(1), effect(2))
	return m, err
}
