package perception_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/gailab/gailab/npc/perception"
)

const self, other = 0, 1

var (
	keen = perception.Profile{
		SightRange:      10,
		FieldOfView:     90,
		Periphery:       30,
		PeripheralRange: 0.5,
		DarkPenalty:     0.8,
		HearingRange:    10,
		SmellRange:      4,
		Memory:          5,
	}
	east = r3.Vec{X: 1}
)

func must[T any](value T, err error) T {
	ok(err)
	return value
}

func ok(err error) {
	if err != nil {
		panic(err)
	}
}

func at(x, y float64) perception.Entity {
	return perception.Entity{ID: other, Position: r3.Vec{X: x, Y: y}}
}

// scene returns an observer at the origin, itself placed in the world.
func scene() (*perception.World, *perception.Observer) {
	w := must(perception.NewWorld(5))
	ok(w.Place(perception.Entity{ID: self}))
	return w, must(w.NewObserver(self, keen))
}

func senses(o *perception.Observer, forward r3.Vec) bool {
	ok(o.Update(r3.Vec{}, forward))
	s, found := o.Recall(other)
	return found && s.Fresh
}

func Example() {
	const enemy perception.Tags = 1
	world, _ := perception.NewWorld(10)
	guard, _ := world.NewObserver(1, perception.Profile{SightRange: 20, FieldOfView: 110, HearingRange: 15, Memory: 5})

	thief := perception.Entity{ID: 2, Position: r3.Vec{X: -6}, Tags: enemy}
	_ = world.Place(thief)
	_ = world.MakeSound(thief, 1)
	for _, facing := range []r3.Vec{{X: 1}, {X: -1}} {
		_ = guard.Update(r3.Vec{}, facing)
		s, _ := guard.MostImportant(enemy)
		fmt.Println(s.Sense, s.Position)
		_ = world.Advance(0.1)
	}
	// Output:
	// hearing {-6 0 0}
	// sight {-6 0 0}
}

func TestTheConeAtEveryHeading(t *testing.T) {
	for heading := 0.0; heading < 360; heading += 7.5 {
		polar := func(degrees, distance float64) r3.Vec {
			sine, cosine := math.Sincos((heading + degrees) * math.Pi / 180)
			return r3.Vec{X: distance * cosine, Y: distance * sine}
		}
		for _, c := range []struct {
			degrees, distance float64
			seen              bool
		}{
			{0, 0, true}, {0, 1, true}, {0, 9.999, true}, {0, 10.001, false}, {180, 0.01, false},
			{44, 9.9, true}, {-44, 9.9, true},
			{46, 5.1, false}, {46, 4.9, true}, {-74, 4.9, true}, {76, 1, false},
		} {
			w, o := scene()
			ok(w.Place(perception.Entity{ID: other, Position: polar(c.degrees, c.distance)}))
			if senses(o, polar(0, 3)) != c.seen {
				t.Fatalf("heading %v: %+v", heading, c)
			}
			if _, seesItself := o.Recall(self); seesItself {
				t.Fatal("it sees itself")
			}
		}
	}
}

func TestDarknessShortensSight(t *testing.T) {
	for light, reach := range map[float64]float64{1: 10, 0.5: 6, 0: 2} {
		w, o := scene()
		w.Light = func(r3.Vec) float64 { return light }
		for _, x := range []float64{reach - 0.01, reach + 0.01} {
			ok(w.Place(at(x, 0)))
			if senses(o, east) != (x < reach) {
				t.Errorf("light %v, distance %v", light, x)
			}
		}
	}
}

func TestSightIsMutualEvenIfTheGamesTestIsNot(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	allRound := perception.Profile{SightRange: 99, FieldOfView: 360}
	seen := 0
	for range 500 {
		w := must(perception.NewWorld(5))
		w.LineOfSight = func(a, b r3.Vec) bool { return a.Y < b.Y }
		places := []r3.Vec{{X: float64(r.IntN(3)), Y: r.Float64()}, {X: float64(r.IntN(3)), Y: r.Float64()}}
		var sees [2]bool
		for id, place := range places {
			ok(w.Place(perception.Entity{ID: id, Position: place}))
		}
		for id, place := range places {
			o := must(w.NewObserver(id, allRound))
			ok(o.Update(place, east))
			_, sees[id] = o.Recall(1 - id)
		}
		if sees[0] != sees[1] {
			t.Fatalf("%v: %v", places, sees)
		} else if sees[0] {
			seen++
		}
	}
	if seen < 100 || seen > 400 {
		t.Errorf("%d of 500 pairs saw each other", seen)
	}
}

