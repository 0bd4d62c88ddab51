package population

import "github.com/gailab/gailab/gai"

// Members returns a pool's genomes, in its order.
func Members(pool *gai.Pool) []gai.Genome {
	var genomes []gai.Genome
	for _, member := range pool.Members() {
		genomes = append(genomes, member.Genome)
	}
	return genomes
}

// NewPool returns a pool of the genomes.
func NewPool(seed uint32, weights map[string]float64, breeding gai.Breeding, genomes []gai.Genome) (*gai.Pool, error) {
	pool, err := gai.NewPool(seed, weights, breeding)
	if err != nil {
		return pool, err
	}
	for _, genome := range genomes {
		if _, err := pool.Add(genome); err != nil {
			return pool, err
		}
	}
	return pool, nil
}

// Record gives each member of a pool, in its order, the stats that it earned.
func Record(pool *gai.Pool, earned []map[string]float64) error {
	for i, member := range pool.Members() {
		if err := pool.Record(member.ID, earned[i]); err != nil {
			return err
		}
	}
	return nil
}
