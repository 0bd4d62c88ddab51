package conformance

import (
	"context"
	"time"

	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/conform/handshake"
	"github.com/gailab/gailab/internal/wire"
)

const (
	shrinkTime      = 2500 * time.Millisecond // for one failure
	largeShrinkTime = 10 * time.Second
	// largeRequest is the length of params past which a failure gets largeShrinkTime.
	largeRequest = 2 << 10
	// maxShrinkFaults limits the restarts spent on shrinking a crash or a hang that is not large.
	maxShrinkFaults = 12
	// hastyTimeout stands in for the real one while a hang is shrunk.
	hastyTimeout = 200 * time.Millisecond
)

// shrink returns the smallest finding of the same kind that it meets in its time, which may be f.
func (r *run) shrink(ctx context.Context, p *session, f *finding) (smallest *finding) {
	isLarge := len(f.params) > largeRequest
	limit := shrinkTime
	if isLarge {
		limit = largeShrinkTime
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	smallest = f
	faults := 0
	stillFails := func(candidate wire.Object) bool {
		found := r.askHastily(ctx, p, f, candidate)
		if found == nil {
			return false
		}
		if found.fault != nil {
			faults++
		}
		if faults >= maxShrinkFaults && !isLarge {
			cancel()
		}
		if found.kind() != f.kind() {
			return false
		}
		found.earlier = p.beforeLast()
		smallest = found
		return true
	}
	params, _ := wire.Decode(f.params) // our own JSON
	if shorter := f.upToFailingStep(params); shorter != nil && stillFails(shorter) {
		params = shorter
	}
	cases.Shrink(ctx, f.method, params, stillFails)
	return smallest
}

// askHastily puts other params in the place of a finding's. It returns nil if the answer is right, or time has run out.
func (r *run) askHastily(ctx context.Context, p *session, f *finding, params wire.Object) *finding {
	attempt := ctx
	if f.flaw == hangs {
		_, _ = handshake.Greet(ctx, p, f.contract) // a restart is not part of the hang
		var stop context.CancelFunc
		attempt, stop = context.WithTimeoutCause(ctx, hastyTimeout, f.fault)
		defer stop()
	}
	found, _ := r.judge().ask(attempt, p, r.fit(f.with(params)))
	if ctx.Err() != nil {
		return nil
	}
	return found
}

// upToFailingStep returns a finding's params without the steps after the one that differs, or nil if there are none.
func (f *finding) upToFailingStep(params wire.Object) wire.Object {
	steps := wire.At[wire.List](params, "steps")
	if f.difference == nil || f.difference.Path.Step() < 0 || f.difference.Path.Step() >= len(steps)-1 {
		return nil
	}
	return wire.With(params, "steps", steps[:f.difference.Path.Step()+1])
}
