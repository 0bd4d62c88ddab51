package perception

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/gailab/gailab/npc/internal/check"
)

// A Profile says how keen an agent's senses are. A range of 0 turns a sense off.
type Profile struct {
	SightRange float64
	// FieldOfView is the whole angle, in degrees, within which sight has its full range.
	FieldOfView float64
	// Periphery is the degrees beyond that, on each side, within which it has the
	// share PeripheralRange of its range.
	Periphery, PeripheralRange float64
	// DarkPenalty is the share of the range that is lost on a target in total darkness.
	DarkPenalty float64

	HearingRange, SmellRange float64
	// Memory is the seconds for which a stimulus is remembered after it was last sensed.
	Memory float64
}

func (p Profile) check() error {
	return errors.Join(
		check.Size("SightRange", p.SightRange),
		check.Range("FieldOfView", p.FieldOfView, 0, 360),
		check.Range("Periphery", p.Periphery, 0, 180),
		check.Range("PeripheralRange", p.PeripheralRange, 0, 1),
		check.Range("DarkPenalty", p.DarkPenalty, 0, 1),
		check.Size("HearingRange", p.HearingRange),
		check.Size("SmellRange", p.SmellRange),
		check.Size("Memory", p.Memory),
	)
}

// An Observer is one agent's senses and memory.
type Observer struct {
	world   *World
	self    int
	profile Profile
	// These are the cosines of half the field of view, without and with the periphery.
	focus, edge float64

	heardUpTo uint64 // the serial of the last sound before its last update
	updates   uint32 // counts the calls of Update
	memories  []memory
}

// NewObserver returns the senses of the entity with an id, which never perceives itself.
func (w *World) NewObserver(self int, profile Profile) (*Observer, error) {
	if err := profile.check(); err != nil {
		return nil, err
	}
	cosine := func(degrees float64) float64 {
		if degrees >= 180 {
			return math.Inf(-1) // rounding must not leave a blind line behind
		}
		return math.Cos(degrees * math.Pi / 180)
	}
	return &Observer{
		world:     w,
		self:      self,
		profile:   profile,
		heardUpTo: w.emitted,
		focus:     cosine(profile.FieldOfView / 2),
		edge:      cosine(profile.FieldOfView/2 + profile.Periphery),
	}, nil
}

// Update senses the world from a position, facing along forward, which may have any length but 0.
func (o *Observer) Update(position, forward r3.Vec) error {
	if err := o.update(position, forward); err != nil {
		return fmt.Errorf("observer %d: %w", o.self, err)
	}
	return nil
}

func (o *Observer) update(position, forward r3.Vec) error {
	if err := cmp.Or(o.world.check(), check.Vec("position", position), check.Vec("forward", forward)); err != nil {
		return err
	}
	if r3.Norm2(forward) == 0 {
		return errors.New("forward: must not be zero")
	}
	o.tidy()
	o.listen(position)
	o.sniff(position)
	return o.look(position, r3.Scale(1/math.Sqrt(r3.Norm2(forward)), forward))
}

// look remembers each entity in sight. forward has length 1.
func (o *Observer) look(eye, forward r3.Vec) (err error) {
	w, p := o.world, &o.profile
	w.bodies.within(eye, p.SightRange, func(s *slot[identity], squared float64) {
		distance := math.Sqrt(squared)
		ahead := r3.Dot(r3.Sub(s.position, eye), forward)
		if s.item.id == o.self || ahead < o.edge*distance {
			return
		}
		clarity := 1.0
		if ahead < o.focus*distance {
			clarity = p.PeripheralRange
		}
		if w.Light != nil {
			light := w.Light(s.position)
			if problem := check.Range("light", light, 0, 1); problem != nil {
				err = fmt.Errorf("entity %d: %w", s.item.id, problem)
				return
			}
			clarity *= 1 - p.DarkPenalty*(1-light)
		}
		if reach := p.SightRange * clarity; reach > 0 && distance <= reach && w.inView(eye, s.position) {
			o.remember(memory{
				identity:  s.item,
				sense:     Sight,
				update:    o.updates,
				position:  s.position,
				there:     w.now,
				at:        w.now,
				intensity: clarity * falloff(distance, reach),
			})
		}
	})
	return err
}

func (o *Observer) listen(ear r3.Vec) {
	if o.heardUpTo == o.world.emitted {
		return
	}
	o.world.sounds.reaching(ear, o.profile.HearingRange, func(s *slot[emission], squared float64) {
		if s.item.serial > o.heardUpTo {
			o.receive(Hearing, s, math.Sqrt(squared), s.item.strength, o.profile.HearingRange)
		}
	})
	o.heardUpTo = o.world.emitted
}

func (o *Observer) sniff(nose r3.Vec) {
	o.world.smells.reaching(nose, o.profile.SmellRange, func(s *slot[emission], squared float64) {
		if left := s.item.end - o.world.now; left > 0 {
			strength := s.item.strength * left / (s.item.end - s.item.start)
			o.receive(Smell, s, math.Sqrt(squared), strength, o.profile.SmellRange)
		}
	})
}

// receive remembers a sound or a smell if it carries this far. keenness is the observer's range for that sense.
func (o *Observer) receive(sense Sense, s *slot[emission], distance, strength, keenness float64) {
	if reach := strength * keenness; s.item.id != o.self && reach > 0 && distance <= reach {
		o.remember(memory{
			identity:  s.item.identity,
			sense:     sense,
			update:    o.updates,
			position:  s.position,
			there:     s.item.start,
			at:        o.world.now,
			intensity: min(1, strength*falloff(distance, reach)),
		})
	}
}

// falloff is 1 close by and a quarter at the limit, so that whatever is in range registers.
func falloff(distance, reach float64) float64 { return 1 - 0.75*distance/reach }

// Hurt tells the observer that it has been damaged, with an intensity from 0 to 1.
// The stimulus is fresh from now until the update after the next.
func (o *Observer) Hurt(by Entity, intensity float64) error {
	err := cmp.Or(o.world.check(), check.Vec("position", by.Position), check.Range("intensity", intensity, 0, 1))
	if err != nil {
		return fmt.Errorf("observer %d: %w", o.self, err)
	}
	o.remember(memory{
		identity:  identity{by.ID, by.Tags},
		sense:     Damage,
		update:    o.updates + 1,
		position:  by.Position,
		there:     o.world.now,
		at:        o.world.now,
		intensity: intensity,
	})
	return nil
}
