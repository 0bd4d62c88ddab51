package recording_test

import (
	"bytes"
	"errors"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/conform/recording"
	"github.com/gailab/gailab/internal/core/tape"
)

const dt = 1.0 / 64

// storyBrain returns one of the story's brains, alone, and a function that plays it for some seconds.
func storyBrain() (*gai.Brain[int], func(seconds float64)) {
	s, profiles := newStory()
	brain := must(profiles[0].NewBrain(3, gai.Genome{"chaos": 0.5}, 0))
	return brain, func(seconds float64) {
		for range int(seconds / dt) {
			s.frame++
			check(brain.Tick(dt))
		}
	}
}

func dump(r *gai.Recorder) []byte {
	var file bytes.Buffer
	check(r.Dump(&file))
	return file.Bytes()
}

func TestARingKeepsItsSecondsAndItsLayers(t *testing.T) {
	const seconds = 4
	ring := must(gai.NewRingRecorder(seconds))
	brain, play := storyBrain()
	check(brain.Record(ring, "guard"))
	check(ring.Draw("walls", gai.Shape{Kind: "box", X2: 1, Y2: 1}))
	for played := 0.75; played < 40; played += 0.75 {
		play(0.75)
		got := agreeing(t, dump(ring))
		kept := float64(got.Ticks) * dt
		if got.To != played || kept != got.To-got.From || kept < min(played, seconds) || kept > 1.5*seconds {
			t.Fatalf("after %v s: %+v", played, got)
		}
	}
	if layer := records(dump(ring))[1]; layer.Tag != tape.Layer || !bytes.Contains(layer.Body, []byte("walls")) {
		t.Errorf("the second record is %+v", layer)
	}
}

func TestAPausedGameCannotFillARing(t *testing.T) {
	ring := must(gai.NewRingRecorder(1))
	brain, _ := storyBrain()
	check(brain.Record(ring, "guard"))
	note := strings.Repeat("x", 1<<20)
	for range 200 {
		check(brain.Tick(0))
		brain.RecordNote(note)
	}
	file := dump(ring)
	agreeing(t, file)
	if len(file) > 100<<20 {
		t.Errorf("it holds %d MiB", len(file)>>20)
	}
}

func TestAStreamIsAtMostASecondBehind(t *testing.T) {
	var file bytes.Buffer
	brain, play := storyBrain()
	check(brain.Record(gai.NewRecorder(&file), "guard"))
	play(1)
	for played := 1.25; played < 25; played += 0.25 {
		play(0.25)
		if got := agreeing(t, file.Bytes()); got.To < played-1 {
			t.Fatalf("after %v s: %+v", played, got)
		}
	}
}

func TestASleepingBrainCatchesUp(t *testing.T) {
	ring := must(gai.NewRingRecorder(100))
	awake, playAwake := storyBrain()
	sleeper, playSleeper := storyBrain()
	check(errors.Join(awake.Record(ring, "awake"), sleeper.Record(ring, "sleeper")))
	playAwake(5)
	playSleeper(1)
	if got := agreeing(t, dump(ring)); got.To != 6-dt {
		t.Errorf("got %+v", got)
	}
}

func TestBrainsThatAreSpawnedInMidFrameLeaveTheClockRight(t *testing.T) {
	ring := must(gai.NewRingRecorder(100))
	var brains []*gai.Brain[int]
	clock := 0.0
	for frame := range 200 {
		step := float64(1+frame*7%5) / 128
		clock += step
		for _, brain := range brains {
			check(brain.Tick(step))
		}
		if frame%10 == 0 {
			spawned, _ := storyBrain()
			check(errors.Join(spawned.Record(ring, "spawned"), spawned.Tick(step)))
			brains = append(brains, spawned)
		}
	}
	if got := agreeing(t, dump(ring)); got.To != clock {
		t.Errorf("it ends at %v s, not %v", got.To, clock)
	}
}

