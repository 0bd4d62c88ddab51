package utility

import "math"

// A reason is why a think chose as it did.
type reason uint8

const (
	notYet reason = iota
	nothingToDo
	scoresHighest
	keptByMomentum
	keptByCommit
	takenAsUrgent
)

// think scores every candidate and returns the job to run.
func (r *Runner[A]) think() (job, error) {
	t := &r.last
	t.candidates, t.inputs, t.chosen, t.reason, t.err = t.candidates[:0], t.inputs[:0], -1, nothingToDo, nil
	if r.running == noJob && r.reasoner.options.Noise > 0 {
		r.noiseSeed = r.rng.Uint64()
	}
	if len(r.failures) > 0 {
		r.forgetOldFailures()
	}
	r.scoreActions()
	t.chosen, t.reason = r.choose()
	if t.chosen < 0 {
		return noJob, t.err
	}
	return t.candidates[t.chosen].job(), t.err
}

// choose returns the index of the winning candidate, or -1, and the reason.
func (r *Runner[A]) choose() (int, reason) {
	best := r.best(false)
	if best < 0 {
		return -1, nothingToDo
	}
	held := r.held()
	switch {
	case held < 0:
		return best, scoresHighest
	case !r.beats(best, held, 0):
		return held, scoresHighest
	case !r.committed() && r.beats(best, held, r.reasoner.options.Momentum):
		return best, scoresHighest
	}
	urgent := r.best(true)
	switch {
	case urgent >= 0 && !r.reasoner.actions[r.running.action].Urgent && r.beats(urgent, held, 0):
		return urgent, takenAsUrgent
	case r.committed():
		return held, keptByCommit
	}
	return held, keptByMomentum
}

// best returns the index of the first eligible candidate that no other beats, or -1.
func (r *Runner[A]) best(onlyUrgent bool) int {
	// No score is negative, so their bits are in the same order. Comparing those needs no branch, which could not be predicted.
	best, highest := -1, int64(-1)
	for i := range r.last.candidates {
		c := &r.last.candidates[i]
		if c.ruledOut != eligible || onlyUrgent && !r.reasoner.actions[c.action].Urgent {
			continue
		}
		score := c.score
		if r.reasoner.options.Noise > 0 {
			score *= r.noise(c)
		}
		if bits := int64(math.Float64bits(score)); bits > highest {
			best, highest = i, bits
		}
	}
	return best
}

// held returns the index of the running job's last eligible candidate, or -1.
func (r *Runner[A]) held() int {
	if r.running == noJob {
		return -1
	}
	for i := len(r.last.candidates) - 1; i >= 0; i-- {
		if c := &r.last.candidates[i]; c.ruledOut == eligible && c.job() == r.running {
			return i
		}
	}
	return -1
}

// beats reports whether candidate i leads j by more than margin.
func (r *Runner[A]) beats(i, j int, margin float64) bool {
	a, b := &r.last.candidates[i], &r.last.candidates[j]
	return a.score*r.noise(a) > float64(b.score*r.noise(b))+margin
}

// committed reports whether the running action is within its Commit.
func (r *Runner[A]) committed() bool {
	return r.now-r.startedAt < r.reasoner.actions[r.running.action].Commit
}
