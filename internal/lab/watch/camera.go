package watch

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/internal/core/tape"
	"github.com/gailab/gailab/internal/lab/inspect"
	"github.com/gailab/gailab/internal/sim/arena"
)

// A camera gives the frames of an episode to a page, and to a recorder if it has one.
type camera struct {
	play     *arena.Play
	page     *inspect.Page
	stride   int // the page gets every so many frames
	actors   []*actor
	sides    []inspect.Side
	recorder *gai.Recorder
	// These have the layers as the page and the recorder were last given them.
	shown, recorded layers
}

// An actor is one agent. Its number on the page is its place among the camera's.
type actor struct {
	*arena.Player
	name  string
	side  int
	brain *gai.Brain[*arena.Agent] // nil unless GAI plays it
	mind  arena.Mind               // in this frame, if the page takes it as text
	out   bool                     // whether the page has been told of its death
}

func (e Episode) newCamera(play *arena.Play, stride int) *camera {
	c := &camera{play: play, page: inspect.New("An episode in the "+e.World.Name, e.World.Unit), stride: stride}
	c.page.About, c.shown, c.recorded = e.World.About, layers{}, layers{}
	if stride > 1 {
		const warning = "This episode is too large to show whole. The page has one frame in %d, and each mind as text. " +
			"For every frame, watch a shorter or smaller episode."
		c.page.Warnings = append(c.page.Warnings, fmt.Sprintf(warning, stride))
	}
	for side, players := range play.Sides {
		var names []string
		for i, player := range players {
			a := &actor{Player: player, name: e.agentName(play, side, i), side: side}
			if team, isGAI := play.Teams[side].(*arena.Brains); isGAI {
				a.brain = team.Brains[i]
			}
			names, c.actors = append(names, a.name), append(c.actors, a)
		}
		c.sides = append(c.sides, e.sideOnPage(play, side))
		c.page.AddSide(c.sides[side], names)
	}
	return c
}

// run plays the episode out. The recorder may be nil.
func (c *camera) run(ctx context.Context, recorder *gai.Recorder) error {
	if err := c.attach(recorder); err != nil {
		return err
	}
	for !c.play.Over() {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := c.step(); err != nil {
			return err
		}
	}
	for i, a := range c.actors {
		c.page.SetStats(i, maps.Clone(a.Body.Stats()))
	}
	if recorder != nil {
		if err := recorder.Flush(); err != nil {
			return err
		}
	}
	return c.play.Finish(nil) // which only checks the stats
}

func (c *camera) attach(recorder *gai.Recorder) error {
	c.recorder = recorder
	for _, a := range c.actors {
		if a.brain == nil {
			continue
		}
		if err := a.brain.Record(recorder, a.name); err != nil {
			return err
		}
	}
	for side, team := range c.play.Teams {
		if brains, isGAI := team.(*arena.Brains); isGAI && brains.Squad != nil {
			if err := brains.Squad.Record(recorder, c.sides[side].Name); err != nil {
				return err
			}
		}
	}
	return nil
}

// step plays a frame. It takes the view after the world has moved on, so that a frame has each mind and what it brought about.
func (c *camera) step() error {
	var thinkers []int
	onPage := c.play.Frame%c.stride == 0
	err := c.play.Step(func() {
		for i, a := range c.actors {
			if onPage && !a.out && a.Body.Alive() && (a.brain == nil || c.stride > 1) {
				a.mind, thinkers = c.play.Teams[a.side].Mind(a.Index), append(thinkers, i)
			}
		}
	})
	if err != nil || !onPage && c.recorder == nil {
		return err
	}
	view := c.play.Episode.View()
	if onPage {
		c.show(view, thinkers)
	}
	if c.recorder != nil {
		return c.record(view)
	}
	return nil
}

func (c *camera) show(view arena.View, thinkers []int) {
	c.page.AddFrame(float64(c.play.Frame)*c.play.World.Dt, view)
	for _, name := range c.shown.update(view.Shapes) {
		c.page.Draw(name, c.shown[name])
	}
	for _, i := range thinkers {
		c.page.AddMind(i, c.actors[i].mind)
	}
	for i, a := range c.actors {
		if !a.out && !a.Body.Alive() {
			a.out = true
			c.page.AddDeath(i)
		}
	}
}

// record gives the recorder the brains' places and the shapes. A living agent that GAI does not play is a shape there.
func (c *camera) record(view arena.View) error {
	const otherRadius = 0.01 // of the map's width
	shapes := slices.Clone(view.Shapes)
	for _, a := range c.actors {
		switch spot, side := view.Spots[a.side][a.Index], c.sides[a.side]; {
		case a.brain != nil:
			a.brain.RecordPlace(spot.X, spot.Y)
		case a.Body.Alive():
			disc := arena.Shape{Kind: "disc", From: spot, Radius: otherRadius * view.Width, Colour: side.Colour, Label: side.Name}
			shapes = append(shapes, arena.OnLayer("other agents", disc)...)
		}
	}
	for _, name := range c.recorded.update(shapes) {
		var drawn []gai.Shape
		for _, shape := range c.recorded[name] {
			drawn = append(drawn, gai.Shape(shape))
		}
		if err := c.recorder.Draw(name, drawn...); err != nil {
			return err
		}
	}
	return nil
}

// brainsTicked is false if no GAI agent was ever alive, which leaves the recording with nothing to run.
func (c *camera) brainsTicked() bool {
	return slices.ContainsFunc(c.actors, func(a *actor) bool { return a.brain != nil && a.Lived > 0 })
}

// layers has the shapes of each layer, by its name.
type layers map[string][]tape.Shape

// update takes a view's shapes, and returns the names of the layers that have changed.
func (l layers) update(shapes []arena.Shape) []string {
	var names []string
	next := layers{}
	for _, s := range shapes {
		if next[s.Layer] == nil {
			names = append(names, s.Layer)
		}
		next[s.Layer] = append(next[s.Layer], tape.Shape{
			Kind: s.Kind, X: s.From.X, Y: s.From.Y, X2: s.To.X, Y2: s.To.Y, Radius: s.Radius, Colour: s.Colour, Label: s.Label,
		})
	}
	for _, name := range slices.Sorted(maps.Keys(l)) {
		if next[name] == nil {
			names = append(names, name)
		}
	}
	names = slices.DeleteFunc(names, func(name string) bool { return slices.Equal(l[name], next[name]) })
	clear(l)
	maps.Copy(l, next)
	return names
}
