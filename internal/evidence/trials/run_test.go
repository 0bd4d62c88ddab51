package trials

import (
	"bytes"
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// thirds has rows whose last bits matter, and a value that is left out. It calls each, if not nil, in every trial.
func thirds(runs int, each func()) Job {
	return Job{Name: "test", Arms: 2, Runs: runs, Width: 2, Run: func(arm, run int) ([]float64, error) {
		if each != nil {
			each()
		}
		return []float64{float64(arm*runs+run) / 3, math.NaN()}, nil
	}}
}

func open(t *testing.T, dir string) *Folder {
	t.Helper()
	f, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(f.Close)
	return f
}

func checkRows(t *testing.T, f *Folder, job Job, sources ...Source) {
	t.Helper()
	table, err := f.Table(job, sources...)
	if err != nil {
		t.Fatal(err)
	}
	defer table.Close()
	for arm := range job.Arms {
		for run, got := range table.Arm(arm) {
			if want, _ := thirds(job.Runs, nil).Run(arm, run); !cmp.Equal(want, got, cmpopts.EquateNaNs()) {
				t.Fatalf("arm %d, run %d: %v, want %v", arm, run, got, want)
			}
		}
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("the error %q lacks %q", err, part)
		}
	}
}

func TestAnInterruptedRunResumesPastATornLine(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	f, kept := open(t, t.TempDir()), 0
	err := f.Run(ctx, []Job{thirds(200, nil)}, Options{Workers: 3, Progress: func(float64) {
		kept++
		if kept == 15 {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	path := thirds(200, nil).journalIn(f.Own()).path
	text, _ := os.ReadFile(path)
	if err := os.WriteFile(path, text[:len(text)-5], 0o666); err != nil {
		t.Fatal(err)
	}
	written := strings.Count(string(text), "\n") - 1 // rows that were waiting at the interrupt are written too
	var calls atomic.Int32
	job, resumed := thirds(200, func() { calls.Add(1) }), 0
	err = f.Run(t.Context(), []Job{job}, Options{Workers: 3, Resumed: func(done, _ int) { resumed = done }})
	if err != nil || written < kept || resumed != written-1 || int(calls.Load()) != 400-resumed {
		t.Errorf("%v: %d rows were written, %d resumed and %d run again", err, written, resumed, calls.Load())
	}
	checkRows(t, f, job, f.Own())
}

func TestRowsOfAnotherIdentityOrBuildAreNeitherUsedNorLost(t *testing.T) {
	var calls atomic.Int32
	f, job := open(t, t.TempDir()), thirds(5, func() { calls.Add(1) })
	other, build := job, f.build
	other.Identity = "another seed"
	for i, step := range []struct {
		job   Job
		build string
		calls int32
	}{{job, build, 10}, {other, build, 20}, {job, "rebuilt", 30}, {job, build, 30}} {
		f.build = step.build
		if err := f.Run(t.Context(), []Job{step.job}, Options{}); err != nil || calls.Load() != step.calls {
			t.Errorf("step %d: %v, after %d trials", i, err, calls.Load())
		}
	}
}

func TestADamagedLineIsNamed(t *testing.T) {
	f, job := open(t, t.TempDir()), thirds(5, nil)
	if err := f.Run(t.Context(), []Job{job}, Options{Workers: 1}); err != nil {
		t.Fatal(err)
	}
	path := job.journalIn(f.Own()).path
	text, _ := os.ReadFile(path)
	if err := os.WriteFile(path, []byte(strings.Replace(string(text), `"arm":1`, `"arm":7`, 1)), 0o666); err != nil {
		t.Fatal(err)
	}
	wantError(t, f.Run(t.Context(), []Job{job}, Options{}), path, "line 3 is damaged")
}

func TestOneRunHasAFolderAtATime(t *testing.T) {
	dir := t.TempDir()
	first := open(t, dir)
	_, err := Open(dir)
	wantError(t, err, dir, "in use by another run")
	first.Close()
	open(t, dir)
}

func TestAFailedPublishLeavesTheOldFiles(t *testing.T) {
	dir := t.TempDir()
	f := open(t, dir)
	publish := func(text string, failure error) error {
		return f.Publish(func(stage string) error {
			return errors.Join(os.WriteFile(filepath.Join(stage, "page"), []byte(text), 0o666), failure)
		})
	}
	if err := publish("old", nil); err != nil {
		t.Fatal(err)
	}
	wantError(t, publish("ne", errors.New("no space left")), "no space left", "trials are kept")
	if text, _ := os.ReadFile(filepath.Join(dir, "page")); string(text) != "old" {
		t.Errorf("the page is now %q", text)
	}
}

func TestMemoryDoesNotGrowWithTheRun(t *testing.T) {
	heapAtTheEnd := func(runs int) (bytes int64) {
		err := open(t, t.TempDir()).Run(t.Context(), []Job{thirds(runs, nil)}, Options{Progress: func(share float64) {
			if share == 1 {
				var memory runtime.MemStats
				runtime.GC()
				runtime.ReadMemStats(&memory)
				bytes = int64(memory.HeapAlloc)
			}
		}})
		if err != nil {
			t.Fatal(err)
		}
		return bytes
	}
	const trials = 50_000
	if short, long := heapAtTheEnd(100), heapAtTheEnd(trials/2); long-short > 2*trials {
		t.Errorf("the heap grew from %d to %d bytes", short, long)
	}
}

func TestEveryChangedDigitOfARowIsCaught(t *testing.T) {
	job, f := Job{Name: "job", Arms: 9, Runs: 9, Width: 2}, open(t, t.TempDir())
	journal, err := f.journal(job, nil)
	if err != nil {
		t.Fatal(err)
	}
	err = errors.Join(journal.Add(Row{3, 4, []float64{12.625, math.NaN()}}), journal.Close())
	whole, readErr := os.ReadFile(journal.path)
	if err := errors.Join(err, readErr); err != nil {
		t.Fatal(err)
	}
	read := func(text []byte) error {
		if err := os.WriteFile(journal.path, text, 0o666); err != nil {
			t.Fatal(err)
		}
		_, err := journal.read(func(Row) error { return nil })
		return err
	}
	if err := read(bytes.ReplaceAll(whole, []byte("\n"), []byte("\r\n"))); err != nil {
		t.Errorf("with CRLF: %v", err)
	}
	if err := read(bytes.Replace(whole, []byte(`"arm":3`), []byte(`"arm": 3.0`), 1)); err != nil {
		t.Errorf("with 3.0: %v", err)
	}
	wantError(t, read(append(slices.Clone(whole), make([]byte, 1<<20)...)), journal.path, "line 3 is damaged")
	for i := len(journal.header); i < len(whole); i++ {
		if whole[i] >= '0' && whole[i] <= '9' {
			changed := slices.Clone(whole)
			changed[i] ^= 1
			wantError(t, read(changed), journal.path, "line 2 is damaged")
		}
	}
}

func TestTheLockIsOpenForWritingAsNFSNeeds(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("it reads /proc")
	}
	f := open(t, t.TempDir())
	descriptors, _ := filepath.Glob("/proc/self/fd/*")
	for _, descriptor := range descriptors {
		// The link's permissions show how the file was opened.
		target, _ := os.Readlink(descriptor)
		link, err := os.Lstat(descriptor)
		if err == nil && target == f.lock.Path() && link.Mode()&0o200 != 0 {
			return
		}
	}
	t.Error("the lock is not open for writing")
}