func TestAVerbMayMoveItsBrainBetweenRecorders(t *testing.T) {
	rings := []*gai.Recorder{must(gai.NewRingRecorder(100)), nil, must(gai.NewRingRecorder(100))}
	var brain *gai.Brain[int]
	calls := 0
	game := tree.Bindings[int]{Verbs: map[string]func(int, tree.Call) tree.Status{"move": func(int, tree.Call) tree.Status {
		check(brain.Record(rings[calls/5%3], "mover"))
		calls++
		return tree.Running
	}}}
	profile := must(gai.Load([]byte(`{"format": 1, "actions": [{"name": "move", "gene": "chaos"}]}`), game))
	brain = must(profile.NewBrain(0, gai.Genome{"chaos": 0.5}, 0))
	for range 31 {
		check(brain.Tick(dt))
	}
	for _, ring := range []*gai.Recorder{rings[0], rings[2]} {
		if got := agreeing(t, dump(ring)); got.Ticks != 10 || got.Agents != 2 || got.Cut {
			t.Errorf("got %+v", got)
		}
	}
}

func TestRecordingChangesNothingAndTicksAllocateNothing(t *testing.T) {
	plain, playPlain := storyBrain()
	recorded, playRecorded := storyBrain()
	check(recorded.Record(gai.NewRecorder(io.Discard), "guard"))
	for _, play := range []func(float64){playPlain, playRecorded} {
		play(21)
		if allocations := testing.AllocsPerRun(1, func() { play(4) }); allocations != 0 { // between two saves
			t.Errorf("%v allocations", allocations)
		}
	}
	if a, b := must(plain.Save()), must(recorded.Save()); !bytes.Equal(a, b) {
		t.Errorf("%s\n%s", a, b)
	}
}

type fullDisk struct{ writes int }

func (d *fullDisk) Write([]byte) (int, error) {
	d.writes++
	return 0, errors.New("no space")
}

func TestAFailedWriteEndsTheRecordingAndNotTheGame(t *testing.T) {
	disk := new(fullDisk)
	recorder := gai.NewRecorder(disk)
	brain, play := storyBrain()
	check(brain.Record(recorder, "guard"))
	play(5)
	if err := recorder.Flush(); err == nil || err.Error() != "no space" || disk.writes != 1 {
		t.Errorf("%v after %d writes", err, disk.writes)
	}
}

func TestMisuseIsRefused(t *testing.T) {
	brain, _ := storyBrain()
	stream := gai.NewRecorder(io.Discard)
	_, noSeconds := gai.NewRingRecorder(math.NaN())
	for want, err := range map[string]error{
		"seconds: must be above 0":     noSeconds,
		"nothing to dump":              stream.Dump(io.Discard),
		`did you mean "disc"`:          stream.Draw("", gai.Shape{Kind: "disk"}),
		"shapes[1]: has the number +I": stream.Draw("", gai.Shape{Kind: "box"}, gai.Shape{Kind: "box", X: math.Inf(1)}),
		"a zero Recorder":              brain.Record(new(gai.Recorder), ""),
		"a zero Brain":                 new(gai.Brain[int]).Record(stream, ""),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestASquadKeepsAMembersOwnName(t *testing.T) {
	ring := must(gai.NewRingRecorder(100))
	named, _ := storyBrain()
	unnamed, _ := storyBrain()
	var squad gai.Squad[int]
	check(errors.Join(named.Record(ring, "captain"), squad.Join(1, named), squad.Record(ring, "red")))
	check(errors.Join(squad.Join(2, unnamed), squad.Tick(dt)))
	var names []string
	saved := func(a *recording.Agent, _ bool) { names = append(names, a.Name+" of "+a.Squad) }
	must(recording.Replay(dump(ring), recording.Observer{Saved: saved}))
	if got := strings.Join(names, ", "); got != "captain of red, red 2 of red" {
		t.Error(got)
	}
}
