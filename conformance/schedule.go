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
	maxRestarts   = 3
	defaultRounds = DefaultCases / loopRound
)

// A run is the state of one call of Run.
type run struct {
	Options
	hello greeting
	tests []*tally
	began time.Time

	mu            sync.Mutex // guards what follows, and the tallies
	stopped       string
	faults        int
	done, planned int
}

// A tally is a test's progress in a run.
type tally struct {
	*test
	known bool
	// required cases must be judged for the test to pass, and at most limit are.
	required, limit  int
	judged, tooClose int
	finding          *finding // of the failing case with the lowest index
}

// A job is some consecutive cases of a test.
type job struct {
	*tally
	from, to int
}

func newRun(options Options, hello greeting, tests []*test) *run {
	r := &run{Options: options, hello: hello, began: time.Now()}
	for _, t := range tests {
		size := t.size(cmp.Or(options.Cases, DefaultCases))
		state := &tally{test: t, known: slices.Contains(options.KnownFailures, t.name), required: size, limit: size}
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
		for round, more := defaultRounds, true; more; round++ {
			more = false
			for _, t := range r.tests {
				if j, ok := r.job(t, round); ok {
					if more = true; !yield(j) {
						return
					}
				}
			}
		}
	}
}

// stageJobs yields a stage's fixed tests, and then its default rounds.
func (r *run) stageJobs(s stage) iter.Seq[job] {
	return func(yield func(job) bool) {
		for round := -1; round < defaultRounds; round++ {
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

// job returns a test's share of a round, if it has one. Fixed tests are in round -1.
func (r *run) job(t *tally, round int) (job, bool) {
	j := job{t, 0, t.limit}
	if t.perRound > 0 {
		j.from, j.to = round*t.perRound, min((round+1)*t.perRound, t.limit)
	}
	timeUp := r.Duration > 0 && j.from >= t.required && time.Since(r.began) >= r.Duration
	r.mu.Lock()
	defer r.mu.Unlock()
	return j, (t.perRound == 0) == (round < 0) && j.from < j.to && !timeUp && r.has(t.needs...) && r.stopped == "" && t.finding == nil
}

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
	j.judged, j.tooClose, r.done = j.judged+judged, j.tooClose+tooClose, r.done+judged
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

func (r *run) tryCases(ctx context.Context, p port.Port, j job) (judged, tooClose int, found *finding) {
	for index := j.from; index < j.to && found == nil; index++ {
		q := r.fit(j.question(r.Seed, index))
		var cut bool
		if found, cut = r.judge().ask(ctx, p, q); ctx.Err() != nil {
			return judged, tooClose, nil
		}
		if judged++; cut {
			tooClose++
		}
		if found != nil {
			found.index = index
		}
	}
	return judged, tooClose, found
}

// fit keeps a case within what the port claims to do.
func (r *run) fit(q question) question {
	switch {
	case q.method == "echo" && r.Tolerance > 0: // float32 has a narrower range
		params, _ := wire.Decode(q.params)
		values := slices.DeleteFunc(wire.At[wire.List](params, "values"), func(x any) bool { return math.Abs(wire.At[float64](x)) > 1e38 })
		return question{method: q.method, params: wire.Encode(wire.Object{"values": values})}
	case (q.method == "save" || q.method == "resume") && !r.has("brain", "squad", "pool"):
		if params, _ := wire.Decode(q.params); !r.has(wire.At[string](params, "of")) {
			return question{}
		}
	}
	return q
}

func (r *run) judge() judge { return judge{r.Tolerance, r.SameMessages} }

func (r *run) tryLaw(ctx context.Context, p port.Port, j job) (judged, tooClose int, found *finding) {
	// Shrinking waits until failures have been grouped.
	options := property.Options{Seed: r.Seed, First: j.from, Cases: j.to - j.from, Tolerance: r.Tolerance, ShrinkTime: -1}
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
