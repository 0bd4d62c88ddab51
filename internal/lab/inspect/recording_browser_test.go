//go:build browser

package inspect_test

import (
	"bytes"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/dev/browser"
)

// A moment is what a brain itself said after a tick.
type moment struct {
	decided bool
	why     gai.Explanation
	action  string
	target  int
	status  tree.Status
	enemy   float64
}

// watchedGuards plays two guards that decide four times a second, and returns the second one's moments.
func watchedGuards() (*game, []moment) {
	g := newGame(edited(guard, `"cadence": 0`, `"cadence": 0.25`, `"temperature": 0.3`, `"temperature": 0.14`), 2)
	moments, brain := make([]moment, 600), g.brains[1]
	for i := range moments {
		before, m := brain.Decisions(), &moments[i]
		g.play(1, 0.1)
		m.why, _ = brain.Explain()
		m.action, m.target = brain.Intent()
		m.decided, m.status, m.enemy = brain.Decisions() > before, brain.Status(), g.reading("enemy", 1)
	}
	return g, moments
}

func next(t *testing.T, moments []moment, after int, is func(before, m moment) bool) int {
	t.Helper()
	for i := after + 1; i < len(moments); i++ {
		if is(moments[i-1], moments[i]) {
			return i
		}
	}
	t.Fatal("the game has no such moment")
	return 0
}

func TestADecisionIsAsTheBrainExplainedIt(t *testing.T) {
	g, moments := watchedGuards()
	p := inspected(t, g.recording())
	if len(p.texts("#map, #what-if")) > 0 {
		t.Error("a recording with no places has a map, or one with no other profile has a what-if")
	}
	shut := next(t, moments, 150, func(_, m moment) bool { return m.decided && !m.why.Actions[1].Open })
	p.goTo(shut, 1)
	p.says("#decision-title", "in this frame")
	p.says(`#decision [data-action="attack"]`, "enemy is", "above 0.4", fmt.Sprintf("short by %.3g", 0.4-moments[shut].enemy))

	frame := next(t, moments, shut, func(_, m moment) bool { return m.decided && m.action == "attack" })
	m := moments[frame]
	p.goTo(frame, 1)
	p.says("#doing", fmt.Sprintf("attack (target %d)", m.target))
	p.says("#decision", fmt.Sprintf("The draw, %.3f", m.why.Draw)[:13], fmt.Sprintf("enemy %.3g", m.enemy))
	for _, a := range m.why.Actions {
		terms := fmt.Sprintf("smell%.3g", a.Smell)
		p.says(fmt.Sprintf("#decision [data-action=%q]", a.Name), fmt.Sprintf("%.3f%.1f%%", a.Score, 100*a.Probability), terms)
	}
	if text := p.Text("#decision"); strings.Contains(text, "clamped") {
		t.Errorf("nothing was clamped in %q", text)
	}
	p.says("#charts .name", "signal alarm", fmt.Sprintf("enemy%.3g", m.enemy))
	p.Click(`#decision [data-action="attack"] summary`)
	if label, chart := p.Box("#charts .range"), p.Box("#charts canvas"); label.X+label.Width > chart.X {
		t.Errorf("the range, at %v, is under the chart, at %v", label, chart)
	}
	p.photograph("plain")
}

