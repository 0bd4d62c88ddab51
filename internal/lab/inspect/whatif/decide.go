package whatif

import (
	"slices"

	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/core/kernel"
)

// A Recorded decision is all that a decision started from, and its pick.
type Recorded struct {
	Agent string
	Frame int
	// Program is the recorded profile, which the trial must have met.
	// Sensors are the names that Readings and Taken go by.
	Program  *engine.Program
	Sensors  []string
	Readings []float64 // of the whole tick, the act's included
	Taken    []bool
	Signals  []float64 // by Program.Signals
	Cooling  []float64 // by Program.Actions: the seconds of its cooldown that are left
	Order    string
	Genome   kernel.Genome
	Stream   kernel.Stream // as it was before the draw
	Picked   engine.Intent
	// Differs is set if the game's runtime did not decide as Go does, so that its state is not known.
	Differs bool
}

// A Verdict says what the other profile makes of a decision.
type Verdict int

// The verdicts.
const (
	Same    Verdict = iota
	Changed         // another action, or another target
	Unknown
)

// An Answer is one decision under the other profile.
type Answer struct {
	Verdict Verdict
	// Needs names what the recording lacks, as in "sensor ammo". With Changed, that is only the other action's target.
	Needs string
	// Decision is by the other profile's actions. It is nil for Unknown, and holds until the next answer.
	Decision *engine.Decision
}

// RuntimeDiffers is what a decision needs if the game's runtime did not make it as Go does.
const RuntimeDiffers = "a runtime that agrees with Go"

// A Trial answers for the decisions of one recording, and counts its answers.
type Trial struct {
	*Profile
	tally
	given   inputs
	brain   engine.Agent[*inputs]
	genome  kernel.Genome
	sources map[*engine.Program][]int // for each recorded profile, by input: the index of its reading or signal, or None
}

// NewTrial starts a trial of the profile.
func (p *Profile) NewTrial() *Trial {
	t := &Trial{Profile: p, tally: newTally(), genome: kernel.Genome{}, sources: map[*engine.Program][]int{}}
	t.given = inputs{values: make([]float64, len(p.inputs)), taken: make([]bool, len(p.inputs))}
	return t
}

// Decide takes a decision again.
func (t *Trial) Decide(r *Recorded) (Answer, error) {
	t.give(r)
	answer := Answer{Verdict: Unknown, Needs: RuntimeDiffers}
	if !r.Differs {
		if err := t.think(r); err != nil {
			return answer, err
		}
		answer = t.judge(r)
	}
	t.count(r, answer, t.Program)
	t.shareOf[r.Program].count(answer.Verdict)
	return answer, nil
}

// give fills in the inputs.
func (t *Trial) give(r *Recorded) {
	sources, known := t.sources[r.Program]
	if !known {
		for _, in := range t.inputs {
			sources = append(sources, t.source(in, r))
		}
		t.sources[r.Program] = sources
	}
	t.given.missing = t.given.missing[:0]
	for i, source := range sources {
		switch {
		case source == engine.None:
			t.given.values[i], t.given.taken[i] = 0, false
		case t.inputs[i].key == "signal":
			t.given.values[i], t.given.taken[i] = r.Signals[source], true
		default:
			t.given.values[i], t.given.taken[i] = r.Readings[source], r.Taken[source]
		}
	}
}

// source finds an input by its name. A signal that follows another sensor is another signal.
func (t *Trial) source(in input, r *Recorded) int {
	if in.key != "signal" {
		return slices.Index(r.Sensors, in.name)
	}
	sensorOf := func(p *engine.Program) string {
		if i := slices.Index(p.Signals, in.name); i != engine.None {
			return p.Sensors[p.SignalTable[i].Sensor]
		}
		return ""
	}
	if sensorOf(r.Program) != sensorOf(t.Program) {
		return engine.None
	}
	return slices.Index(r.Program.Signals, in.name)
}

// think has a fresh brain, which has been asked for a decision, make it.
func (t *Trial) think(r *Recorded) error {
	for i, id := range t.Genes {
		value, given := r.Genome[id]
		if !given {
			value = t.GeneDefaults[i]
		}
		t.genome[id] = value
	}
	if err := t.brain.Start(t.decider, &t.given, t.genome, 0); err != nil {
		return err
	}
	t.brain.SetOrder(r.Order)
	t.brain.DecisionStream = r.Stream
	for recorded, left := range r.Cooling {
		if left == 0 {
			continue
		}
		i := slices.Index(t.Actions, r.Program.Actions[recorded])
		if i != engine.None && t.decider.ActionTable[i].Cooldown.Origin != engine.Absent {
			t.brain.ReadyAt[t.decider.ActionTable[i].CooldownSlot] = left
		}
	}
	return t.brain.Think(0)
}

func (t *Trial) judge(r *Recorded) Answer {
	answer, picked := Answer{Decision: &t.brain.Last}, t.brain.Last.Picked
	otherAction := t.ActionName(picked) != r.Program.ActionName(r.Picked)
	if otherAction || picked.Target != r.Picked.Target {
		answer.Verdict = Changed
	}
	if len(t.given.missing) == 0 {
		return answer
	}
	first := t.inputs[t.given.missing[0]] // what was asked for after it rests on a made-up number
	answer.Needs = "sensor " + first.name
	if first.key == "signal" {
		answer.Needs = "signal " + first.name
	}
	if first.key != "target" || !otherAction { // a target is read after the pick, which it cannot change
		answer.Verdict, answer.Decision = Unknown, nil
	}
	return answer
}
