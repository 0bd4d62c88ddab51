package trials

import (
	"cmp"
	"context"
	"errors"
	"runtime"
)

// Options say how trials are run. None changes a row.
type Options struct {
	Shard Shard
	// Workers is how many trials run at once; 0 means one for each core.
	Workers int
	// Progress, if set, is told what share of the trials that were left is done.
	Progress func(share float64)
	// Resumed, if set, is told at the start if some trials were done before.
	Resumed func(done, total int)
}

// A queue is the trials that one job still needs.
type queue struct {
	job     Job
	journal *Journal
	done    bitset
	turn    int // counts the trials considered: run 0 of every arm, then run 1, and so on
}

type task struct {
	queue *queue
	row   Row
	err   error
}

// Run makes the trials of the shard that the folder's journals lack. If ctx ends,
// it returns at once, and the trials under way are dropped.
func (f *Folder) Run(ctx context.Context, jobs []Job, options Options) (err error) {
	var queues []*queue
	defer func() {
		for _, q := range queues {
			err = errors.Join(err, q.journal.Close())
		}
	}()
	left, total := 0, 0
	for _, job := range jobs {
		q := &queue{job: job, done: newBitset(job.size())}
		q.journal, err = f.Journal(job, func(row Row) error {
			q.done.set(row.Arm*job.Runs + row.Run)
			return nil
		})
		if err != nil {
			return err
		}
		queues = append(queues, q)
		for trial := range job.size() {
			if options.Shard.holds(trial) {
				total++
				if !q.done.has(trial) {
					left++
				}
			}
		}
	}
	if left < total && options.Resumed != nil {
		options.Resumed(total-left, total)
	}
	return work(ctx, queues, left, options)
}

// work keeps each worker one task ahead, and writes every row from this goroutine.
func work(ctx context.Context, queues []*queue, left int, options Options) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	workers := min(cmp.Or(options.Workers, runtime.GOMAXPROCS(0)), left)
	tasks, finished := make(chan task, 2*workers), make(chan task, 2*workers)
	defer close(tasks)
	for range workers {
		go func() {
			for t := range tasks {
				if ctx.Err() == nil {
					t.row.Values, t.err = t.queue.job.Run(t.row.Arm, t.row.Run)
					finished <- t
				}
			}
		}()
	}
	for sent, done := 0, 0; done < left; done++ {
		for ; sent < min(left, done+cap(tasks)); sent++ {
			tasks <- next(queues, options.Shard)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case t := <-finished:
			if t.err != nil {
				return t.err
			}
			if err := t.queue.journal.Add(t.row); err != nil {
				return err
			}
		}
		if options.Progress != nil {
			options.Progress(float64(done+1) / float64(left))
		}
	}
	return nil
}

// next takes from the job that is furthest behind. Short and long trials are thus
// mixed evenly, and the share of trials done is the share of the time.
func next(queues []*queue, shard Shard) task {
	for {
		q := queues[0]
		for _, other := range queues[1:] {
			if other.share() < q.share() {
				q = other
			}
		}
		arm, run := q.turn%q.job.Arms, q.turn/q.job.Arms
		q.turn++
		if trial := arm*q.job.Runs + run; shard.holds(trial) && !q.done.has(trial) {
			return task{queue: q, row: Row{Arm: arm, Run: run}}
		}
	}
}

func (q *queue) share() float64 { return float64(q.turn) / float64(q.job.size()) }
