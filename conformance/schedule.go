package conformance

import (
	"cmp"
	"context"
	"iter"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/gailab/gailab/conformance/port"
	"github.com/gailab/gailab/internal/conform/handshake"
)

const (
	maxRestarts = 3
	// jobsAhead is how many jobs have their cases made before a worker is ready for them.
	jobsAhead = 16
	// A round gives each generated test its share of a default run, so that all tests advance together.
	defaultRounds = 10
	// fixedRound is the round, before all others, of the checks and vectors.
	fixedRound = -1
)

// A run is the state of one call of Run.
type run struct {
	Options
	hello handshake.Greeting
	tests []*tally
	began time.Time

	mu            sync.Mutex // guards what follows, and the tallies
	stopped       string     // why the run ended early, or ""
	faults        int        // crashes, hangs and garbled replies, known failures aside
	done, planned int        // cases times their cost, for Progress
}

// A tally is a test's progress in a run.
type tally struct {
	*test
	listed bool // it is named as a known failure, and so must fail
	known  bool // it may fail
	// required cases must be judged for the test to pass, and at most limit are.
	required, limit int
	// judged counts cases, and tooClose those of them that were compared only in part.
	judged, tooClose int
	finding          *finding // of the failing case with the lowest index
}

// A job is some consecutive cases of a test.
type job struct {
	*tally
	from, to int // indexes of cases; to is not included
	// questions makes the cases, with their right answers, once. A law makes its own.
	questions func() []question
}

func newRun(options Options, hello handshake.Greeting, tests []*test) *run {
	r := &run{Options: options, hello: hello, began: time.Now()}
	for _, t := range tests {
		size := t.size(cmp.Or(options.Cases, DefaultCases))
		listed := slices.Contains(options.KnownFailures, t.name)
		state := &tally{
			test:     t,
			listed:   listed,
			known:    listed || t.family != nil && slices.Contains(options.KnownFailures, "fuzz/"+t.method),
			required: size,
			limit:    size,
		}
		switch {
		case t.stage == echoStage: // it takes many numbers to catch a reader that is rarely wrong
			state.required = t.size(DefaultCases)
			state.limit = max(size, state.required)
		case options.Duration > 0 && !t.isFixed():
			state.required = min(size, t.startOf(1))
			if options.Cases == 0 {
				state.limit = math.MaxInt32
			}
		}
		r.tests = append(r.tests, state)
		if r.has(t.needs...) {
			r.planned += state.required * caseCost[t.stage]
		}
	}
	return r
}

// has reports whether the port's hello lists all these methods.
func (r *run) has(methods ...string) bool {
	return !slices.ContainsFunc(methods, func(m string) bool { return !slices.Contains(r.hello.Methods, m) })
}

// execute runs the echo tests alone, and the others only if numbers get through.
func (r *run) execute(ctx context.Context, first *session, open func() port.Port) {
	for j := range r.stageJobs(echoStage) {
		r.work(ctx, first, j)
	}
	jobs := make(chan job, jobsAhead)
	var workers sync.WaitGroup
	for i := range max(1, r.Workers) {
		workers.Go(func() {
			p := first
			if i > 0 {
				p = newSession(open)
				defer p.Close()
				if _, err := handshake.Greet(ctx, p, r.hello.Contract); err != nil {
					return // a port that cannot run twice at once is checked by one worker
				}
			}
			for j := range jobs {
				r.work(ctx, p, j)
			}
		})
	}
	for j := range r.jobs() {
		if ctx.Err() != nil {
			break
		}
		if j.law == nil {
			go j.questions() // while the workers are busy with earlier jobs
		}
		jobs <- j
	}
	close(jobs)
	workers.Wait()
}

// jobs yields the rest of a default run stage by stage, and then any further rounds.
func (r *run) jobs() iter.Seq[job] {
	return func(yield func(job) bool) {
		for _, s := range []stage{kernelStage, loopStage, wideStage, slowStage} {
			for j := range r.stageJobs(s) {
				if !yield(j) {
					return
				}
			}
		}
		for round := defaultRounds; ; round++ {
			anyJob := false
			for _, t := range r.tests {
				j, ok := r.job(t, round)
				if !ok {
					continue
				}
				anyJob = true
				if !yield(j) {
					return
				}
			}
			if !anyJob && r.isExhausted(round) {
				return
			}
		}
	}
}

// isExhausted reports whether no test will have a job after a round in which none had. One with few cases skips rounds.
func (r *run) isExhausted(round int) bool {
	for _, t := range r.tests {
		for later := round + 1; later <= round+defaultRounds; later++ {
			if _, ok := r.job(t, later); ok {
				return false
			}
		}
	}
	return true
}

// stageJobs yields a stage's fixed tests, and then its default rounds.
func (r *run) stageJobs(s stage) iter.Seq[job] {
	return func(yield func(job) bool) {
		for round := fixedRound; round < defaultRounds; round++ {
			for _, t := range r.tests {
				if t.stage != s {
					continue
				}
				if j, ok := r.job(t, round); ok && !yield(j) {
					return
				}
			}
		}
	}
}

// job returns a test's share of a round, if it has one.
func (r *run) job(t *tally, round int) (job, bool) {
	if t.isFixed() != (round == fixedRound) || !r.has(t.needs...) {
		return job{}, false
	}
	j := job{tally: t, from: 0, to: t.limit}
	if !t.isFixed() {
		j.from = t.startOf(round)
		j.to = min(t.startOf(round+1), t.limit)
	}
	j.questions = sync.OnceValue(func() []question { return r.prepare(j) })
	timeUp := r.Duration > 0 && j.from >= t.required && time.Since(r.began) >= r.Duration
	if j.from >= j.to || timeUp {
		return job{}, false
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return j, r.stopped == "" && t.finding == nil
}
