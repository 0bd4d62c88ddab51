package main

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

const reports = "../../../reports"

func TestThePageIsThatOfTheStoredAnswers(t *testing.T) {
	var fresh strings.Builder
	stored, _ := os.ReadFile(filepath.Join(reports, pageFile))
	if err := writePage(&fresh, reports); err != nil || fresh.String() != string(stored) {
		t.Errorf("the page is stale (%v); run make tuning OPTIMISERS=", err)
	}
}

func TestTheStoredAnswersAreThoseOfTodaysSearch(t *testing.T) {
	if runtime.GOARCH != "amd64" {
		t.Skip("the answers are from amd64")
	}
	ours, bowl := optimisers[0], problems[0]
	stored, err := ours.stored(reports)
	if err != nil {
		t.Fatal(err)
	}
	fresh, err := ours.runOnce(t.Context(), "", bowl, 0)
	if want := stored.Problems[bowl.name][0]; err != nil || fresh.Score != want.Score {
		t.Errorf("%v (%v), but %v is stored; run make tuning", fresh, err, want)
	}
}
