package conformance

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/gailab/gailab/internal/wire"
	"github.com/gailab/gailab/property"
)

// work judges a job's cases, and adds them to the test's tally.
func (r *run) work(ctx context.Context, p *session, j job) {
	r.mu.Lock()
	needless := r.stopped != "" || j.finding != nil && j.finding.index < j.from
	r.mu.Unlock()
	if needless {
		return
	}
	try := r.tryCases
	if j.law != nil {
		try = r.tryLaw
	}
	judged, tooClose, found := try(ctx, p, j)
	if found != nil {
		found.earlier = p.beforeLast()
	}

	r.mu.Lock()
	defer r.mu.Unlock()
	j.judged += judged
	j.tooClose += tooClose
	r.done += judged * caseCost[j.stage]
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

// prepare returns a job's cases, with the Go runtime's answers.
func (r *run) prepare(j job) (questions []question) {
	for index := j.from; index < j.to; index++ {
		q := r.fit(j.question(r.Seed, index))
		if q.method != "" {
			want := q.goAnswer()
			q.stored = &want
		}
		questions = append(questions, q)
	}
	return questions
}

// tryCases judges a job's cases up to the first that fails.
func (r *run) tryCases(ctx context.Context, p *session, j job) (judged, tooClose int, _ *finding) {
	for i, q := range j.questions() {
		found, wasTooClose := r.judge().ask(ctx, p, q)
		if ctx.Err() != nil {
			break
		}
		judged++
		if wasTooClose {
			tooClose++
		}
		if found != nil {
			found.index = j.from + i
			return judged, tooClose, found
		}
	}
	return judged, tooClose, nil
}

// fit keeps a case within what the port claims to do. It returns the zero question if it cannot.
func (r *run) fit(q question) question {
	q.contract = cmp.Or(q.contract, r.hello.Contract)
	switch {
	case q.method == "echo" && r.Tolerance > 0: // float32 has a narrower range
		params, _ := wire.Decode(q.params)
		tooLarge := func(x any) bool { return math.Abs(wire.At[float64](x)) > 1e38 }
		values := slices.DeleteFunc(wire.At[wire.List](params, "values"), tooLarge)
		return q.with(wire.Object{"values": values})
	case !q.isWellFormed():
		return question{}
	case (q.method == "save" || q.method == "resume") && !r.has("brain", "squad", "pool"):
		if params, _ := wire.Decode(q.params); !r.has(wire.At[string](params, "of")) {
			return question{}
		}
	}
	return q
}

func (r *run) judge() judge { return judge{r.Tolerance, r.SameMessages} }

// tryLaw is tryCases for a law.
func (r *run) tryLaw(ctx context.Context, p *session, j job) (judged, tooClose int, found *finding) {
	options := property.Options{
		Seed:       r.Seed,
		First:      j.from,
		Cases:      j.to - j.from,
		Tolerance:  r.Tolerance,
		ShrinkTime: -1, // shrinking waits until failures have been grouped
	}
	err := j.law.Check(wire.WithContract(ctx, r.hello.Contract), p, options)
	var violation *property.Violation
	switch {
	case ctx.Err() != nil:
		return 0, 0, nil
	case errors.As(err, &violation):
		q := question{contract: r.hello.Contract, method: j.law.Methods[0], params: violation.Params, law: j.law}
		found = lawFinding(q, violation.Err)
		found.index = violation.Index
		return violation.Index - j.from + 1, 0, found
	case err != nil:
		return 0, 0, nil // the test is reported as not run
	}
	return options.Cases, 0, nil
}
