package page

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// A change of style needs no trials: put the text of style.css between each page's style tags.
func TestTheCommittedPagesHaveThePresentStyle(t *testing.T) {
	sweeps, err := filepath.Glob("../../../reports/sweeps/*/index.html")
	if err != nil || len(sweeps) == 0 {
		t.Fatal("found no sweeps:", err)
	}
	for _, path := range append(sweeps, "../../../reports/index.html") {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(string(text), "<style>\n"+string(Style())+"</style>") {
			t.Errorf("%s lacks the text of style.css", path)
		}
	}
}
