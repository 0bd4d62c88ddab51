package claims

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/claims/prose"
	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/sim/arena"
)

const (
	crowdSize      = 100
	crowdDecisions = 100 // of each agent in a run
	crowdActions   = 6
	crowdRuns      = 100
)

// actionGenes gives each action a gene of its own, after which it is named.
var actionGenes = [crowdActions]string{"aggression", "caution", "patience", "curiosity", "greed", "discipline"}

// crowdSetup returns the paragraph that describes a crowd in a claim's set-up.
func crowdSetup() string {
	values := prose.Values{"agents": crowdSize, "decisions": crowdDecisions, "actions": crowdActions}
	return prose.Load(texts, "crowd.txt", values).Section("setup")
}

// A crowd is agents that decide with no world: what they do changes nothing that they sense.
type crowd struct {
	temperature float64
	genomes     genePool
	ablation    engine.Ablation
	sameSmell   bool // all agents get the same readings
	noReadings  bool // every reading is 0
	unsalted    bool // every salt is 0, so that clones draw the same random numbers
	shuffled    bool // each agent's behaviour is credited to another's genes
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
	game := tree.Bindings[*senses]{
		Sensors: map[string]func(*senses) float64{},
		Verbs:   map[string]func(*senses, tree.Call) tree.Status{},
	}
	for i, gene := range actionGenes {
		smell, demand := fmt.Sprint("smell", i), fmt.Sprint("demand", i)
		spec.Actions = append(spec.Actions, gai.ActionSpec{
			Name:   gene,
			Gene:   gene,
			Smell:  tree.Sensor(smell, 1, 0),
			Demand: tree.Sensor(demand, 1, 0),
		})
		game.Sensors[smell] = func(s *senses) float64 { return s.smell[i] }
		game.Sensors[demand] = func(s *senses) float64 { return s.demand[i] }
		game.Verbs[gene] = func(*senses, tree.Call) tree.Status { return tree.Running }
	}
	return spec, game
}

// compileAblated compiles a profile for the engine that runs every gai.Brain, with one part changed.
func compileAblated[A any](spec gai.Spec, game tree.Bindings[A], ablation engine.Ablation) (*engine.Game[A], error) {
	profile, err := gai.Compile(spec, game)
	if err != nil {
		return nil, err
	}
	bound := (*engine.SealedGame[A])(profile).Open()
	bound.Ablation = ablation
	return bound, nil
}

func uniforms(r *rand.Rand) (values [crowdActions]float64) {
	for i := range values {
		values[i] = r.Float64()
	}
	return values
}

// arms returns an arm of the crowd at each temperature.
func (c crowd) arms(name string, temperatures ...float64) []study.Arm {
	return series(name, temperatures, func(temperature float64, seed uint64) (measures, error) {
		own := c // trials run at the same time
		own.temperature = temperature
		return own.run(seed)
	})
}

func (c crowd) run(seed uint64) (measures, error) {
	genomes := c.genomes(arena.Stream(seed, genomeStream))
	readings := new(senses) // shared, and written before each agent's turn
	agents, err := c.start(genomes, readings, arena.Stream(seed, saltStream))
	if err != nil {
		return nil, err
	}
	if c.shuffled {
		swap := func(i, j int) { genomes[i], genomes[j] = genomes[j], genomes[i] }
		arena.Stream(seed, controlStream).Shuffle(crowdSize, swap)
	}
	record := newCrowdRecord(genomes)
	world := arena.Stream(seed, worldStream)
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

// start returns an agent for each genome.
func (c crowd) start(genomes []gai.Genome, readings *senses, salts *rand.Rand) ([]engine.Agent[*senses], error) {
	spec, bindings := crowdProfile(c.temperature, 0)
	game, err := compileAblated(spec, bindings, c.ablation)
	if err != nil {
		return nil, err
	}
	agents := make([]engine.Agent[*senses], crowdSize)
	for i := range agents {
		salt := salts.Uint32()
		if c.unsalted {
			salt = 0
		}
		if err := agents[i].Start(game, readings, genomes[i], salt); err != nil {
			return nil, err
		}
	}
	return agents, nil
}

// sense draws the next agent's readings.
func (c crowd) sense(readings *senses, world *rand.Rand, newRound bool) {
	if c.noReadings {
		return
	}
	if newRound {
		readings.demand = uniforms(world)
	}
	smell := uniforms(world) // drawn even if unused, so that all arms get the same demands
	if newRound || !c.sameSmell {
		readings.smell = smell
	}
}
