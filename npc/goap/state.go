package goap

import (
	"errors"
	"fmt"
	"math"
)

// A State holds one agent's facts. Make one with [Domain.NewState].
type State struct {
	layout *layout
	words  []uint64
}

// NewState returns a state in which every fact is false or 0.
func (d *Domain[A]) NewState() *State {
	return &State{layout: d.layout, words: make([]uint64, d.width)}
}

// Flag returns a flag's value. It is an error for there to be no such flag.
func (s *State) Flag(name string) (bool, error) {
	f, err := s.find(name, false)
	return err == nil && s.words[f.word]&f.mask != 0, err
}

// Number returns a number's value. It is an error for there to be no such number.
func (s *State) Number(name string) (float64, error) {
	f, err := s.find(name, true)
	if err != nil {
		return 0, err
	}
	return math.Float64frombits(s.words[f.word]), nil
}

// SetFlag sets a flag, which must be declared and have no sensor.
func (s *State) SetFlag(name string, value bool) error {
	f, err := s.findRemembered(name, false)
	if err == nil {
		f.setFlag(s.words, value)
	}
	return err
}

// SetNumber sets a number, which must be declared and have no sensor. The
// value must not be NaN.
func (s *State) SetNumber(name string, value float64) error {
	f, err := s.findRemembered(name, true)
	if err != nil {
		return err
	}
	return f.setNumber(s.words, value)
}

func (s *State) find(name string, numeric bool) (fact, error) {
	f, err := s.layout.find(name, numeric)
	if err != nil {
		return f, fmt.Errorf("goap: %w", err)
	}
	return f, nil
}

func (s *State) findRemembered(name string, numeric bool) (fact, error) {
	f, err := s.find(name, numeric)
	if err == nil && f.sensed {
		return f, fmt.Errorf("goap: fact %q has a sensor, so it cannot be set", name)
	}
	return f, err
}

// A fact is a place in a packed state: flags come first, 64 to a word, and then
// each number has a word.
type fact struct {
	name    string
	id      int // for a flag, also the position of its bit
	word    int
	mask    uint64
	numeric bool
	sensed  bool
}

// A layout places the facts of one domain.
type layout struct {
	facts map[string]fact
	width int // words in a state
}

func (l *layout) find(name string, numeric bool) (fact, error) {
	if l == nil {
		return fact{}, errors.New("the state was not made by NewState")
	}
	f, ok := l.facts[name]
	switch {
	case !ok:
		return f, fmt.Errorf("unknown fact %q", name)
	case f.numeric && !numeric:
		return f, fmt.Errorf("fact %q is a number, not a flag", name)
	case !f.numeric && numeric:
		return f, fmt.Errorf("fact %q is a flag, not a number", name)
	}
	return f, nil
}

func (f *fact) setFlag(words []uint64, value bool) {
	words[f.word] &^= f.mask
	if value {
		words[f.word] |= f.mask
	}
}

func (f *fact) setNumber(words []uint64, value float64) error {
	if math.IsNaN(value) {
		return fmt.Errorf("goap: fact %q is NaN", f.name)
	}
	words[f.word] = numberBits(value)
	return nil
}

// numberBits packs -0 as 0, so that equal states have equal words.
func numberBits(x float64) uint64 {
	if x == 0 {
		return 0
	}
	return math.Float64bits(x)
}
