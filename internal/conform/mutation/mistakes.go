// Package mutation measures what the conformance harness detects, by running it on
// faulty copies of gump.js: realistic porting mistakes, and mechanical mutants.
package mutation

import (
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
)

// Seeds is how many default runs each mistake must fail: those of seeds 1 to Seeds.
const Seeds = 10

// A Catch is how the harness did on one mistake.
type Catch struct {
	mistakes.Mistake
	// Check is the first fixed test that catches it, on any seed, or "".
	Check string
	// CasesNeeded holds, for each seed on which the generated cases of its first
	// method catch it, how many of them that took.
	CasesNeeded []int
	// Caught counts the seeds on which the default run fails it. For a mistake in
	// a kernel, only the kernels' tests count, as under --partial.
	Caught int
}

// Mistakes runs the default cases on each mistake, up to its first failure.
func Mistakes(ctx context.Context, list []mistakes.Mistake, progress func(share float64)) ([]Catch, error) {
	catches, vectors := make([]Catch, len(list)), new(vectorCache)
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

// A vectorCache makes the cases of each seed and pattern once.
type vectorCache struct{ made sync.Map }

func (c *vectorCache) get(seed int, pattern string) []conformance.Case {
	build, _ := c.made.LoadOrStore(fmt.Sprint(seed, pattern), sync.OnceValue(func() []conformance.Case {
		return slices.Collect(conformance.Vectors(conformance.Options{Seed: uint64(seed), Only: regexp.MustCompile(pattern)}))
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
	methods := slices.DeleteFunc(slices.Clone(m.Methods), func(method string) bool { return isKernel(m.Methods[0]) && !isKernel(method) })
	for _, method := range methods {
		fixed := vectors.get(0, "^(check|vector)/"+method+"(/|$)")
		if n, err := firstFailure(ctx, p, fixed); err != nil {
			return catch, err
		} else if n > 0 {
			catch.Check = fixed[n-1].Test
			break
		}
	}
	for seed := 1; seed <= Seeds; seed++ {
		n, err := firstFailure(ctx, p, vectors.get(seed, "^fuzz/"+methods[0]+"$"))
		if n > 0 {
			catch.CasesNeeded = append(catch.CasesNeeded, n)
		}
		caught := n > 0 || catch.Check != ""
		if !caught && err == nil { // the rest of the run may yet catch it
			only := regexp.MustCompile("/(" + strings.Join(methods, "|") + ")(/|$)")
			var report *conformance.Report
			report, err = conformance.Run(ctx, open, conformance.Options{Seed: uint64(seed), Only: only, FailFast: true})
			caught = err == nil && report.Verdict == conformance.Fails
		}
		if err != nil {
			return catch, err
		}
		if caught {
			catch.Caught++
		}
	}
	return catch, ctx.Err()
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

// MistakesPage returns the catches as Markdown, and whether every mistake was caught on every seed.
func MistakesPage(catches []Catch) (page string, complete bool) {
	var rows strings.Builder
	var always, kernels, byCheck, byCases int
	for _, c := range catches {
		always, kernels = always+count(c.Caught == Seeds), kernels+count(isKernel(c.Methods[0]))
		byCheck, byCases = byCheck+count(c.Check != ""), byCases+count(len(c.CasesNeeded) == Seeds)
		median := "-"
		if n := len(c.CasesNeeded); n > 0 {
			median = fmt.Sprint(slices.Sorted(slices.Values(c.CasesNeeded))[n/2])
		}
		fmt.Fprintf(&rows, "| %s | %s | %s | %d | %s | %d | %s |\n",
			c.Name, cell(strings.TrimSuffix(c.Cause, ",")), c.Section, c.Caught, cell(c.Check), len(c.CasesNeeded), median)
	}
	return fmt.Sprintf(`# Detection power: realistic mistakes

The default run catches **%d of %d** porting mistakes on every one of seeds 1 to %d. %d of the mistakes are in kernels, and count as
caught only if the kernels' own tests catch them, as under `+"`--partial`"+`. Fixed checks and vectors alone catch %d. The generated
cases of a mistake's first method alone catch %d on every seed.

Each mistake is an edited copy of gump.js. They were written from the specification, without sight of the harness's tests.
But a mistake that is missed gets a new check, so expect a lower share for faults that the harness has never met.
To make this page: `+"`conformance mutants`"+`.

| mistake | what it is | spec | seeds caught | first fixed test to catch it | seeds caught by generated cases alone | median cases needed |
|---|---|---|---|---|---|---|
%s`, always, len(catches), Seeds, kernels, byCheck, byCases, &rows), always == len(catches)
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}

// cell keeps text from acting as Markdown in a table.
var cell = strings.NewReplacer("|", `\|`, "*", `\*`, "<", "&lt;", "`", "\\`", "$", `\$`, "_", `\_`, "[", `\[`).Replace
