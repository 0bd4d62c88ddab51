package corridor

import (
	"math"
	"runtime"
	"sync"

	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/sim/arena"
)

var (
	world       = World()
	random      = got(world.Random().Build(got(arena.Fill(world.Random().Numbers, nil))))
	randomGenes = got(world.LoadGAI(world.Profile, engine.Ablation{})).Controller(arena.RandomGenomes)
)

type contestant struct {
	name       string
	controller arena.Controller
}

func contestants() []contestant {
	return []contestant{{"script", script}, {"random", random}, {"GAI", randomGenes}}
}

// overSeeds measures the seeds below n, on all cores.
func overSeeds(n int, measure func(seed uint64) float64) []float64 {
	values := make([]float64, n)
	workers := runtime.GOMAXPROCS(0)
	var group sync.WaitGroup
	for first := range workers {
		group.Go(func() {
			for seed := first; seed < n; seed += workers {
				values[seed] = measure(uint64(seed))
			}
		})
	}
	group.Wait()
	return values
}

// scores returns what a controller scores against the script on the seeds below n.
func scores(n int, numbers arena.Values, c arena.Controller) []float64 {
	return overSeeds(n, func(seed uint64) float64 { return got(world.Run(seed, numbers, c)).Score(0) })
}

// lead returns the mean by which a exceeds b seed for seed, and whether that is over two standard errors.
func lead(a, b []float64) (mean float64, clear bool) {
	n := float64(len(a))
	squares := 0.0
	for i := range a {
		mean += (a[i] - b[i]) / n
		squares += (a[i] - b[i]) * (a[i] - b[i])
	}
	return mean, mean > 2*math.Sqrt((squares/n-mean*mean)/(n-1))
}

// A variant plays the verb that its rule names, and the script's drill when that is "".
type variant struct {
	*drill
	rule func(*drill) string
}

func (v variant) Tick(dt float64) (tree.Status, error) {
	verb := v.rule(v.drill)
	if verb == "" {
		return v.drill.Tick(dt)
	}
	first := !v.running || verb != v.verb
	v.verb = verb
	v.do = v.game.Verbs[verb]
	status := v.do(v.agent, tree.Call{Dt: dt, First: first})
	v.running = status == tree.Running
	return status, nil
}

func scriptBut(rule func(*drill) string) arena.Controller {
	return func(side arena.Side) (arena.Team, error) {
		return arena.Pilots(side, func(agent *arena.Agent) (arena.Pilot, error) {
			return variant{newDrill(side, agent), rule}, nil
		})
	}
}

// scouts is the script with two soldiers sent up the side route.
var scouts = scriptBut(func(d *drill) string {
	if d.agent.Index >= 3 && d.is("canExplore") && !d.is("canShoot") {
		return "explore"
	}
	return ""
})

// The firing range is a row of the hall: a shooter, and its target 15 m east.
var (
	firingPoint = cell{24, 48}.centre()
	targetPoint = cell{39, 48}.centre()
)

// firingRange returns a bare map with one cell of the given ground just west of
// targetPoint, and the sides at the given places, facing each other.
func firingRange(seed uint64, screen ground, hitDamage float64, west, east []vec) *battle {
	b := newBattle(seed, got(arena.Fill(numbers(), arena.Values{"cover": 0, "walls": 0, "hitDamage": hitDamage})))
	b.fill(box{38, 48, 39, 49}, screen)
	b.sight.survey(&b.grounds)
	for side, places := range [][]vec{west, east} {
		for _, p := range places {
			b.enlist(seed, b.squads[side], p, vec{X: b.squads[side].sign()})
		}
	}
	b.perceive()
	return b
}

// A verb is a soldier's method.
type verb = func(*soldier, tree.Call) tree.Status

// finish plays one verb to its end, and returns its result and the frames that it ran.
func finish(s *soldier, do verb) (status tree.Status, frames int) {
	for ; frames < 1000; frames++ {
		status = do(s, tree.Call{First: frames == 0})
		if status != tree.Running {
			break
		}
		s.battle.Advance()
	}
	return status, frames
}

// fireBursts has a soldier shoot with no need to reload.
func fireBursts(s *soldier, bursts int) {
	for range bursts {
		s.magazine = magazineRounds
		finish(s, (*soldier).shoot)
	}
}
