package swarm_test

import (
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/gai/swarm"
	"github.com/gailab/gailab/gai/tree"
)

var plain = gai.Genome{"chaos": 0.5}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want %q", err, want)
	}
}

func errorOf[T any](_ T, err error) error { return err }

func TestBadInputIsRefusedAndChangesNothing(t *testing.T) {
	w := newTwins(t)
	w.join(0, false)
	w.tick(0.1, false)
	s, absent, squad := w.swarm, w.swarm.Agent(7), new(swarm.Squad)
	ok(squad.Join(s.Agent(0)))
	otherSpec := gai.Spec{Actions: []gai.ActionSpec{{Name: "call", Gene: "chaos"}}}
	other := must(gai.Compile(otherSpec, w.lone.forBrains()))
	strayHalt := swarm.Bindings{Halts: map[string]func(_, _ []int32){"fly": nil}}
	for _, c := range []struct {
		err  error
		want string
	}{
		{s.Join(0, plain, 0), "agent 0: is already in the swarm"},
		{s.Join(-1, plain, 0), "agent -1: the id must be from 0"},
		{s.Join(7, gai.Genome{"chaoss": 1}, 0), `unknown gene "chaoss"; did you mean "chaos"?`},
		{s.Join(7, gai.Genome{"chaos": math.NaN()}, 0), "chaos: must be from 0 to 1"},
		{s.Join(7, nil, 0), "genome: has no genes"},
		{s.Resume(7, []byte(`{"format": 1, "kind": "brain"}`)), "profile: is missing"},
		{s.Tick(-1), "dt: must be from 0"},
		{s.Think(math.NaN()), "dt: must be from 0"},
		{s.Act(2e9), "dt: must be from 0"},
		{s.SetThreads(0), "threads: must be from 1"},
		{absent.Halt(), "agent 7: is not in the swarm"},
		{absent.Leave(), "agent 7: is not"},
		{absent.SetOrder("eat"), "agent 7: is not"},
		{absent.RequestDecision(), "agent 7: is not"},
		{errorOf(absent.Save()), "agent 7: is not"},
		{squad.Join(absent), "agent 7: is not"},
		{new(swarm.Squad).Join(s.Agent(0)), "agent 0: is already in a squad"},
		{squad.Leave(absent), "agent 7: is not in the squad"},
		{swarm.FromBrain(absent, must(other.NewBrain(7, plain, 0))), "profile: has fingerprint"},
		{swarm.FromBrain(absent, new(gai.Brain[int])), "brain: must be made from a profile"},
		{errorOf(swarm.ToBrain(s.Agent(0), other, 0)), "profile: has fingerprint"},
		{errorOf(swarm.ToBrain[int](s.Agent(0), nil, 0)), "profile: must be made by"},
		{new(swarm.Swarm).Tick(0), "must be made by Load"},
		{swarm.Agent{}.Halt(), "must be made by Load"},
		{errorOf(swarm.Load(forager, swarm.Bindings{})), `signals[0].sensor: unknown sensor "empty"`},
		{errorOf(swarm.Load(forager, strayHalt)), `halts: unknown verb "fly"`},
	} {
		wantError(t, c.err, c.want)
	}
	w.compareTraces()
	w.compareWhole(0)
	action, target := absent.Intent()
	if absent.Present() || action != "" || target != -1 || absent.Status() != tree.Idle {
		t.Errorf("an unused id has intent %q, %d and status %v", action, target, absent.Status())
	}
}

// oneVerb returns a swarm whose only action is a verb, with agents of the given ids.
func oneVerb(name string, verb func(*swarm.Batch), ids ...int) *swarm.Swarm {
	spec := gai.Spec{Actions: []gai.ActionSpec{{Name: name, Gene: "chaos"}}}
	s := must(swarm.Compile(spec, swarm.Bindings{Verbs: map[string]func(*swarm.Batch){name: verb}}))
	for _, id := range ids {
		ok(s.Join(id, plain, 0))
	}
	return s
}

func TestAVerbMayNotUseItsSwarm(t *testing.T) {
	var s *swarm.Swarm
	var squad swarm.Squad
	var errs []error
	s = oneVerb("meddle", func(*swarm.Batch) {
		errs = []error{
			s.Tick(1),
			s.Join(1, plain, 0),
			s.Agent(0).Leave(),
			s.Agent(0).Halt(),
			s.SetThreads(2),
			s.Reload(forager, cheapGame()),
			squad.Command("x"),
			squad.Leave(s.Agent(0)),
		}
	}, 0)
	ok(squad.Join(s.Agent(0)), s.Tick(1))
	if len(errs) == 0 {
		t.Fatal("the verb did not run")
	}
	for _, err := range errs {
		wantError(t, err, "may not be used by its own sensors or verbs")
	}
}