func TestStepsAndSearches(t *testing.T) {
	g, moments := watchedGuards()
	p := inspected(t, g.recording())
	p.Press("", "j"+browser.ArrowRight+browser.Shift+browser.ArrowRight+browser.ArrowLeft)
	p.isAt(10, 1)
	first := next(t, moments, 10, func(_, m moment) bool { return m.decided })
	p.Press("", ".")
	p.isAt(first, 1)
	p.Click("#decision-on")
	p.isAt(next(t, moments, first, func(_, m moment) bool { return m.decided }), 1)
	p.Press("", ",")
	p.isAt(first, 1)

	switched := func(before, m moment) bool { return m.action != before.action || m.target != before.target }
	chance := func(m moment) float64 {
		return m.why.Actions[slices.IndexFunc(m.why.Actions, func(a gai.ActionScore) bool { return a.Name == m.action })].Probability
	}
	for _, search := range []struct {
		action, what string
		is           func(before, m moment) bool
	}{
		{"attack", "is picked", func(before, m moment) bool { return switched(before, m) && m.action == "attack" }},
		{"rest", "is halted", func(before, m moment) bool {
			return switched(before, m) && before.action == "rest" && before.status == tree.Running
		}},
		{"patrol", "fails", func(_, m moment) bool { return m.action == "patrol" && m.status == tree.Failure }},
		{"any action", "is an unlikely pick", func(_, m moment) bool { return m.decided && chance(m) < 0.1 }},
	} {
		p.goTo(0, 1)
		p.choose("#search-action", search.action)
		p.choose("#search-what", search.what)
		first := next(t, moments, 0, search.is)
		p.Click("#search-on")
		p.isAt(first, 1)
		p.Press("", "n")
		p.isAt(next(t, moments, first, search.is), 1)
		p.Click("#search-back")
		p.isAt(first, 1)
	}
	p.says("#decision", "An unlikely pick")

	p.Type("#time", "30.04"+browser.Enter)
	p.isAt(299, 1)
	track := p.Reveal(`.track[data-agent="0"]`)
	p.ClickAt(track.X+track.Width*100.5/600, track.Y+track.Height/2)
	frame := p.number("#scrub")
	if frame < 99 || frame > 101 {
		t.Errorf("a click on frame 100 of the timeline went to %d", frame)
	}
	p.Await(fmt.Sprintf(`location.hash === "#frame=%d&agent=1"`, frame+1))
	p.Reload()
	p.isAt(frame, 0)

	p.Press("#timeline", " ")
	p.Await(fmt.Sprint(`document.getElementById("scrub").valueAsNumber > `, frame+2))
	p.Click("#play")
	paused := p.number("#scrub")
	p.Run("new Promise((done) => setTimeout(done, 400))")
	p.isAt(paused, 0)
}

func TestWhatIfOnThePage(t *testing.T) {
	g := newGame(guard, 2)
	recorded := g.play(200, 0.1)
	colder := edited(guard, `"temperature": 0.3`, `"temperature": 0.1`, `"wait": 0.3`, `"wait": 1`)
	played, changed := newGame(colder, 2).play(200, 0.1), []int{}
	for i := range played {
		if played[i] != recorded[i] {
			changed = append(changed, i)
		}
	}
	p := inspected(t, g.recording(), "--profile", save(t, "colder.json", []byte(colder)))
	p.says("#what-if", fmt.Sprintf("colder.json changes %d of 400", len(changed)), "not simulated", "the tree of patrol")
	for _, i := range slices.DeleteFunc(changed, func(i int) bool { return i == 0 })[:3] {
		p.Click("#search-on")
		p.isAt(i/2, i%2)
		p.says("#verdict", "What if: "+strings.Fields(played[i])[0], "in place of "+strings.Fields(recorded[i])[0])
		p.says("#other", "Picked "+strings.Fields(played[i])[0], "temperature was 0.1.")
	}
	p.Resize(375, 720)
	p.says("#what-if summary", "The world's response is not simulated.")
	if box := p.Box("#what-if"); box.Height > 70 {
		t.Errorf("on a phone, what-if is %v pixels high", box.Height)
	}
	p.Resize(1440, 900)
	p.Click("#what-if summary")
	p.photograph("what-if")
	p.goTo(199, 0)
	p.Click("#what-if button")
	p.says("#verdict", "in place of")

	p = inspected(t, g.recording(), "--profile", save(t, "mana.json", []byte(edited(guard, `{"sensor": "noise"}`, `{"sensor": "mana"}`))))
	p.says("#verdict", "unknown. It needs the sensor mana, which was not taken.")
	if shown := p.texts("#other"); len(shown) > 0 {
		t.Errorf("an unknown decision is guessed: %q", shown)
	}
}

