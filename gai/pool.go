package gai

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/jsondoc"
)

const maxStat = 1e12

// Breeding holds the settings of a Pool. Start from DefaultBreeding.
type Breeding struct {
	// CullPercent of the members, 0 to 100, are replaced in each generation.
	CullPercent int
	// Parents is how many of the fittest may have children.
	Parents int
	// Rate is the chance that a gene is nudged, and Step the largest nudge.
	Rate, Step float64
}

// DefaultBreeding culls 30%, breeds from the best five, and nudges a quarter
// of the genes by up to 0.15.
func DefaultBreeding() Breeding { return Breeding(kernel.DefaultBreeding) }

// A Pool keeps genomes with what they have achieved, and breeds the fittest.
// A call that returns an error changes nothing.
type Pool struct {
	weights    map[string]float64
	breeding   kernel.Breeding
	stream     kernel.Stream
	generation int64
	nextID     int64
	members    []PoolMember
}

// A PoolMember is one individual. It keeps its ID for as long as it survives,
// though its genome may be nudged, and no other member ever has that ID.
type PoolMember struct {
	ID     int64              `json:"id"`
	Genome Genome             `json:"genome"`
	Stats  map[string]float64 `json:"stats"`
	// Fitness is the weighted sum of Stats, or 0 if that is negative.
	Fitness float64 `json:"-"`
	// Parents is empty for a genome that was added.
	Parents []int64 `json:"parents"`
	// Born is the generation in which the member was made.
	Born int64 `json:"born"`
}

// NewPool makes an empty pool. The weights say what each stat is worth, and
// the seed drives all breeding.
func NewPool(seed uint32, weights map[string]float64, breeding Breeding) (*Pool, error) {
	root := jsondoc.Read("pool", map[string]any{
		"weights": jsondoc.Numbers(weights), "cullPercent": float64(breeding.CullPercent),
		"parents": float64(breeding.Parents), "rate": breeding.Rate, "step": breeding.Step,
	})
	p := readPoolSettings(root)
	if err := root.Err(); err != nil {
		return nil, err
	}
	p.stream, p.nextID = kernel.Stream(seed), 1
	return p, nil
}

func readPoolSettings(n jsondoc.Node) *Pool {
	return &Pool{
		weights: n.Key("weights").NamedNumbers(-engine.MaxNumber, engine.MaxNumber),
		breeding: kernel.Breeding{
			CullPercent: int(n.Key("cullPercent").Whole(0, 100)),
			Parents:     int(n.Key("parents").Whole(1, engine.MaxNumber)),
			Rate:        n.Key("rate").Number(0, 1),
			Step:        n.Key("step").Number(0, 1),
		},
	}
}

// Add makes a member of a genome, which must have the same genes as the others.
func (p *Pool) Add(genome Genome) (PoolMember, error) {
	if p.nextID == 0 {
		return PoolMember{}, errors.New("pool: must be made by NewPool or ResumePool")
	}
	if err := genome.check(); err != nil {
		return PoolMember{}, err
	}
	if len(p.members) > 0 && !kernel.SameIDs(genome, p.members[0].Genome) {
		return PoolMember{}, errors.New("genome: " + otherGenes)
	}
	return p.admit(maps.Clone(genome), []int64{}), nil
}

const otherGenes = "has other genes than the first genome"

func (p *Pool) admit(genome Genome, parents []int64) PoolMember {
	member := PoolMember{ID: p.nextID, Genome: genome, Stats: map[string]float64{}, Parents: parents, Born: p.generation}
	p.nextID++
	p.members = append(p.members, member)
	return member.clone()
}

// Record adds to a member's stats. Each total must stay within ±1e12.
func (p *Pool) Record(id int64, stats map[string]float64) error {
	i, err := p.index(id)
	if err != nil {
		return err
	}
	member, totals := &p.members[i], jsondoc.Numbers(p.members[i].Stats)
	for name, amount := range stats {
		totals[name] = member.Stats[name] + amount
	}
	root := jsondoc.Read("stats", totals)
	checked := root.NamedNumbers(-maxStat, maxStat)
	if err := root.Err(); err != nil {
		return err
	}
	member.Stats, member.Fitness = checked, kernel.Fitness(p.weights, checked)
	return nil
}

// Remove takes a member out of the pool.
func (p *Pool) Remove(id int64) error {
	i, err := p.index(id)
	if err == nil {
		p.members = slices.Delete(p.members, i, i+1)
	}
	return err
}

func (p *Pool) index(id int64) (int, error) {
	i := slices.IndexFunc(p.members, func(m PoolMember) bool { return m.ID == id })
	if i < 0 {
		return i, fmt.Errorf("member %d: is not in the pool", id)
	}
	return i, nil
}

// Child adds one child of the fittest members, and culls nobody. It suits a
// game in which agents are born one at a time.
func (p *Pool) Child() (PoolMember, error) {
	genomes, fitness, err := p.candidates()
	if err != nil {
		return PoolMember{}, err
	}
	return p.admitChild(p.breeding.Child(genomes, fitness, &p.stream), p.members), nil
}

// Breed starts the next generation. The fittest member is kept as it is, the
// least fit are replaced by children, the others are nudged, and all stats are
// cleared. Members are then in order of their former fitness.
func (p *Pool) Breed() error {
	genomes, fitness, err := p.candidates()
	if err != nil {
		return err
	}
	former := p.members
	p.members = make([]PoolMember, 0, len(former))
	p.generation++
	for _, bred := range p.breeding.Generation(genomes, fitness, &p.stream) {
		if len(bred.From) == 2 {
			p.admitChild(bred, former)
			continue
		}
		survivor := former[bred.From[0]]
		survivor.Genome, survivor.Stats, survivor.Fitness = bred.Genome, map[string]float64{}, 0
		p.members = append(p.members, survivor)
	}
	return nil
}

func (p *Pool) admitChild(child kernel.Offspring, among []PoolMember) PoolMember {
	return p.admit(child.Genome, []int64{among[child.From[0]].ID, among[child.From[1]].ID})
}

func (p *Pool) candidates() (genomes []kernel.Genome, fitness []float64, err error) {
	if len(p.members) == 0 {
		return nil, nil, errors.New("pool: has no members to breed from")
	}
	for _, m := range p.members {
		genomes, fitness = append(genomes, m.Genome), append(fitness, m.Fitness)
	}
	return genomes, fitness, nil
}

// Generation counts the calls of Breed.
func (p *Pool) Generation() int64 { return p.generation }

// Members returns a copy of every member.
func (p *Pool) Members() []PoolMember {
	members := make([]PoolMember, len(p.members))
	for i, m := range p.members {
		members[i] = m.clone()
	}
	return members
}

func (m PoolMember) clone() PoolMember {
	m.Genome, m.Stats, m.Parents = maps.Clone(m.Genome), maps.Clone(m.Stats), slices.Clone(m.Parents)
	return m
}
