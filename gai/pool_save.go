package gai

import (
	"encoding/json"

	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/jsondoc"
)

// Save returns the pool as versioned JSON, which any runtime resumes.
func (p *Pool) Save() ([]byte, error) {
	return json.Marshal(map[string]any{
		"format":      1,
		"kind":        "pool",
		"weights":     p.weights,
		"cullPercent": p.breeding.CullPercent,
		"parents":     p.breeding.Parents,
		"rate":        p.breeding.Rate,
		"step":        p.breeding.Step,
		"stream":      p.stream,
		"generation":  p.generation,
		"nextId":      p.nextID,
		"members":     p.Members(),
	})
}

// ResumePool makes the pool that was saved.
func ResumePool(save []byte) (*Pool, error) {
	root, err := jsondoc.Parse("save", save, engine.MaxSaveBytes)
	if err != nil {
		return nil, err
	}
	keys := []string{"weights", "cullPercent", "parents", "rate", "step", "stream", "generation", "nextId", "members"}
	if !root.Versioned("pool", keys...) {
		return nil, root.Err()
	}
	p := readPoolSettings(root)
	p.stream = kernel.Stream(root.Key("stream").Uint32())
	p.generation = root.Key("generation").Whole(0, engine.MaxCount)
	p.nextID = root.Key("nextId").Whole(1, engine.MaxCount)
	taken := map[int64]bool{}
	for _, item := range root.Key("members").Items() {
		if item.Object("id", "genome", "stats", "parents", "born") {
			member := p.readMember(item, taken)
			p.members.add(member.ID, member)
		}
	}
	if err := root.Err(); err != nil {
		return nil, err
	}
	return p, nil
}

func (p *Pool) readMember(n jsondoc.Node, taken map[int64]bool) PoolMember {
	id, ok := n.Key("id").NewID(1, engine.MaxCount, taken)
	if ok && p.nextID > 0 && id >= p.nextID { // nextID is 0 if it was refused
		n.Key("id").Problem("must be below nextId")
	}
	m := PoolMember{ID: id, Genome: n.Key("genome").Genome(), Parents: []int64{}}
	if n.Sound() && !p.fits(m.Genome) {
		n.Key("genome").Problem(otherGenes)
	}
	m.Stats = n.Key("stats").NamedNumbers(-maxStat, maxStat)
	m.Fitness = kernel.Fitness(p.weights, m.Stats)
	for _, parent := range n.Key("parents").List(0, 2) {
		m.Parents = append(m.Parents, parent.Whole(0, engine.MaxCount))
	}
	m.Born = n.Key("born").Whole(0, engine.MaxCount)
	return m
}
