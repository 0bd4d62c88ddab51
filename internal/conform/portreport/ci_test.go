package portreport

import (
	"strings"
	"testing"

	"github.com/gailab/gailab/conformance"
)

func TestTheRunsProblemsAreAmongTheAnnotationsThatGitHubKeeps(t *testing.T) {
	report := &conformance.Report{MissingMethods: []string{"pool"}, Stopped: "crashes", Failures: make([]conformance.Failure, 15)}
	lines := strings.Split(strings.TrimSpace(View{report, make([]string, 15)}.ForCI().Annotations()), "\n")
	first, last := lines[0], lines[len(lines)-1]
	if len(lines) != 10 || !strings.Contains(first, "lacks pool") || !strings.Contains(first, "Stopped early") ||
		!strings.Contains(last, "7 more failures") {
		t.Errorf("got %q", lines)
	}
}
