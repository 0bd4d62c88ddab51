package inspect

import (
	"math"
	"sort"

	"github.com/gailab/gailab/internal/conform/recording"
)

// rounding lets agents share a frame when their clocks have summed other steps to the same time.
const rounding = 1e-9

// noDt stands for the dt of a tick that has no whole act.
var noDt = math.Inf(1)

// A framing is what a replay knows of its latest frame. A recording does not say where a frame ends.
type framing struct {
	leastDt float64 // of the frame's acts
	// waiting holds the events of an act that has moved the time on. Their frame is known once that act ends.
	waiting []recording.Event
}

// frameOf returns the frame for a tick that ends at a time. A frame holds one time, and at most one tick of each agent.
func (r *replay) frameOf(f *follower, time, dt float64) int {
	switch last := len(r.times) - 1; {
	case r.episode:
		halfFrame := r.times[0] / 2
		r.frame = min(sort.SearchFloat64s(r.times, time-halfFrame), last)
	case last >= 0 && f.lastFrame != last && time <= r.times[last]+rounding:
		r.leastDt = min(r.leastDt, dt)
	case last >= 0 && f.lastFrame != last && r.sharesFrame(time, dt):
		r.times[last] = time // the clocks of the frame's earlier agents lag
	default:
		r.frame, r.leastDt = r.addFrame(time), dt
	}
	r.showWaiting()
	return r.frame
}

// sharesFrame reports whether a tick that ends after the latest frame's time is of that frame all the same.
// It is if it has the frame's dt, or ends that long after the frame before, as the longer tick of a throttled agent does.
func (r *replay) sharesFrame(time, dt float64) bool {
	frames := len(r.times)
	return dt == r.leastDt && dt != noDt || frames > 1 && math.Abs(time-r.times[frames-2]-r.leastDt) <= rounding
}

func (r *replay) showWaiting() {
	for _, e := range r.waiting {
		r.showEvent(e)
	}
	r.waiting = r.waiting[:0]
}

// endFrames gives a frame to the events of an act that the recording cuts short.
func (r *replay) endFrames() {
	if len(r.waiting) > 0 {
		r.frame = r.addFrame(r.waiting[0].Time)
		r.showWaiting()
	}
}
