// Package perception gives agents sight, hearing, smell, a sense of being hurt,
// and a memory that fades.
//
// A game keeps one World up to date with what can be perceived, and gives each
// agent an Observer. An update costs in proportion to the observer's neighbours,
// not to the population, and once warm allocates nothing. Z is up. Time is the
// world's own: it passes only in World.Advance.
package perception

import (
	"cmp"
	"errors"
	"fmt"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/gailab/gailab/npc/internal/check"
)

const (
	// soundLife is the seconds for which a sound waits for observers that update rarely.
	soundLife   = 1
	maxLoudness = 100
)

// Tags are bits that the game defines, such as enemy, ally, item and hazard.
type Tags uint64

// An Entity is something that can be seen, or that made a sound or a smell.
type Entity struct {
	ID       int
	Position r3.Vec
	Tags     Tags
}

// A World is all that can be perceived. Observers may update side by side while
// nothing changes it.
type World struct {
	// LineOfSight reports whether nothing blocks the view between two points. If it
	// is nil, nothing does. A pair of points is always passed in the same order, so
	// a wall hides A from B exactly when it hides B from A.
	LineOfSight func(a, b r3.Vec) bool
	// Light gives the brightness at a point, from 0 to 1. If it is nil, all is bright.
	Light func(at r3.Vec) float64

	now     float64 // seconds
	bodies  index[identity]
	slots   map[int]int32 // by id
	sounds  emissions
	smells  emissions
	emitted uint64 // counts the sounds and smells made so far
}

type identity struct {
	id   int
	tags Tags
}

// NewWorld returns an empty world. The cell size only affects speed; half of the
// usual range of sight is a good one.
func NewWorld(cellSize float64) (*World, error) {
	if err := check.Range("cell size", cellSize, minCellSize, check.Limit); err != nil {
		return nil, err
	}
	w := &World{slots: map[int]int32{}}
	w.bodies.cellSize, w.sounds.cellSize, w.smells.cellSize = cellSize, cellSize, cellSize
	return w, nil
}

func (w *World) check() error {
	if w == nil || w.slots == nil {
		return errors.New("a world must be made by NewWorld, and an observer by its NewObserver")
	}
	return nil
}

// Place adds an entity, or updates the one with its id.
func (w *World) Place(e Entity) error {
	if err := cmp.Or(w.check(), check.Vec("position", e.Position)); err != nil {
		return fmt.Errorf("entity %d: %w", e.ID, err)
	}
	if i, known := w.slots[e.ID]; known {
		w.bodies.move(i, e.Position)
		w.bodies.slots[i].item.tags = e.Tags
	} else {
		w.slots[e.ID] = w.bodies.add(e.Position, identity{e.ID, e.Tags})
	}
	return nil
}

// Remove takes an entity out of sight, if it is there. Memories of it fade as usual.
func (w *World) Remove(id int) {
	if i, known := w.slots[id]; known {
		w.bodies.remove(i)
		delete(w.slots, id)
	}
}

// Near appends the entities within a radius of a point, seen or not, as steering needs.
func (w *World) Near(dst []Entity, centre r3.Vec, radius float64) ([]Entity, error) {
	if err := cmp.Or(check.Vec("centre", centre), check.Size("radius", radius)); err != nil {
		return dst, err
	}
	w.bodies.within(centre, radius, func(s *slot[identity], _ float64) {
		dst = append(dst, Entity{s.item.id, s.position, s.item.tags})
	})
	return dst, nil
}

// MakeSound makes a sound that carries for loudness, 0 to 100, times an observer's
// range of hearing, walls or not. Each observer that updates within a second hears it once.
func (w *World) MakeSound(source Entity, loudness float64) error {
	return w.emit(&w.sounds, source, "loudness", loudness, soundLife)
}

// LeaveSmell leaves a smell that carries for strength, 0 to 100, times an
// observer's range of smell, and fades to nothing over that many seconds.
func (w *World) LeaveSmell(source Entity, strength, seconds float64) error {
	return w.emit(&w.smells, source, "strength", strength, seconds)
}

func (w *World) emit(kind *emissions, source Entity, name string, strength, seconds float64) error {
	err := cmp.Or(
		w.check(),
		check.Vec("position", source.Position),
		check.Range(name, strength, 0, maxLoudness),
		check.Size("seconds", seconds),
	)
	if err != nil {
		return fmt.Errorf("entity %d: %w", source.ID, err)
	}
	w.emitted++
	kind.add(source.Position, emission{
		identity: identity{source.ID, source.Tags},
		strength: strength,
		start:    w.now,
		end:      w.now + seconds,
		serial:   w.emitted,
	})
	return nil
}

// Advance lets dt seconds pass. Call it at the end of a frame.
func (w *World) Advance(dt float64) error {
	if err := check.Size("dt", dt); err != nil {
		return err
	}
	// A sound outlasts the frame after its own, however long frames are.
	w.sounds.expire(w.now)
	w.now += dt
	w.smells.expire(w.now)
	return nil
}

func (w *World) inView(a, b r3.Vec) bool {
	if cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y), cmp.Compare(a.Z, b.Z)) > 0 {
		a, b = b, a
	}
	return w.LineOfSight == nil || w.LineOfSight(a, b)
}
