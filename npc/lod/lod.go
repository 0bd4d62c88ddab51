// Package lod updates far agents less often than near ones. No time is lost, and
// the updates of a crowd are spread over the frames.
package lod

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gailab/gailab/npc/internal/check"
)

// A Level is how often to update the agents up to a distance.
type Level struct {
	// Within is the furthest distance of the level. That of the last is ignored.
	Within float64
	// Rate is the updates a second; 0 means every frame.
	Rate float64
}

// A Schedule is a list of levels, nearest first. It is safe for concurrent use.
type Schedule struct{ levels []Level }

// Default updates every frame within 50 units, ten times a second within 100,
// and five times a second beyond.
func Default() *Schedule { return &Schedule{[]Level{{Within: 50}, {Within: 100, Rate: 10}, {Rate: 5}}} }

// New returns the schedule of one or more levels, nearest first.
func New(levels ...Level) (*Schedule, error) {
	if len(levels) == 0 {
		return nil, errors.New("levels: must have one or more")
	}
	nearer := 0.0
	for i, level := range levels {
		err := check.Size("Rate", level.Rate)
		if i < len(levels)-1 {
			err = cmp.Or(err, check.Range("Within", level.Within, nearer, check.Limit))
		}
		if err != nil {
			return nil, fmt.Errorf("levels[%d].%w", i, err)
		}
		nearer = level.Within
	}
	return &Schedule{slices.Clone(levels)}, nil
}

// A Timer says when one agent is due.
type Timer struct {
	schedule *Schedule
	// cycle is the share of the time to the next update that has passed.
	cycle float64
	// elapsed is the seconds since the last update.
	elapsed float64
}

// NewTimer returns the timer of an agent. Consecutive ids are due at evenly spread times.
func (s *Schedule) NewTimer(id int) *Timer {
	const goldenRatio = 0x9E3779B97F4A7C15 // of 2^64
	return &Timer{schedule: s, cycle: float64(uint64(id)*goldenRatio>>11) / (1 << 53)}
}

// An Update is what an agent should do in a frame.
type Update struct {
	// Due is true if the agent should be updated now, by Elapsed seconds: all that
	// have passed since its last update.
	Due     bool
	Elapsed float64
	// Level is the index of its level, by which a game can also drop detail, such as perception.
	Level int
}

// Step takes a frame of dt seconds, with the agent at that distance from the player.
func (t *Timer) Step(dt, distance float64) (Update, error) {
	if err := cmp.Or(check.Size("dt", dt), check.Range("distance", distance, 0, math.Inf(1))); err != nil {
		return Update{}, err
	}
	if t.schedule == nil || len(t.schedule.levels) == 0 {
		return Update{}, errors.New("the timer must come from a schedule made by New or Default")
	}
	levels := t.schedule.levels
	update := Update{}
	for update.Level < len(levels)-1 && distance > levels[update.Level].Within {
		update.Level++
	}
	rate := levels[update.Level].Rate
	t.elapsed += dt
	t.cycle += dt * rate
	update.Due = rate == 0 || t.cycle >= 1
	if update.Due {
		update.Elapsed = t.elapsed
		t.elapsed = 0
		t.cycle -= math.Floor(t.cycle)
	}
	return update, nil
}
