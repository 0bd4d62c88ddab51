package main

import (
	"bytes"
	"os"
	"testing"
)

func TestThePagesAreUpToDate(t *testing.T) {
	const root = "../../.."
	for _, p := range pages {
		want, err := p.build(root)
		if err != nil {
			t.Fatal(err)
		}
		got, err := os.ReadFile(p.path(root))
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(got, want) {
			t.Errorf("examples/%s.html is stale: run `go run ./internal/dev/examplebuild`", p.Name)
		}
	}
}
