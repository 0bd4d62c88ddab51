// Package watch writes a page that replays one episode. The page needs no other file.
package watch

import (
	_ "embed"
	"html/template"
	"io"

	"github.com/gailab/gailab/internal/evidence/page"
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

// Page plays the episode, and returns what writes its page.
func (e Episode) Page() (func(io.Writer) error, error) {
	replay, err := e.record()
	return func(out io.Writer) error {
		return template.Must(template.New("watch").Parse(pageText)).Execute(out, map[string]any{
			"World": e.World, "Seed": e.Seed, "Replay": replay, "Style": page.Style(), "Script": template.JS(script),
		})
	}, err
}
