package conformance

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/gailab/gailab/conformance/port"
	"github.com/gailab/gailab/internal/wire"
	"github.com/gailab/gailab/property"
)

const (
	maxRestarts = 3
	// A round gives each generated test its perRound cases, so that all tests advance together.
	defaultRounds = DefaultCases / loopRound
	// fixedRound is the round, before all others, of the checks and vectors.
	fixedRound = -1
)

// A run is the state of one call of Run.
type run struct {
	Options
	hello greeting
	tests []*tally
	began time.Time

	mu            sync.Mutex // guards what follows, and the tallies
	stopped       string     // why the run ended early, or ""
	faults        int        // crashes, hangs and garbled replies, known failures aside
	done, planned int        // cases, for Progress
}

// A tally is a test's progress in a run.
type tally struct {
	*test
	known bool // it is listed as a known failure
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
}

func newRun(options Options, hello greeting, tests []*test) *run {
	r := &run{Options: options, hello: hello, began: time.Now()}
	for _, t := range tests {
		size := t.size(cmp.Or(options.Cases, DefaultCases))
		state := &tally{
			test:     t,
			known:    slices.Contains(options.KnownFailures, t.name),
			required: size,
			limit:    size,
		}
		switch {
		case t.stage == echoStage: // it takes many numbers to catch a reader that is rarely wrong
			state.required = t.size(DefaultCases)
			state.limit = max(size, state.required)
		case options.Duration > 0 && t.perRound > 0:
			state.required = min(size, t.perRound)
			if options.Cases == 0 {
				state.limit = math.MaxInt32
			}
		}
		r.tests = append(r.tests, state)
		if r.has(t.needs...) {
			r.planned += state.required
		}
	}
	return r
}

// has reports whether the port's hello lists all these methods.
func (r *run) has(methods ...string) bool {
	return !slices.ContainsFunc(methods, func(m string) bool { return !slices.Contains(r.hello.Methods, m) })
}

// execute runs the echo tests alone, and the others only if numbers get through.
func (r *run) execute(ctx context.Context, first port.Port, open func() port.Port) {
	for j := range r.stageJobs(echoStage) {
		r.work(ctx, first, j)
	}
	jobs := make(chan job)
	var workers sync.WaitGroup
	for i := range max(1, r.Workers) {
		workers.Go(func() {
			p := first
			if i > 0 {
				p = open()
				defer p.Close()
				if _, err := greet(ctx, p); err != nil {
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
		jobs <- j
	}
	close(jobs)
	workers.Wait()
}

// jobs yields the rest of a default run stage by stage, and then any further rounds.
func (r *run) jobs() iter.Seq[job] {
	return func(yield func(job) bool) {
		for _, s := range []stage{kernelStage, loopStage, slowStage} {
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
			if !anyJob {
				return
			}
		}
	}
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
		j.from = round * t.perRound
		j.to = min(j.from+t.perRound, t.limit)
	}
	timeUp := r.Duration > 0 && j.from >= t.required && time.Since(r.began) >= r.Duration
	if j.from >= j.to || timeUp {
		return job{}, false
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return j, r.stopped == "" && t.finding == nil
}

// work judges a job's cases, and adds them to the test's tally.
func (r *run) work(ctx context.Context, p port.Port, j job) {
	r.mu.Lock()
	stopped := r.stopped != ""
	r.mu.Unlock()
	if stopped {
		return
	}
	try := r.tryCases
	if j.law != nil {
		try = r.tryLaw
	}
	judged, tooClose, found := try(ctx, p, j)

	r.mu.Lock()
	defer r.mu.Unlock()
	j.judged += judged
	j.tooClose += tooClose
	r.done += judged
	if found != nil {
		r.record(j.tally, found)
	}
	if r.Progress != nil {
		share := float64(r.done) / float64(r.planned)
		if r.Duration > 0 {
			share = float64(time.Since(r.began)) / float64(r.Duration)
		}
		r.Progress(min(1, share))
	}
}

// record notes a failing case, and stops the run if it should not go on.
func (r *run) record(t *tally, found *finding) {
	if t.finding == nil || found.index < t.finding.index {
		t.finding = found
	}
	if found.fault != nil && !t.known {
		r.faults++
	}
	switch {
	case r.stopped != "":
	case t.stage == echoStage:
		r.stopped = "numbers do not get through unchanged, so nothing else can be judged"
	case r.faults > maxRestarts:
		r.stopped = fmt.Sprintf("the port had been restarted %d times", maxRestarts)
	case r.FailFast && !t.known:
		r.stopped = "it was to stop at the first failure"
	}
}

// tryCases judges a job's cases up to the first that fails.
func (r *run) tryCases(ctx context.Context, p port.Port, j job) (judged, tooClose int, _ *finding) {
	for index := j.from; index < j.to; index++ {
		q := r.fit(j.question(r.Seed, index))
		found, wasTooClose := r.judge().ask(ctx, p, q)
		if ctx.Err() != nil {
			break
		}
		judged++
		if wasTooClose {
			tooClose++
		}
		if found != nil {
			found.index = index
			return judged, tooClose, found
		}
	}
	return judged, tooClose, nil
}

// fit keeps a case within what the port claims to do. It returns the zero question if it cannot.
func (r *run) fit(q question) question {
	switch {
	case q.method == "echo" && r.Tolerance > 0: // float32 has a narrower range
		params, _ := wire.Decode(q.params)
		tooLarge := func(x any) bool { return math.Abs(wire.At[float64](x)) > 1e38 }
		values := slices.DeleteFunc(wire.At[wire.List](params, "values"), tooLarge)
		return question{method: q.method, params: wire.Encode(wire.Object{"values": values})}
	case (q.method == "save" || q.method == "resume") && !r.has("brain", "squad", "pool"):
		if params, _ := wire.Decode(q.params); !r.has(wire.At[string](params, "of")) {
			return question{}
		}
	}
	return q
}

func (r *run) judge() judge { return judge{r.Tolerance, r.SameMessages} }

// tryLaw is tryCases for a law.
func (r *run) tryLaw(ctx context.Context, p port.Port, j job) (judged, tooClose int, found *finding) {
	options := property.Options{
		Seed:       r.Seed,
		First:      j.from,
		Cases:      j.to - j.from,
		Tolerance:  r.Tolerance,
		ShrinkTime: -1, // shrinking waits until failures have been grouped
	}
	err := j.law.Check(ctx, p, options)
	var violation *property.Violation
	switch {
	case ctx.Err() != nil:
		return 0, 0, nil
	case errors.As(err, &violation):
		found = lawFinding(question{method: j.law.Methods[0], params: violation.Params, law: j.law}, violation.Err)
		found.index = violation.Index
		return violation.Index - j.from + 1, 0, found
	case err != nil:
		return 0, 0, nil // the test is reported as not run
	}
	return options.Cases, 0, nil
}
