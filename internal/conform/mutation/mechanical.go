package mutation

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gailab/gailab/conformance"
	"github.com/gailab/gailab/conformance/port"
	"github.com/gailab/gailab/internal/child"
	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/wire"
)

const (
	replyTime    = 10 * time.Second // with room for Node to start
	unitTestTime = 2 * time.Minute
)

// A Fate is what became of a mechanical mutant.
type Fate int

// The fates, from the strongest evidence to none.
const (
	// Answer: the default run of any port fails it.
	Answer Fate = iota
	// Message: only an error message changed, which the default run of gump.js compares.
	Message
	// UnitTest: it shows only outside the protocol, and gump.js's own tests fail it.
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
	list = slices.DeleteFunc(list, func(m Mutant) bool {
		return !only.MatchString(fmt.Sprintf("%d: %s", m.Line, m.Key))
	})
	r := &runner{folder: folder}
	if err := r.inCopy(string(source), func(dir string) error { return r.recordBaseline(ctx, dir) }); err != nil {
		return nil, fmt.Errorf("gump.js itself: %w", err)
	}
	outcomes := make([]Outcome, len(list))
	reasons := equivalents()
	err = forEach(ctx, len(list), progress, func(i int) error {
		return r.inCopy(list[i].apply(string(source)), func(dir string) error {
			fate, err := r.try(ctx, dir)
			outcomes[i] = Outcome{Mutant: list[i], Fate: fate}
			if reason, listed := reasons[list[i].Key]; listed && outcomes[i].Fate == Survived {
				outcomes[i].Fate = Equivalent
				outcomes[i].Reason = reason
			}
			return err
		})
	})
	return outcomes, err
}

// A runner tries mutants. It holds the default run's cases, with the unchanged runtime's replies to them.
type runner struct {
	folder string // of gump.js, its adapter, its server and its tests

	mu sync.Mutex
	// probes has the latest to catch a mutant first, as it is likely to catch the next.
	probes []*probe
}

// A probe is a case that each mutant is given.
type probe struct {
	conformance.Case
	baseline []byte // the unchanged runtime's reply line
}

// inCopy calls use with a temporary copy of the folder, in which gump.js is the given source.
func (r *runner) inCopy(source string, use func(dir string) error) error {
	dir, err := os.MkdirTemp("", "mutant")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	err = errors.Join(os.CopyFS(dir, os.DirFS(r.folder)),
		os.WriteFile(filepath.Join(dir, "gump.js"), []byte(source), 0o666),
		os.WriteFile(filepath.Join(dir, "package.json"), []byte(`{"type":"module"}`), 0o666))
	if err != nil {
		return err
	}
	return use(dir)
}

// heapLimit ends a mutant that allocates for ever.
const heapLimit = "--max-old-space-size=2048"

// stream puts probes to the runtime in dir, under the latest contract. It does not wait for
// each reply, which is several times faster. It passes each reply to seen until that returns
// false, and reports whether the runtime kept answering.
func stream(dir string, probes []*probe, seen func(pr *probe, line []byte) bool) (answered bool, err error) {
	process, err := child.Start([]string{"node", heapLimit, filepath.Join(dir, "serve.js")})
	if err != nil {
		return false, err
	}
	defer process.Stop(0)
	go func() {
		requests := bufio.NewWriter(process.Stdin)
		hello, _ := wire.Request(0, "hello", wire.Hello(wire.LatestContract)) // our own params are JSON
		fmt.Fprintf(requests, "%s\n", hello)
		for _, pr := range probes {
			if _, err := fmt.Fprintf(requests, "%s\n", pr.Request); err != nil {
				return
			}
		}
		requests.Flush()
	}()
	hang := time.AfterFunc(replyTime, func() { process.Stop(0) })
	defer hang.Stop()
	lines := wire.Lines(process.Stdout)
	if !lines.Scan() { // the reply to hello
		return false, nil
	}
	for _, pr := range probes {
		if !lines.Scan() {
			return false, nil
		}
		hang.Reset(replyTime)
		if !seen(pr, lines.Bytes()) {
			break
		}
	}
	return true, nil
}

