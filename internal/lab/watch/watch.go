// Package watch plays one episode of a Go world or an outside game, and gives it to a page of package inspect.
package watch

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/internal/evidence/trials"
	"github.com/gailab/gailab/internal/lab/inspect"
	"github.com/gailab/gailab/internal/sim/arena"
)

// An Episode is one of a Go world.
type Episode struct {
	World   *arena.World
	Seed    uint64
	Numbers arena.Values
	// Sides play the world's sides from the first, and the script plays the rest.
	Sides []Side
}

// A Side is a controller with words for people.
type Side struct {
	Name       string // short, as in "GOAP"
	About      string // as in "GOAP, as tuned for the contest"
	Controller arena.Controller
}

// Script returns the side that a world's script plays.
func Script(world *arena.World) Side { return Side{"script", "the script", world.Script} }

// Write plays the episode, and writes its page to a path. With a path for a recording, it keeps that too.
// It returns the page's facts, such as the winner.
func (e Episode) Write(ctx context.Context, pagePath, recordingPath string) (facts []string, err error) {
	defer trials.Recover(&err, "the episode of the %s with seed %d", e.World.Name, e.Seed)
	trial, err := e.begin()
	if err != nil {
		return nil, err
	}
	if len(e.Sides) > len(trial.Sides) {
		return nil, fmt.Errorf("the %s has one side, and so no opponent", e.World.Name)
	}
	if recordingPath != "" && !slices.ContainsFunc(trial.Teams, isGAI) {
		return nil, errors.New("--record: a recording holds GAI brains, and no side here is played by GAI; " +
			"leave out --record, or have GAI play a side")
	}
	if err := arena.FinishUnlessCancelled(ctx, trial, nil); err != nil {
		return nil, err
	}
	page, err := e.film(ctx, strideFor(trial), recordingPath)
	if err != nil {
		return nil, err
	}
	return page.Facts, page.Write(ctx, pagePath)
}

func (e Episode) begin() (*arena.Play, error) {
	var controllers []arena.Controller
	for _, side := range e.Sides {
		controllers = append(controllers, side.Controller)
	}
	return e.World.Begin(e.Seed, e.Numbers, controllers...)
}

func isGAI(team arena.Team) bool {
	_, is := team.(*arena.Brains)
	return is
}

// The most ticks that a page holds. A mind that is kept as text takes far more room than a brain's tick.
const mostTicks, mostTextTicks = 1_500_000, 150_000

// strideFor returns 1 if a page can hold every frame of a finished episode, and otherwise the step between those that it can.
func strideFor(play *arena.Play) int {
	ticks, textTicks := 0, 0
	for side, players := range play.Sides {
		ticks += play.Frame * len(players)
		if !isGAI(play.Teams[side]) {
			textTicks += play.Frame * len(players)
		}
	}
	if ticks <= mostTicks && textTicks <= mostTextTicks {
		return 1
	}
	return 1 + ticks/mostTextTicks
}

// film plays the episode for its page. A page with every frame has GAI's minds from their recording.
func (e Episode) film(ctx context.Context, stride int, recordingPath string) (*inspect.Page, error) {
	play, err := e.begin()
	if err != nil {
		return nil, err
	}
	c := e.newCamera(play, stride)
	var kept bytes.Buffer
	switch {
	case stride > 1 && recordingPath != "":
		err = inspect.RecordingFile.Write(recordingPath, func(out io.Writer) error { return c.run(ctx, gai.NewRecorder(out)) })
	case stride > 1 || !slices.ContainsFunc(play.Teams, isGAI):
		err = c.run(ctx, nil)
	default:
		err = c.run(ctx, gai.NewRecorder(&kept))
	}
	if err == nil && kept.Len() > 0 && recordingPath != "" {
		err = inspect.WriteRecording(recordingPath, kept.Bytes())
	}
	if err == nil && kept.Len() > 0 && c.brainsTicked() {
		_, err = c.page.AddRecording(kept.Bytes(), nil)
	}
	c.page.Facts = e.facts(play)
	return c.page, err
}
