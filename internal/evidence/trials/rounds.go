package trials

import (
	"context"
	"errors"
)

// Rounds runs trials that are not all known at the start, as what a search tries depends on what it has found.
// The trials are numbered in the order in which they are asked for. A caller that asks for the same ones again,
// after a run was cut short, gets the finished ones from the journal.
type Rounds struct {
	journal *Journal
	options Options
	rows    map[int][]float64 // finished, and not yet returned, by number
	asked   int               // the number of the next trial
	left    int               // how many had still to be made at the start
	made    int
}

// Rounds opens the journal of a job with one arm, whose Run is not used.
func (f *Folder) Rounds(job Job, options Options) (r *Rounds, err error) {
	r = &Rounds{options: options, rows: map[int][]float64{}}
	r.journal, err = f.journal(job, func(row Row) error {
		r.rows[row.Run] = row.Values
		return nil
	})
	if err != nil {
		return nil, err
	}
	r.left = job.Runs - len(r.rows)
	f.announce(len(r.rows), job.Runs, 1, options)
	return r, nil
}

// Next returns the rows of the next count trials, which it gives to run as 0, 1 and so on.
func (r *Rounds) Next(ctx context.Context, count int, run func(trial int) ([]float64, error)) ([][]float64, error) {
	first := r.asked
	r.asked += count
	var missing []int
	for number := first; number < r.asked; number++ {
		if r.rows[number] == nil {
			missing = append(missing, number)
		}
	}
	runNumbered := func(_, number int) ([]float64, error) { return run(number - first) }
	take := func() task {
		t := task{journal: r.journal, run: runNumbered, row: Row{Run: missing[0]}}
		missing = missing[1:]
		return t
	}
	if err := errors.Join(ctx.Err(), work(ctx, len(missing), r.options.Workers, take, r.keep)); err != nil {
		return nil, err
	}
	rows := make([][]float64, count)
	for i := range rows {
		rows[i] = r.rows[first+i]
		delete(r.rows, first+i)
	}
	return rows, nil
}

func (r *Rounds) keep(row Row) {
	r.rows[row.Run] = row.Values
	r.made++
	if r.options.Progress != nil {
		r.options.Progress(float64(r.made) / float64(r.left))
	}
}

// Close ends the writing.
func (r *Rounds) Close() error { return r.journal.Close() }
