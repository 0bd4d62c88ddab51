package conformance_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gailab/gailab/conformance"
	"github.com/gailab/gailab/conformance/port"
)

const kernelTests = "^fuzz/(exp|hash|random|score|order|pick|signal|fitness|breed)$"

// fastPort builds the Go runtime as a program.
func fastPort(b *testing.B) func() port.Port {
	path := filepath.Join(b.TempDir(), "serve.exe")
	if output, err := exec.Command("go", "build", "-o", path, "../internal/conform/adapter/serve").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	return func() port.Port { return port.Process([]string{path}, patient) }
}

// casesPerSecond counts the cases of the selected tests, over the time of the whole run.
func casesPerSecond(b *testing.B, open func() port.Port, options conformance.Options) float64 {
	began, cases := time.Now(), 0
	report := run(b, open, options)
	seconds := time.Since(began).Seconds()
	wantVerdict(b, report, conformance.Exact)
	for _, test := range report.Tests {
		if test.Method != "echo" {
			cases += test.Cases
		}
	}
	return float64(cases) / seconds
}

// BenchmarkAgainstAProcessPerCase compares a run on kernel cases with starting
// the Python port afresh for each of them.
func BenchmarkAgainstAProcessPerCase(b *testing.B) {
	// Ask for the interpreter itself, as a version manager's shim would slow every start.
	interpreter, err := exec.Command("python3", "-c", "import sys; print(sys.executable)").Output()
	if err != nil && os.Getenv("CI") != "true" {
		b.Skip("no python3")
	}
	python := []string{strings.TrimSpace(string(interpreter)), "../ports/python/port.py"}
	options, fast := conformance.Options{Only: only(kernelTests)}, fastPort(b)
	sample := slices.Collect(conformance.Vectors(conformance.Options{Cases: 1, Only: options.Only}))
	for b.Loop() {
		began := time.Now()
		for _, c := range sample {
			command := exec.Command(python[0], python[1])
			command.Stdin = strings.NewReader(string(c.Request) + "\n")
			if reply, err := command.Output(); err != nil || len(reply) == 0 {
				b.Fatal("no reply: ", err)
			}
		}
		perProcess := float64(len(sample)) / time.Since(began).Seconds()
		b.ReportMetric(perProcess, "process-cases/s")
		b.ReportMetric(casesPerSecond(b, fast, options)/perProcess, "x-go-port")
		b.ReportMetric(casesPerSecond(b, func() port.Port { return port.Process(python, patient) }, options)/perProcess, "x-python-port")
	}
}

// BenchmarkDurationOnTwoCores compares --duration on two cores and on one. The
// harness and its ports are all held to the one core, by taskset.
func BenchmarkDurationOnTwoCores(b *testing.B) {
	if _, err := exec.LookPath("taskset"); err != nil || runtime.NumCPU() < 2 {
		b.Skip("needs taskset and two cores")
	}
	dir := b.TempDir()
	if output, err := exec.Command("go", "build", "-o", dir, "../cmd/conformance", "../internal/conform/adapter/serve").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	cases := func(cores string) float64 {
		output, err := exec.Command("taskset", "-c", cores, filepath.Join(dir, "conformance"), "run", "--duration", "20s", "--", filepath.Join(dir, "serve")).Output()
		match := only(`(\d+) cases\.`).FindSubmatch(output)
		if err != nil || match == nil {
			b.Fatalf("%v\n%s", err, output)
		}
		n, _ := strconv.ParseFloat(string(match[1]), 64)
		return n
	}
	var one, two float64
	for b.Loop() {
		one, two = one+cases("0"), two+cases("0,1")
	}
	b.ReportMetric(one/20/float64(b.N), "one-core-cases/s")
	b.ReportMetric(two/one, "x-two-cores")
}