func TestThrowsReloadsDeathsAndACut(t *testing.T) {
	file := must(os.ReadFile(story))
	p := inspected(t, file[:len(file)-6])
	p.says("#warnings", "cut short", "threw in 5 ticks")
	p.goTo(0, 3)
	p.says("#doing", "Has not ticked yet")
	p.choose("#search-what", "there is a note or event")
	p.goTo(0, 1)
	for _, want := range []string{"Note: Überfall <b>☂</b>", "threw", "threw", "threw", "threw", "threw", "reloaded its profile"} {
		p.Click("#search-on")
		p.says("#doing", want)
	}
	p.says("#doing", "Note: second wave")
	p.says("#decision .decision-name", "rest")
	p.Click("#decision-on")
	if actions := p.texts("#decision .decision-name"); !slices.Equal(actions, []string{"patrol", "attack"}) {
		t.Errorf("after the reload, the actions are %v", actions)
	}
	p.photograph("story")
	p.goTo(80, 2)
	p.says("#doing", "Dead since")
	p.Press("#scrub", browser.End)
	p.choose("#agent", "red 1") // its own verb has killed it
	p.says("#doing", "Dead since")
}

func TestWhatAVerbRecordsIsInItsOwnFrame(t *testing.T) {
	g := newGame(`{"format": 1, "actions": [{"name": "shout", "gene": "chaos"}]}`, 1)
	g.onVerb = func() { g.brains[0].RecordNote(fmt.Sprint("frame ", g.frame-1)) }
	g.play(10, 0.1)
	p := inspected(t, g.recording())
	p.goTo(5, 0)
	if notes := p.texts("#doing p + p"); !slices.Equal(notes, []string{"Note: frame 5"}) {
		t.Errorf("frame 5 has %q", notes)
	}
}

func TestARuntimeThatDiffersIsShownWhereItDoes(t *testing.T) {
	p := inspected(t, differing())
	p.says("#warnings", "differs from Go, first for guard 1 at 1 s")
	p.goTo(9, 0)
	p.says("#doing", "differs from Go: the score of patrol was 7")
	p.says("#decision", "Go makes the same pick", "only the recorded scores", "patrol7")
	p.goTo(10, 0)
	p.says("#doing", "Until the next save")
	p.says("#decision", "The draw")
	for _, frame := range []int{8, 120} {
		p.goTo(frame, 0)
		if warnings := p.texts("aside .warning"); len(warnings) > 0 {
			t.Errorf("frame %d has %q", frame, warnings)
		}
	}
}

func TestARingsDumpOfACrowdThatSleepsAndJoins(t *testing.T) {
	g := newGame(guard, 0)
	g.recorder = must(gai.NewRingRecorder(20))
	first := g.join("first")
	g.play(3000, 1)
	for i := range 300 {
		g.join(fmt.Sprint("guard ", i))
	}
	g.play(10, 0.1)
	g.play(20, 0.1, first)
	g.play(5, 0.1)
	g.play(3, 0)
	var dump bytes.Buffer
	check(g.recorder.Dump(&dump))
	p := inspected(t, dump.Bytes())
	p.says("#facts", "301 agents", "from 2980 s to 3003.5 s")
	p.says("#ruler", "2985 s")
	p.Type("#time", "3002"+browser.Enter)
	p.choose("#agent", "guard 299")
	p.says("#doing", "Not ticked since 3001.0 s")
	p.says("#rows .chosen", "guard 299")
	if row, box := p.Box("#rows .chosen"), p.Box("#timeline"); row.Y < box.Y || row.Y+row.Height > box.Y+box.Height+1 {
		t.Errorf("the chosen row, at %v, is outside the timeline, at %v", row, box)
	}
	p.photograph("crowd")
	p.Press("#scrub", browser.End)
	if frames := p.number("#scrub") + 1; frames != 20+10+20+5+3 {
		t.Errorf("there are %d frames; each tick with a dt of 0 should have its own", frames)
	}
}

func TestWhatBeganBeforeTheRecording(t *testing.T) {
	g := newGame(`{"format": 2, "cadence": 50, "actions": [{"name": "a", "gene": "chaos", "tree": {"parallel": [
		{"wait": 0.2}, {"inverter": {"wait": 0.2}}, {"wait": 40}], "need": 2}}]}`, 0)
	g.recorder = must(gai.NewRingRecorder(4))
	g.join("old")
	for i := range 400 {
		g.play(1, 0.03+float64(i%7)/170)
	}
	var dump bytes.Buffer
	check(g.recorder.Dump(&dump))
	p := inspected(t, dump.Bytes())
	p.says("#doing", "since before the recording starts")
	p.says("#decision", "Its last decision was before the recording starts")
	want := []string{"running", "success, earlier", "failure, earlier", "", "running"}
	if got := p.texts("#tree li > :last-child"); !slices.Equal(got, want) {
		t.Errorf("the parallel's nodes read %q", got)
	}
	labels := p.texts("#ruler span")
	if len(labels) < 3 || regexp.MustCompile(`\.\d\d`).MatchString(strings.Join(labels, " ")) {
		t.Errorf("the ruler reads %q", labels)
	}
}

