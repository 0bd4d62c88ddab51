//go:build browser

package watch_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/dev/browser"
	"github.com/gailab/gailab/internal/lab/watch"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/worlds"
)

func TestMain(m *testing.M) { browser.Main(m) }

const hostile = `</script><img src=x onerror="console.error('markup')">`

// open returns the page of an episode, and the same episode played up to a frame.
func open(t *testing.T, world *arena.World, width int64, frame int) (*browser.Page, *arena.Play) {
	brains, err := world.LoadGAI(world.Profile, engine.Ablation{})
	if err != nil {
		t.Fatal(err)
	}
	controller, dir := brains.Controller(arena.RandomGenomes), t.TempDir()
	episode := watch.Episode{World: world, Seed: 3, Sides: []watch.Side{{Name: hostile, Controller: controller}}}
	err = episode.Write(t.Context(), filepath.Join(dir, "page.html"))
	play, beginErr := world.Begin(3, nil, controller)
	for err == nil && beginErr == nil && play.Frame < frame {
		err = play.Step(nil)
	}
	if err != nil || beginErr != nil {
		t.Fatal(err, beginErr)
	}
	return browser.Open(t, filepath.Join(dir, "page.html"), width, 900), play
}

func text(p *browser.Page, id string) string {
	return browser.Eval[string](p, fmt.Sprintf("document.getElementById(%q).textContent", id))
}

const mapPixels, position = `document.getElementById("map").toDataURL()`, `document.getElementById("scrub").valueAsNumber`

func TestAClickShowsTheMindOfTheAgentThere(t *testing.T) {
	const frame = 200
	for _, world := range worlds.All {
		t.Run(world.Name, func(t *testing.T) {
			p, play := open(t, world, 1280, frame)
			first := browser.Eval[string](p, mapPixels)
			p.Press("#scrub", strings.Repeat(browser.ArrowRight, frame))
			if browser.Eval[string](p, mapPixels) == first {
				t.Error("scrubbing did not redraw the map")
			}
			view := play.Episode.View()
			box := p.Box("#map")
			spot := view.Spots[0][3]
			p.ClickAt(box.X+box.Width*spot.X/view.Width, box.Y+box.Height*spot.Y/view.Height)
			agent := browser.Eval[int](p, `document.getElementById("agent").selectedIndex`)
			if near := view.Spots[0][agent]; agent == 0 || max(near.X-spot.X, spot.X-near.X) > view.Width/100 {
				t.Fatalf("a click on agent 3 at %v chose agent %d at %v", spot, agent, near)
			}
			var mind arena.Mind
			if err := play.Step(func() { mind = play.Teams[0].Mind(agent) }); err != nil {
				t.Fatal(err)
			}
			want := map[string][]string{
				"doing": {"Now: " + mind.Doing, "Label: " + mind.Label},
				"notes": {mind.Notes},
				"sides": {hostile},
				"signals": {
					fmt.Sprintf("%s%.2f", mind.Signals[0].Name, mind.Signals[0].Value),
				},
				"genome": {fmt.Sprintf("caution%.2f", mind.Genome["caution"])},
			}
			for _, c := range mind.Choices {
				if c.Open {
					want["choices"] = append(want["choices"], fmt.Sprintf("%.1f%%", 100*c.Probability))
				}
			}
			for id, parts := range want {
				for _, part := range parts {
					if got := text(p, id); !strings.Contains(got, part) {
						t.Errorf("#%s is %q, without %q", id, got, part)
					}
				}
			}
			p.Photograph("watch-" + world.Name)
		})
	}
}

func TestPlayAndPauseOnAPhone(t *testing.T) {
	p, _ := open(t, worlds.Corridor, 375, 0)
	p.Click("#play")
	p.Await(position + " > 2")
	p.Click("#play")
	paused := browser.Eval[float64](p, position)
	browser.Eval[bool](p, "new Promise((done) => setTimeout(done, 400, true))")
	if now := browser.Eval[float64](p, position); now != paused || text(p, "play") != "Play" {
		t.Errorf("paused at %v, but now at %v", paused, now)
	}
	p.FitsTheWindow()
	p.Photograph("watch-phone")
}
