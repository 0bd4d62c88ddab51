package goap

import (
	"fmt"
	"math"
	"slices"
)

// A compiler packs conditions and effects, and gathers what is wrong with them.
type compiler struct {
	layout  *layout
	subject string // the fact, action or goal that errors are now about
	errs    []error
}

func (c *compiler) fail(format string, args ...any) {
	c.errs = append(c.errs, fmt.Errorf("goap: %s: %s", c.subject, fmt.Sprintf(format, args...)))
}

func (c *compiler) declare(f fact) {
	c.subject = fmt.Sprintf("fact %q", f.name)
	if _, repeated := c.layout.facts[f.name]; repeated {
		c.fail("it is both a flag and a number")
	}
	if f.name == "" {
		c.fail("it has no name")
	}
	c.layout.facts[f.name] = f
}

// begin makes an action or a goal the subject of errors, and enters it in index.
func (c *compiler) begin(kind, name string, position int, index map[string]int) {
	c.subject = fmt.Sprintf("%s %q", kind, name)
	if name == "" {
		c.subject = fmt.Sprintf("%s at index %d", kind, position)
		c.fail("it has no name")
	} else if _, repeated := index[name]; repeated {
		c.fail("the name is repeated")
	}
	index[name] = position
}

func (c *compiler) checkRange(what string, x, least float64) {
	if math.IsNaN(x) || x < least || x > maxMagnitude {
		c.fail("%s is %v, not from %v to %v", what, x, least, maxMagnitude)
	}
}

// find looks up a fact, and checks the value that goes with it.
func (c *compiler) find(name string, numeric bool, value float64) (fact, bool) {
	f, err := c.layout.find(name, numeric)
	if err != nil {
		c.fail("%v", err)
	} else if numeric {
		c.checkRange(fmt.Sprintf("the value for %q", name), value, -maxMagnitude)
	}
	return f, err == nil
}

// tests returns one test for each fact that the conditions name.
func (c *compiler) tests(conditions []Condition) []test {
	var tests []test
	for _, cond := range conditions {
		f, ok := c.find(cond.fact, cond.numeric, cond.bound)
		if !ok {
			continue
		}
		t := test{fact: f.id, word: f.word, low: cond.low, high: cond.high}
		if !f.numeric {
			t.mask = f.mask
		}
		if cond.want {
			t.want = f.mask
		}
		i := slices.IndexFunc(tests, func(other test) bool { return other.fact == f.id })
		if i < 0 {
			tests = append(tests, t)
			continue
		}
		both := &tests[i]
		both.low, both.high = max(both.low, t.low), min(both.high, t.high)
		if both.want != t.want || both.low > both.high {
			c.fail("its conditions on %q contradict each other", f.name)
		}
	}
	return tests
}

// changes packs effects, leaving out any that adds 0.
func (c *compiler) changes(effects []Effect) []change {
	var changes []change
	for i, e := range effects {
		f, ok := c.find(e.fact, e.numeric, e.value)
		if !ok {
			continue
		}
		if slices.ContainsFunc(effects[:i], func(other Effect) bool { return other.fact == e.fact }) {
			c.fail("it changes %q twice", e.fact)
		}
		ch := change{fact: f.id, word: f.word, mask: f.mask}
		switch {
		case e.relative && e.value == 0:
			continue
		case e.relative:
			ch.delta = e.value
		case e.numeric:
			ch.bits = numberBits(e.value)
		case e.value != 0:
			ch.bits = f.mask
		}
		changes = append(changes, ch)
	}
	return changes
}
