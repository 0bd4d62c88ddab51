package property

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/gailab/gailab/conformance/port"
	"github.com/gailab/gailab/internal/wire"
)

type (
	object = wire.Object
	list   = wire.List
)

// A trial is one case of a law, put to a port.
type trial struct {
	ctx  context.Context
	port port.Port
	// tolerance is 0 for an exact port, and otherwise the relative error it may have.
	tolerance float64
	// failed is the port's first failure to give a result. It overrides the
	// law's verdict, and later calls return nil at once.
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
	var result object
	if err == nil {
		result, err = wire.Decode(text)
	}
	if err != nil {
		t.failed = fmt.Errorf("%s: %w", method, err)
	}
	return result
}
