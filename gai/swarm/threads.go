package swarm

import (
	"fmt"
	"runtime"
	"slices"
	"sync"

	"github.com/gailab/gailab/internal/core/vector"
)

const maxThreads = 1024

// SetThreads sets how many goroutines share a tick, the caller's among them,
// from 1 to 1024. It changes no result. The others sleep between ticks, and end
// when the count is set again or the swarm is collected.
func (s *Swarm) SetThreads(n int) error {
	if err := s.checkAtRest(); err != nil {
		return err
	}
	if n < 1 || n > maxThreads {
		return fmt.Errorf("threads: must be from 1 to %d, not %d", maxThreads, n)
	}
	for len(s.workers) < n {
		s.workers = append(s.workers, newWorker(s))
	}
	s.workers = slices.Delete(s.workers, n, len(s.workers))
	if s.helpers != nil {
		s.helpers.cleanup.Stop()
		close(s.helpers.jobs)
		s.helpers = nil
	}
	if n > 1 {
		s.helpers = startHelpers(s, n-1)
	}
	return nil
}

// helpers are the goroutines of all but the first worker. They last from tick
// to tick, as starting one may allocate. Asleep, they hold nothing of the swarm.
type helpers struct {
	jobs    chan *worker
	working sync.WaitGroup
	cleanup runtime.Cleanup // closes jobs when the swarm is collected
}

func startHelpers(s *Swarm, n int) *helpers {
	h := &helpers{jobs: make(chan *worker, n)}
	h.cleanup = runtime.AddCleanup(s, func(jobs chan *worker) { close(jobs) }, h.jobs)
	for range n {
		go func() {
			for w := range h.jobs {
				h.help(w)
			}
		}()
	}
	return h
}

// help does a worker's share of a pass, and keeps any panic for the caller.
func (h *helpers) help(w *worker) {
	defer h.working.Done()
	defer func() { w.panicked = recover() }()
	w.work()
}

// await waits for the workers, and then panics on the caller's goroutine if one of them did.
func (h *helpers) await(workers []*worker) {
	h.working.Wait()
	for _, w := range workers {
		if w.panicked != nil {
			panic(w.panicked)
		}
	}
}

// run shares a pass among the workers, of which the caller is the first.
func (s *Swarm) run(p pass) {
	s.pass = p
	s.claimed.Store(0)
	if needed := min(len(s.workers), len(s.blocks)); needed > 1 {
		s.helpers.working.Add(needed - 1)
		defer s.helpers.await(s.workers[1:needed])
		for _, w := range s.workers[1:needed] {
			s.helpers.jobs <- w
		}
	}
	s.workers[0].work()
}

// work takes runs of blocks until none is left. It puts each block through the
// whole pass while it is in the cache, and meanwhile prefetches the next.
func (w *worker) work() {
	defer w.endShare()
	s := w.swarm
	const runsPerWorker = 16 // enough for all to finish at nearly one time
	length := 1 + len(s.blocks)/(runsPerWorker*len(s.workers))
	for {
		first := int(s.claimed.Add(int64(length))) - length
		if first >= len(s.blocks) {
			w.b = nil
			return
		}
		run := s.blocks[first:min(first+length, len(s.blocks))]
		for i, b := range run {
			if i+1 < len(run) {
				w.ahead = vector.NewTrickle(run[i+1].hot)
			}
			w.runBlock(b, s.pass)
		}
	}
}
