package power

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"time"

	"github.com/gailab/gailab/conformance"
	"github.com/gailab/gailab/conformance/port"
	"github.com/gailab/gailab/internal/wire"
)

const unitTestTime = 2 * time.Minute

// A Fate is what became of a mechanical mutant.
type Fate int

// The fates, from the strongest evidence to none.
const (
	// Answer: the default run of any port fails it.
	Answer Fate = iota
	// Message: only an error message changed, which the default run of gump.js compares.
	Message
	// UnitTest: it shows only outside the protocol, and gump.test.js fails it.
	UnitTest
	// Equivalent: nothing fails it, and equivalent.txt says why nothing can.
	Equivalent
	Survived
)

// An Outcome is a mutant and its fate. Reason is given for an equivalent one.
type Outcome struct {
	Mutant
	Fate   Fate
	Reason string
}

// Mechanical tries every mutant, whose key matches only, of the gump.js in a
// folder that also holds its adapter, server and tests. It uses Node, as goja
// would take hours.
func Mechanical(ctx context.Context, folder string, only *regexp.Regexp, progress func(share float64)) ([]Outcome, error) {
	source, err := os.ReadFile(filepath.Join(folder, "gump.js"))
	if err != nil {
		return nil, err
	}
	list, err := mutants(string(source))
	if err != nil {
		return nil, err
	}
	list = slices.DeleteFunc(list, func(m Mutant) bool { return !only.MatchString(fmt.Sprintf("%d: %s", m.Line, m.Key)) })
	b := &bench{folder: folder}
	if err := b.inCopy(string(source), func(dir string) error { return b.recordBaseline(ctx, dir) }); err != nil {
		return nil, fmt.Errorf("gump.js itself: %w", err)
	}
	outcomes, reasons := make([]Outcome, len(list)), equivalents()
	err = forEach(ctx, len(list), progress, func(i int) error {
		return b.inCopy(list[i].apply(string(source)), func(dir string) error {
			outcomes[i] = Outcome{Mutant: list[i], Fate: b.try(ctx, dir)}
			if reason, listed := reasons[list[i].Key]; listed && outcomes[i].Fate == Survived {
				outcomes[i].Fate, outcomes[i].Reason = Equivalent, reason
			}
			return ctx.Err()
		})
	})
	return outcomes, err
}

// A bench holds the default run's cases, with the unchanged runtime's replies to them.
type bench struct {
	folder string

	mu sync.Mutex
	// probes has the latest to catch a mutant first, as it is likely to catch the next.
	probes []*probe
}

type probe struct {
	conformance.Case
	method         string
	params, result json.RawMessage
	message        string
}

func (b *bench) inCopy(source string, use func(dir string) error) error {
	dir, err := os.MkdirTemp("", "mutant")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	err = errors.Join(os.CopyFS(dir, os.DirFS(b.folder)),
		os.WriteFile(filepath.Join(dir, "gump.js"), []byte(source), 0o666),
		os.WriteFile(filepath.Join(dir, "package.json"), []byte(`{"type":"module"}`), 0o666))
	if err != nil {
		return err
	}
	return use(dir)
}

// heapLimit ends a mutant that allocates for ever.
const heapLimit = "--max-old-space-size=2048"

func serve(dir string) port.Port {
	return port.Process([]string{"node", heapLimit, filepath.Join(dir, "serve.js")}, port.Options{})
}

func (b *bench) recordBaseline(ctx context.Context, dir string) error {
	p := serve(dir)
	defer p.Close()
	all := slices.Collect(conformance.Vectors(conformance.Options{Seed: 1}))
	if failures, _, err := conformance.Replay(ctx, p, all); err != nil || len(failures) > 0 {
		return errors.Join(err, fmt.Errorf("%d cases fail", len(failures)))
	}
	for _, c := range all {
		var request struct {
			Method string
			Params json.RawMessage
		}
		if err := json.Unmarshal(c.Request, &request); err != nil {
			return err
		}
		result, err := p.Call(ctx, request.Method, request.Params)
		b.probes = append(b.probes, &probe{c, request.Method, request.Params, result, fmt.Sprint(err)})
	}
	// Checks are few and catch most.
	slices.SortStableFunc(b.probes, func(x, y *probe) int { return count(x.Test[0] != 'c') - count(y.Test[0] != 'c') })
	return unitTests(ctx, dir)
}

func (b *bench) try(ctx context.Context, dir string) Fate {
	p := serve(dir)
	defer p.Close()
	if _, err := p.Call(ctx, "hello", wire.Encode(wire.Object{})); err != nil {
		return Answer
	}
	b.mu.Lock()
	probes := slices.Clone(b.probes)
	b.mu.Unlock()
	fate := Survived
	for _, pr := range probes {
		result, err := p.Call(ctx, pr.method, pr.params)
		if bytes.Equal(result, pr.result) && fmt.Sprint(err) == pr.message {
			continue // the very reply that passed
		}
		if fault := new(port.Fault); errors.As(err, &fault) || fails(ctx, pr, result, err) {
			b.promote(pr)
			return Answer
		}
		if err != nil && slices.Contains([]string{"label", "profile", "resume"}, pr.method) {
			fate = Message
		}
	}
	if fate == Survived && unitTests(ctx, dir) != nil {
		return UnitTest
	}
	return fate
}

// fails has the harness judge a reply that has already been given.
func fails(ctx context.Context, pr *probe, result json.RawMessage, err error) bool {
	n, _ := firstFailure(ctx, recorded{result, err}, []conformance.Case{pr.Case})
	return n > 0
}

// A recorded port gives one reply to everything but hello.
type recorded struct {
	result json.RawMessage
	err    error
}

func (r recorded) Call(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
	if method == "hello" {
		return port.Go().Call(ctx, method, params)
	}
	return r.result, r.err
}

func (recorded) Close() error { return nil }

func (b *bench) promote(pr *probe) {
	b.mu.Lock()
	defer b.mu.Unlock()
	copy(b.probes[1:], b.probes[:slices.Index(b.probes, pr)])
	b.probes[0] = pr
}

func unitTests(ctx context.Context, dir string) error {
	ctx, cancel := context.WithTimeout(ctx, unitTestTime)
	defer cancel()
	// Run directly, a test file needs no second process that a timeout would leave behind.
	if output, err := exec.CommandContext(ctx, "node", heapLimit, filepath.Join(dir, "gump.test.js")).CombinedOutput(); err != nil {
		return fmt.Errorf("gump.test.js: %w\n%s", err, output)
	}
	return nil
}
