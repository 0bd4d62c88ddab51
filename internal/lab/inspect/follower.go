package inspect

import (
	"math"
	"slices"

	"github.com/gailab/gailab/internal/conform/recording"
	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/lab/inspect/whatif"
)

// A follower gathers one recorded brain's tick from its think and its act.
type follower struct {
	*agent
	profile  *profile
	tick     tick
	recorded whatif.Recorded // the tick's readings and signals, and the state that its decision started from

	results        []engine.Status // by node, for the engine to fill in
	states         []engine.Status // by node, as the last act or save left them
	intent, active engine.Intent
	status         engine.Status
	stream         kernel.Stream // the decisions', as it is between thinks

	lastFrame        int // of its last tick, or -1
	lastTime, lastDt float64
	savedAt          float64
	hasDied          bool   // since its last think. An act may follow, as when its own verb has killed it.
	difference       string // from Go, which the page has yet to be told of
}

// A tick is the part of a follower's tick that is not in its whatif.Recorded.
type tick struct {
	thought, acted, decided bool
	thoughtIn               int  // the latest frame when it thought
	fresh                   bool // whether the decision's pick is not what the agent was doing
	differs                 bool // whether the brain may not be in the state that the game's was in
	disagreement            disagreement
	draw, chance, highest   float64   // the chances are the pick's and the likeliest action's
	scores                  []float64 // numbersPerAction for each action
	nodes                   []byte    // by node: a digit for what it gave, or one of those below
}

// The digits of nodes that were not ticked. web/tree.js has the same.
const haltedNode, succeededEarlier, failedEarlier = '4', '5', '6'

// A disagreement is how a decision of the game's runtime differs from Go's. web/why.js has the same.
type disagreement int

const (
	agrees disagreement = iota
	otherPick
	otherNumbers // the pick is the same
	noDecision   // by Go
)

// resume takes up the brain that a save has made.
func (f *follower) resume(a *recording.Agent, described *profile) {
	brain, program, sensors := a.Brain, a.Profile.Game.Program, len(a.Profile.Sensors)
	if f.profile == nil {
		f.DecidedBefore = brain.Decisions > 0
	}
	f.savedAt, f.states = a.Time, append(f.states[:0], brain.States...)
	f.profile, f.results = described, make([]engine.Status, program.LargestTree)
	brain.WatchNodes(f.results)
	f.intent, f.active, f.status, f.stream = brain.Intent, brain.Active, brain.Status, brain.DecisionStream
	f.recorded = whatif.Recorded{
		Agent: f.Name, Program: program, Sensors: a.Profile.Sensors, Genome: brain.Genome,
		Readings: make([]float64, sensors), Taken: make([]bool, sensors),
		Signals: slices.Clone(brain.Signals), Cooling: make([]float64, len(program.Actions)),
	}
}

func (f *follower) takeReadings(call *recording.Call) {
	for _, reading := range call.Readings {
		if !f.recorded.Taken[reading.Sensor] {
			f.recorded.Readings[reading.Sensor], f.recorded.Taken[reading.Sensor] = reading.Value, true
		}
	}
}

func (f *follower) think(a *recording.Agent, call *recording.Call, frame int) {
	brain := a.Brain
	f.tick.thought, f.tick.thoughtIn, f.tick.decided, f.tick.differs = true, frame, call.Decided, a.Differs
	f.hasDied = false
	f.takeReadings(call)
	copy(f.recorded.Signals, brain.Signals)
	f.recorded.Order = brain.Order
	if call.Decided {
		f.takeDecision(a, &call.Decision)
		f.intent = call.Decision.Intent
	}
	f.stream = brain.DecisionStream
	if a.Differs {
		brain.Intent = f.intent // so that the page follows what the game did
	}
}

func (f *follower) takeDecision(a *recording.Agent, made *recording.Decision) {
	brain, r, t := a.Brain, &f.recorded, &f.tick
	r.Stream, r.Picked = f.stream, made.Intent
	switch {
	case !a.Differs:
	case brain.DecisionStream == f.stream:
		t.disagreement = noDecision
	case brain.Last.Picked != made.Intent:
		t.disagreement = otherPick
	case !agree(&brain.Last, made):
		t.disagreement = otherNumbers
	}
	r.Differs = t.disagreement != agrees
	for i := range r.Cooling {
		if action := &r.Program.ActionTable[i]; action.Cooldown.Origin != engine.Absent {
			r.Cooling[i] = max(0, brain.ReadyAt[action.CooldownSlot]-brain.Clock)
		}
	}
	t.fresh, t.draw, t.chance, t.highest = made.Intent != f.intent, made.Draw, 1, 1
	working := &brain.Last
	if r.Differs {
		actions := len(made.Scores)
		working = &engine.Decision{Scores: made.Scores, Terms: make([]kernel.Terms, actions), Probabilities: make([]float64, actions)}
	} else if made.Action != engine.None {
		t.chance, t.highest = working.Probabilities[made.Action], slices.Max(working.Probabilities)
	}
	t.scores = appendScores(t.scores[:0], working)
}

