// Package watch writes a page that replays one episode. The page needs no other file.
package watch

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"html/template"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gailab/gailab/internal/evidence/page"
	"github.com/gailab/gailab/internal/evidence/trials"
	"github.com/gailab/gailab/internal/sim/arena"
)

var (
	//go:embed watch.html.tmpl
	pageText string
	//go:embed replay.js
	script string
)

// An Episode is what to replay.
type Episode struct {
	World   *arena.World
	Seed    uint64
	Numbers arena.Values
	// Sides play the world's sides from the first, and the script plays the rest.
	Sides []Side
}

// A Side is a controller with a name for people.
type Side struct {
	Name       string
	Controller arena.Controller
}

// Write plays the episode, and writes its page to a path. It replaces only an earlier replay, and that only
// once the new page is whole.
func (e Episode) Write(ctx context.Context, path string) (err error) {
	defer trials.Recover(&err, "the episode of the %s with seed %d", e.World.Name, e.Seed)
	if err := checkReplaceable(path); err != nil {
		return err
	}
	replay, err := e.record(ctx)
	if err != nil {
		return err
	}
	render := func(out io.Writer) error {
		err := template.Must(template.New("watch").Parse(pageText)).Execute(out, map[string]any{
			"World": e.World, "Seed": e.Seed, "Replay": replay, "Style": page.Style(), "Script": template.JS(script),
		})
		return cmp.Or(err, ctx.Err())
	}
	return page.WriteFiles(filepath.Dir(path), page.Files{filepath.Base(path): render})
}

// checkReplaceable refuses a path that holds anything but an empty file or a replay.
func checkReplaceable(path string) error {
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
	// The replays of every release start with these bytes, up to the world's name.
	opening, _, _ := strings.Cut(pageText, "{{")
	start, err := io.ReadAll(io.LimitReader(file, int64(len(opening))))
	if err == nil && len(start) > 0 && string(start) != opening {
		return fmt.Errorf("%s is not an earlier replay, and would be replaced; choose another path", path)
	}
	return err
}
