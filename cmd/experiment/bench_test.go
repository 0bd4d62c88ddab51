package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestBenchRefusesBadFoldersBeforeItMeasures(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o644); err != nil {
		t.Fatal(err)
	}
	for want, args := range map[string][]string{
		"--out needs a folder": {"--out", ""},
		"is not a folder":      {"--source", file},
		file:                   {"--out", filepath.Join(file, "below")},
	} {
		command := benchCommand()
		command.SetArgs(args)
		command.SetOut(io.Discard)
		command.SetErr(io.Discard)
		if err := command.Execute(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", args, err, want)
		}
	}
}
