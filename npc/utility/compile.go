package utility

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// Compile checks and copies the actions. Its error lists every problem. Equal
// scores go to the running action, then to the earlier action and target.
func Compile[A any](actions []Action[A], options Options) (*Reasoner[A], error) {
	var p problems
	p.checkRange("options", "Threshold", options.Threshold, limit)
	p.checkRange("options", "Momentum", options.Momentum, limit)
	p.checkRange("options", "Noise", options.Noise, 1)
	p.checkRange("options", "Interval", options.Interval, limit)
	p.checkRange("options", "RetryAfter", options.RetryAfter, limit)
	if len(actions) == 0 {
		p.add("actions", "there are none")
	}
	r := &Reasoner[A]{options: options}
	names := map[string]bool{}
	for i, a := range actions {
		place := p.checkName("action", i, a.Name, names)
		r.actions = append(r.actions, compileAction(a, place, &p))
		r.actions[i].index = i
		r.considerations += len(a.Considerations)
	}
	if err := errors.Join(p...); err != nil {
		return nil, err
	}
	return r, nil
}

func compileAction[A any](given Action[A], place string, p *problems) action[A] {
	a := action[A]{Action: given}
	if a.Run == nil {
		p.add(place, "Run is missing")
	}
	p.checkRange(place, "Commit", a.Commit, math.Inf(1))
	a.Considerations = slices.Clone(a.Considerations)
	factors := 0
	names := map[string]bool{}
	for i := range a.Considerations {
		c := &a.Considerations[i]
		if c.From == 0 && c.To == 0 {
			c.To = 1
		}
		c.check(p.checkName(place+": consideration", i, c.Name, names), p)
		a.meanWeight += c.MeanWeight
		if c.MeanWeight == 0 {
			factors++
		}
	}
	a.compensation = 1 - 1/float64(max(factors, 1))
	return a
}

func (c *Consideration[A]) check(place string, p *problems) {
	if c.Input == nil {
		p.add(place, "Input is missing")
	}
	if span := c.To - c.From; span == 0 || !finite(span) {
		p.add(place, "From %v and To %v must be finite and differ", c.From, c.To)
	}
	if fault := c.Curve.fault(); fault != "" {
		p.add(place, "%s", fault)
	}
	p.checkRange(place, "MeanWeight", c.MeanWeight, limit)
}

// problems gathers all that is wrong with the input of Compile.
type problems []error

func (p *problems) add(place, format string, args ...any) {
	*p = append(*p, fmt.Errorf("utility: %s: %s", place, fmt.Sprintf(format, args...)))
}

func (p *problems) checkRange(place, field string, x, most float64) {
	if !within(x, most) {
		p.add(place, "%s is %v, not from 0 to %v", field, x, most)
	}
}

// checkName adds name to seen, and returns what messages should call its owner.
func (p *problems) checkName(kind string, index int, name string, seen map[string]bool) string {
	place := fmt.Sprintf("%s %q", kind, name)
	switch {
	case name == "":
		place = fmt.Sprintf("%s %d", kind, index)
		p.add(place, "Name is missing")
	case seen[name]:
		p.add(place, "the name is repeated")
	}
	seen[name] = true
	return place
}

// within reports whether x is from 0 to most. NaN is not.
func within(x, most float64) bool { return x >= 0 && x <= most }

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }
