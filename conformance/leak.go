package conformance

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/gailab/gailab/conformance/port"
	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/wire"
)

const (
	leakTime = 12 * time.Second // for finding the earlier requests that matter
	// mostShrunk is the longest sequence whose requests are shrunk too.
	mostShrunk = 3
)

const notRepeatable = "it passed in a fresh process, even after the same earlier requests: " +
	"the port is not deterministic, or keeps state from further back than there was time to try"

func leakCause(f *finding) string {
	after := fmt.Sprintf("the %d earlier requests", len(f.before))
	if len(f.before) == 1 {
		after = "the earlier request"
	}
	return "it passes in a fresh process, and fails after " + after + " saved with it: the port keeps state between requests"
}

// sendAll sends requests whose answers do not matter.
func sendAll(ctx context.Context, p port.Port, requests []request) {
	for _, r := range requests {
		_, _ = p.Call(ctx, r.method, r.params)
	}
}

// askFresh puts a question to a fresh port. It returns nil if the answer is right, or there was no time to ask.
func (r *run) askFresh(ctx context.Context, p *session, q question) *finding {
	if p.restart(ctx, q.contract) != nil {
		return nil
	}
	found, _ := r.judge().ask(ctx, p, q)
	if ctx.Err() != nil {
		return nil
	}
	return found
}

// traceLeak takes a failure that does not show in a fresh process. It returns the failure with the fewest
// earlier requests that bring it back, or nil if none do.
func (r *run) traceLeak(ctx context.Context, p *session, f *finding) (smallest *finding) {
	ctx, cancel := context.WithTimeout(ctx, leakTime)
	defer cancel()
	failsAfter := func(before []request, q question) bool {
		q.before = before
		found := r.askFresh(ctx, p, q)
		if found != nil {
			smallest = found
		}
		return found != nil
	}
	for n := 1; smallest == nil; n *= 2 {
		if n/2 >= len(f.earlier) || ctx.Err() != nil {
			return nil
		}
		failsAfter(f.earlier[max(0, len(f.earlier)-n):], f.question)
	}
	for run := len(smallest.before) / 2; run > 0; run /= 2 {
		for end := len(smallest.before); end > 0 && ctx.Err() == nil; end -= run {
			failsAfter(slices.Delete(slices.Clone(smallest.before), max(0, end-run), end), f.question)
		}
	}
	if len(smallest.before) > mostShrunk {
		return smallest
	}
	ctx, cancel = context.WithTimeout(ctx, 2*shrinkTime)
	defer cancel()
	whole := smallest
	last, _ := wire.Decode(f.params) // our own JSON, as are the earlier requests
	cases.Shrink(ctx, f.method, last, func(candidate wire.Object) bool {
		return failsAfter(smallest.before, r.fit(f.with(candidate)))
	})
	for i, earlier := range whole.before {
		params, _ := wire.Decode(earlier.params)
		cases.Shrink(ctx, earlier.method, params, func(candidate wire.Object) bool {
			before := slices.Clone(smallest.before)
			before[i].params = wire.Encode(candidate)
			return failsAfter(before, smallest.question)
		})
	}
	return smallest
}
