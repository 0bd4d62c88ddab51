package adapter

import (
	"encoding/json"
	"fmt"
	"math"

	"github.com/gailab/gailab/gai"
)

// A request holds the params of any loop method, under the keys of sections 9.5 and 9.6.
type request struct {
	Of             string
	ListDropped    bool
	Profile, Tree  json.RawMessage
	Profiles       []json.RawMessage
	Save           json.RawMessage
	Sensors, Verbs []string
	Genome         gai.Genome
	Genomes        []gai.Genome
	Salt, Seed     whole[uint32]
	Weights        map[string]float64

	CullPercent, Parents *whole[int32]
	Rate, Step           *float64

	Steps []step
}

// A step holds the keys of a step of any loop method.
type step struct {
	script
	Dt float64

	// For a tree or a brain.
	Agent        whole[int32]
	Order        *string
	Halt, Decide bool
	Only         string
	Reload       json.RawMessage

	// For a squad.
	Scripts []struct {
		ID whole[int64]
		script
	}
	Join []struct {
		ID     whole[int32]
		Genome gai.Genome
		Salt   whole[uint32]
	}
	Leave, Kill []whole[int32]
	Command     *string

	// For a pool.
	AddGenes []struct {
		ID    string
		Value float64
	}
	RemoveGenes []string
	Add         []gai.Genome
	Record      []struct {
		ID    whole[int64]
		Stats map[string]float64
	}
	Remove       []whole[int64]
	Child, Breed bool
}

// A whole is an integer that JSON may also write as 1.0 or 1e3.
type whole[T int32 | uint32 | int64] struct{ n T }

func (w *whole[T]) UnmarshalJSON(text []byte) error {
	var x float64
	if err := json.Unmarshal(text, &x); err != nil {
		return err
	}
	w.n = T(int64(x))
	if math.Abs(x) > 1<<53 || float64(w.n) != x {
		return fmt.Errorf("%s is not a whole number that fits %T", text, w.n)
	}
	return nil
}

// A subject is a brain, squad or pool under a script.
type subject interface {
	// step runs one step, and returns its entry of the trace.
	step(*step) (object, error)
	Save() ([]byte, error)
}

// A patchable is a subject that can resume under a changed profile.
type patchable interface {
	// dropped returns what resuming dropped, as the result has it. It is called before the first step.
	dropped() any
}

// subjects makes each kind of subject, from the request's save if it has one.
type subjects map[string]func(*request) (subject, error)

var brains = subjects{"brain": newBrain, "squad": newSquad, "pool": newPool}

// run makes the subject that r.Of names, and returns it with the result of r's steps.
func (makers subjects) run(r *request) (subject, object, error) {
	start, ok := makers[r.Of]
	if !ok {
		return nil, nil, fmt.Errorf("of: must be brain, squad or pool, not %q", r.Of)
	}
	s, err := start(r)
	if err != nil {
		return nil, nil, err
	}
	result := object{}
	if resumed, ok := s.(patchable); ok && r.ListDropped {
		result["dropped"] = resumed.dropped()
	}
	result["trace"], err = r.trace(s.step)
	return s, result, err
}

func (r *request) trace(run func(*step) (object, error)) ([]object, error) {
	trace := make([]object, len(r.Steps))
	for i := range r.Steps {
		var err error
		trace[i], err = run(&r.Steps[i])
		if err != nil {
			return nil, err
		}
	}
	return trace, nil
}

func (makers subjects) traceMethod(kind string) method {
	return loopMethod(func(r *request) (object, error) {
		r.Of = kind
		r.Save = nil
		_, result, err := makers.run(r)
		return result, err
	})
}

func (makers subjects) save(r *request) (object, error) {
	r.Save = nil
	result, err := makers.runAndSave(r)
	delete(result, "trace")
	return result, err
}

func (makers subjects) resume(r *request) (object, error) {
	if r.Save == nil {
		return nil, fmt.Errorf("save: is missing")
	}
	return makers.runAndSave(r)
}

func (makers subjects) runAndSave(r *request) (object, error) {
	s, result, err := makers.run(r)
	if err != nil {
		return nil, err
	}
	saved, err := s.Save()
	result["save"] = json.RawMessage(saved)
	return result, err
}
