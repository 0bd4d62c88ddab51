//go:build browser

package examples_test

import (
	"fmt"
	"testing"

	"github.com/gailab/gailab/internal/dev/browser"
)

func TestAPausedCrowdHasItsJobs(t *testing.T) {
	e := openPaused(t, "utility")
	wantAllAtWork := func(when string) {
		total := 0.0
		for job := fight; job <= loot; job++ {
			total += e.bar("#shares", job)
		}
		wantSame(t, "the sum of the shares "+when, 100.0, total)
	}
	wantAllAtWork("at first")
	e.wantText("#shares tr", "0.740") // (0.05 + 2.2 * 0.65) * 0.5
	e.wantText("#shares tr", "63.8%")
	e.drag("temperature", 0.8)
	wantAllAtWork("after a change of temperature")
	e.press("#temperature", browser.Home)
	e.wantText("#shares tr", "100.0%100%")
	e.press("#danger", browser.End)
	e.wantText("#shares tr:nth-child(2)", "1.035100.0%0%")
	e.press("#crowd", browser.ArrowDown)
	wantAllAtWork("in another crowd")

	e.visit("squads").wantText("#readout", "The order is fight")
}

func TestAnyAgentCanBeInspected(t *testing.T) {
	e := openPaused(t, "utility")
	e.enter("temperature", "0.1")
	e.step(3 * second)
	// The best score is fight's, and loot's is 0.33 lower, so few agents loot.
	camp := e.Reveal("#camp")
	x, y := camp.X+camp.Width*0.8, camp.Y+camp.Height*0.73
	e.ClickAt(x, y)
	e.wantText("#decision .decision-headline", "Picked loot, at a chance of 2.8%. An unlikely pick: fight had 76.4%.")
	e.click(action("hide") + " summary")
	e.wantText(action("hide")+" .decision-terms", "danger 0")
	e.step(1)
	wantSame(t, "whether a row stays unfolded", true, property[bool](e, action("hide"), "open"))
	e.checkLayout("-inspected")

	draws := map[string]bool{}
	for _, agent := range []int{1, 50, 100} {
		e.choose("agent", fmt.Sprint("agent ", agent))
		draws[e.text("#decision .decision-draw")] = true
	}
	wantSame(t, "the count of different draws", 3, len(draws))

	e = e.visit("squads")
	e.wantText(action("fight"), "ordered: gene teamwork 0.7 × 0.65 + 0.35")

	e = e.visit("trees")
	e.click("#rockfall")
	e.step(1)
	e.wantText("#Moss-decision", "Gate shut: mineIsSafe is 0, and must be above 0.")
}

// shownState is every control's value, and all that the page says.
const shownState = `[...document.querySelectorAll("input, select, button")].map((c) => [c.id, c.value, c.checked, c.disabled].join())
	.concat(document.body.innerText)`

// After Back, a page is either as it was left or as it starts. It never has the controls of one and the numbers of the other.
func TestBackLeavesNoStaleControl(t *testing.T) {
	for name, controls := range map[string][]string{
		"utility":  {"#temperature", "#danger", "#crowd", "#agent"},
		"squads":   {"#teamwork", "#command", "#agent"},
		"genetics": {"#paid"},
		"trees":    {"#bell", "#rockfall"},
	} {
		t.Run(name, func(t *testing.T) {
			e := openPaused(t, name)
			fresh := browser.Eval[[]string](e.Page, shownState)
			for _, control := range controls {
				if name == "trees" {
					e.click(control)
				} else {
					e.press(control, browser.End)
				}
			}
			left := browser.Eval[[]string](e.Page, shownState)
			e.Run("window.wasKept = true")
			e.visit("bench").Back()
			want := fresh
			if browser.Eval[bool](e.Page, `"wasKept" in window`) {
				want = left
			}
			wantSame(t, "the page after Back", want, browser.Eval[[]string](e.Page, shownState))
		})
	}
}
