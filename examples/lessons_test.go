//go:build browser

package examples_test

import (
	"strings"

	"github.com/gailab/gailab/internal/dev/browser"
)

// The rows of the four jobs.
const fight, hide, explore, loot = 1, 2, 3, 4

func temperatureSpreadsTheCrowd(e example) {
	e.stepBesideGo(15)
	e.step(3 * second)
	e.checkLayout("")

	e.press("#temperature", browser.Home)
	e.step(1)
	e.wantWithin("cold clones who fight", e.bar("#shares", fight), 100, 100)
	e.drag("danger", 0.8)
	e.step(3 * second)
	e.wantWithin("cold clones who hide from danger", e.bar("#shares", hide), 100, 100)
	e.enter("danger", "0")
	e.drag("temperature", 0.95)
	e.stepBesideGo(5)
	for job := fight; job <= loot; job++ {
		e.wantWithin("hot clones on one job", e.bar("#shares", job), 10, 45)
	}

	e.enter("temperature", "-1")
	e.press("#crowd", browser.ArrowDown)
	e.step(1)
	e.wantWithin("cold mixed agents who follow their genes", e.number("#readout", ""), 100, 100)
	e.wantWithin("cold mixed agents who explore", e.bar("#shares", explore), 10, 45)
}

func aTreeCommitsAndIsHalted(e example) {
	const running = " li[aria-current=true] ~ li[aria-current=true]"
	e.stepBesideGo(5 * second)
	e.wantText("#Pip"+running, "carry")
	e.wantWithin("Pip's decisions on the way", e.number("#Pip", "Decisions:"), 10, 11)
	e.wantWithin("Moss's decisions on the way", e.number("#Moss", "Decisions:"), 1, 1)

	e.click("#bell")
	e.stepBesideGo(second * 2 / 3)
	e.wantText("#Pip .log", "carry halted, ore lost")
	e.wantText("#Moss"+running, "carry")
	e.checkLayout("")
	e.stepBesideGo(3 * second)
	e.wantText("#Moss .log", "delivered load 1")
	e.wantText("#Moss"+running, "eat")

	e.press("#bell", " ")
	e.step(second)
	e.press("#rockfall", " ")
	e.stepBesideGo(1)
	e.wantText("#Pip .log", "goToFace halted")
	e.wantText("#Moss .log", "goToFace halted")
}

func aLineageFormsAroundWhatIsPaid(e example) {
	e.wantText("#readout", "Generation 0. Founders with a living line: 20 of 20")
	founders := e.text("#genes")
	e.step(4*second - 10)
	e.stepBesideGo(30)
	e.wantText("#readout", "Generation 1.")

	for range 3 {
		e.click("#skip")
	}
	e.wantText("#readout", "Generation 16.")
	e.wantWithin("living lines", e.number("#readout", "line:"), 1, 9)
	e.wantWithin("aggression, when fighting pays", e.bar("#genes", fight), 0.75, 1)
	e.step(second)
	e.checkLayout("")

	greed := e.bar("#genes", loot)
	e.press("#paid", browser.End)
	e.press("#skip", strings.Repeat(browser.Enter, 6))
	e.wantWithin("greed, when looting pays", e.bar("#genes", loot), greed+0.25, 1)

	e.click("#restart")
	e.wantText("#readout", "Generation 0.")
	if e.text("#genes") == founders {
		e.t.Error("the new founders have the genes of the first")
	}
}

func theSquadFollowsItsNextLeader(e example) {
	e.stepBesideGo(second)
	e.wantText("#readout", "Ash leads. The order is fight")

	e.click("#kill")
	e.wantText("#readout", "Bo leads.")
	e.wantText("#roster tr", "dead")
	e.stepBesideGo(2 * second)
	e.step(2 * second)
	e.wantText("#readout", "The order is hide")
	e.checkLayout("")

	e.press("#command", browser.End)
	e.press("#teamwork", browser.End)
	e.step(2 * second)
	e.wantText("#readout", "The order is loot")
	e.wantWithin("followers at full teamwork", meanFollowers(e), 7, 8)
	e.drag("teamwork", 0.01)
	e.stepBesideGo(2 * second)
	e.wantWithin("followers with no teamwork", meanFollowers(e), 2, 5)

	e.press("#kill", strings.Repeat(browser.Enter, 9))
	e.step(1)
	e.wantText("#readout", "Nobody is left.")
	e.click("#restart")
	e.wantText("#readout", "Ash leads.")
}

// meanFollowers averages over several decisions, since any one is a matter of chance.
func meanFollowers(e example) (mean float64) {
	const samples = 8
	for range samples {
		e.step(2 * second)
		mean += e.number("#readout", "and") / samples
	}
	return mean
}
