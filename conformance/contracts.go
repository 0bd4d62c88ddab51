package conformance

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/gailab/gailab/conformance/port"
	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/conform/handshake"
	"github.com/gailab/gailab/internal/wire"
)

// agree greets a port under the contract that the options name, or else under the highest that it has.
func (o Options) agree(ctx context.Context, p port.Port) (hello handshake.Greeting, err error) {
	if o.Contract == wire.Contract {
		hello, err = handshake.Greet(ctx, p, wire.Contract)
	} else {
		hello, err = handshake.Agree(ctx, p)
	}
	if err != nil {
		return hello, fmt.Errorf("the port would not start: %w", err)
	}
	if hello.Contract < o.Contract {
		return hello, fmt.Errorf("contract %d is needed (section 11 of docs/spec.md), and the port has only contract %d",
			o.Contract, hello.Contract)
	}
	hello.Name = abridge(hello.Name, 80)
	return hello, nil
}

// helloTests check that a port of contract 2 follows its last hello (11.8).
func helloTests() (tests []*test) {
	add := func(name, rule string, q question, hellos ...int) {
		for _, contract := range hellos {
			q.before = append(q.before, request{"hello", wire.Hello(contract)})
		}
		t := &test{name: "check/protocol/hello-" + name, method: "hello", stage: kernelStage, section: "11.8", rule: rule}
		t.contract, t.exchange = wire.LatestContract, &q
		if q.method != "hello" {
			t.needs = []string{q.method}
		}
		if params, _ := wire.Decode(q.params); params["of"] != nil {
			t.needs = append(t.needs, wire.At[string](params, "of"))
		}
		tests = append(tests, t)
	}
	ask := func(contract int, method string, params json.RawMessage) question {
		return question{contract: contract, method: method, params: params}
	}
	const (
		lower   = "A port answers hello with the lower of the contract that was asked for and its own."
		follows = "A port behaves as the contract of its last hello. Under contract 1, it refuses format 2."
	)
	add("asks-for-less", lower, ask(2, "hello", wire.Hello(1)))
	add("asks-for-more", lower, ask(2, "hello", wire.Hello(handshake.FarContract)))

	game := `"sensors":[],"verbs":["hide"],"steps":[]`
	brain := func(format int) string {
		return fmt.Sprintf(`"profile":{"format":%d,"actions":[{"name":"hide","gene":"caution"}]},%s`, format, game)
	}
	profile := json.RawMessage(handshake.Format2Profile)
	add("1-profile", follows, ask(1, "profile", profile), 2, 1)
	add("1-brain", follows, ask(1, "brain", json.RawMessage(`{"genome":{"caution":1},`+brain(2)+`}`)), 2, 1)
	add("1-tree", follows, ask(1, "tree", json.RawMessage(`{"tree":{"wait":{"product":[1,2]}},"genomes":[],`+game+`}`)), 2, 1)
	squad := `{"profiles":[{"format":2,"actions":[{"name":"hide","gene":"caution"}]}],` + game + `}`
	add("1-squad", follows, ask(1, "squad", json.RawMessage(squad)), 2, 1)
	// Contract 1 is never sent the keys of a format 2 save, so this one only says that it is of format 2.
	saving, _ := wire.Decode([]byte(`{"genome":{"caution":1},` + brain(1) + `}`))
	_, resume := cases.Split("brain", saving, 0)
	resume["save"] = wire.With(cases.SaveOf("brain", saving), "format", 2.0)
	add("1-save", follows, ask(1, "resume", wire.Encode(resume)), 2, 1)
	add("2-again", follows, ask(2, "profile", profile), 1, 2)
	return tests
}

// contractAlone returns the part of a hello's result that is judged. A port may rightly have a later contract than the harness.
func contractAlone(params, result json.RawMessage) json.RawMessage {
	contract := wire.NamedContract(result)
	if contract < wire.NamedContract(params) {
		contract = min(contract, wire.LatestContract)
	}
	return wire.Hello(contract)
}

// suitsFirstContract reports whether a question may be asked under contract 1, and has the same right answer there.
func (q question) suitsFirstContract(want answer) bool {
	if q.contract == wire.Contract || cases.Lookup(q.method).Kernel || q.method == unknownMethod {
		return true
	}
	params, _ := wire.Decode(q.params) // our own JSON
	q.contract = wire.Contract
	return cases.WellFormedUnder(wire.Contract, q.method, params) && q.goAnswer().sameAs(want)
}

// underFirstContract returns the same failure under contract 1 if it shows there too, as any port can replay that.
// Otherwise it returns f.
func (r *run) underFirstContract(ctx context.Context, p *session, f *finding) *finding {
	needsLater := func(sent request) bool {
		q := question{contract: f.contract, method: sent.method, params: sent.params}
		return !q.suitsFirstContract(q.goAnswer())
	}
	if f.contract == wire.Contract || needsLater(request{f.method, f.params}) || slices.ContainsFunc(f.before, needsLater) {
		return f
	}
	q := f.question
	q.contract, q.stored = wire.Contract, nil
	if found := r.askFresh(ctx, p, q); found != nil && found.kind() == f.kind() {
		return found
	}
	return f
}
