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

// build compiles programs into a file or a folder.
func build(b *testing.B, into string, packages ...string) {
	args := append([]string{"build", "-o", into}, packages...)
	if output, err := exec.Command("go", args...).CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
}

// fastPort builds the Go runtime as a program.
func fastPort(b *testing.B) func() port.Port {
	path := filepath.Join(b.TempDir(), "serve.exe")
	build(b, path, "../internal/conform/adapter/serve")
	return func() port.Port { return port.Process([]string{path}, patient) }
}

// casesPerSecond counts the cases of the selected tests, over the time of the whole run.
func casesPerSecond(b *testing.B, open func() port.Port, options conformance.Options) float64 {
	began := time.Now()
	report := run(b, open, options)
	seconds := time.Since(began).Seconds()
	wantVerdict(b, report, conformance.Exact)
	cases := 0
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
	options := conformance.Options{Only: only(kernelTests)}
	goPort := fastPort(b)
	pythonPort := func() port.Port { return port.Process(python, patient) }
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
		b.ReportMetric(casesPerSecond(b, goPort, options)/perProcess, "x-go-port")
		b.ReportMetric(casesPerSecond(b, pythonPort, options)/perProcess, "x-python-port")
	}
}

// BenchmarkDurationOnTwoCores compares --duration on two cores and on one. The
// harness and its ports are all held to the one core, by taskset.
func BenchmarkDurationOnTwoCores(b *testing.B) {
	if _, err := exec.LookPath("taskset"); err != nil || runtime.NumCPU() < 2 {
		b.Skip("needs taskset and two cores")
	}
	dir := b.TempDir()
	build(b, dir, "../cmd/conformance", "../internal/conform/adapter/serve")
	harness, serve := filepath.Join(dir, "conformance"), filepath.Join(dir, "serve")
	cases := func(cores string) float64 {
		output, err := exec.Command("taskset", "-c", cores, harness, "run", "--duration", "20s", "--", serve).Output()
		match := only(`(\d+) cases\.`).FindSubmatch(output)
		if err != nil || match == nil {
			b.Fatalf("%v\n%s", err, output)
		}
		n, _ := strconv.ParseFloat(string(match[1]), 64)
		return n
	}
	var one, two float64
	for b.Loop() {
		one += cases("0")
		two += cases("0,1")
	}
	b.ReportMetric(one/20/float64(b.N), "one-core-cases/s")
	b.ReportMetric(two/one, "x-two-cores")
}
