package reach_test

import (
	"fmt"
	"strings"

	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/conform/reach"
	"github.com/gailab/gailab/internal/conform/wide"
	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/wire"
)

var limits2 = map[reach.Dimension]string{
	reach.Points: "32", reach.Factors: "8", reach.AnyTests: "16",
	reach.NamedTrees: "256", reach.ActionCooldowns: "256", reach.Reloads: "any",
}

// contract2Section returns the part of the page about the cases that only a port of contract 2 gets.
func contract2Section() string {
	sizes, counts := reach.Sizes{}, map[string]int{}
	mostCooling, mostDropped := 0, 0
	for _, f := range wide.Families() {
		for index := 0; f.Contract == wire.LatestContract && index < f.Cases; index++ {
			params := f.Case(1, index)
			result := cases.Answer(f.Method, params)
			if result == nil || f.Method == "profile" {
				continue
			}
			for d, size := range reach.Measure(params) {
				sizes[d] = max(sizes[d], size)
			}
			for phrase := range reach.Happenings(params, result) {
				counts[phrase]++
			}
			mostCooling = max(mostCooling, len(wire.At[wire.List](result, "save", "cooling")))
			mostDropped = max(mostDropped, len(wire.At[wire.List](result, "dropped")))
		}
	}
	var page strings.Builder
	page.WriteString("\n## Contract 2\n\nA port of contract 2 gets these cases as well. " +
		"Its `edge/profile/limits` test also compiles named trees at each limit, one past it, and far past it.\n\n" +
		"| dimension | largest played | the spec allows |\n|---|---|---|\n")
	for _, d := range reach.Contract2Dimensions {
		fmt.Fprintf(&page, "| %s | %d | %s |\n", d, sizes[d], limits2[d])
	}
	fmt.Fprintf(&page, "| %s, once expanded | %d | %s |\n", reach.Depth, sizes[reach.Depth], limits[reach.Depth])
	fmt.Fprintf(&page, "| %s, once expanded | %d | %s |\n", reach.Nodes, sizes[reach.Nodes], limits[reach.Nodes])
	fmt.Fprintf(&page, "| cooling actions listed in a save | %d | 256 |\n", mostCooling)
	fmt.Fprintf(&page, "| things dropped by one resume | %d | any |\n", mostDropped)
	page.WriteString("\n| what happens | cases |\n|---|---|\n")
	for _, phrase := range kernel.IDs(counts) {
		fmt.Fprintf(&page, "| %s | %d |\n", phrase, counts[phrase])
	}
	return page.String()
}