// smallTests leaves out the large cases, which would multiply the time. They could only add to the share caught.
var smallTests = regexp.MustCompile("^(check|vector|fuzz)/")

// recordBaseline makes the probes, and returns an error unless the runtime in dir passes them and its own tests.
func (r *runner) recordBaseline(ctx context.Context, dir string) error {
	for c := range conformance.Vectors(conformance.Options{Contract: wire.LatestContract, Seed: 1, Only: smallTests}) {
		r.probes = append(r.probes, &probe{Case: c})
	}
	// Checks are few and catch most.
	rank := func(pr *probe) int {
		if strings.HasPrefix(pr.Test, "check/") {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(r.probes, func(x, y *probe) int { return rank(x) - rank(y) })
	var failed error
	answered, err := stream(dir, r.probes, func(pr *probe, line []byte) bool {
		pr.baseline = bytes.Clone(line)
		if fails(ctx, pr, line) {
			failed = fmt.Errorf("it fails %s", pr.Test)
		}
		return failed == nil
	})
	if err == nil && !answered {
		err = errors.New("it stopped answering")
	}
	return cmp.Or(err, failed, runUnitTests(ctx, dir))
}

// comparesMessages reports whether a run of gump.js compares error messages in a test, named as "fuzz/profile" is.
func comparesMessages(test string) bool {
	return cases.Lookup(strings.Split(test, "/")[1]).ChecksDocument
}

// try returns the fate of the mutant in dir, which is never Equivalent.
func (r *runner) try(ctx context.Context, dir string) (Fate, error) {
	r.mu.Lock()
	probes := slices.Clone(r.probes)
	r.mu.Unlock()
	fate := Survived
	answered, err := stream(dir, probes, func(pr *probe, line []byte) bool {
		switch {
		case bytes.Equal(line, pr.baseline): // the very reply that passed
		case fails(ctx, pr, line):
			fate = Answer
			r.promote(pr)
		case comparesMessages(pr.Test) && bytes.Contains(pr.baseline, []byte(`"error":{`)):
			fate = Message
		}
		return fate != Answer && ctx.Err() == nil
	})
	switch {
	case !answered:
		fate = Answer
	case fate == Survived && runUnitTests(ctx, dir) != nil:
		fate = UnitTest
	}
	return fate, cmp.Or(err, ctx.Err())
}

// fails has the harness judge a reply that has already been given.
func fails(ctx context.Context, pr *probe, line []byte) bool {
	var reply wire.Reply
	if err := json.Unmarshal(line, &reply); err != nil {
		return true
	}
	n, _ := firstFailure(ctx, recorded(reply), []conformance.Case{pr.Case})
	return n > 0
}

// A recorded port gives one reply to everything but hello.
type recorded wire.Reply

func (r recorded) Call(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
	if method == "hello" {
		return port.Go().Call(ctx, method, params)
	}
	if r.Error != nil {
		return nil, (*port.Error)(r.Error)
	}
	return r.Result, nil
}

func (recorded) Close() error { return nil }

// promote moves a probe to the front.
func (r *runner) promote(pr *probe) {
	r.mu.Lock()
	defer r.mu.Unlock()
	copy(r.probes[1:], r.probes[:slices.Index(r.probes, pr)])
	r.probes[0] = pr
}

func runUnitTests(ctx context.Context, dir string) error {
	ctx, cancel := context.WithTimeout(ctx, unitTestTime)
	defer cancel()
	files, err := fs.Glob(os.DirFS(dir), "*.test.js")
	if err != nil {
		return err
	}
	// Run directly, a test file needs no second process that a timeout would leave behind.
	for _, file := range files {
		command := exec.CommandContext(ctx, "node", heapLimit, filepath.Join(dir, file))
		if output, err := command.CombinedOutput(); err != nil {
			return fmt.Errorf("%s: %w\n%s", file, err, output)
		}
	}
	return nil
}
