package reach_test

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/gailab/gailab/conformance"
	"github.com/gailab/gailab/internal/conform/reach"
	"github.com/gailab/gailab/internal/wire"
)

var update = flag.Bool("update", false, "write the page, unless it has shrunk")

const pagePath = "../../../reports/reach.md"

const intro = `# How far a default run reaches

This page measures the generated cases of seed 1 that the Go runtime accepts and plays. A profile that is only compiled does not count.
A port of either contract gets the cases of the first three sections.
CI fails if a figure here falls, or a pair of features is lost. To make this page: ` + "`make reach`" + `.
`

var limits = map[reach.Dimension]string{
	reach.Actions: "256", reach.ExtraGenes: "256", reach.Signals: "256", reach.GateTests: "16", reach.Args: "16", reach.Depth: "64",
	reach.Children: "9999", reach.TreeNodes: "10000", reach.Nodes: "10000", reach.Cooldowns: "9999", reach.NameLength: "64",
}

type survey struct {
	sizes    reach.Sizes
	farthest map[string]float64
	pairs    map[[2]string]int
}

var generated = regexp.MustCompile("^(fuzz|mix|edge|size|time)/")

func surveyDefaultRun() survey {
	s := survey{reach.Sizes{}, map[string]float64{}, map[[2]string]int{}}
	for c := range conformance.Vectors(conformance.Options{Seed: 1, Only: generated}) {
		request, _ := wire.Decode(c.Request)
		reply, _ := wire.Decode(c.Reply)
		params, result := wire.At[wire.Object](request, "params"), wire.At[wire.Object](reply, "result")
		isIdle := params["sensors"] != nil && len(wire.At[wire.List](params, "steps")) == 0
		if result != nil && !isIdle {
			s.add(params, result)
		}
	}
	return s
}

func (s survey) add(params, result wire.Object) {
	for d, size := range reach.Measure(params) {
		s.sizes[d] = max(s.sizes[d], size)
	}
	played := reach.Play(params, result)
	for kind, x := range played.Farthest {
		s.farthest[kind] = max(s.farthest[kind], x)
	}
	for _, a := range reach.Features {
		for _, b := range reach.Features {
			if params["sensors"] != nil && played.Features[a] && played.Features[b] {
				s.pairs[[2]string{a, b}]++
			}
		}
	}
}

func (s survey) page() string {
	var page strings.Builder
	page.WriteString(intro + "\n## Sizes\n\n| dimension | largest played | the spec allows |\n|---|---|---|\n")
	for _, d := range reach.Dimensions {
		limit, limited := limits[d]
		if !limited {
			limit = "any"
		}
		fmt.Fprintf(&page, "| %s | %d | %s |\n", d, s.sizes[d], limit)
	}
	page.WriteString("\nMost lists that have no limit stop short of 2^16. Cases that long would not fit a default run's time, " +
		"so a 16-bit index into one of them would be missed.\n")
	page.WriteString("\n## Far elements\n\nA long list proves little unless its far end matters. These come from the results.\n\n")
	page.WriteString("| number | highest seen |\n|---|---|\n")
	for _, kind := range reach.FarKinds {
		fmt.Fprintf(&page, "| %s | %.0f |\n", kind, s.farthest[kind])
	}
	page.WriteString("\n## Pairs of features\n\n" +
		"A one-word feature is a key of a profile or a step, except `resumed`. A squad's command counts as an `order`.\n" +
		"The steps of a brain have `halt` and `only`, and those of a squad have members who come and go, so those cannot meet.\n\n" +
		"| feature | other features met | cases | its rarest partner (cases) | never with |\n|---|---|---|---|---|\n")
	for _, a := range reach.Features {
		var never []string
		rarest := a
		for _, b := range reach.Features {
			if n := s.pairs[[2]string{a, b}]; n == 0 {
				never = append(never, b)
			} else if n < s.pairs[[2]string{a, rarest}] {
				rarest = b
			}
		}
		fmt.Fprintf(&page, "| with %s | %d | %d | %s (%d) | %s |\n",
			a, len(reach.Features)-1-len(never), s.pairs[[2]string{a, a}], rarest, s.pairs[[2]string{a, rarest}], strings.Join(never, ", "))
	}
	return page.String()
}

var row = regexp.MustCompile(`(?m)^\| ([^|]+) \| (\d+) \|`)

// losses compares the first figure of each row of two pages.
func losses(before, after string) (lost []string) {
	figures := map[string]float64{}
	for _, match := range row.FindAllStringSubmatch(after, -1) {
		figures[match[1]], _ = strconv.ParseFloat(match[2], 64)
	}
	for _, match := range row.FindAllStringSubmatch(before, -1) {
		if was, _ := strconv.ParseFloat(match[2], 64); figures[match[1]] < was {
			lost = append(lost, fmt.Sprintf("%s: %.0f, down from %.0f", match[1], figures[match[1]], was))
		}
	}
	return lost
}

func TestTheReachHasNotShrunk(t *testing.T) {
	committed, err := os.ReadFile(pagePath)
	if err != nil {
		t.Fatal(err)
	}
	page := surveyDefaultRun().page() + contract2Section()
	if lost := losses(string(committed), page); len(lost) > 0 {
		t.Fatalf("a default run reaches less far than it did:\n%s", strings.Join(lost, "\n"))
	}
	if *update {
		err = os.WriteFile(pagePath, []byte(page), 0o666)
	} else if page != string(committed) {
		t.Error("reports/reach.md is out of date; run make reach")
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestAFigureThatFallsOrGoesIsALoss(t *testing.T) {
	got := losses("| a | 5 | x |\n| b | 5 |\n| c | 5 |\n| d | 5 |\n", "| a | 4 | x |\n| b | 5 |\n| c | 6 |\n")
	if want := "[a: 4, down from 5 d: 0, down from 5]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}
