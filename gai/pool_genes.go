package gai

import (
	"fmt"

	"github.com/gailab/gailab/internal/jsondoc"
)

// AddGene gives a gene to each member that lacks it. Call it when a profile gains the gene.
func (p *Pool) AddGene(id string, value float64) error {
	if err := (Genome{id: value}).check(); err != nil {
		return err
	}
	for m := range p.members.all() {
		if _, has := m.Genome[id]; !has {
			m.Genome[id] = value
		}
	}
	return nil
}

// RemoveGene takes a gene from each member that has it. Call it when a profile loses the gene.
func (p *Pool) RemoveGene(id string) error {
	if err := (Genome{id: 0}).check(); err != nil {
		return err
	}
	if p.members.len() > 0 && p.fits(Genome{id: 0}) {
		return fmt.Errorf("gene %s: is the members' only gene", jsondoc.Quote(id))
	}
	for m := range p.members.all() {
		delete(m.Genome, id)
	}
	return nil
}
