package experiments

import (
	"math"

	"github.com/gailab/gailab/internal/sim/arena"
)

// An adopted episode is a user's, as the arena plays it.
type adopted[A any] struct {
	episode Episode[A]
	bodies  []arena.Body
}

type body[A any] struct {
	episode *Episode[A]
	agent   A
	// target is that of the last verb, which a halt is told.
	target int
}

// adopt gives an episode that lacks a function no agents, which the arena refuses.
func adopt[A any](episode Episode[A]) *adopted[A] {
	a := &adopted[A]{episode: episode}
	for i := 0; episode.Advance != nil && episode.Stats != nil && i < len(episode.Agents); i++ {
		a.bodies = append(a.bodies, &body[A]{episode: &a.episode, agent: episode.Agents[i]})
	}
	return a
}

func (b *body[A]) Alive() bool               { return b.episode.Alive == nil || b.episode.Alive(b.agent) }
func (b *body[A]) Stats() map[string]float64 { return b.episode.Stats(b.agent) }

func (a *adopted[A]) Sides() [][]arena.Body { return [][]arena.Body{a.bodies} }
func (a *adopted[A]) Advance() bool         { return a.episode.Advance() }

// View lays agents that have no place out in a square.
func (a *adopted[A]) View() arena.View {
	spots, side := make([]arena.Point, len(a.bodies)), int(math.Ceil(math.Sqrt(float64(len(a.bodies)))))
	for i, agent := range a.episode.Agents {
		spots[i] = arena.Point{X: (float64(i%side) + 0.5) / float64(side), Y: (float64(i/side) + 0.5) / float64(side)}
		if a.episode.Place != nil {
			spots[i].X, spots[i].Y = a.episode.Place(agent)
		}
	}
	return arena.View{Width: 1, Height: 1, Spots: [][]arena.Point{spots}}
}
