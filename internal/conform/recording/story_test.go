package recording_test

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"testing"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/gai/tree"
)

const storyFolder = "../../../gai/testdata/recording/"

// A story is the scripted game that storyFolder's README describes.
type story struct {
	Sensors, Verbs []string
	Profiles       []json.RawMessage
	Steps          []step

	frame  int
	now    step
	squad  gai.Squad[int]
	brains map[int]*gai.Brain[int]
}

type step struct {
	Join, Leave, Kill, Halt, Ask, Reload, Place, ID, Ticks, Kills int
	Command                                                       *string
	Note, Layer, Throws                                           string
	X, Y, Dt                                                      float64
	Genome                                                        gai.Genome
	Shapes                                                        []gai.Shape
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func (s *story) k(id, i int, name string) int {
	if id == 2 && s.now.Throws == name {
		panic(s)
	}
	return (s.frame*(2*i+3) + id*17) % 61
}

func (s *story) bindings() tree.Bindings[int] {
	game := tree.Bindings[int]{Sensors: map[string]func(int) float64{}, Verbs: map[string]func(int, tree.Call) tree.Status{}}
	for i, name := range s.Sensors {
		game.Sensors[name] = func(id int) float64 {
			k := s.k(id, i, name)
			if name == "broken" && k == 0 {
				return math.NaN()
			}
			return float64(k) / [2]float64{64, 61}[i%2]
		}
	}
	for i, name := range s.Verbs {
		game.Verbs[name] = func(id int, _ tree.Call) tree.Status {
			k := s.k(id, i, "verb")
			if id == 1 && s.now.Kills != 0 {
				check(s.squad.Kill(s.now.Kills))
			}
			switch {
			case k < 12:
				return tree.Success
			case k > 56:
				return tree.Failure
			}
			return tree.Running
		}
	}
	return game
}

func (s *story) tick() {
	defer func() {
		if thrown := recover(); thrown != nil && thrown != any(s) {
			panic(thrown)
		}
	}()
	s.frame++
	check(s.squad.Tick(s.now.Dt))
}

func (s *story) take(step step, r *gai.Recorder, profiles []*gai.Profile[int]) {
	s.now = step
	switch {
	case step.Join != 0:
		s.brains[step.Join] = must(profiles[0].NewBrain(step.Join, step.Genome, uint32(step.Join)))
		check(s.squad.Join(step.Join, s.brains[step.Join]))
	case step.Leave != 0:
		check(s.squad.Leave(step.Leave))
	case step.Kill != 0:
		check(s.squad.Kill(step.Kill))
	case step.Command != nil:
		s.squad.Command(*step.Command)
	case step.Halt != 0:
		s.brains[step.Halt].Halt()
	case step.Ask != 0:
		s.brains[step.Ask].RequestDecision()
	case step.Reload != 0:
		check(s.brains[step.Reload].Reload(profiles[1]))
	case step.Place != 0:
		s.brains[step.Place].RecordPlace(step.X, step.Y)
	case step.ID != 0:
		s.brains[step.ID].RecordNote(step.Note)
	case step.Note != "":
		r.Note(step.Note)
	case step.Layer != "":
		check(r.Draw(step.Layer, step.Shapes...))
	}
	for range step.Ticks {
		s.tick()
	}
}

// newStory returns the story with its profiles, and with no step taken.
func newStory() (*story, []*gai.Profile[int]) {
	s := &story{brains: map[int]*gai.Brain[int]{}}
	check(json.Unmarshal(must(os.ReadFile(storyFolder+"story.json")), s))
	return s, []*gai.Profile[int]{must(gai.Load(s.Profiles[0], s.bindings())), must(gai.Load(s.Profiles[1], s.bindings()))}
}

// playStory attaches the recorder just before one of the steps.
func playStory(r *gai.Recorder, attachAt int) {
	s, profiles := newStory()
	for i, step := range s.Steps {
		if i == attachAt {
			check(s.squad.Record(r, "red"))
		}
		s.take(step, r, profiles)
	}
	check(r.Flush())
}

func storedStory() []byte { return must(os.ReadFile(storyFolder + "story.gairec")) }

func TestTheStoryIsRecordedAsItWasStored(t *testing.T) {
	var file bytes.Buffer
	playStory(gai.NewRecorder(&file), 0)
	if !bytes.Equal(file.Bytes(), storedStory()) {
		t.Error("the recording is not the stored one")
	}
}
