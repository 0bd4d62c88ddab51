package claims

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/evidence/stats"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/sim/arena"
)

const (
	crowdSize      = 100
	crowdDecisions = 100
	crowdActions   = 6
	crowdRuns      = 100
)

// actionGenes gives each action a gene of its own, after which it is named.
var actionGenes = [crowdActions]string{"aggression", "caution", "patience", "curiosity", "greed", "discipline"}

var crowdSetup = fmt.Sprintf("%d agents each make %d decisions among %d actions, and each action has its own gene. "+
	"Before every decision, each action gets a new demand, the same for all agents, and a new smell for each agent, both uniform from 0 to 1. "+
	"There is no order, and personal and bias are 1.", crowdSize, crowdDecisions, crowdActions)

// A crowd is agents that decide with no world: what they do changes nothing that they sense.
type crowd struct {
	temperature float64
	genomes     genePool
	ablation    engine.Ablation
	// sameSmell gives all agents the same readings, and noReadings makes them all 0.
	sameSmell, noReadings bool
	unsalted              bool
	// shuffled credits each agent's behaviour to another's genes.
	shuffled bool
}

// A genePool makes a crowd's genomes.
type genePool func(*rand.Rand) []gai.Genome

// randomGenomes has genes uniform over a range of that width about 0.5.
func randomGenomes(spread float64) genePool {
	return func(r *rand.Rand) []gai.Genome {
		genomes := make([]gai.Genome, crowdSize)
		for i := range genomes {
			genomes[i] = randomGenome(r, spread)
		}
		return genomes
	}
}

func randomGenome(r *rand.Rand, spread float64) gai.Genome {
	genome := gai.Genome{}
	for _, id := range actionGenes {
		genome[id] = 0.5 + float64(spread*(r.Float64()-0.5))
	}
	return genome
}

func clones(r *rand.Rand) []gai.Genome {
	return slices.Repeat([]gai.Genome{randomGenome(r, 1)}, crowdSize)
}

func presets(*rand.Rand) []gai.Genome {
	genomes := make([]gai.Genome, crowdSize)
	for i := range genomes {
		genomes[i] = kernel.Preset(i % len(kernel.PresetNames))
	}
	return genomes
}

// senses are one agent's readings, by action.
type senses struct{ smell, demand [crowdActions]float64 }

// crowdProfile returns a profile whose sensors are named "smell0", "demand0" and so on.
func crowdProfile(temperature, cadence float64) (gai.Spec, tree.Bindings[*senses]) {
	spec := gai.Spec{Temperature: &temperature, Cadence: &cadence}
	game := tree.Bindings[*senses]{Sensors: map[string]func(*senses) float64{}, Verbs: map[string]func(*senses, tree.Call) tree.Status{}}
	for i, gene := range actionGenes {
		smell, demand := fmt.Sprint("smell", i), fmt.Sprint("demand", i)
		spec.Actions = append(spec.Actions, gai.ActionSpec{Name: gene, Gene: gene, Smell: tree.Sensor(smell, 1, 0), Demand: tree.Sensor(demand, 1, 0)})
		game.Sensors[smell] = func(s *senses) float64 { return s.smell[i] }
		game.Sensors[demand] = func(s *senses) float64 { return s.demand[i] }
		game.Verbs[gene] = func(*senses, tree.Call) tree.Status { return tree.Running }
	}
	return spec, game
}

func uniforms(r *rand.Rand) (values [crowdActions]float64) {
	for i := range values {
		values[i] = r.Float64()
	}
	return values
}

func (c crowd) run(seed uint64) (measures, error) {
	spec, bindings := crowdProfile(c.temperature, 0)
	game, err := ablated(spec, bindings, c.ablation)
	if err != nil {
		return nil, err
	}
	genomes, salts, world := c.genomes(arena.Stream(seed, genomeStream)), arena.Stream(seed, saltStream), arena.Stream(seed, worldStream)
	agents, readings := make([]engine.Agent[*senses], crowdSize), new(senses)
	for i := range agents {
		salt := salts.Uint32()
		if c.unsalted {
			salt = 0
		}
		if err := agents[i].Start(game, readings, genomes[i], salt); err != nil {
			return nil, err
		}
	}
	if c.shuffled {
		arena.Stream(seed, controlStream).Shuffle(crowdSize, func(i, j int) { genomes[i], genomes[j] = genomes[j], genomes[i] })
	}
	record := newCrowdRecord(genomes)
	for range crowdDecisions {
		for i := range agents {
			c.sense(readings, world, i == 0)
			if err := agents[i].Think(1); err != nil {
				return nil, err
			}
			record.addDecision(i, &agents[i].Last)
		}
		record.endRound()
	}
	return record.measures(), nil
}

func (c crowd) sense(readings *senses, world *rand.Rand, newRound bool) {
	if c.noReadings {
		return
	}
	if newRound {
		readings.demand = uniforms(world)
	}
	if smell := uniforms(world); newRound || !c.sameSmell {
		readings.smell = smell
	}
}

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

// A crowdRecord gathers a crowd's decisions.
type crowdRecord struct {
	genes, picks, chances [crowdSize][crowdActions]float64 // picks and chances are sums
	squaredChances        float64
	round                 [crowdActions]float64 // picks in this round
	// These are sums over rounds.
	topShare, jobs, entropy         float64
	pick, byGene, bySmell, byDemand stats.Correlation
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
		shareCorrelation.Key: share.R(), pickCorrelation.Key: r.pick.R(), genomeVariance.Key: r.varianceBetweenAgents(),
		scoreByGene.Key: explained(r.byGene), scoreBySmell.Key: explained(r.bySmell), scoreByDemand.Key: explained(r.byDemand),
		topShare.Key: r.topShare / crowdDecisions, jobs.Key: r.jobs / crowdDecisions, entropy.Key: r.entropy / crowdDecisions,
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

// over returns a crowd's arms over temperatures.
func (c crowd) over(name string, temperatures ...float64) []study.Arm {
	return series(name, temperatures, func(t float64, seed uint64) (measures, error) {
		at := c
		at.temperature = t
		return at.run(seed)
	})
}
