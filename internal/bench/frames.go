package bench

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/gai/swarm"
	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/core/vector"
)

// framesContest times whole frames of n standard agents. An operation is one agent's frame.
func framesContest(n int, sides ...side) contest {
	const fullCrowd = 100_000 // a smaller one runs more frames, to make its rounds as long
	return contest{name: framesName(n), steps: 4 * max(1, fullCrowd/n), ops: n, sides: sides}
}

func framesName(n int) string { return fmt.Sprint("Frame/agents=", n) }

const standardWork = "standard agents"

func newSwarm(profile []byte, game swarm.Bindings, n int) (*swarm.Swarm, error) {
	s, err := swarm.Load(profile, game)
	if err != nil {
		return nil, err
	}
	return s, eachGenome(n, func(id int, genome gai.Genome) error { return s.Join(id, genome, 0) })
}

func swarmSide(name string, n, threads int) side {
	return side{name, standardWork, func(context.Context) (*runner, error) {
		if cores := runtime.GOMAXPROCS(0); threads > cores {
			return nil, skip(fmt.Sprintf("it needs %d cores, and has %d", threads, cores))
		}
		w := newWorld(n)
		s, err := newSwarm(standardProfile, w.forSwarm(), n)
		if err != nil {
			return nil, err
		}
		return inProcess(func() error { w.frame++; return s.Tick(frameDt) }, w.checksum), s.SetThreads(threads)
	}}
}

// portable makes a side run without the AVX2 kernels.
func portable(s side) side {
	return side{s.name, s.work, func(ctx context.Context) (*runner, error) {
		r, err := s.open(ctx)
		if err != nil {
			return nil, err
		}
		run := r.run
		r.run = func(steps int) ([]float64, error) {
			defer func(was bool) { vector.UseAVX2 = was }(vector.UseAVX2)
			vector.UseAVX2 = false
			return run(steps)
		}
		return r, nil
	}}
}

func newBrains(profile []byte, game tree.Bindings[int32], n int) ([]*gai.Brain[int32], error) {
	compiled, err := gai.Load(profile, game)
	if err != nil {
		return nil, err
	}
	brains := make([]*gai.Brain[int32], n)
	return brains, eachGenome(n, func(id int, genome gai.Genome) (err error) {
		brains[id], err = compiled.NewBrain(int32(id), genome, 0)
		return err
	})
}

func tickAll(brains []*gai.Brain[int32]) error {
	for _, brain := range brains {
		if err := brain.Tick(frameDt); err != nil {
			return err
		}
	}
	return nil
}

func brainsSide(n int) side {
	return side{"brains", standardWork, func(context.Context) (*runner, error) {
		w := newWorld(n)
		brains, err := newBrains(standardProfile, w.forBrains(), n)
		return inProcess(func() error { w.frame++; return tickAll(brains) }, w.checksum), err
	}}
}

// streamSide only reads as much memory as n agents take, in order, with the widest loads at hand.
func streamSide(n int, bytesPerAgent float64) side {
	return side{name: "stream", open: func(context.Context) (*runner, error) {
		memory := slices.Repeat([]float64{1}, int(float64(n)*bytesPerAgent/8))
		return inProcess(func() error {
			if vector.HasNaN(memory) {
				return errors.New("the memory has changed")
			}
			return nil
		}, nil), nil
	}}
}

// swarmBytesPerAgent measures the heap that a large swarm of standard agents holds after a frame.
func swarmBytesPerAgent() (float64, error) {
	const n = 64 * 1024
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // the first only moves what is in pools aside
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	game := newWorld(n).forSwarm()
	before := heap()
	s, err := newSwarm(standardProfile, game, n)
	if err == nil {
		err = s.Tick(frameDt)
	}
	defer runtime.KeepAlive(s)
	return (heap() - before) / n, err
}