func TestMemoryLastsItsTimeAtAnyFrameRate(t *testing.T) {
	for _, rate := range []float64{1, 5, 30, 144, 1000} {
		w, o := scene()
		ok(w.Place(at(9.9, 0)))
		senses(o, east)
		ok(w.Place(at(-3, 0)))
		elapsed, intensity := 0.0, 1.0
		for s, found := o.Recall(other); found; s, found = o.Recall(other) {
			if s.Position.X != 9.9 || s.Intensity >= intensity || s.Intensity <= 0 {
				t.Fatalf("at %v Hz after %v s: %+v", rate, elapsed, s)
			}
			elapsed = elapsed + 1/rate
			intensity = s.Intensity
			ok(w.Advance(1 / rate))
			senses(o, east)
		}
		if math.Abs(elapsed-5) > 1.001/rate {
			t.Errorf("at %v Hz it lasted %v s", rate, elapsed)
		}
	}
}

func TestASoundIsHeardOnceAndAsFarAsItIsLoud(t *testing.T) {
	w, o := scene()
	ok(w.MakeSound(at(-15, 0), 1))
	if senses(o, east) {
		t.Error("heard beyond range")
	}
	for _, frames := range [][]float64{{}, {0.2, 0.2, 0.2}, {30}} { // at once, throttled, and after a long frame
		ok(w.MakeSound(at(-15, 0), 2))
		for _, dt := range frames {
			ok(w.Advance(dt))
		}
		first := senses(o, east)
		second := senses(o, east)
		if !first || second {
			t.Errorf("after frames %v it was not heard exactly once", frames)
		}
	}
}

func TestASmellFades(t *testing.T) {
	w, o := scene()
	ok(w.LeaveSmell(at(-2, 0), 1, 10))
	for second := range 12 {
		if senses(o, east) != (second <= 5) { // by then its reach has shrunk from 4 to 2
			t.Errorf("second %d", second)
		}
		ok(w.Advance(1))
	}
}

func TestPriority(t *testing.T) {
	w, o := scene()
	ok(w.LeaveSmell(perception.Entity{ID: 1, Position: east, Tags: 1}, 1, 9))
	ok(w.MakeSound(perception.Entity{ID: 2, Position: east}, 1))
	ok(w.Place(perception.Entity{ID: 3, Position: r3.Vec{X: 9}}))
	ok(w.Place(perception.Entity{ID: 4, Position: r3.Vec{X: 8}}))
	ok(o.Update(r3.Vec{}, east))
	ok(o.Hurt(perception.Entity{ID: 5}, 0.01))
	if s, _ := o.MostImportant(1); s.ID != 1 {
		t.Errorf("with a tag: %+v", s)
	}
	for id := 5; id > 0; id-- {
		if s, _ := o.MostImportant(0); s.ID != id {
			t.Errorf("got %+v, want entity %d", s, id)
		}
		o.Forget(id)
	}
}

func TestRecallGivesTheLatestPlace(t *testing.T) {
	w, o := scene()
	ok(w.LeaveSmell(at(-1, 0), 1, 100))
	for x := 1.0; x <= 5; x++ { // footsteps between two updates, each fainter than the last
		ok(w.Advance(0.1))
		ok(w.MakeSound(at(-x, 1), 1))
	}
	senses(o, east)
	ok(w.Advance(1))
	senses(o, east)
	if s, _ := o.Recall(other); s.Position.X != -5 {
		t.Errorf("%+v", s)
	}
}

func TestDamageIsFreshAtTheNextUpdateAndHidesNothing(t *testing.T) {
	w, o := scene()
	ok(w.Place(at(3, 0)))
	ok(o.Hurt(at(3, 0), 1))
	for _, fresh := range []bool{true, false} {
		senses(o, east)
		hurt, _ := o.Recall(other, perception.Damage)
		if seen, _ := o.Recall(other, perception.Sight); hurt.Fresh != fresh || !seen.Fresh {
			t.Errorf("%+v, %+v", hurt, seen)
		}
	}
	for s := range o.Stimuli() {
		o.Forget(s.ID)
	}
	if s, found := o.Recall(other); found {
		t.Errorf("not forgotten: %+v", s)
	}
}

func TestNearAgreesWithBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	w := must(perception.NewWorld(3))
	places := map[int]r3.Vec{}
	point := func() r3.Vec { return r3.Vec{X: 200*r.Float64() - 100, Y: 200*r.Float64() - 100, Z: 4 * r.Float64()} }
	for range 3000 {
		id := r.IntN(400)
		remove := r.IntN(4) == 0
		if remove {
			w.Remove(id)
			delete(places, id)
		} else {
			places[id] = point()
			ok(w.Place(perception.Entity{ID: id, Position: places[id]}))
		}
		centre, radius := point(), []float64{0, 5, 30, 1e9}[r.IntN(4)]
		var got, want []int
		for _, e := range must(w.Near(nil, centre, radius)) {
			got = append(got, e.ID)
		}
		for id, place := range places {
			if r3.Norm(r3.Sub(place, centre)) <= radius {
				want = append(want, id)
			}
		}
		slices.Sort(got)
		if !slices.Equal(got, slices.Sorted(slices.Values(want))) {
			t.Fatalf("within %v of %v: got %v, want %v", radius, centre, got, want)
		}
	}
}

func TestBadInputIsNamed(t *testing.T) {
	w, o := scene()
	_, badProfile := w.NewObserver(1, perception.Profile{FieldOfView: 400, Memory: -1})
	_, badCell := perception.NewWorld(0)
	w.Light = func(r3.Vec) float64 { return math.NaN() }
	ok(w.Place(at(1, 0)))
	for want, err := range map[string]error{
		"entity 1: position: must be finite":    w.Place(at(math.NaN(), 0)),
		"entity 1: loudness":                    w.MakeSound(at(0, 0), -1),
		"observer 0: forward: must not be zero": o.Update(east, r3.Vec{}),
		"entity 1: light":                       o.Update(r3.Vec{}, east),
		"dt: must be from 0":                    w.Advance(-1),
		"FieldOfView":                           badProfile,
		"Memory":                                badProfile,
		"cell size":                             badCell,
		"NewWorld":                              new(perception.World).Place(at(0, 0)),
		"NewObserver":                           new(perception.Observer).Update(east, east),
		"intensity":                             o.Hurt(at(0, 0), 2),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// crowd returns one frame of n agents that circle, look and now and then make a noise, at one to 20 square units.
func crowd(n int) (frame func()) {
	r := rand.New(rand.NewPCG(5, 6))
	w := must(perception.NewWorld(5))
	side := math.Sqrt(20 * float64(n))
	tick := 0
	homes, observers := make([]r3.Vec, n), make([]*perception.Observer, n)
	for id := range n {
		homes[id] = r3.Vec{X: side * r.Float64(), Y: side * r.Float64()}
		observers[id] = must(w.NewObserver(id, keen))
	}
	steps := []r3.Vec{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}}
	return func() {
		tick++
		for id, home := range homes {
			e := perception.Entity{ID: id, Position: r3.Add(home, steps[(tick/4+id)%4])}
			ok(w.Place(e))
			if (tick+id)%32 == 0 {
				ok(w.MakeSound(e, 1))
			}
		}
		for id, home := range homes {
			step := steps[(tick/4+id)%4]
			ok(observers[id].Update(r3.Add(home, step), step))
			observers[id].MostImportant(0)
		}
		ok(w.Advance(0.125))
	}
}

func frames(frame func(), n int) func() {
	return func() {
		for range n {
			frame()
		}
	}
}

func TestAWarmFrameAllocatesNothing(t *testing.T) {
	if allocations := testing.AllocsPerRun(1, frames(crowd(200), 256)); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

// BenchmarkTenTimesTheAgents reports the time of a frame over that of a frame with
// a tenth of the agents, at equal density.
func BenchmarkTenTimesTheAgents(b *testing.B) {
	for _, n := range []int{1000, 10000} {
		b.Run(fmt.Sprint(n, "-to-", 10*n), func(b *testing.B) {
			sides := []func(){frames(crowd(n), 16), frames(crowd(10*n), 16)}
			var spent [2]time.Duration
			for _, side := range sides {
				frames(side, 4)() // until memories are as many as they will be
			}
			for b.Loop() {
				for i, side := range sides {
					began := time.Now()
					side()
					spent[i] += time.Since(began)
				}
			}
			b.ReportMetric(float64(spent[1])/float64(spent[0]), "x-time")
			b.ReportMetric(float64(spent[1].Nanoseconds())/float64(b.N*16*10*n), "ns/agent")
		})
	}
}
