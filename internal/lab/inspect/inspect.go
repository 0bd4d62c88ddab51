// Package inspect writes the page of docs/inspect.md, which shows why each agent acted. The page needs no other file.
//
// Go runs a recording again, and packs all that the page shows into compressed chunks. One is the index, which has the
// timeline and what the search finds. The others hold a stretch of the map, or a piece of one agent's ticks.
// The page's script is in web, and `make examples` joins it into bundle.js.
package inspect

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"slices"

	"github.com/gailab/gailab/internal/lab/inspect/whatif"
)

var (
	//go:embed page.html.tmpl
	pageText string
	//go:embed built/bundle.js.txt
	script string
	//go:embed built/bundle.css
	style string
)

// A Heading is what a page says in words.
type Heading struct {
	Title string
	// Facts go under the title, and Warnings after them. About goes at the foot.
	Facts, Warnings []string
	About           string
	// Results, if it has rows, is a table at the foot. Its first row names the columns.
	Results [][]string
}

// A Page gathers what is to be shown. Give it a recording, the frames of an episode, or the frames and then their recording.
type Page struct {
	Heading
	index  index
	chunks chunks

	times   []float64 // by frame
	gauges  *table    // likewise
	actions texts
	// episode is set if AddFrame has given the frames, the map and the deaths, which a recording then does not.
	episode bool
	whatIf  *whatIf
}

// An index is the head of the chunk that the page opens first. web/model.js describes it.
type index struct {
	Unit     string     `json:"unit"`
	Sides    []Side     `json:"sides"`
	Agents   []*agent   `json:"agents"`
	Actions  []string   `json:"actions"`
	Profiles []*profile `json:"profiles"`
	Other    *profile   `json:"other"` // what-if's
	Events   []event    `json:"events"`
	Gauges   []string   `json:"gauges"`
	Stage    *stage     `json:"stage"`
}

// A Side is a squad, or one side of an episode. Its colour is CSS, and the page chooses one if it is empty.
type Side struct {
	Name   string `json:"name"`
	Colour string `json:"colour"`
}

// An event is something that the page tells in words.
type event struct {
	Frame int    `json:"frame"`
	Agent int    `json:"agent"` // -1 for the whole game
	Kind  string `json:"kind"`  // "note", "joined", "left", "died", "threw", "reloaded" or "differs"
	Text  string `json:"text"`
}

// A whatIf is the page's summary of a trial.
type whatIf struct {
	Name string
	whatif.Result
}

// New returns an empty page. Its unit of time is "s", or a word such as "day".
func New(title, unit string) *Page {
	p := &Page{Heading: Heading{Title: title}, gauges: float64Table(0)}
	p.index = index{Unit: unit, Sides: []Side{}, Profiles: []*profile{}, Events: []event{}, Gauges: []string{}, Stage: newStage()}
	return p
}

func (p *Page) addAgent(name string, side int) *agent {
	a := &agent{Name: name, Side: side, Pieces: []chunkAt{}, number: len(p.index.Agents), marks: newMarks(), diedIn: -1}
	p.index.Agents = append(p.index.Agents, a)
	return a
}

// addFrame returns the number of a new frame.
func (p *Page) addFrame(time float64) int {
	p.index.Stage.startFrame(len(p.times), &p.chunks)
	p.times = append(p.times, time)
	return len(p.times) - 1
}

func (p *Page) addEvent(frame, agent int, kind, text string) {
	p.index.Events = append(p.index.Events, event{frame, agent, kind, text})
}

// finish packs all that is still open, and returns the number of the index's chunk.
func (p *Page) finish() (int, error) {
	times, spans, marks := float64Table(1), intTable("frame", "state"), newMarks()
	times.addFloats(p.times...)
	for _, a := range p.index.Agents {
		a.closePiece(&p.chunks)
		if a.diedIn >= 0 {
			a.enter(a.diedIn+1, dead)
		}
		for _, s := range a.spans {
			spans.addInts(s.frame, s.state)
		}
		marks.words = append(marks.words, a.marks.words...)
		a.Spans, a.Marks = len(a.spans), a.marks.length()
	}
	p.index.Stage.finish(&p.chunks)
	p.index.Actions = append([]string{}, p.actions.list...)
	slices.SortStableFunc(p.index.Events, func(a, b event) int { return a.Frame - b.Frame })
	tables := []namedTable{{"times", times}, {"gauges", p.gauges}, {"spans", spans}, {"marks", marks}}
	return p.chunks.add(p.index, tables...), p.chunks.packing.Wait()
}

// render finishes the page, and writes it.
func (p *Page) render(ctx context.Context, out io.Writer) error {
	index, err := p.finish()
	if err != nil {
		return err
	}
	page := template.Must(template.New("page").Parse(pageText))
	data := map[string]any{
		"Page": p, "WhatIf": p.whatIf, "Index": index, "HasMap": p.index.Stage.Bounds != nil,
		"Style": template.CSS(style), "Script": template.JS(script),
	}
	if err := page.ExecuteTemplate(out, "start", data); err != nil {
		return err
	}
	for i, chunk := range p.chunks.all {
		const form = `<script type="application/octet-stream" id="chunk-%d">%s</script>` + "\n"
		if _, err := fmt.Fprintf(out, form, i, base64.StdEncoding.EncodeToString(chunk.Bytes())); err != nil {
			return err
		}
	}
	return cmp.Or(page.ExecuteTemplate(out, "end", data), ctx.Err())
}
