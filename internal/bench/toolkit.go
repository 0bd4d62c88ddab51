package bench

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"golang.org/x/perf/benchfmt"

	"github.com/gailab/gailab/internal/child"
)

// A toolkitRatio is reported by a Go benchmark of the toolkit or the harness, which times both its sides in turn, once for each case.
type toolkitRatio struct {
	what, against     string
	pkg, bench, unit  string
	target            float64
	atMost, needsData bool

	skipped skip
	values  []float64 // by case
	output  []byte
}

var toolkitRatios = []toolkitRatio{
	{
		what: "Grid paths by jump point search, by map", against: "plain A*, in gonum's `path.AStar`",
		pkg: "npc/nav", bench: "GridPath", unit: "x-gonum", target: 10, needsData: true,
	},
	{
		what: "A plan for a boss with 14 actions", against: "a textbook planner with map states",
		pkg: "npc/goap", bench: "Plan/boss", unit: "x-textbook", target: 20,
	},
	{
		what: "Plans, by task", against: "the same",
		pkg: "npc/goap", bench: "Plan/strips", unit: "x-textbook", target: 20, needsData: true,
	},
	{
		what: "Perception of 10,000 agents", against: "the time for 1,000 at equal density",
		pkg: "npc/perception", bench: "TenTimesTheAgents/^1000-", unit: "x-time", target: 12, atMost: true,
	},
	{
		what: "Perception of 100,000 agents", against: "the time for 10,000",
		pkg: "npc/perception", bench: "TenTimesTheAgents/^10000-", unit: "x-time", target: 12, atMost: true,
	},
	{
		what: "A sweep on two workers", against: "one worker",
		pkg: "internal/lab", bench: "TwoWorkers", unit: "x-one-worker", target: 1.8,
	},
	{
		what: "A sweep of 1,800 trials", against: "the time for 180",
		pkg: "internal/lab", bench: "TenTimesTheTrials", unit: "x-time", target: 11, atMost: true,
	},
	{
		what: "Kernel cases checked, in the Python port", against: "starting that port for each",
		pkg: "conformance", bench: "AgainstAProcessPerCase", unit: "x-python-port", target: 100,
	},
	{
		what: "Cases from `conformance run --duration` on two cores", against: "one core",
		pkg: "conformance", bench: "DurationOnTwoCores", unit: "x-two-cores", target: 1.7,
	},
}

func measureToolkit(ctx context.Context, options Options, progress func(share float64)) ([]toolkitRatio, error) {
	ratios := slices.Clone(toolkitRatios)
	for i := range ratios {
		t := &ratios[i]
		t.skipped = t.obstacle(options)
		if t.skipped != "" {
			continue
		}
		if err := t.measure(ctx, options.Source); err != nil {
			return nil, fmt.Errorf("%s, benchmark %s: %w", t.pkg, t.bench, err)
		}
		progress(float64(i+1) / float64(len(ratios)))
	}
	return ratios, nil
}

func (t *toolkitRatio) obstacle(options Options) skip {
	_, noGo := exec.LookPath("go")
	_, noSource := os.Stat(filepath.Join(options.Source, t.pkg))
	switch {
	case options.Quick:
		return "a quick run leaves it out"
	case noGo != nil || noSource != nil:
		return "it needs Go, and a checkout as `--source`"
	case t.needsData && os.Getenv("GAILAB_DATA") == "":
		return noData
	}
	return ""
}

func (t *toolkitRatio) measure(ctx context.Context, source string) error {
	process, err := child.Start(
		[]string{"go", "-C", source, "test", "-run", "^$", "-bench", "^Benchmark" + t.bench, "-benchtime", "200ms", "./" + t.pkg},
	)
	if err != nil {
		return err
	}
	defer context.AfterFunc(ctx, func() { process.Stop(0) })()
	t.output, err = io.ReadAll(process.Stdout)
	<-process.Exited()
	process.Stop(0)
	if err != nil || ctx.Err() != nil {
		return errors.Join(ctx.Err(), err)
	}
	t.values = valuesIn(t.output, t.unit)
	if len(t.values) == 0 || bytes.Contains(t.output, []byte("\nFAIL")) {
		return fmt.Errorf("failed (%s):\n%s%s", process.Status(), t.output, process.Stderr())
	}
	return nil
}

// valuesIn returns the values with one unit in the output of Go benchmarks.
func valuesIn(output []byte, unit string) (values []float64) {
	for reader := benchfmt.NewReader(bytes.NewReader(output), "go test"); reader.Scan(); {
		if result, ok := reader.Result().(*benchfmt.Result); ok {
			if value, ok := result.Value(unit); ok {
				values = append(values, value)
			}
		}
	}
	return values
}

// met reports whether every case reaches the target.
func (t *toolkitRatio) met() bool {
	if t.atMost {
		return slices.Max(t.values) <= t.target
	}
	return slices.Min(t.values) >= t.target
}
