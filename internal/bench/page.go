package bench

import (
	"bytes"
	_ "embed"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/evidence/stats"
)

//go:embed benchmarks.md.tmpl
var pageTemplate string

const mostBytesPerAgent = 512

var architectures = []struct{ side, label, rule string }{
	{"swarm", "GAI, swarm", "steps its clocks, scores all 8, and draws from their softmax"},
	{"brain", "GAI, Brain", "the same"},
	{"tree", "tree", "takes the first urgent need"},
	{"utility", "utility", "takes the highest weighted need"},
	{"yuka", "yuka, on Node", "the same, by `Think.arbitrate`"},
	{"bare", "a bare loop in Go", "the same, by only calling the game's 17 functions"},
	{"goap", "GOAP", "plans to meet every urgent need"},
}

func (r *results) page() ([]byte, error) {
	tmpl, err := template.New("page").Parse(pageTemplate)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = tmpl.Execute(&text, map[string]any{
		"Quick": r.quick, "Rounds": r.rounds,
		"Machine": r.machineTable(), "Ratios": ratioTable("times as fast", r.speedUps()), "Limits": r.limitTable(),
		"Frames": r.frameTable(), "Costs": ratioTable("times as long", r.costs()), "Recording": r.recordingTable(), "Paths": r.pathTable(),
		"Scale": r.scaleTable(), "Decisions": r.decisionTable(), "Parts": r.partTable(), "Toolkit": r.toolkitTable(),
	})
	return text.Bytes(), err
}

// A table is Markdown, whose first row is its heading.
type table [][]string

func (t table) String() string {
	lines := []string{}
	for _, row := range t {
		lines = append(lines, "| "+strings.Join(row, " | ")+" |")
	}
	return strings.Join(slices.Insert(lines, 1, strings.Repeat("|---", len(t[0]))+"|"), "\n")
}

func (r *results) machineTable() table {
	t := table{nil, nil}
	for _, f := range r.machine {
		t[0], t[1] = append(t[0], f.key), append(t[1], f.value)
	}
	return t
}

func ratioTable(meaning string, ratios []Ratio) table {
	t := table{{"name", "what", meaning, "target"}}
	for _, ratio := range ratios {
		measured, target := interval(ratio.Estimate), ratio.Bound()
		switch verdict := ratio.Verdict(); verdict {
		case "skipped":
			measured = "skipped: " + ratio.Skipped
		case "met", "missed":
			target = judged(target, verdict == "met")
		}
		t = append(t, []string{"`" + ratio.Name + "`", ratio.What, measured, target})
	}
	return t
}

func (r *results) limitTable() table {
	one, two := r.side(framesName(r.largest()), "swarm"), r.side(framesName(r.largest()), "two-threads")
	allocations := max(one.allocationsPerStep(), two.allocationsPerStep())
	t := table{
		{"what", "measured", "target"},
		{"Bytes of heap for each agent", digits(r.bytesPerAgent),
			judged(fmt.Sprint("at most ", mostBytesPerAgent), r.bytesPerAgent <= mostBytesPerAgent)},
		{"Allocations in a frame, on one thread or two", digits(allocations), judged("none", allocations == 0)},
	}
	rate, target := "skipped: "+string(two.skipped), "60"
	if two.skipped == "" {
		rate, target = digits(1/two.percentile(50)), judged(target, two.percentile(50) <= frameDt)
	}
	return append(t, []string{"Frames a second, of " + grouped(r.largest()) + " agents on two threads", rate, target})
}

func (r *results) frameTable() table {
	t := table{{"agents", "runtime", "ns an agent", "median frame, ms", "99th percentile, ms", "frames", "checksum"}}
	for _, row := range []struct {
		agents      int
		side, label string
	}{
		{r.compared(), "node", "gump.js on Node"}, {r.compared(), "csharp", "C# on .NET"}, {r.compared(), "brains", "`Brain`s"},
		{r.compared(), "swarm-portable", "swarm, portable path"}, {r.compared(), "swarm", "swarm"},
		{r.largest(), "swarm", "swarm"}, {r.largest(), "two-threads", "swarm, two threads"},
	} {
		m, details := r.side(framesName(row.agents), row.side), []string{"", "", "", ""}
		if m.skipped == "" {
			details = []string{digits(1e3 * m.percentile(50)), digits(1e3 * m.percentile(99)), grouped(len(m.steps)), m.checksumCell()}
		}
		t = append(t, append([]string{grouped(row.agents), row.label, m.timeCell()}, details...))
	}
	return t
}

