// Package mutation measures what the conformance harness detects, by running it on
// faulty copies of gump.js: realistic porting mistakes, and mechanical mutants.
// The command "conformance mutants" prints the pages that it makes.
package mutation

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/gailab/gailab/conformance"
	"github.com/gailab/gailab/conformance/port"
	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/conform/mistakes"
	"github.com/gailab/gailab/internal/wire"
)

// Seeds is how many default runs each mistake must fail: those of seeds 1 to Seeds.
const Seeds = 10

// A Catch is how the harness did on one mistake.
type Catch struct {
	mistakes.Mistake
	// Check is the first fixed test that catches it, on any seed, or "".
	Check string
	// CasesNeeded holds, for each seed on which the cases of its Family, or else
	// the small ones of its first method, catch it, how many of them that took.
	CasesNeeded []int
	// Caught counts the seeds on which the default run fails it. For a mistake in
	// a kernel, only the kernels' tests count, as under --partial.
	Caught int
}

// Mistakes runs the default cases on each mistake, up to its first failure.
func Mistakes(ctx context.Context, list []mistakes.Mistake, progress func(share float64)) ([]Catch, error) {
	catches := make([]Catch, len(list))
	vectors := new(vectorCache)
	err := forEach(ctx, len(list), progress, func(i int) (err error) {
		catches[i], err = tryMistake(ctx, list[i], vectors)
		return err
	})
	return catches, err
}

// forEach does n tasks on all cores.
func forEach(ctx context.Context, n int, progress func(share float64), task func(i int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	var mu sync.Mutex
	done := 0
	for i := range n {
		group.Go(func() error {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			err := task(i)
			mu.Lock()
			defer mu.Unlock()
			done++
			progress(float64(done) / float64(n))
			return err
		})
	}
	return group.Wait()
}

// A vectorCache makes the cases of each contract, seed and pattern once.
type vectorCache struct{ made sync.Map }

// get leaves out the cases that an earlier contract has too, as a mistake in a later one cannot show in them.
func (c *vectorCache) get(contract, seed int, pattern string) []conformance.Case {
	build, _ := c.made.LoadOrStore(fmt.Sprint(contract, seed, pattern), sync.OnceValue(func() []conformance.Case {
		options := conformance.Options{Contract: contract, Seed: uint64(seed), Only: regexp.MustCompile(pattern)}
		isEarlier := func(c conformance.Case) bool { return max(c.Contract, wire.Contract) < contract }
		return slices.DeleteFunc(slices.Collect(conformance.Vectors(options)), isEarlier)
	}))
	return build.(func() []conformance.Case)()
}

func isKernel(method string) bool { return cases.Lookup(method).Kernel }

func tryMistake(ctx context.Context, m mistakes.Mistake, vectors *vectorCache) (Catch, error) {
	catch := Catch{Mistake: m}
	source, err := m.Source()
	if err != nil {
		return catch, err
	}
	open := func() port.Port { return mistakes.Port(source, 0) }
	p := open()
	methods := slices.Clone(m.Methods)
	if isKernel(methods[0]) {
		methods = slices.DeleteFunc(methods, func(method string) bool { return !isKernel(method) })
	}
	catch.Check, err = firstFailedCheck(ctx, p, m.Contract(), methods, vectors)
	if err != nil {
		return catch, err
	}
	small := "fuzz/" + methods[0]
	if m.Contract() > wire.Contract {
		small += fmt.Sprint("/contract-", m.Contract())
	}
	generated := "^" + cmp.Or(m.Family, small) + "$"
	for seed := 1; seed <= Seeds; seed++ {
		n, err := firstFailure(ctx, p, vectors.get(m.Contract(), seed, generated))
		if n > 0 {
			catch.CasesNeeded = append(catch.CasesNeeded, n)
		}
		if err != nil {
			return catch, err
		}
		caught := n > 0 || catch.Check != ""
		if !caught { // the rest of the run may yet catch it
			caught, err = runFails(ctx, open, methods, seed)
			if err != nil {
				return catch, err
			}
		}
		if caught {
			catch.Caught++
		}
	}
	return catch, ctx.Err()
}

// firstFailedCheck returns the name of the first check or vector test of these methods that a port fails, or "".
func firstFailedCheck(ctx context.Context, p port.Port, contract int, methods []string, vectors *vectorCache) (string, error) {
	for _, method := range methods {
		fixed := vectors.get(contract, 0, "^(check|vector)/"+method+"(/|$)")
		n, err := firstFailure(ctx, p, fixed)
		if err != nil {
			return "", err
		}
		if n > 0 {
			return fixed[n-1].Test, nil
		}
	}
	return "", nil
}

// runFails reports whether a default run of these methods' tests fails a port.
func runFails(ctx context.Context, open func() port.Port, methods []string, seed int) (bool, error) {
	only := regexp.MustCompile("/(" + strings.Join(methods, "|") + ")(/|$)")
	report, err := conformance.Run(ctx, open, conformance.Options{Seed: uint64(seed), Only: only, FailFast: true})
	if err != nil {
		return false, err
	}
	return report.Verdict == conformance.Fails, nil
}

// firstFailure returns the number, from 1, of the first case that a port fails, or 0.
func firstFailure(ctx context.Context, p port.Port, list []conformance.Case) (int, error) {
	for i := range list {
		if failures, _, err := conformance.Replay(ctx, p, list[i:i+1]); err != nil || len(failures) > 0 {
			return i + 1, err
		}
	}
	return 0, nil
}
