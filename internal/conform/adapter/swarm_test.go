package adapter_test

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/gailab/gailab/conformance"
	"github.com/gailab/gailab/conformance/port"
	"github.com/gailab/gailab/internal/conform/adapter"
	"github.com/gailab/gailab/internal/core/vector"
	"github.com/gailab/gailab/internal/wire"
)

type swarmPort struct{}

func (swarmPort) Close() error { return nil }

func (swarmPort) Call(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
	contract := cmp.Or(wire.ContractOf(ctx), wire.Contract)
	if method == "hello" {
		contract = min(wire.NamedContract(params), wire.LatestContract)
	}
	result, refusal := adapter.Swarm.Answer(contract, method, params)
	if refusal != nil {
		return nil, (*port.Error)(refusal)
	}
	return result, nil
}

func conform(t *testing.T, options conformance.Options) {
	report, err := conformance.Run(t.Context(), func() port.Port { return swarmPort{} }, options)
	if err != nil {
		t.Fatal(err)
	}
	if !report.Conforms() {
		t.Errorf("%+v", report.Failures)
	}
}

func TestSwarmConforms(t *testing.T) { conform(t, conformance.Options{Seed: 1, Cases: 60}) }

func TestSwarmConformsOnThePortablePath(t *testing.T) {
	defer func() { vector.UseAVX2 = vector.HasAVX2 }()
	vector.UseAVX2 = false
	vectorised := regexp.MustCompile(`fuzz/(exp|score|pick|signal|tree|brain|squad|resume)`)
	conform(t, conformance.Options{Seed: 2, Cases: 40, Only: vectorised})
}

// sameAnswer returns the result, or the refusal, that both runtimes give to a request with these params.
func sameAnswer(t *testing.T, contract int, method, params string, args ...any) string {
	t.Helper()
	request := fmt.Appendf(nil, `{"sensors": ["near"], "verbs": ["aim", "hide"], `+params+`}`, args...)
	answer := func(runtime adapter.Runtime) string {
		result, refusal := runtime.Answer(contract, method, request)
		if refusal != nil {
			return refusal.Message
		}
		return string(result)
	}
	got, want := answer(adapter.Swarm), answer(adapter.Go)
	if got != want {
		t.Errorf("%s under contract %d:\n swarm %s\n brain %s", method, contract, got, want)
	}
	return got
}

func TestSwarmAnswersPatchesAsALoneBrainDoes(t *testing.T) {
	const (
		before = `{"format": 2, "temperature": 0,
			"signals": [{"name": "fear", "sensor": "near", "base": 4, "rise": 0.2, "gene": "caution", "gain": 1}],
			"actions": [{"name": "aim", "gene": "chaos", "cooldown": 8}, {"name": "hide", "gene": "caution"}]}`
		after = `{"format": 2, "actions": [{"name": "aim", "gene": "chaos"}]}`
		tree  = `"genomes": [{"chaos": 1}], "steps": [{"dt": 0.25}], "tree": {"wait": %s}`
		curve = `{"gene": "chaos", "curve": [[0, 1], [1, 0.1]]}`
		lost  = `["signal fear","progress hide","cooldown aim"]`
		brain = `"of": "brain", "profile": %s, "genome": {"chaos": 1},
			"steps": [{"dt": 0.1, "readings": {"near": 1}, "results": {"aim": "success"}}, {"dt": 0.1}, %s]`
		squad = `{"format": 1, "kind": "squad", "command": "", "members": [
			{"id": 4, "alive": true, "brain": %[1]s}, {"id": 2, "alive": false, "brain": %[1]s}]}`
		resume = `"of": %q, "profile": %[2]s, "profiles": [%[2]s], "save": %s, "listDropped": true, "steps": [{"dt": 0.1}]`
	)
	reloading := func(profile string) string { return `{"dt": 0.1, "reload": ` + profile + `}` }
	var saved struct{ Save json.RawMessage }
	if err := json.Unmarshal([]byte(sameAnswer(t, 2, "save", brain, before, `{"dt": 0}`)), &saved); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ answer, want string }{
		{sameAnswer(t, 2, "brain", brain, before, reloading(after)), `"dropped":` + lost + `,"events":[{"halted":"hide"`},
		{sameAnswer(t, 2, "brain", brain, before, reloading(before)), `"dropped":[]`},
		{sameAnswer(t, 2, "brain", brain, before, reloading(`{"format": 2}`)), "actions: is missing"},
		{sameAnswer(t, 2, "resume", resume, "brain", after, saved.Save), `"dropped":` + lost},
		{sameAnswer(t, 2, "resume", resume, "squad", after, fmt.Sprintf(squad, saved.Save)), `"dropped":[` + lost + "," + lost + "]"},
		{sameAnswer(t, 2, "tree", tree, curve), `"status":"success"`},
		{sameAnswer(t, 1, "tree", tree, curve), `it needs "format": 2`},
		{sameAnswer(t, 1, "tree", tree, "1"), `"status":"running"`},
	} {
		if !strings.Contains(c.answer, c.want) {
			t.Errorf("the answer lacks %s:\n%s", c.want, c.answer)
		}
	}
}
