package perception_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/gailab/gailab/npc/perception"
)

func TestSoundsOfAnyMixOfLoudnessCarryExactlyAsFarAsTheyShould(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	w := must(perception.NewWorld(5))
	anywhere := func() r3.Vec { return r3.Vec{X: 400 * r.Float64(), Y: 400 * r.Float64()} }
	observers, ears, want := make([]*perception.Observer, 50), make([]r3.Vec, 50), make([][]int, 50)
	for i := range observers {
		observers[i], ears[i] = must(w.NewObserver(-1, perception.Profile{HearingRange: 10})), anywhere()
	}
	for id := range 3000 {
		place, loudness := anywhere(), 100*math.Pow(r.Float64(), 6)
		ok(w.MakeSound(perception.Entity{ID: id, Position: place}, loudness))
		for i, ear := range ears {
			if r3.Norm(r3.Sub(place, ear)) <= 10*loudness {
				want[i] = append(want[i], id)
			}
		}
	}
	for i, o := range observers {
		ok(o.Update(ears[i], r3.Vec{X: 1}))
		var got []int
		for stimulus := range o.Stimuli() {
			got = append(got, stimulus.ID)
		}
		slices.Sort(got)
		if len(got) == 0 || !slices.Equal(got, want[i]) {
			t.Errorf("observer %d heard %d sounds, want %d", i, len(got), len(want[i]))
		}
	}
}

// noisyCrowd returns a frame of 10,000 observers, 1,000 quiet sounds and one more.
func noisyCrowd(loudness float64) (frame func()) {
	r := rand.New(rand.NewPCG(5, 6))
	w := must(perception.NewWorld(5))
	homes, observers := make([]r3.Vec, 10_000), make([]*perception.Observer, 10_000)
	for id := range homes {
		homes[id] = r3.Vec{X: 1000 * r.Float64(), Y: 1000 * r.Float64()}
		observers[id] = must(w.NewObserver(id, perception.Profile{HearingRange: 10, Memory: 1}))
	}
	return func() {
		ok(w.MakeSound(perception.Entity{Position: homes[0]}, loudness))
		for range 1000 {
			id := r.IntN(len(homes))
			ok(w.MakeSound(perception.Entity{ID: id, Position: homes[id]}, 1))
		}
		for id, home := range homes {
			ok(observers[id].Update(home, r3.Vec{X: 1}))
		}
		ok(w.Advance(0.125))
	}
}

// BenchmarkOneLoudSound reports the time of a frame with one sound of loudness 100, over that of a frame with none.
func BenchmarkOneLoudSound(b *testing.B) {
	sides := []func(){frames(noisyCrowd(1), 16), frames(noisyCrowd(100), 16)}
	var spent [2]time.Duration
	for b.Loop() {
		for i, side := range sides {
			began := time.Now()
			side()
			spent[i] += time.Since(began)
		}
	}
	b.ReportMetric(float64(spent[1])/float64(spent[0]), "x-time")
}
