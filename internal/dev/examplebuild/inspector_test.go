package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestTheInspectorsBundlesAreUpToDate(t *testing.T) {
	for entry, name := range inspectorBundles {
		fresh, err := bundleForInspector("../../..", entry)
		stored, _ := os.ReadFile(filepath.Join("../../..", inspectorFolder, name))
		if err != nil || string(stored) != string(fresh) {
			t.Errorf("%s/%s is stale: run `go run ./internal/dev/examplebuild` (%v)", inspectorFolder, name, err)
		}
	}
}
