package trials

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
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
	// Restarted, if set, is told at the start if the folder's only unfinished trials are of no use to this run.
	Restarted func()
}

// A queue is the trials that one job still needs.
type queue struct {
	job     Job
	journal *Journal
	done    bitset
	turn    int // counts the trials considered: run 0 of every arm, then run 1, and so on
}

// A task is a trial to make, and then its outcome.
type task struct {
	journal *Journal
	run     func(arm, run int) ([]float64, error)
	row     Row
	err     error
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
		q.journal, err = f.journal(job, func(row Row) error {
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
	f.announce(total-left, total, len(jobs), options)
	done := 0
	take := func() task { return next(queues, options.Shard) }
	return work(ctx, left, options.Workers, take, func(Row) {
		done++
		if options.Progress != nil {
			options.Progress(float64(done) / float64(left))
		}
	})
}

// announce tells whether a run with so many open journals goes on from earlier trials.
func (f *Folder) announce(done, total, journals int, options Options) {
	files, _ := fs.Glob(os.DirFS(f.journals), "*.jsonl") // the pattern is sound
	switch {
	case done > 0 && options.Resumed != nil:
		options.Resumed(done, total)
	case done == 0 && len(files) > journals && options.Restarted != nil:
		options.Restarted()
	}
}

// work makes so many tasks, and keeps each worker one ahead. It writes every row, and calls kept, from this goroutine.
func work(ctx context.Context, count, workers int, take func() task, kept func(Row)) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	workers = min(cmp.Or(workers, runtime.GOMAXPROCS(0)), count)
	tasks, finished := make(chan task, 2*workers), make(chan task, 2*workers)
	defer close(tasks)
	for range workers {
		go serve(ctx, tasks, finished)
	}
	for sent, done := 0, 0; done < count; done++ {
		for ; sent < min(count, done+cap(tasks)); sent++ {
			tasks <- take()
		}
		select {
		case <-ctx.Done():
			return errors.Join(ctx.Err(), salvage(finished))
		case t := <-finished:
			if t.err != nil {
				return errors.Join(t.err, salvage(finished))
			}
			if err := t.journal.Add(t.row); err != nil {
				return err
			}
			kept(t.row)
		}
	}
	return nil
}

// serve is a worker. It takes no more tasks once one has failed.
func serve(ctx context.Context, tasks <-chan task, finished chan<- task) {
	for t := range tasks {
		if ctx.Err() != nil {
			return
		}
		t.row.Values, t.err = t.run(t.row.Arm, t.row.Run)
		finished <- t
		if t.err != nil {
			return
		}
	}
}

// salvage writes the rows that were finished, and waiting, when a run was stopped.
func salvage(finished chan task) error {
	for range len(finished) {
		t := <-finished
		if t.err != nil {
			continue
		}
		if err := t.journal.Add(t.row); err != nil {
			return err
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
			return task{journal: q.journal, run: q.job.Run, row: Row{Arm: arm, Run: run}}
		}
	}
}

func (q *queue) share() float64 { return float64(q.turn) / float64(q.job.size()) }
