package colony

import "math/rand/v2"

const (
	layingRate   = 1.8 // eggs a second
	growingTime  = 30  // s of being fed that raise a larva
	feedLasts    = 16  // s
	starvingTime = 12  // s of hunger that kill a larva
	// peckish is the seconds of its feed that a larva has left when it will take another.
	peckish     = 8
	firstLarvae = 30

	// Room is counted in places for a larva.
	firstRoom, mostRoom = 40, 120
	caveInInterval      = 10   // s, mean
	caveInShare         = 0.15 // of the room, mean
)

// A larva is one of the brood.
type larva struct {
	grown float64 // s
	// fed is the seconds that its feed will last; below 0, those for which it has gone hungry.
	fed float64
}

// A nest is the brood and the room that it lives in.
type nest struct {
	// larvae are in the order of their laying.
	larvae        []larva
	room, maxRoom float64 // in places for a larva
	raised        int     // larvae, since the start

	rand          *rand.Rand
	eggsPerFrame  float64
	egg           float64 // how much of the next is ready
	meanCaveIn    float64 // share of the room
	untilNextFall float64 // s
}

func newNest(r *rand.Rand, scale, brood, collapse float64) nest {
	n := nest{
		room:          firstRoom * scale,
		maxRoom:       mostRoom * scale,
		rand:          r,
		eggsPerFrame:  layingRate * scale * brood * dt,
		meanCaveIn:    caveInShare * collapse,
		untilNextFall: about(r, caveInInterval),
	}
	n.larvae = make([]larva, scaled(firstLarvae, scale), int(n.maxRoom)+1)
	for i := range n.larvae {
		// None starts so near to grown that it could be raised without a nurse.
		age := 1 - float64(i+1)/float64(len(n.larvae))
		n.larvae[i] = larva{grown: age * (growingTime - feedLasts), fed: (1 - age) * feedLasts}
	}
	return n
}

// advance plays a frame of growth, laying and cave-ins.
func (n *nest) advance(queenFed bool) {
	n.growLarvae()
	if queenFed {
		n.lay()
	}
	n.untilNextFall -= dt
	if n.untilNextFall <= 0 {
		n.room *= 1 - about(n.rand, n.meanCaveIn)
		n.larvae = n.larvae[:min(len(n.larvae), int(n.room))]
		n.untilNextFall = about(n.rand, caveInInterval)
	}
}

func (n *nest) growLarvae() {
	left := n.larvae[:0]
	for _, l := range n.larvae {
		if l.fed > 0 {
			l.grown += dt
		}
		l.fed -= dt
		if l.grown >= growingTime {
			n.raised++
		} else if l.fed > -starvingTime {
			left = append(left, l)
		}
	}
	n.larvae = left
}

// lay adds the eggs that are ready, which hatch unfed. One that has no room is never laid.
func (n *nest) lay() {
	n.egg += n.eggsPerFrame
	for ; n.egg >= 1; n.egg-- {
		if n.freeRoom() >= 1 {
			n.larvae = append(n.larvae, larva{})
		}
	}
}

func (n *nest) freeRoom() float64 { return n.room - float64(len(n.larvae)) }

// nextToFeed returns the oldest larva that will take a feed, or nil. Feeding the
// oldest first lets a few nurses raise a few larvae, where fair shares would raise none.
func (n *nest) nextToFeed() *larva {
	for i := range n.larvae {
		if l := &n.larvae[i]; l.wantsFeed() {
			return l
		}
	}
	return nil
}

func (l *larva) wantsFeed() bool { return l.fed <= peckish && l.grown+l.fed < growingTime }

// hungryShare returns the share of the larvae that will take a feed.
func (n *nest) hungryShare() float64 {
	hungry := 0
	for i := range n.larvae {
		if n.larvae[i].wantsFeed() {
			hungry++
		}
	}
	return float64(hungry) / float64(max(1, len(n.larvae)))
}

// loseLarva removes the youngest, if there is one.
func (n *nest) loseLarva() { n.larvae = n.larvae[:max(0, len(n.larvae)-1)] }
