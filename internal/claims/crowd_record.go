package claims

import (
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/evidence/stats"
	"github.com/gailab/gailab/internal/evidence/study"
)

// The measures of a crowd.
var (
	shareCorrelation = study.Measure{Key: "shareCorrelation", Label: "correlation of gene and action's share"}
	pickCorrelation  = study.Measure{Key: "pickCorrelation", Label: "correlation of gene and single pick"}
	genomeVariance   = study.Measure{Key: "genomeVariance", Label: "share of variance due to the genome"}
	scoreByGene      = study.Measure{Key: "scoreByGene", Label: "score's variance explained by gene"}
	scoreBySmell     = study.Measure{Key: "scoreBySmell", Label: "score's variance explained by smell"}
	scoreByDemand    = study.Measure{Key: "scoreByDemand", Label: "score's variance explained by demand"}
	topShare         = study.Measure{Key: "topShare", Label: "share of agents on the top action"}
	jobs             = study.Measure{Key: "jobs", Label: "jobs held at once"}
	entropy          = study.Measure{Key: "entropy", Label: "entropy of actions (bits)"}
)

// A crowdRecord gathers a crowd's decisions. In a round, every agent decides once.
type crowdRecord struct {
	// These are by agent and action. The picks and chances are sums over decisions.
	genes, picks, chances [crowdSize][crowdActions]float64
	squaredChances        float64               // the sum over agents, actions and decisions
	round                 [crowdActions]float64 // the picks in this round, by action

	topShare, jobs, entropy float64 // sums over rounds

	pick                      stats.Correlation // of an action's gene with whether it is picked
	byGene, bySmell, byDemand stats.Correlation // of each with the action's score
}

func newCrowdRecord(genomes []gai.Genome) *crowdRecord {
	r := new(crowdRecord)
	for i, genome := range genomes {
		for a, id := range actionGenes {
			r.genes[i][a] = genome[id]
		}
	}
	return r
}

func (r *crowdRecord) addDecision(agent int, d *engine.Decision) {
	r.picks[agent][d.Picked.Action]++
	r.round[d.Picked.Action]++
	for a, chance := range d.Probabilities {
		r.chances[agent][a] += chance
		r.squaredChances += float64(chance * chance)
		r.pick.Add(r.genes[agent][a], indicator(a == d.Picked.Action))
		r.byGene.Add(r.genes[agent][a], d.Scores[a])
		r.bySmell.Add(d.Terms[a].Smell, d.Scores[a])
		r.byDemand.Add(d.Terms[a].Demand, d.Scores[a])
	}
}

func (r *crowdRecord) endRound() {
	const bitsPerNat = 1.4426950408889634
	shares := r.round[:]
	for a := range shares {
		shares[a] /= crowdSize
		r.jobs += indicator(shares[a] >= jobShare)
	}
	r.topShare += slices.Max(shares)
	r.entropy += float64(stat.Entropy(shares) * bitsPerNat)
	clear(shares)
}

func (r *crowdRecord) measures() measures {
	var share stats.Correlation
	for i := range crowdSize {
		for a := range crowdActions {
			share.Add(r.genes[i][a], r.picks[i][a])
		}
	}
	explained := func(c stats.Correlation) float64 { return c.R() * c.R() }
	return measures{
		shareCorrelation.Key: share.R(),
		pickCorrelation.Key:  r.pick.R(),
		genomeVariance.Key:   r.varianceBetweenAgents(),
		scoreByGene.Key:      explained(r.byGene),
		scoreBySmell.Key:     explained(r.bySmell),
		scoreByDemand.Key:    explained(r.byDemand),
		topShare.Key:         r.topShare / crowdDecisions,
		jobs.Key:             r.jobs / crowdDecisions,
		entropy.Key:          r.entropy / crowdDecisions,
	}
}

// varianceBetweenAgents returns the share of the variance in an action's
// probability that lies between agents, who differ only in their genomes. The
// rest lies between one agent's decisions, which differ only in their readings.
func (r *crowdRecord) varianceBetweenAgents() float64 {
	between, grand := 0.0, 0.0
	for a := range crowdActions {
		sum := 0.0
		for i := range crowdSize {
			sum += r.chances[i][a]
			between += r.chances[i][a] * r.chances[i][a] / crowdDecisions
		}
		grand += sum * sum / (crowdSize * crowdDecisions)
	}
	return (between - grand) / (r.squaredChances - grand)
}
