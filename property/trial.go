package property

import (
	"context"
	"encoding/json"
	"fmt"
	"math"

	"github.com/gailab/gailab/conformance/port"
	"github.com/gailab/gailab/internal/wire"
)

type (
	object = wire.Object
	list   = wire.List
)

// maxResult is far above any result that a law asks for, and keeps a port from filling our memory.
const maxResult = 4 << 20

// A trial is one case of a law, put to a port.
type trial struct {
	ctx  context.Context
	port port.Port
	// tolerance is 0 for an exact port. Another may be off by tolerance * max(1, |x|).
	tolerance float64
	// failed is the port's first failure to give a usable result. It overrides
	// the law's verdict, and later calls return nil at once.
	failed error
}

// call returns the port's result for a request that the specification accepts.
func (t *trial) call(method string, params object) object {
	return t.callText(method, wire.Encode(params))
}

// callText is call for params whose text matters.
func (t *trial) callText(method string, params json.RawMessage) object {
	if t.failed != nil {
		return nil
	}
	text, err := t.port.Call(t.ctx, method, params)
	if err == nil && len(text) > maxResult {
		err = fmt.Errorf("the result is %d bytes long", len(text))
	}
	if err != nil {
		t.fail(fmt.Errorf("%s: %w", method, err))
		return nil
	}
	result, err := wire.Decode(text)
	if err != nil {
		t.fail(fmt.Errorf("%s: %w", method, err))
	}
	return result
}

// fail records that the port gave no usable result, unless it already has.
func (t *trial) fail(err error) {
	if t.failed == nil {
		t.failed = err
	}
}

func (t *trial) exact() bool { return t.tolerance == 0 }

// roundings bounds the relative error of n rounded operations, and so the
// absolute error among numbers no larger than 1. An inexact port may lose its
// whole tolerance in each.
func (t *trial) roundings(n float64) float64 { return n * (0x1p-53 + t.tolerance) }

// underflow is the absolute error that a relative bound leaves out: exp gives 0
// below e^-700 (1.2), and an inexact port need not resolve small numbers.
func (t *trial) underflow() float64 { return 1e-300 + 2*t.tolerance }

// confuses reports whether the port may honestly take two different numbers for one.
func (t *trial) confuses(a, b float64) bool {
	return a != b && math.Abs(a-b) <= 2*t.tolerance*max(1, math.Abs(a), math.Abs(b))
}

// within reports whether x is from lo to hi, give or take slack. NaN never is.
func within(x, lo, hi, slack float64) bool { return lo-x <= slack && x-hi <= slack }

func near(x, want, slack float64) bool { return within(x, want, want, slack) }
