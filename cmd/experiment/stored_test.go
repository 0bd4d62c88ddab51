package main

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gailab/gailab/internal/evidence/page"
)

// testdata/stored is from the first release, and is never made again.
func TestStoredResultsOpenWhole(t *testing.T) {
	text, err := os.ReadFile("testdata/stored/results/results.json")
	var report page.Report
	var stored, read any
	if err != nil || json.Unmarshal(text, &stored) != nil || json.Unmarshal(text, &report) != nil {
		t.Fatal("the results do not open: ", err)
	}
	text, err = json.Marshal(report)
	if err != nil || json.Unmarshal(text, &read) != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(stored, read); diff != "" {
		t.Error(diff)
	}
}
