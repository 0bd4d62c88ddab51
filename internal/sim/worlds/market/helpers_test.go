package market

import (
	"math"
	"testing"

	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/sim/arena"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %v, want %v within %v", what, got, want, tolerance)
	}
}

func staged(seed uint64, numbers arena.Values) *episode {
	return newEpisode(seed, must(arena.Fill(World().Numbers, numbers)))
}

// still stages a market whose value never moves.
func still(numbers arena.Values) *episode {
	e := staged(1, numbers)
	e.asset.regimes = [2]regime{}
	return e
}

func join(e *episode, controller arena.Controller) *arena.Play {
	return must(World().Join(e, 1, controller))
}

func steps(p *arena.Play, days int) {
	for range days {
		if err := p.Step(nil); err != nil {
			panic(err)
		}
	}
}

func gaiController() arena.Controller {
	w := World()
	var whole engine.Ablation
	return must(w.LoadGAI(w.Profile, whole)).Controller(arena.RandomGenomes)
}

func randomController() arena.Controller {
	entry := World().Random()
	return must(entry.Build(must(arena.Fill(entry.Numbers, nil))))
}

// A policy names a trader's verb for the day. Unlike a contestant, it may look inside the market.
type policy func(t *trader) string

func (choose policy) on(e *episode) *arena.Play {
	return join(e, func(side arena.Side) (arena.Team, error) {
		return arena.Pilots(side, func(agent *arena.Agent) (arena.Pilot, error) {
			return &follower{hand{agent: agent, game: side.Game}, choose, &e.traders[agent.Index]}, nil
		})
	})
}

// play runs an episode to its end.
func (choose policy) play(e *episode) *arena.Play {
	p := choose.on(e)
	steps(p, e.days)
	return p
}

func always(verb string) policy { return func(*trader) string { return verb } }

// daily plays the verbs a day each, and then waits.
func daily(verbs ...string) policy {
	return func(t *trader) string {
		if t.market.day < len(verbs) {
			return verbs[t.market.day]
		}
		return "wait"
	}
}

type follower struct {
	hand
	choose policy
	trader *trader
}

func (f *follower) Tick(dt float64) (tree.Status, error) { return f.play(f.choose(f.trader), dt), nil }
func (f *follower) Mind() arena.Mind                     { return arena.Mind{Doing: f.verb} }

// readings returns all that the first trader can sense.
func readings(p *arena.Play) map[string]float64 {
	all := map[string]float64{}
	for name, read := range p.World.Bindings().Sensors {
		all[name] = read(&p.Sides[0][0].Agent)
	}
	return all
}

type sample []float64

// over measures each of the seeds from 1 to n.
func over(n int, measure func(seed uint64) float64) sample {
	s := make(sample, n)
	for i := range s {
		s[i] = measure(uint64(i + 1))
	}
	return s
}

func (s sample) mean() float64 {
	sum := 0.0
	for _, x := range s {
		sum += x
	}
	return sum / float64(len(s))
}

func (s sample) deviation() float64 {
	mean, sum := s.mean(), 0.0
	for _, x := range s {
		sum += (x - mean) * (x - mean)
	}
	return math.Sqrt(sum / float64(len(s)-1))
}

func (s sample) standardError() float64 { return s.deviation() / math.Sqrt(float64(len(s))) }

// beats fails unless a is ahead of b, seed for seed, by three standard errors.
func beats(t *testing.T, what string, a, b sample) {
	t.Helper()
	lead := over(len(a), func(seed uint64) float64 { return a[seed-1] - b[seed-1] })
	t.Logf("%s: %.3f against %.3f, standard error %.3f", what, a.mean(), b.mean(), lead.standardError())
	if !(lead.mean() > 3*lead.standardError()) {
		t.Errorf("%s: no clear lead", what)
	}
}
