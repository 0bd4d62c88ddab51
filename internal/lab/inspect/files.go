package inspect

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"github.com/gailab/gailab/internal/core/tape"
	"github.com/gailab/gailab/internal/evidence/page"
	"github.com/gailab/gailab/internal/lab/inspect/whatif"
)

// A FileKind is one of the files that inspect and watch write. Each replaces only its own kind.
type FileKind struct {
	noun string
	is   func(start []byte) bool
}

// The kinds of file.
var (
	PageFile      = FileKind{"replay", pageStart.Match}
	RecordingFile = FileKind{"recording", func(start []byte) bool { return bytes.HasPrefix(start, []byte(tape.Magic)) }}
	ResultFile    = FileKind{"result of inspect", resultStart.Match}
)

var (
	// pageStart matches the pages of every release.
	pageStart = regexp.MustCompile(`^<!doctype html>\s+<html lang="en">\s+<head>\s+<meta charset="utf-8">\s+` +
		`(<meta name="generator" content="GAI Lab inspector">|` +
		`<meta name="viewport" content="width=device-width, initial-scale=1">\s+<title>An episode in the )`)
	resultStart = regexp.MustCompile(`^\{\s*"format": ?\d+,\s*"decisions": ?\d+,\s*"changed":`)
)

// CheckReplaceable refuses a path that holds anything but an empty file, or a file of this kind.
func (k FileKind) CheckReplaceable(path string) error {
	const startBytes = 512
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not an ordinary file; choose another path", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, startBytes))
	if err == nil && len(start) > 0 && !k.is(start) {
		return fmt.Errorf("%s is not an earlier %s, and would be replaced; choose another path", path, k.noun)
	}
	return err
}

// Write makes a file of this kind. It replaces an earlier one only once render has gone through.
func (k FileKind) Write(path string, render func(io.Writer) error) error {
	if err := k.CheckReplaceable(path); err != nil {
		return err
	}
	return page.WriteFiles(filepath.Dir(path), page.Files{filepath.Base(path): render})
}

// Write finishes the page, and writes it to a path.
func (p *Page) Write(ctx context.Context, path string) error {
	return PageFile.Write(path, func(out io.Writer) error { return p.render(ctx, out) })
}

// WriteRecording writes a recording to a path.
func WriteRecording(path string, file []byte) error {
	return RecordingFile.Write(path, func(out io.Writer) error {
		_, err := out.Write(file)
		return err
	})
}

// WriteResult writes what-if's result to a path, as JSON.
func WriteResult(path string, result whatif.Result) error {
	return ResultFile.Write(path, func(out io.Writer) error {
		encoder := json.NewEncoder(out)
		encoder.SetIndent("", "  ")
		return encoder.Encode(result)
	})
}