// agree reports whether Go has a recorded decision's draw and scores, to within roundings.
func agree(ours *engine.Decision, theirs *recording.Decision) bool {
	const tolerance = 1e-9
	near := func(a, b float64) bool { return a < 0 && b < 0 || math.Abs(a-b) <= tolerance*math.Abs(b) } // a gated score is negative
	return ours.Draw == theirs.Draw && slices.EqualFunc(ours.Scores, theirs.Scores, near)
}

const numbersPerAction = 8

// appendScores appends each action's score, which is negative if it was gated, its chance and its six terms.
func appendScores(numbers []float64, d *engine.Decision) []float64 {
	for i, score := range d.Scores {
		var t kernel.Terms
		if score >= 0 {
			t = d.Terms[i]
		}
		chance := d.Probabilities[i]
		if chance > 0 {
			chance = max(chance, math.SmallestNonzeroFloat32) // what is possible must not round to impossible
		}
		numbers = append(numbers, score, chance, t.Gene, t.Order, t.Smell, t.Demand, t.Personal, t.Bias)
	}
	return numbers
}

func (f *follower) act(a *recording.Agent, call *recording.Call, frame int) {
	brain, t := a.Brain, &f.tick
	f.takeReadings(call)
	if !t.thought {
		f.recorded.Order = brain.Order
	}
	t.acted, t.differs = true, a.Differs
	switched := brain.Active != f.active
	if switched {
		f.markHalt(frame)
	}
	if len(f.spans) == 0 {
		f.Continues = f.DecidedBefore && brain.Active.Action == f.active.Action
	}
	state := idle
	if action := brain.Active.Action; action != engine.None {
		state = f.profile.Actions[action]
		f.takeNodes(len(f.profile.Trees[action]), call.Verbs, switched)
		if !switched {
			f.takeFinishedChildren(f.recorded.Program.ActionTable[action].Tree)
		}
		// A tree that ends in the same way in tick after tick is marked once.
		if ending := endings[brain.Status]; ending != 0 && (switched || brain.Status != f.status) {
			f.mark(frame, state, ending)
		}
	}
	f.enter(frame, state)
	if f.hasDied {
		f.enter(frame+1, dead)
	}
	f.states = append(f.states[:0], brain.States...)
	f.active, f.status, f.lastTime, f.lastDt = brain.Active, brain.Status, a.Time, call.Dt
}

var endings = [...]mark{engine.Success: succeeded, engine.Failure: failed}

// takeNodes notes what the active tree's nodes gave. If the act has switched trees, its first halts are the old tree's.
func (f *follower) takeNodes(nodes int, steps []recording.VerbStep, switched bool) {
	for _, result := range f.results[:nodes] {
		f.tick.nodes = append(f.tick.nodes, '0'+byte(result))
	}
	clear(f.results[:nodes])
	for _, step := range steps {
		switched = switched && step.Result == engine.Idle
		if step.Result == engine.Idle && !switched && step.Node < nodes {
			f.tick.nodes[step.Node] = haltedNode
		}
	}
}

// takeFinishedChildren notes the children that a parallel has not ticked, because it holds their results.
func (f *follower) takeFinishedChildren(nodes []engine.Node) {
	digits := [...]byte{engine.Success: succeededEarlier, engine.Failure: failedEarlier}
	for i, state := range f.states[:min(len(f.states), len(nodes))] {
		parent := nodes[i].Parent
		if digits[state] != 0 && f.tick.nodes[i] == '0' && parent != engine.None && nodes[parent].Kind == engine.ParallelNode {
			f.tick.nodes[i] = digits[state]
		}
	}
}

func (f *follower) markHalt(frame int) {
	if f.active.Action != engine.None && f.status == engine.Running {
		f.mark(frame, f.profile.Actions[f.active.Action], halted)
	}
}

func (f *follower) halt(frame int) {
	f.markHalt(frame)
	f.intent, f.active, f.status = engine.NoIntent, engine.NoIntent, engine.Idle
}

// sleepUntil shows the agent as absent since its last tick, if that was long before a time and its dt does not cover the gap.
func (f *follower) sleepUntil(time, dt float64) {
	const shortestSleep = 0.5 // seconds
	if f.agent != nil && f.state() != dead && time-f.lastTime > dt+max(dt, shortestSleep) {
		f.enter(f.lastFrame+1, absent)
	}
}
