package adapter

import "github.com/gailab/gailab/gai"

type scriptedPool struct{ *gai.Pool }

func newPool(r *request) (subject, error) {
	if r.Save != nil {
		pool, err := gai.ResumePool(r.Save)
		return scriptedPool{pool}, err
	}
	breeding := gai.DefaultBreeding()
	if r.CullPercent != nil {
		breeding.CullPercent = int(r.CullPercent.n)
	}
	if r.Parents != nil {
		breeding.Parents = int(r.Parents.n)
	}
	if r.Rate != nil {
		breeding.Rate = *r.Rate
	}
	if r.Step != nil {
		breeding.Step = *r.Step
	}
	pool, err := gai.NewPool(r.Seed.n, r.Weights, breeding)
	return scriptedPool{pool}, err
}

func (p scriptedPool) step(s *step) (object, error) {
	if err := p.apply(s); err != nil {
		return nil, err
	}
	members := []object{}
	for _, m := range p.Members() {
		members = append(members, object{
			"id":      m.ID,
			"genome":  m.Genome,
			"stats":   m.Stats,
			"fitness": m.Fitness,
			"parents": m.Parents,
			"born":    m.Born,
		})
	}
	return object{"generation": p.Generation(), "members": members}, nil
}

func (p scriptedPool) apply(s *step) error {
	for _, gene := range s.AddGenes {
		if err := p.AddGene(gene.ID, gene.Value); err != nil {
			return err
		}
	}
	for _, id := range s.RemoveGenes {
		if err := p.RemoveGene(id); err != nil {
			return err
		}
	}
	for _, genome := range s.Add {
		if _, err := p.Add(genome); err != nil {
			return err
		}
	}
	for _, record := range s.Record {
		if err := p.Record(record.ID.n, record.Stats); err != nil {
			return err
		}
	}
	for _, id := range s.Remove {
		if err := p.Remove(id.n); err != nil {
			return err
		}
	}
	if s.Child {
		if _, err := p.Child(); err != nil {
			return err
		}
	}
	if s.Breed {
		return p.Breed()
	}
	return nil
}