func (r *results) scaleTable() table {
	t := table{{"agents", "a frame, ns an agent", "reading its bytes, ns an agent", "median frame, ms", "99th percentile, ms"}}
	for _, n := range r.crowds {
		m := r.side(framesName(n), "swarm")
		t = append(t, []string{
			grouped(n), m.timeCell(), r.side(framesName(n), "stream").timeCell(),
			digits(1e3 * m.percentile(50)), digits(1e3 * m.percentile(99)),
		})
	}
	return t
}

func (r *results) decisionTable() table {
	t := table{{"architecture", "what it does", "ns a decision", "checksum"}}
	for _, c := range architectures {
		m := r.side(choiceName, c.side)
		t = append(t, []string{c.label, c.rule, m.timeCell(), m.checksumCell()})
	}
	return t
}

func (r *results) partTable() table {
	running, ending := guardNames[tree.Running], guardNames[tree.Success]
	return r.timeTable([][3]string{
		{kernelsName, "avx2", "Scores, softmax and pick of 8 actions, AVX2"}, {kernelsName, "portable", "The same, portable path"},
		{running, "tree", "A tick of the guard tree with `patrol` running, `gai/tree`"},
		{running, "gump", "The same, gump.js"}, {running, "mistreevous", "The same, mistreevous"},
		{ending, "tree", "A tick in which the guard tree ends, `gai/tree`"},
		{ending, "gump", "The same, gump.js"}, {ending, "mistreevous", "The same, mistreevous"},
	})
}

func (r *results) recordingTable() table {
	return r.timeTable([][3]string{
		{recordingName, "go-" + unrecorded, "A tick with no recorder, Go"}, {recordingName, "node-" + unrecorded, "The same, gump.js"},
	})
}

func (r *results) pathTable() table {
	t := table{{"a path on", "ms"}}
	rows := [][2]string{{"grid", "the grid"}, {"mesh", "the mesh of triangles"}, {"merged-mesh", "the mesh of merged polygons"}}
	for _, row := range rows {
		m := r.side(pathName, row[0])
		cell := m.timeCell()
		if m.skipped == "" {
			cell = interval(median(m.perOp, 1e3))
		}
		t = append(t, []string{row[1], cell})
	}
	return t
}

// timeTable has a row for each contest, side and label.
func (r *results) timeTable(rows [][3]string) table {
	t := table{{"what", "ns", "checksum"}}
	for _, row := range rows {
		m := r.side(row[0], row[1])
		t = append(t, []string{row[2], m.timeCell(), m.checksumCell()})
	}
	return t
}

func (r *results) toolkitTable() table {
	t := table{{"what", "against", "measured", "target"}}
	for _, ratio := range r.toolkit {
		bound, meaning := "at least ", " times as fast"
		if ratio.atMost {
			bound, meaning = "at most ", " times as long"
		}
		measured, target := "skipped: "+string(ratio.skipped), bound+digits(ratio.target)
		if ratio.skipped == "" {
			measured, target = digits(slices.Min(ratio.values))+meaning, judged(target, ratio.met())
		}
		if n := len(ratio.values); n > 1 {
			measured = fmt.Sprintf("%s to %s%s, over %d", digits(slices.Min(ratio.values)), digits(slices.Max(ratio.values)), meaning, n)
		}
		t = append(t, []string{ratio.what, ratio.against, measured, target})
	}
	return t
}

func (m *measurement) timeCell() string {
	if m.skipped != "" {
		return "skipped: " + string(m.skipped)
	}
	return interval(m.nanoseconds())
}

func (m *measurement) checksumCell() string {
	if m.skipped != "" || m.work == "" {
		return ""
	}
	return fmt.Sprintf("`%08x`", m.checksum)
}

func judged(target string, met bool) string {
	if met {
		return target + ": met"
	}
	return target + ": **missed**"
}

func interval(e stats.Estimate) string {
	return fmt.Sprintf("%s (%s to %s)", digits(e.Value), digits(e.Low), digits(e.High))
}

// digits writes three significant digits, or all those before the point.
func digits(x float64) string {
	if x >= 99.95 {
		return grouped(int(math.Round(x)))
	}
	return strconv.FormatFloat(x, 'g', 3, 64)
}

func grouped(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", grouped(n/1000), n%1000)
}
