package colony

import (
	"math/rand/v2"

	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/sim/arena"
)

const (
	// A worker goes to bed below the first of each pair, and stays until it is above the second.
	bedtimeEnergy, risingEnergy = 0.25, 0.85
	bedtimeHealth, risingHealth = 0.5, 0.8
	quitChance                  = 0.3 // after each unit of work
	// A worker answers the alarm if it smells a raider this strongly.
	rallySmell = 0.7
)

// A job is a verb, with the sensor of its demand and the mean of the workers' thresholds for that.
type job struct {
	verb, demand string
	threshold    float64
}

// jobs are the script's six. Rest has no demand: it is for the tired, the hurt and the unemployed.
var jobs = []job{
	{"forage", "forageDemand", 0.15},
	{"dig", "digDemand", 1},
	{"nurse", "nurseDemand", 0.4},
	{"guard", "guardDemand", 2},
	{"explore", "exploreDemand", 1.2},
	{verb: "rest"},
}

// A skill is a job as one worker has it.
type skill struct {
	name      string
	do        func(*arena.Agent, tree.Call) tree.Status
	demand    func(*arena.Agent) float64
	threshold float64
}

// A worker is a response-threshold ant. When free it meets one job at random each frame, and takes
// it with chance d²/(d²+t²), for demand d and its own threshold t. It knows only sensors and verbs.
type worker struct {
	agent                       *arena.Agent
	rand                        *rand.Rand
	energy, health, raiderSmell func(*arena.Agent) float64
	alarm                       func(*arena.Agent) float64
	skills                      []*skill
	// rest and guard are nil for a worker that lacks them.
	rest, guard *skill
	// job is what it has taken on, or nil, and current what it is doing: an alarm only interrupts a job.
	job, current     *skill
	running, wornOut bool
}

// thresholdWorkers returns the controller whose workers know the given jobs.
func thresholdWorkers(known []job) arena.Controller {
	return func(side arena.Side) (arena.Team, error) {
		return arena.Pilots(side, func(agent *arena.Agent) (arena.Pilot, error) {
			return newWorker(side, agent, known), nil
		})
	}
}

func newWorker(side arena.Side, agent *arena.Agent, known []job) *worker {
	sensors := side.Game.Sensors
	w := &worker{
		agent:       agent,
		rand:        rand.New(rand.NewPCG(side.Rand.Uint64(), side.Rand.Uint64())),
		energy:      sensors["energy"],
		health:      sensors["health"],
		raiderSmell: sensors["raiderSmell"],
		alarm:       sensors["alarm"],
	}
	for _, j := range known {
		s := &skill{j.verb, side.Game.Verbs[j.verb], sensors[j.demand], about(w.rand, j.threshold)}
		if j.verb == "rest" {
			w.rest = s
			continue
		}
		w.skills = append(w.skills, s)
		if j.verb == "guard" {
			w.guard = s
		}
	}
	return w
}

// Tick implements arena.Pilot.
func (w *worker) Tick(dt float64) (tree.Status, error) {
	if next := w.choose(); next != w.current {
		w.current, w.running = next, false
	}
	if w.current == nil {
		return tree.Running, nil
	}
	status := w.current.do(w.agent, tree.Call{Dt: dt, First: !w.running, Target: -1, Rand: w.rand})
	w.running = status == tree.Running
	if w.current != w.job {
		return status, nil
	}
	switch status {
	case tree.Failure:
		w.job = nil
	case tree.Success:
		draw := w.rand.Float64()
		if draw < quitChance {
			w.job = nil
		}
	}
	return status, nil
}

// choose returns what to do in this frame: rest, an answer to the alarm, or its job. It may be nil.
func (w *worker) choose() *skill {
	if w.rest != nil {
		w.updateWornOut()
	}
	switch {
	case w.wornOut:
		w.job = nil
		return w.rest
	case w.guard != nil && w.alarm(w.agent) > 0 && w.raiderSmell(w.agent) > rallySmell:
		return w.guard
	case w.job == nil && len(w.skills) > 0:
		s := w.skills[w.rand.IntN(len(w.skills))]
		d := s.demand(w.agent)
		draw := w.rand.Float64()
		if draw*(d*d+s.threshold*s.threshold) < d*d {
			w.job = s
		}
	}
	if w.job == nil {
		return w.rest
	}
	return w.job
}

// updateWornOut keeps a worker in bed from when it is worn out until it has recovered.
func (w *worker) updateWornOut() {
	energy, health := w.energy(w.agent), w.health(w.agent)
	w.wornOut = energy < bedtimeEnergy || health < bedtimeHealth ||
		w.wornOut && (energy < risingEnergy || health < risingHealth)
}

// Halt implements arena.Pilot. The colony's verbs need not be told.
func (w *worker) Halt() { w.current, w.running = nil, false }

// Mind implements arena.Pilot.
func (w *worker) Mind() arena.Mind {
	if w.current == nil {
		return arena.Mind{}
	}
	return arena.Mind{Doing: w.current.name}
}
