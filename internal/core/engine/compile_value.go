package engine

import (
	"math"
	"slices"

	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/jsondoc"
)

// gate reads one test, a list of tests, or nothing.
func (c *compiler) gate(n jsondoc.Node) []Test {
	n = n.Or([]any{})
	var tests []Test
	switch n.Value.(type) {
	case map[string]any:
		tests = append(tests, c.test(n))
	case []any:
		for _, item := range n.List(0, maxInline) {
			tests = append(tests, c.test(item))
		}
	default:
		n.WrongType("an object or a list")
	}
	return tests
}

func (c *compiler) test(n jsondoc.Node) Test { return c.testOr(n, c.added("any")) }

// testOr reads a test. If compound allows it, that may be an any.
func (c *compiler) testOr(n jsondoc.Node, compound jsondoc.Keys) Test {
	others := jsondoc.Keys{Known: []string{"above", "below"}, Later: compound.Later}
	key, ok := n.Variant(slices.Concat(sourceKeys, compound.Known), others)
	if !ok {
		return Test{}
	}
	if key == "any" {
		return c.anyOf(n)
	}
	n.ObjectOf(others.With(key))
	from := c.source(n, key)
	t := Test{Source: from, slot: c.layOut().slot(from)}
	above, below := n.Key("above"), n.Key("below")
	if above.Present || !below.Present { // with neither bound, a test passes above 0
		t.Above = c.value(above.Or(0.0), -MaxNumber, MaxNumber)
	}
	if below.Present {
		t.Below = c.value(below, -MaxNumber, MaxNumber)
	}
	return t
}

func (c *compiler) anyOf(n jsondoc.Node) Test {
	n.Object("any")
	var tests []Test
	for _, item := range n.Key("any").List(2, maxInline) {
		tests = append(tests, c.testOr(item, jsondoc.Keys{}))
	}
	c.Anys = append(c.Anys, tests)
	return Test{Source: Source{FromAny, int32(len(c.Anys) - 1)}, Above: constantValue(0)}
}

// value reads a value whose constant form is in [lo, hi].
func (c *compiler) value(n jsondoc.Node, lo, hi float64) Value {
	return c.valueOr(n, lo, hi, c.added("product"))
}

// valueOr reads a value. If compound allows it, that may be a product.
func (c *compiler) valueOr(n jsondoc.Node, lo, hi float64, compound jsondoc.Keys) Value {
	switch n.Value.(type) {
	case float64:
		return constantValue(n.Number(lo, hi))
	case map[string]any:
		return c.objectValue(n, compound)
	}
	n.WrongType("a number or an object")
	return Value{}
}

func (c *compiler) objectValue(n jsondoc.Node, compound jsondoc.Keys) Value {
	others := c.added("curve").With("scale", "offset")
	others.Later = append(others.Later, compound.Later...)
	key, ok := n.Variant(slices.Concat(sourceKeys, compound.Known), others)
	if !ok {
		return Value{}
	}
	if key == "product" {
		return c.product(n)
	}
	n.ObjectOf(others.With(key))
	from := c.source(n, key)
	if curve := n.Key("curve"); c.has(curve) {
		c.Curves = append(c.Curves, Curve{from, readPoints(curve)})
		from = Source{FromCurve, int32(len(c.Curves) - 1)}
	}
	return Value{
		Source: from,
		Scale:  n.Key("scale").Or(1.0).Number(-MaxNumber, MaxNumber),
		Offset: n.Key("offset").Or(0.0).Number(-MaxNumber, MaxNumber),
		slot:   c.layOut().slot(from),
	}
}

func (c *compiler) product(n jsondoc.Node) Value {
	n.Object("product")
	var factors []Value
	for _, item := range n.Key("product").List(2, maxFactors) {
		factors = append(factors, c.valueOr(item, -MaxNumber, MaxNumber, jsondoc.Keys{}))
	}
	c.Products = append(c.Products, factors)
	return Value{Source: Source{FromProduct, int32(len(c.Products) - 1)}, Scale: 1}
}

func readPoints(n jsondoc.Node) (points kernel.Curve) {
	lastX := math.Inf(-1)
	for _, item := range n.List(2, maxPoints) {
		pair := item.List(2, 2)
		if len(pair) == 0 {
			continue
		}
		x := pair[0].Number(-MaxNumber, MaxNumber)
		isGood := pair[0].Value == x // a number with a problem is read as 0
		if isGood && x <= lastX {
			pair[0].Problem("must be greater than the x before it")
		} else if isGood {
			lastX = x
		}
		points = append(points, kernel.Point{X: x, Y: pair[1].Number(-MaxNumber, MaxNumber)})
	}
	return points
}

// wholeValue is value, for a constant that must be whole.
func (c *compiler) wholeValue(n jsondoc.Node, lo, hi float64) Value {
	if _, ok := n.Value.(float64); ok {
		return constantValue(float64(n.Whole(lo, hi)))
	}
	return c.value(n, lo, hi)
}

// source looks up the name under one of sourceKeys.
func (c *compiler) source(n jsondoc.Node, key string) Source {
	name := n.Key(key)
	switch key {
	case "gene":
		return Source{FromGene, int32(name.Choice(key, c.Genes))}
	case "sensor":
		return Source{FromSensor, int32(c.sensor(name))}
	default:
		return Source{FromSignal, int32(name.Choice(key, c.Signals))}
	}
}
