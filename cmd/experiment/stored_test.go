package main

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gailab/gailab/internal/evidence/page"
	"github.com/gailab/gailab/internal/lab/compare"
	"github.com/gailab/gailab/internal/lab/inspect/whatif"
	"github.com/gailab/gailab/internal/lab/optimise"
)

// What is in testdata/stored is never made again.
func TestStoredResultsOpenWhole(t *testing.T) {
	for name, into := range map[string]any{
		"results/results.json": new(page.Report),
		"game/comparison.json": new(struct {
			page.Header
			compare.Result
		}),
		"game/optimisation.json":  new(optimise.Result),
		"inspect/what-if.json":    new(whatif.Result),
		"inspect/by-profile.json": new(whatif.Result),
	} {
		text, err := os.ReadFile("testdata/stored/" + name)
		var stored, read any
		if err != nil || json.Unmarshal(text, &stored) != nil || json.Unmarshal(text, into) != nil {
			t.Fatalf("%s does not open: %v", name, err)
		}
		text, err = json.Marshal(into)
		if err != nil || json.Unmarshal(text, &read) != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(stored, read); diff != "" {
			t.Error(name, diff)
		}
	}
}
