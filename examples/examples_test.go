//go:build browser

// Package examples_test uses the example pages in a browser.
package examples_test

import (
	"testing"

	"github.com/gailab/gailab/internal/dev/browser"
)

func TestMain(m *testing.M) { browser.Main(m) }

var pages = []string{"utility", "trees", "genetics", "squads", "bench"}

// TestThePages is one tour. It prefers reduced motion, so a page moves only when it is stepped or played.
func TestThePages(t *testing.T) {
	e := example{Page: browser.Open(t, "trees.html", desktopWidth, height), t: t}
	e.await(clockHasPassed + "0")
	e.wantText("#play", "Pause")

	e.ReduceMotion()
	temperatureSpreadsTheCrowd(e.visit("utility"))
	aTreeCommitsAndIsHalted(e.visit("trees"))
	aLineageFormsAroundWhatIsPaid(e.visit("genetics"))
	theSquadFollowsItsNextLeader(e.visit("squads"))
	for _, name := range pages {
		theClockStepsPlaysAndPauses(e.visit(name))
	}
}

const clockHasPassed = `parseFloat(document.getElementById("time").textContent) > `

func theClockStepsPlaysAndPauses(e example) {
	const picture = "#camp, #mine, #history"
	e.wantText("#play", "Play")
	still := property[string](e, picture, "toDataURL()")
	e.press("#step", browser.Enter)
	wantSame(e.t, "the time after a step", "1.0 s", e.text("#time"))
	if property[string](e, picture, "toDataURL()") == still {
		e.t.Error("a step left the picture as it was")
	}
	e.click("#play")
	e.await(clockHasPassed + "1")
	e.press("#play", " ")
	paused := e.text("#time")
	browser.Eval[bool](e.Page, "(async () => { for (let i = 0; i < 8; i++) await new Promise(requestAnimationFrame); return true })()")
	wantSame(e.t, "the time during a pause", paused, e.text("#time"))
}