func TestTheChosenAgentIsOnTop(t *testing.T) {
	g := newGame(edited(guard, `"temperature": 0.3`, `"temperature": 5`), 2)
	check(g.recorder.Draw("floor", gai.Shape{Kind: "box", X: -5, Y: -5, X2: 5, Y2: 5}))
	for _, brain := range g.brains {
		brain.RecordPlace(0, 0)
	}
	intents, frame := g.play(30, 0.1), 0
	for intents[2*frame][0] == intents[2*frame+1][0] {
		frame++
	}
	p := inspected(t, g.recording())
	for agent := range 2 {
		p.goTo(frame, agent)
		const middle = `((map) =>
			"rgb(" + map.getContext("2d").getImageData(map.width / 2, map.height / 2, 1, 1).data.slice(0, 3).join(", ") + ")"
		)(document.getElementById("map"))`
		want := browser.Eval[string](p.Page, `document.querySelector("#doing .swatch").style.color`)
		if got := browser.Eval[string](p.Page, middle); got != want {
			t.Errorf("with agent %d chosen, the map has %s and not %s", agent, got, want)
		}
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const hostile = `</script><!--<img src=x onerror="console.error('markup')">`
	profile := edited(guard, `"format": 2`, fmt.Sprintf(`"format": 2, "name": %q`, hostile), `"name": "rest"`, `"name": "constructor"`)
	g := newGame(profile, 0)
	for i := range 2 {
		squad := new(gai.Squad[int])
		check(squad.Join(0, g.join(hostile)))
		check(squad.Record(g.recorder, fmt.Sprint(hostile, i)))
	}
	g.brains[0].SetOrder(hostile)
	g.brains[0].RecordPlace(1, 1)
	g.brains[0].RecordNote(hostile)
	g.recorder.Note(hostile)
	check(g.recorder.Draw(hostile, gai.Shape{Kind: "disc", Radius: -1, Colour: "red; position: fixed; inset: 0", Label: hostile}))
	g.play(20, 0.1)
	name := `<img src=x onerror=console.error(1)>.json`
	p := inspected(t, g.recording(), "--profile", save(t, name, []byte(guard)))
	for _, selector := range []string{"#agent", "#rows", "#events", "#doing", `#key [data-kind="side"]`, `#key [data-kind="shape"]`} {
		p.says(selector, hostile)
	}
	p.says("#profile", "</script><!--<img")
	p.says("#what-if", name)
	const intruders = `document.querySelectorAll("img").length +
		[...document.querySelectorAll(".swatch")].filter((e) => e.style.position).length`
	if n := browser.Eval[int](p.Page, intruders); n > 0 {
		t.Errorf("%d texts have become markup or style", n)
	}
	p.photograph("text")
}

func TestEveryFrameOfTenMinutesCanBeReached(t *testing.T) {
	path := run(t, "inspect", save(t, "long.gairec", tenMinutes(t)))
	p := open(t, run(t, "inspect", story)) // so that the browser has started
	start := time.Now()
	p.Go(path)
	p.drawn()
	t.Logf("a page of %.1f MB opened in %.2f s", float64(must(os.Stat(path)).Size())/1e6, time.Since(start).Seconds())
	g := new(game)
	for _, frame := range []int{4095, 4096, 20_001, 35_999} {
		start = time.Now()
		p.goTo(frame, frame%20)
		t.Logf("frame %d of agent %d took %.2f s", frame, frame%20, time.Since(start).Seconds())
		g.frame = frame + 1
		p.says("#tick", fmt.Sprintf("noise%.3g", g.reading("noise", frame%20)))
	}
	p.photograph("long")
}