func TestIdsMayBeFarApart(t *testing.T) {
	var seen []int32
	s := oneVerb("go", func(batch *swarm.Batch) { seen = append(seen, batch.Agents...) }, math.MaxInt32, 5000, 0, 1<<20)
	ok(s.Agent(5000).Leave(), s.Tick(1))
	if want := []int32{0, 1 << 20, math.MaxInt32}; !slices.Equal(seen, want) {
		t.Errorf("the verb ran for %v, want %v", seen, want)
	}
}

func TestFailOutweighsSucceed(t *testing.T) {
	s := oneVerb("dither", func(batch *swarm.Batch) { batch.Fail(0); batch.Succeed(0) }, 0)
	ok(s.Tick(1))
	if s.Agent(0).Status() != tree.Failure {
		t.Errorf("status %v", s.Agent(0).Status())
	}
}

// cheapGame has the meadow's names, and allocates nothing.
func cheapGame() swarm.Bindings {
	sense := func(agents []int32, readings []float64) {
		for i, id := range agents {
			readings[i] = float64(id%5) / 4
		}
	}
	act := func(batch *swarm.Batch) {
		for i := range batch.Agents {
			if batch.Rand(i) < 0.2 {
				batch.Succeed(i)
			}
		}
	}
	return swarm.Bindings{
		Sensors: map[string]func([]int32, []float64){
			"empty": sense, "robbed": sense, "crop": sense, "plant": sense, "broken": sense,
		},
		Verbs: map[string]func(*swarm.Batch){"walk": act, "bite": act, "call": act},
		Halts: map[string]func(_, _ []int32){"walk": func(_, _ []int32) {}},
	}
}

func cheapCrowd(profile []byte, size int) *swarm.Swarm {
	s := must(swarm.Load(profile, cheapGame()))
	for id := range size {
		ok(s.Join(id, plain, uint32(id)))
	}
	return s
}

func TestTicksAllocateNothing(t *testing.T) {
	s := cheapCrowd(forager, 3000)
	var squad swarm.Squad
	for id := 0; id < s.Len(); id += 100 {
		ok(squad.Join(s.Agent(id)))
	}
	for _, format := range formats {
		ok(s.Reload(format.profile, cheapGame()))
		for _, threads := range []int{1, 3} {
			ok(s.SetThreads(threads))
			// AllocsPerRun warms up with one run, so here it counts all that a hundred frames allocate.
			allocations := testing.AllocsPerRun(1, func() {
				for range 50 {
					ok(s.Tick(1.0/60), s.Think(0.02), s.Act(0.02))
				}
			})
			if allocations != 0 {
				t.Errorf("%s: %v allocations on %d threads", format.name, allocations, threads)
			}
		}
	}
}

func TestThreadsEndWithTheirSwarm(t *testing.T) {
	helpers := func() int {
		stacks := make([]byte, 1<<20)
		stacks = stacks[:runtime.Stack(stacks, true)]
		return strings.Count(string(stacks), "created by github.com/gailab/gailab/gai/swarm.")
	}
	func() {
		var s *swarm.Swarm
		s = oneVerb("go", func(*swarm.Batch) { runtime.KeepAlive(s) }, 0, 2000, 4000) // a game usually refers to its swarm
		ok(s.SetThreads(5), s.SetThreads(3), s.Tick(1))
		if helpers() < 2 {
			t.Error("three threads need two more goroutines")
		}
	}()
	deadline := time.Now().Add(time.Minute)
	for helpers() > 0 {
		runtime.GC()
		if time.Now().After(deadline) {
			t.Fatalf("%d goroutines are left", helpers())
		}
		time.Sleep(time.Millisecond)
	}
}

func TestLeadersFollowEachOtherByLeadershipAndThenByJoining(t *testing.T) {
	flock := oneVerb("go", func(*swarm.Batch) {})
	var squad swarm.Squad
	for id, leadership := range []float64{0.2, 0.9, 0.5, 0.9, 0.5, 0.1, 0.9} {
		ok(flock.Join(id, gai.Genome{"leadership": leadership}, 0))
		ok(squad.Join(flock.Agent(id)))
	}
	ok(squad.Leave(flock.Agent(3)))
	var members, leaders []int
	for _, member := range squad.Members() {
		members = append(members, member.ID())
	}
	for range members {
		leader, _ := squad.Leader()
		leaders = append(leaders, leader.ID())
		ok(leader.Leave())
	}
	if !slices.Equal(members, []int{0, 1, 2, 4, 5, 6}) || !slices.Equal(leaders, []int{1, 6, 2, 4, 0, 5}) {
		t.Errorf("the members were %v, and led in the order %v", members, leaders)
	}
}
