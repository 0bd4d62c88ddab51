package arena

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/internal/core/engine"
)

// Genomes makes the genomes of a side of n agents, given the profile's genes.
type Genomes func(r *rand.Rand, genes []string, n int) []gai.Genome

// RandomGenomes gives every agent its own genes, each uniform from 0 to 1.
func RandomGenomes(r *rand.Rand, genes []string, n int) []gai.Genome {
	genomes := make([]gai.Genome, n)
	for i := range genomes {
		genomes[i] = make(gai.Genome, len(genes))
		for _, id := range genes {
			genomes[i][id] = r.Float64()
		}
	}
	return genomes
}

// Given has the agents take the genomes in turn, starting again if there are more agents than genomes.
func Given(genomes ...gai.Genome) Genomes {
	return func(_ *rand.Rand, _ []string, n int) []gai.Genome {
		dealt := make([]gai.Genome, n)
		for i := range dealt {
			dealt[i] = genomes[i%len(genomes)]
		}
		return dealt
	}
}

// A GAI is a profile compiled for a world.
type GAI struct {
	*engine.Program
	profile *gai.Profile[*Agent]
	squads  bool // whether a side's brains share an order
}

// LoadGAI compiles a profile for the runtime that games use, with the part that an ablation names changed.
func (w *World) LoadGAI(text []byte, ablation engine.Ablation) (*GAI, error) {
	profile, err := gai.Load(text, w.Bindings())
	if err != nil {
		return nil, err
	}
	program := (*engine.SealedGame[*Agent])(profile).Open().Program
	program.Ablation = ablation
	return &GAI{Program: program, profile: profile, squads: w.Squads}, nil
}

// Defaults returns the genome that has every gene of a profile at its default.
func Defaults(program *engine.Program) gai.Genome {
	genome := gai.Genome{}
	for i, id := range program.Genes {
		genome[id] = program.GeneDefaults[i]
	}
	return genome
}

// Controller returns a controller whose teams are *Brains. Each agent's salt comes
// from the side's generator, so that one genome does not replay the same draws.
func (g *GAI) Controller(genomes Genomes) Controller {
	return func(side Side) (Team, error) {
		salts := make([]uint32, len(side.Agents))
		for i := range salts {
			salts[i] = side.Rand.Uint32()
		}
		team := &Brains{dead: make([]bool, len(salts))}
		if g.squads {
			team.Squad = new(gai.Squad[*Agent])
		}
		for i, genome := range genomes(side.Rand, g.Genes, len(salts)) {
			brain, err := g.profile.NewBrain(side.Agents[i], genome, salts[i])
			if err != nil {
				return nil, err
			}
			if g.squads {
				if err := team.Squad.Join(i, brain); err != nil {
					return nil, err
				}
			}
			team.Brains = append(team.Brains, brain)
		}
		return team, nil
	}
}

// Brains is a team played by GAI.
type Brains struct {
	// Brains has each agent's brain, by the agent's index.
	Brains []*gai.Brain[*Agent]
	// Squad is nil in a world without squads. Its ids are the agents' indexes.
	Squad *gai.Squad[*Agent]
	dead  []bool // by the agent's index
}

// Inside returns the engine's state of an agent, for a measure to read.
func (t *Brains) Inside(agent int) *engine.Agent[*Agent] {
	return (*engine.SealedAgent[*Agent])(t.Brains[agent]).Open()
}

// Tick implements Team.
func (t *Brains) Tick(dt float64) error {
	if t.Squad != nil {
		return t.Squad.Tick(dt)
	}
	for i, brain := range t.Brains {
		if !t.dead[i] {
			if err := brain.Tick(dt); err != nil {
				return err
			}
		}
	}
	return nil
}

// Kill implements Team.
func (t *Brains) Kill(agent int) {
	t.dead[agent] = true
	if t.Squad != nil {
		_ = t.Squad.Kill(agent) // every agent is a member
	} else {
		t.Brains[agent].RecordDeath()
	}
	t.Brains[agent].Halt()
}

// Mind implements Team.
func (t *Brains) Mind(agent int) Mind {
	brain := t.Brains[agent]
	inside := t.Inside(agent)
	mind := Mind{Genome: brain.Genome()}
	mind.Label = gai.Genome(mind.Genome).Label()
	mind.Doing, _ = brain.Intent()
	if t.Squad != nil && t.Squad.Leader() != agent && !t.dead[agent] {
		mind.Order = t.Squad.Order()
	}
	for name, value := range brain.Signals() {
		mind.Signals = append(mind.Signals, Reading{name, value})
	}
	if decision, made := brain.Explain(); made {
		mind.Notes = decision.String() + "\n"
	}
	if inside.Intent.Action >= 0 {
		mind.Notes += treeText(inside.Game.Outline(inside.Intent.Action, &inside.State))
	}
	return mind
}

// treeText prints a tree with a node to a line, indented by depth, and the status of each that is not idle.
func treeText(outline []engine.OutlineNode) string {
	var text strings.Builder
	for _, node := range outline {
		text.WriteString(strings.Repeat("  ", node.Depth) + node.Label)
		if node.Status != engine.Idle {
			fmt.Fprintf(&text, " [%s]", engine.StatusNames[node.Status])
		}
		text.WriteByte('\n')
	}
	return text.String()
}
