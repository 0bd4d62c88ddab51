package bench

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"
)

// A contest is a set of sides that are measured in turn, round after round, so
// that any drift in the machine's speed falls on all of them.
type contest struct {
	name string
	// Every side takes the same steps in a round, each of ops operations.
	steps, ops int
	sides      []side
}

// A side is one way to do a contest's work.
type side struct {
	name string
	// Sides with the same work must end on the same checksum.
	work string
	// open returns a skip if the side cannot run on this machine.
	open func(context.Context) (*runner, error)
}

func sideName(contest, side string) string { return contest + "/side=" + side }

// A skip says why a side cannot be measured here. It does not fail the run.
type skip string

const noData skip = "`GAILAB_DATA` is not set"

func (s skip) Error() string { return string(s) }

// A runner is a side that is ready to be timed.
type runner struct {
	// run takes some steps, and returns the seconds of each.
	run      func(steps int) ([]float64, error)
	checksum func() (uint32, error)
	close    func() // nil if there is nothing to release
	// inProcess is set if the runner's memory is on this process's heap.
	inProcess bool
}

// inProcess returns the runner of a step in Go.
func inProcess(step func() error, checksum func() uint32) *runner {
	seconds := make([]float64, 0, 1024) // so that timing allocates nothing
	run := func(steps int) ([]float64, error) {
		seconds = seconds[:0]
		for range steps {
			began := time.Now()
			if err := step(); err != nil {
				return nil, err
			}
			seconds = append(seconds, time.Since(began).Seconds())
		}
		return seconds, nil
	}
	return &runner{run: run, checksum: func() (uint32, error) { return checksum(), nil }, inProcess: true}
}

// A measurement is what was found of one side.
type measurement struct {
	name, work string // the name includes the contest's
	skipped    skip
	ops        int       // in a round
	perOp      []float64 // seconds, by round
	steps      []float64 // the seconds of every step
	// allocations is the count of the heap's in each round.
	allocations []float64
	checksum    uint32
}

// measure runs the contest. It is an error for sides with the same work to end on different checksums.
func (c contest) measure(ctx context.Context, rounds int, progress func(share float64)) ([]*measurement, error) {
	found, runners, err := c.open(ctx)
	defer closeAll(runners)
	if err != nil {
		return nil, err
	}
	runtime.GC()               // so that no side pays for the set-up's garbage
	warmUp := (rounds + 1) / 2 // rounds that are not counted, in which compilers and agents settle
	for round := -warmUp; round < rounds; round++ {
		for i, m := range found {
			if err := errors.Join(ctx.Err(), m.addRound(runners[i], c.steps, round >= 0)); err != nil {
				return nil, fmt.Errorf("%s: %w", m.name, err)
			}
		}
		progress(float64(warmUp+round+1) / float64(warmUp+rounds))
	}
	return found, compareChecksums(found, runners)
}

// open sets up all the sides at once, as a large crowd takes seconds to make.
func (c contest) open(ctx context.Context) ([]*measurement, []*runner, error) {
	found, runners := make([]*measurement, len(c.sides)), make([]*runner, len(c.sides))
	var group errgroup.Group
	for i, s := range c.sides {
		m := &measurement{name: sideName(c.name, s.name), work: s.work, ops: c.steps * c.ops}
		found[i] = m
		group.Go(func() (err error) {
			runners[i], err = s.open(ctx)
			if err != nil && !errors.As(err, &m.skipped) {
				return fmt.Errorf("%s: %w", m.name, err)
			}
			return nil
		})
	}
	return found, runners, group.Wait()
}

func closeAll(runners []*runner) {
	for _, r := range runners {
		if r != nil && r.close != nil {
			r.close()
		}
	}
}

func (m *measurement) addRound(r *runner, steps int, counted bool) error {
	if m.skipped != "" {
		return nil
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	seconds, err := r.run(steps)
	runtime.ReadMemStats(&after)
	if err != nil || !counted {
		return err
	}
	total := 0.0
	for _, s := range seconds {
		total += s
	}
	m.perOp, m.steps = append(m.perOp, total/float64(m.ops)), append(m.steps, seconds...)
	if r.inProcess {
		m.allocations = append(m.allocations, float64(after.Mallocs-before.Mallocs))
	}
	return nil
}

func compareChecksums(found []*measurement, runners []*runner) (err error) {
	firstAt := map[string]*measurement{}
	for i, m := range found {
		if m.skipped != "" || m.work == "" {
			continue
		}
		m.checksum, err = runners[i].checksum()
		if err != nil {
			return fmt.Errorf("%s: %w", m.name, err)
		}
		if first, ok := firstAt[m.work]; !ok {
			firstAt[m.work] = m
		} else if first.checksum != m.checksum {
			return fmt.Errorf("%s ended on checksum %08x and %s on %08x, so they did not do the same work",
				first.name, first.checksum, m.name, m.checksum)
		}
	}
	return nil
}
