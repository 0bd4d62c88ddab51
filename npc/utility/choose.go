package utility

// The reasons for a choice.
const (
	notYet         = "it has not thought yet"
	nothingToDo    = "every candidate is ruled out"
	scoresHighest  = "it scores highest"
	keptByMomentum = "momentum keeps it"
	keptByCommit   = "it is committed"
	takenAsUrgent  = "it is urgent"
)

// think scores every candidate and returns the job to run.
func (r *Runner[A]) think() (job, error) {
	t := &r.last
	*t = thought{candidates: t.candidates[:0], readings: t.readings[:0], chosen: -1, reason: nothingToDo}
	if r.running == noJob && r.reasoner.options.Noise > 0 {
		r.noiseSeed = r.rng.Uint64()
	}
	r.forgetOldFailures()
	for i := range r.reasoner.actions {
		r.scoreAction(i)
	}
	t.chosen, t.reason = r.choose()
	if t.chosen < 0 {
		return noJob, t.err
	}
	return t.candidates[t.chosen].job, t.err
}

// choose returns the index of the winning candidate, or -1, and the reason.
func (r *Runner[A]) choose() (int, string) {
	t, actions := &r.last, r.reasoner.actions
	best, bestUrgent, held := -1, -1, -1 // indexes of candidates; held is the running job's
	for i := range t.candidates {
		c := &t.candidates[i]
		if c.ruledOut != eligible {
			continue
		}
		if c.job == r.running {
			held = i
		}
		if t.beats(i, best, 0) {
			best = i
		}
		if actions[c.action].Urgent && t.beats(i, bestUrgent, 0) {
			bestUrgent = i
		}
	}
	switch {
	case best < 0:
		return -1, nothingToDo
	case held < 0:
		return best, scoresHighest
	case !t.beats(best, held, 0):
		return held, scoresHighest
	case !r.committed() && t.beats(best, held, r.reasoner.options.Momentum):
		return best, scoresHighest
	case bestUrgent >= 0 && !actions[r.running.action].Urgent && t.beats(bestUrgent, held, 0):
		return bestUrgent, takenAsUrgent
	case r.committed():
		return held, keptByCommit
	}
	return held, keptByMomentum
}

// beats reports whether candidate i leads j by more than margin, or j is -1.
func (t *thought) beats(i, j int, margin float64) bool {
	if j < 0 {
		return true
	}
	a, b := &t.candidates[i], &t.candidates[j]
	return a.score*a.noise > float64(b.score*b.noise)+margin
}

// committed reports whether the running action is within its Commit.
func (r *Runner[A]) committed() bool {
	return r.now-r.startedAt < r.reasoner.actions[r.running.action].Commit
}
