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

// maxStat bounds the size of a member's total for one stat.
const maxStat = 1e12

// otherGenes is the message for a genome whose gene ids differ from the pool's.
const otherGenes = "has other genes than the first genome"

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
	weights    map[string]float64 // fitness for each unit of a stat, by the stat's name
	breeding   kernel.Breeding
	stream     kernel.Stream
	generation int64
	nextID     int64 // ids start at 1, so this is 0 only in the zero Pool
	members    roster[PoolMember]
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
		"weights":     jsondoc.Numbers(weights),
		"cullPercent": float64(breeding.CullPercent),
		"parents":     float64(breeding.Parents),
		"rate":        breeding.Rate,
		"step":        breeding.Step,
	})
	p := readPoolSettings(root)
	if err := root.Err(); err != nil {
		return nil, err
	}
	p.stream = kernel.Stream(seed)
	p.nextID = 1
	return p, nil
}

// readPoolSettings checks the keys that NewPool and a save share, so both give the same messages.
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
	if !p.fits(genome) {
		return PoolMember{}, errors.New("genome: " + otherGenes)
	}
	return p.admit(maps.Clone(genome), []int64{}), nil
}

// fits reports whether a genome has the same genes as the members.
func (p *Pool) fits(genome Genome) bool {
	return p.members.len() == 0 || kernel.SameIDs(genome, p.members.first().Genome)
}

// admit adds a member under the next id, and returns a copy of it.
func (p *Pool) admit(genome Genome, parents []int64) PoolMember {
	member := PoolMember{
		ID:      p.nextID,
		Genome:  genome,
		Stats:   map[string]float64{},
		Parents: parents,
		Born:    p.generation,
	}
	p.nextID++
	p.members.add(member.ID, member)
	return member.clone()
}

// Record adds to a member's stats. Each total must stay within ±1e12.
func (p *Pool) Record(id int64, stats map[string]float64) error {
	member, err := p.find(id)
	if err != nil {
		return err
	}
	totals := jsondoc.Numbers(member.Stats)
	for name, amount := range stats {
		totals[name] = member.Stats[name] + amount
	}
	root := jsondoc.Read("stats", totals)
	checked := root.NamedNumbers(-maxStat, maxStat)
	if err := root.Err(); err != nil {
		return err
	}
	member.Stats = checked
	member.Fitness = kernel.Fitness(p.weights, checked)
	return nil
}

// Remove takes a member out of the pool.
func (p *Pool) Remove(id int64) error {
	if _, err := p.find(id); err != nil {
		return err
	}
	p.members.remove(id)
	return nil
}

func (p *Pool) find(id int64) (*PoolMember, error) {
	member := p.members.find(id)
	if member == nil {
		return nil, fmt.Errorf("member %d: is not in the pool", id)
	}
	return member, nil
}

// Child adds one child of the fittest members, and culls nobody. It suits a
// game in which agents are born one at a time.
func (p *Pool) Child() (PoolMember, error) {
	genomes, fitness, err := p.candidates()
	if err != nil {
		return PoolMember{}, err
	}
	child := p.breeding.Child(genomes, fitness, &p.stream)
	return p.admitChild(child, slices.Collect(p.members.all())), nil
}

// Breed starts the next generation. The fittest member is kept as it is, the
// least fit are replaced by children, the others are nudged, and all stats are
// cleared. Members are then in order of their former fitness.
func (p *Pool) Breed() error {
	genomes, fitness, err := p.candidates()
	if err != nil {
		return err
	}
	former := slices.Collect(p.members.all())
	p.members = roster[PoolMember]{}
	p.generation++
	next := p.breeding.Generation(genomes, fitness, &p.stream)
	for _, bred := range next {
		if isChild := len(bred.From) == 2; isChild {
			p.admitChild(bred, former)
			continue
		}
		survivor := former[bred.From[0]]
		survivor.Genome = bred.Genome
		survivor.Stats = map[string]float64{}
		survivor.Fitness = 0
		p.members.add(survivor.ID, *survivor)
	}
	return nil
}

// admitChild adds a child whose From holds indexes into among.
func (p *Pool) admitChild(child kernel.Offspring, among []*PoolMember) PoolMember {
	return p.admit(child.Genome, []int64{among[child.From[0]].ID, among[child.From[1]].ID})
}

// candidates returns each member's genome and fitness, in the members' order.
func (p *Pool) candidates() (genomes []kernel.Genome, fitness []float64, err error) {
	if p.members.len() == 0 {
		return nil, nil, errors.New("pool: has no members to breed from")
	}
	for m := range p.members.all() {
		genomes = append(genomes, m.Genome)
		fitness = append(fitness, m.Fitness)
	}
	return genomes, fitness, nil
}

// Generation counts the calls of Breed.
func (p *Pool) Generation() int64 { return p.generation }

// Members returns a copy of every member.
func (p *Pool) Members() []PoolMember {
	members := make([]PoolMember, 0, p.members.len())
	for m := range p.members.all() {
		members = append(members, m.clone())
	}
	return members
}

func (m PoolMember) clone() PoolMember {
	m.Genome = maps.Clone(m.Genome)
	m.Stats = maps.Clone(m.Stats)
	m.Parents = slices.Clone(m.Parents)
	return m
}
