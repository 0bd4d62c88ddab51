package swarm

// A block holds the agents of 1024 consecutive ids, each in its lane. That is
// enough to spread the cost of walking the trees thinly, and few enough for all
// that a tick touches to stay in the second-level cache.
const (
	lanes    = 1024
	wordBits = 64
	words    = lanes / wordBits
)

// laneOf returns an agent's place in its block.
func laneOf(id int32) uint32 { return uint32(id) % lanes }

// A column has a number for each lane. Its spare cache line keeps the same lane
// of neighbouring columns from competing for one place in the cache.
type column [lanes + 8]float64

// A set has a bit for each lane, so one instruction steers 64 agents.
type set [words]uint64

func (s *set) bit(id int32) uint64 { return s[laneOf(id)/wordBits] >> (uint32(id) % wordBits) & 1 }
func (s *set) has(id int32) bool   { return s.bit(id) != 0 }
func (s *set) add(id int32)        { s[laneOf(id)/wordBits] |= 1 << (uint32(id) % wordBits) }
func (s *set) remove(id int32)     { s[laneOf(id)/wordBits] &^= 1 << (uint32(id) % wordBits) }

// put adds or removes an agent, with no branch.
func (s *set) put(id int32, member bool) {
	var bit uint64
	if member {
		bit = 1
	}
	s[laneOf(id)/wordBits] ^= (s.bit(id) ^ bit) << (uint32(id) % wordBits)
}

func (s *set) any() bool {
	for _, word := range s {
		if word != 0 {
			return true
		}
	}
	return false
}

func (s *set) addAll(t *set) {
	for k := range s {
		s[k] |= t[k]
	}
}

func (s *set) removeAll(t *set) {
	for k := range s {
		s[k] &^= t[k]
	}
}

// setIntersection makes s the members of a that are in b, and reports whether there are any.
func (s *set) setIntersection(a, b *set) bool {
	var all uint64
	for k := range s {
		s[k] = a[k] & b[k]
		all |= s[k]
	}
	return all != 0
}

// setDifference makes s the members of a that are not in b, and reports whether there are any.
func (s *set) setDifference(a, b *set) bool {
	var all uint64
	for k := range s {
		s[k] = a[k] &^ b[k]
		all |= s[k]
	}
	return all != 0
}
