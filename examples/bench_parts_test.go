//go:build browser

package examples_test

import (
	"strings"
	"testing"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/internal/dev/browser"
)

const shopperProfile = `{
  "$schema": "profile.schema.json",
  "format": 1,
  "genes": [{"id": "thrift", "default": 0.25, "description": "kept"}],
  "actions": [
    {"name": "buy", "gene": "greed", "gate": {"sensor": "coins", "above": 5.0}},
    {"name": "save", "gene": "thrift"}
  ]
}`

func openShopper(t *testing.T) example {
	e := openPaused(t, "bench")
	e.upload("shopper.json", shopperProfile, "#title")
	return e
}

func TestTheBenchExplainsAHold(t *testing.T) {
	e := openPaused(t, "bench")
	e.step(4 * second)
	e.wantWithin("the decisions of a bench that has just opened", e.number("#readout", "Decisions:"), 4, 20)
	e.checkLayout("")

	for _, gate := range []string{"canWork", "canNurse", "canForage", "canDig"} {
		e.press(id("reading."+gate), browser.Home)
	}
	e.step(second)
	e.press(id("reading.canNurse"), browser.End)
	held := e.text("#readout")
	e.step(10 * second)
	wantSame(t, "the readout during a hold", held, e.text("#readout"))
	e.wantText("#pace", "rest has hold, so the brain does not decide again until its tree ends.")
	e.wantText("#pace", "energy is 0.5, and must be above 0.86")
	e.click("#show-last")
	e.wantText("#scores", "Picked rest")
	e.checkLayout("-hold")

	e.click("#decide")
	e.wantText("#readout", "Doing: nurse.")
	e.choose("world", "market")
	e.wantText("#pace", "No hold is in force, so the brain decides every 3 s")
}

func TestAReadingSlidesPastItsTest(t *testing.T) {
	e := openShopper(t)
	e.enter("reading.coins", "3")
	e.wantText(action("buy"), "Gate shut: coins is 3, and must be above 5: short by 2.")
	e.press(id("reading.coins"), browser.End)
	wantSame(t, "whether buy is shut", false, property[bool](e, action("buy"), `matches(".shut")`))
}

func TestAnExtraGeneHasItsDefault(t *testing.T) {
	e := openShopper(t)
	e.unfold("genome", "genes", "genes.thrift")
	e.wantText(action("save")+" .decision-score", "0.300") // (0.05 + 2.2 * 0.25) * 0.5
	e.enter("genes.thrift.default", "1")
	e.wantText(action("save")+" .decision-score", "1.125")
	e.enter("genome.thrift", "0")
	e.wantText(action("save")+" .decision-score", "0.025")
	e.enter("genes.thrift.default", "0.5")
	e.wantText(action("save")+" .decision-score", "0.575")
	wantSame(t, "the gene's slider", "0.5", e.value("genome.thrift"))
}

func TestTheBenchAddsAndRemovesActions(t *testing.T) {
	e := openShopper(t)
	e.unfold("actions")
	const name = `[id="actions:add"] input`
	e.Type(name, "buy"+browser.Enter)
	e.wantText("#notice", "actions[2].name")
	e.Type(name, "haggle"+browser.Enter)
	e.choose("actions.haggle.gene", "thrift")
	e.wantText(action("haggle"), "0.300")
	e.stepBesideGo(second)
	added := strings.Replace(shopperProfile, `"gene": "thrift"}`, `"gene": "thrift"},`+"\n"+`    {"name": "haggle", "gene": "thrift"}`, 1)
	wantSame(t, "the export", added, string(e.export()))

	e.click(id("actions.haggle:remove"))
	wantSame(t, "the export", shopperProfile, string(e.export()))
	e.unfold("actions.buy", "actions.save")
	e.press(id("actions.buy:remove"), browser.Enter+browser.Enter)
	wantSame(t, "the notice", "", e.text("#notice"))
	e.click(id("actions.save:remove"))
	e.wantText("#notice", "actions: must have from 1 to 256 items")
	e.click("#undo")
	wantSame(t, "the export after Undo", shopperProfile, string(e.export()))
}

func TestTheBenchBuildsFormat2(t *testing.T) {
	e := openShopper(t)
	e.unfold("actions", "actions.buy", "actions.buy:gate", "signals")
	e.Type(`[id="signals:add"] input`, "wealth"+browser.Enter)
	e.choose("actions.buy.smell:kind", "sensor")
	e.click(id("actions.buy.smell.curve:add"))
	e.wantText("#notice", "format 2")
	e.click(id("actions.buy.smell.curve.point:add"))
	e.click(id("actions.buy.smell.curve.2:remove"))
	e.enter("actions.buy.smell.curve.1.0", "20")
	e.wantText("#edit-problem", "must be greater than the x before it")
	e.enter("actions.buy.smell.curve.1.0", "4")

	plot := id("actions.buy.smell.curve:plot")
	last := e.Reveal(plot + ` [data-point="2"]`)
	x, y := last.X+last.Width/2, last.Y+last.Height/2
	e.Drag(x, y, x+20, y+200)

	e.choose("actions.buy.bias:kind", "product")
	e.choose("actions.buy.bias.product.1:kind", "signal")
	e.choose("actions.buy.cooldown:kind", "constant")
	e.choose("actions.buy.gate:kind", "any")
	e.choose("actions.buy.gate.any.1.below:kind", "gene")
	e.click(id("signals.wealth.rise:on"))
	e.wantText(action("buy"), "short by 4.5; coins is 0.5, and must be below 0.5 (gene aggression 0.5)")
	e.stepBesideGo(second)
	e.checkLayout("-format2")

	exported := e.export()
	_, err := gai.Load(exported, scriptedGame(t, exported))
	must(t, err)
	const want = `{"$schema": "profile.schema.json", "format": 2,
	  "genes": [{"id": "thrift", "default": 0.25, "description": "kept"}],
	  "signals": [{"name": "wealth", "sensor": "coins", "base": 1, "rise": 1, "gene": "aggression", "gain": 1}],
	  "actions": [
	    {"name": "buy", "gene": "greed", "cooldown": 1,
	     "gate": {"any": [{"sensor": "coins", "above": 5}, {"sensor": "coins", "below": {"gene": "aggression"}}]},
	     "smell": {"sensor": "coins", "curve": [[0, 0], [4, 2.5], [10, 0]]}, "bias": {"product": [1, {"signal": "wealth"}]}},
	    {"name": "save", "gene": "thrift"}]}`
	wantSame(t, "the export", decode[any](t, []byte(want)), decode[any](t, exported))
}
