package authoring

import (
	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/claims/authoring/base"
	"github.com/gailab/gailab/internal/claims/authoring/preference"
	"github.com/gailab/gailab/internal/claims/authoring/verb"
	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/worlds"
	"github.com/gailab/gailab/npc/goap"
	"github.com/gailab/gailab/npc/utility"
)

type bindings = tree.Bindings[*arena.Agent]

// A version is one folder of the five controllers.
type version struct {
	folder  string
	utility func(bindings) ([]utility.Action[*arena.Agent], utility.Options)
	goap    func(bindings) goap.Spec[*arena.Agent]
	machine arena.Controller
}

// The versions, in the order of an arm's X.
const original, withVerb, withPreference = 0, 1, 2

var versions = []version{
	{"base", base.Utility, base.GOAP, base.Machine},
	{"verb", verb.Utility, verb.GOAP, verb.Machine},
	{"preference", preference.Utility, preference.GOAP, preference.Machine},
}

// An architecture has a file of the same name in each version.
type architecture struct {
	name, file string
	// play builds a team. An architecture in data reads the file's text, and one in Go takes its code from v.
	play func(v version, text []byte, side arena.Side) (arena.Team, error)
}

var architectures = []architecture{
	{"GAI", "gai.json", playGAI},
	{"tree", "tree.json", playTree},
	{"utility", "utility.go", playUtility},
	{"GOAP", "goap.go", playGOAP},
	{"state machine", "fsm.go", playMachine},
}

// A runner is an arena.Pilot without the method Mind.
type runner interface {
	Tick(dt float64) (tree.Status, error)
	Halt()
}

// A runnerPilot makes a pilot of a runner, with an empty Mind.
type runnerPilot struct{ runner }

func (runnerPilot) Mind() arena.Mind { return arena.Mind{} }

func playGAI(_ version, text []byte, side arena.Side) (arena.Team, error) {
	brains, err := worlds.Corridor.LoadGAI(text, engine.Ablation{})
	if err != nil {
		return nil, err
	}
	return brains.Controller(arena.Given(kernel.Neutral()))(side)
}

func playTree(_ version, text []byte, side arena.Side) (arena.Team, error) {
	compiled, err := tree.Load(text, side.Game)
	if err != nil {
		return nil, err
	}
	return arena.Pilots(side, func(agent *arena.Agent) (arena.Pilot, error) {
		r, err := compiled.NewRunner(agent, nil, side.Rand.Uint32())
		return runnerPilot{r}, err
	})
}

func playUtility(v version, _ []byte, side arena.Side) (arena.Team, error) {
	reasoner, err := utility.Compile(v.utility(side.Game))
	if err != nil {
		return nil, err
	}
	return arena.Pilots(side, func(agent *arena.Agent) (arena.Pilot, error) {
		r, err := reasoner.NewRunner(agent, side.Rand)
		return runnerPilot{r}, err
	})
}

func playGOAP(v version, _ []byte, side arena.Side) (arena.Team, error) {
	domain, err := goap.Compile(v.goap(side.Game))
	if err != nil {
		return nil, err
	}
	planner := domain.NewPlanner()
	return arena.Pilots(side, func(agent *arena.Agent) (arena.Pilot, error) {
		return runnerPilot{planner.NewExecutor(agent, side.Rand.Uint64())}, nil
	})
}

func playMachine(v version, _ []byte, side arena.Side) (arena.Team, error) { return v.machine(side) }
