package check

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gailab/gailab/internal/lab/prove"
)

// The stored result is never made again.
func TestTheStoredResultOpensWhole(t *testing.T) {
	text, err := os.ReadFile("../../../cmd/experiment/testdata/stored/check/result.json")
	var result Result
	var stored, read any
	if err != nil || json.Unmarshal(text, &stored) != nil || json.Unmarshal(text, &result) != nil {
		t.Fatal("it does not open:", err)
	}
	text, err = json.Marshal(result)
	if err != nil || json.Unmarshal(text, &read) != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(stored, read); diff != "" {
		t.Error(diff)
	}
}

func TestAFigureClaimsNoMoreThanIsKnown(t *testing.T) {
	for extreme, want := range map[prove.Extreme]string{
		{From: 0, To: 0}:           "0",
		{From: 0, To: 1e-300}:      "under 0.001",
		{From: 1 - 1e-16, To: 1}:   "over 0.999",
		{From: 1, To: 1}:           "1",
		{From: 0.2501, To: 0.2504}: "0.250",
		{From: 0.2509, To: 0.2521}: "0.250 to 0.253",
		{From: 0, To: 0.001}:       "0.001",
		{From: 0.999, To: 1}:       "0.999 to 1.000",
	} {
		if got := figure(extreme); got != want {
			t.Errorf("%v: got %s, want %s", extreme, got, want)
		}
	}
}

func TestAChanceIsShownOnItsSideOfTheBound(t *testing.T) {
	for chance, want := range map[float64]string{0.123456: "0.1235", 0.8999999: "0.8999999", 0.90000012: "0.9000001", 0: "0"} {
		if got := apartFrom(chance, 0.9); got != want {
			t.Errorf("%v: got %s, want %s", chance, got, want)
		}
	}
}
