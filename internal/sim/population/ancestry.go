package population

// An Ancestry is the share of one genome's descent that is from each founder.
type Ancestry []float64

// Founding returns the ancestries of the founders themselves.
func Founding(size int) []Ancestry {
	all := make([]Ancestry, size)
	for i := range all {
		all[i] = make(Ancestry, size)
		all[i][i] = 1
	}
	return all
}

// Mix returns the mean of ancestries: a child's from its parents', or a population's from its members'.
func Mix(ancestries ...Ancestry) Ancestry {
	mixed := make(Ancestry, len(ancestries[0]))
	for _, ancestry := range ancestries {
		for founder, share := range ancestry {
			mixed[founder] += share / float64(len(ancestries))
		}
	}
	return mixed
}

// Founders returns how many founders with equal shares the ancestry amounts to.
func (a Ancestry) Founders() float64 {
	squares := 0.0
	for _, share := range a {
		squares += float64(share * share)
	}
	return 1 / squares
}
