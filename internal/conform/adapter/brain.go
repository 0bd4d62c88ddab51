package adapter

import (
	"iter"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/gai/tree"
)

func profile(r *request) (object, error) {
	compiled, err := gai.Load(r.Profile, r.game())
	if err != nil {
		return nil, err
	}
	return object{"fingerprint": compiled.Fingerprint()}, nil
}

// A scriptedBrain is the subject of the brain method, and a member of a scriptedSquad.
type scriptedBrain struct {
	*gai.Brain[*actor]
	actor *actor
	game  tree.Bindings[*actor] // for a reload
}

func newBrain(r *request) (subject, error) {
	b := scriptedBrain{actor: new(actor), game: r.game()}
	compiled, err := gai.Load(r.Profile, b.game)
	if err != nil {
		return nil, err
	}
	if r.Save != nil {
		b.Brain, err = compiled.Resume(b.actor, r.Save)
	} else {
		b.Brain, err = compiled.NewBrain(b.actor, r.Genome, r.Salt.n)
	}
	return b, err
}

func (b scriptedBrain) step(s *step) (object, error) {
	b.begin(s.script)
	if s.Reload != nil {
		if err := b.reload(s.Reload); err != nil {
			return nil, err
		}
	}
	if s.Order != nil {
		b.SetOrder(*s.Order)
	}
	if s.Halt {
		b.Halt()
	}
	if s.Decide {
		b.RequestDecision()
	}
	run := b.Tick
	switch s.Only {
	case "think":
		run = b.Think
	case "act":
		run = b.Act
	}
	err := run(s.Dt)
	record := b.record()
	if s.Reload != nil {
		record["dropped"] = b.dropped()
	}
	return record, err
}

func (b scriptedBrain) reload(profile []byte) error {
	compiled, err := gai.Load(profile, b.game)
	if err != nil {
		return err
	}
	return b.Reload(compiled)
}

func (b scriptedBrain) dropped() any { return append([]string{}, b.Dropped()...) }

func (b scriptedBrain) begin(s script) { b.actor.beginBrainStep(b, s) }
func (b scriptedBrain) record() object { return b.actor.brainRecord(b) }

// A brainState is what a trace reads from a lone brain, or from an agent in a swarm.
type brainState interface {
	Intent() (string, int)
	Status() tree.Status
	Signals() iter.Seq2[string, float64]
	Decisions() int64
	NaNReadings() int64
	Explain() (gai.Explanation, bool)
}

// beginBrainStep starts a step that ends in a brainRecord.
func (a *actor) beginBrainStep(b brainState, s script) {
	a.begin(s)
	a.decisions = b.Decisions()
}

// brainRecord returns the brain record of section 9.4.
func (a *actor) brainRecord(b brainState) object {
	record := a.record(b.Status())
	signals := []float64{}
	for _, value := range b.Signals() {
		signals = append(signals, value)
	}
	record["action"], record["target"] = b.Intent()
	record["signals"] = signals
	record["nanReadings"] = b.NaNReadings()
	if b.Decisions() != a.decisions {
		explanation, _ := b.Explain()
		actions := make([]scored, len(explanation.Actions))
		for i, action := range explanation.Actions {
			actions[i] = scored(action)
		}
		record["decision"] = object{"draw": explanation.Draw, "actions": actions}
	}
	return record
}

// scored is gai.ActionScore as a trace has it.
type scored struct {
	Name        string  `json:"-"`
	Open        bool    `json:"open"`
	Gene        float64 `json:"gene"`
	Order       float64 `json:"order"`
	Smell       float64 `json:"smell"`
	Demand      float64 `json:"demand"`
	Personal    float64 `json:"personal"`
	Bias        float64 `json:"bias"`
	Score       float64 `json:"score"`
	Probability float64 `json:"probability"`
}
