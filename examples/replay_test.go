//go:build browser

package examples_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/dev/browser"
	"github.com/gailab/gailab/internal/wire"
)

// A trace is what a page's example.trace returns.
type trace struct {
	Dt        float64
	Profiles  []json.RawMessage
	Snapshots []snapshot
}

type snapshot struct {
	Brains      []brainRecord
	Squad, Pool json.RawMessage
}

type brainRecord struct {
	inputs
	Save        json.RawMessage
	Explanation gai.Explanation
}

// inputs are what the page's sensors and verbs gave one brain in one frame.
type inputs struct {
	Readings map[string]float64
	Results  []string
}

// A replay is the Go runtime's copy of what a page runs.
type replay struct {
	t        *testing.T
	profiles map[uint32]*gai.Profile[*inputs]
	inputs   []inputs
	brains   []*gai.Brain[*inputs]
	squad    *gai.Squad[*inputs]
	pool     *gai.Pool
}

// stepBesideGo plays frames in the page, gives Go the same inputs, and wants the same bits after each.
func (e example) stepBesideGo(frames int) {
	e.t.Helper()
	text := browser.Eval[string](e.Page, fmt.Sprintf("JSON.stringify(example.trace(%d))", frames))
	e.step(0)
	page := decode[trace](e.t, []byte(text))
	if len(page.Snapshots) != frames+1 || len(page.Snapshots[0].Brains) == 0 {
		e.t.Fatalf("the trace of %d frames is incomplete: %.200s", frames, text)
	}
	r := newReplay(e.t, page)
	for frame, next := range page.Snapshots[1:] {
		if r.pool != nil && decode[poolSave](e.t, next.Pool).Generation > r.pool.Generation() {
			r.breed(page.Snapshots[frame], next)
		} else {
			r.tick(page.Dt, next)
		}
		r.compare(frame, next)
	}
}

func newReplay(t *testing.T, page trace) *replay {
	first := page.Snapshots[0]
	r := &replay{t: t, profiles: map[uint32]*gai.Profile[*inputs]{}, inputs: make([]inputs, len(first.Brains))}
	for _, text := range page.Profiles {
		profile, err := gai.Load(text, scriptedGame(t, text))
		must(t, err)
		r.profiles[profile.Fingerprint()] = profile
	}
	r.makeBrains(first)
	var err error
	if first.Pool != nil {
		r.pool, err = gai.ResumePool(first.Pool)
	}
	if first.Squad != nil {
		r.squad, err = gai.ResumeSquad(first.Squad, func(id int) (*gai.Profile[*inputs], *inputs) {
			return r.profileOf(first.Brains[id]), &r.inputs[id]
		})
		must(t, err)
		for _, member := range r.squad.Members() {
			r.brains[member.ID] = member.Brain
		}
	}
	must(t, err)
	return r
}

// scriptedGame has a sensor and a verb for each that a profile names, which repeat the page's.
func scriptedGame(t *testing.T, profile []byte) tree.Bindings[*inputs] {
	game := tree.Bindings[*inputs]{Sensors: map[string]func(*inputs) float64{}, Verbs: map[string]func(*inputs, tree.Call) tree.Status{}}
	statuses := map[string]tree.Status{"running": tree.Running, "success": tree.Success, "failure": tree.Failure}
	verb := func(in *inputs, _ tree.Call) (status tree.Status) {
		if len(in.Results) == 0 {
			t.Fatal("Go ran more verbs than the page did")
		}
		status, in.Results = statuses[in.Results[0]], in.Results[1:]
		return status
	}
	wire.Walk(decode[any](t, profile), func(path []any, value any) {
		name, isText := value.(string)
		if !isText {
			return
		}
		switch key := path[len(path)-1]; {
		case key == "sensor" || key == "target":
			game.Sensors[name] = func(in *inputs) float64 { return in.Readings[name] }
		case key == "verb" || key == "name" && path[0] == "actions":
			game.Verbs[name] = verb
		}
	})
	return game
}

type brainSave struct {
	Profile, Salt uint32
	Genome        gai.Genome
	Decisions     int
}

type poolSave struct {
	Generation int64
	Members    []gai.PoolMember
}

func (r *replay) profileOf(record brainRecord) *gai.Profile[*inputs] {
	profile := r.profiles[decode[brainSave](r.t, record.Save).Profile]
	if profile == nil {
		r.t.Fatalf("no profile has in Go the fingerprint of %s", record.Save)
	}
	return profile
}

// makeBrains starts from the genome alone where a brain is new, so that Go works out its own seeds.
func (r *replay) makeBrains(from snapshot) {
	r.brains = make([]*gai.Brain[*inputs], len(from.Brains))
	for i, record := range from.Brains {
		var err error
		if save := decode[brainSave](r.t, record.Save); save.Decisions == 0 {
			r.brains[i], err = r.profileOf(record).NewBrain(&r.inputs[i], save.Genome, save.Salt)
		} else {
			r.brains[i], err = r.profileOf(record).Resume(&r.inputs[i], record.Save)
		}
		must(r.t, err)
	}
}

func (r *replay) tick(dt float64, next snapshot) {
	for i, record := range next.Brains {
		r.inputs[i] = record.inputs
	}
	if r.squad != nil {
		must(r.t, r.squad.Tick(dt))
		return
	}
	for _, brain := range r.brains {
		must(r.t, brain.Tick(dt))
	}
}

// breed takes the stats from the frame before, since they are the page's input to the pool.
func (r *replay) breed(before, next snapshot) {
	var err error
	r.pool, err = gai.ResumePool(before.Pool)
	must(r.t, err)
	must(r.t, r.pool.Breed())
	r.wantSave("the pool", r.pool.Save, next.Pool)
	r.makeBrains(next)
}

func (r *replay) compare(frame int, page snapshot) {
	for i, brain := range r.brains {
		what := fmt.Sprintf("frame %d, brain %d", frame, i)
		r.wantSave(what, brain.Save, page.Brains[i].Save)
		if explanation, decided := brain.Explain(); decided {
			explanation.Picked = "" // gump.js has it only in the save
			wantSame(r.t, what, explanation, page.Brains[i].Explanation)
		}
	}
}

func (r *replay) wantSave(what string, save func() ([]byte, error), page []byte) {
	text, err := save()
	must(r.t, err)
	wantSame(r.t, what, decode[any](r.t, text), decode[any](r.t, page))
}

func wantSame(t *testing.T, what string, want, got any) {
	t.Helper()
	if !reflect.DeepEqual(want, got) {
		t.Fatalf("%s differs (-want +page):\n%s", what, cmp.Diff(want, got))
	}
}

func decode[T any](t *testing.T, text []byte) (value T) {
	t.Helper()
	must(t, json.Unmarshal(text, &value))
	return value
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
