package swarm

import "slices"

// A member is an agent in a squad.
type member struct {
	Agent
	leadership float64
	joined     int64 // how many had joined the squad before it
	place      int   // its index in the succession
}

// A succession is a squad's members as a container/heap, with the leader on top. So the next
// leader is found without a look at every member.
type succession []*member

func (s succession) Len() int { return len(s) }

func (s succession) Less(i, j int) bool {
	if s[i].leadership != s[j].leadership {
		return s[i].leadership > s[j].leadership
	}
	return s[i].joined < s[j].joined
}

func (s succession) Swap(i, j int) {
	s[i], s[j] = s[j], s[i]
	s[i].place, s[j].place = i, j
}

func (s *succession) Push(x any) {
	m := x.(*member)
	m.place = len(*s)
	*s = append(*s, m)
}

func (s *succession) Pop() any {
	last := len(*s) - 1
	m := (*s)[last]
	*s = slices.Delete(*s, last, last+1)
	return m
}
