package conformance

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/gailab/gailab/conformance/port"
	"github.com/gailab/gailab/internal/jsondoc"
	"github.com/gailab/gailab/internal/wire"
	"github.com/gailab/gailab/property"
)

// A Case is one concrete request with its right reply. As JSON it is a saved
// counterexample, or a line of "conformance vectors". It does not depend on the
// generators, so it replays in every later version.
type Case struct {
	// Format is 3 if the case has Contract, or else 2 if it has Before, and otherwise 1.
	Format int `json:"format"`
	// Test names the test that the case came from.
	Test string `json:"test,omitempty"`
	// Law, if set, names the law that judges the request in place of Reply.
	Law string `json:"law,omitempty"`
	// Tolerance is that of the run that saved the case.
	Tolerance float64 `json:"tolerance,omitempty"`
	// Before holds requests to send first, whatever their replies. It is for a port that keeps state between requests.
	Before []json.RawMessage `json:"before,omitempty"`
	// Request and Reply are JSON-RPC messages.
	Request json.RawMessage `json:"request"`
	Reply   json.RawMessage `json:"reply"`
	// Contract, if set, is what a hello must ask for before all the requests. A case that names none is of contract 1.
	Contract int `json:"contract,omitempty"`
}

func newCase(testName string, id int, q question, want answer) Case {
	request, _ := wire.Request(id, q.method, q.params) // our own params are JSON
	reply, _ := json.Marshal(wire.Reply{
		JSONRPC: "2.0",
		ID:      wire.Encode(float64(id)),
		Result:  want.result,
		Error:   want.err,
	})
	c := Case{Format: 1, Test: testName, Request: request, Reply: reply}
	for i, earlier := range q.before {
		line, _ := wire.Request(i+1, earlier.method, earlier.params)
		c.Format, c.Before = 2, append(c.Before, line)
	}
	if q.contract > wire.Contract {
		c.Format, c.Contract = 3, q.contract
	}
	return c
}

func (f *finding) toCase(testName string, tolerance float64) Case {
	c := newCase(testName, len(f.before)+1, f.question, f.want)
	c.Tolerance = tolerance
	if f.law != nil {
		c.Law = f.law.Name
	}
	return c
}

// Vectors yields the cases of a run with these options, with the Go runtime's
// replies. It heeds Seed, Cases, Only and Contract, which is 1 unless it is set. Only
// the cases that need a later contract name one. It leaves out the laws, which have no
// one right reply, the checks of hello, and the check whose reply is a million draws.
// It has the time tests, whose cases run to megabytes, only if Only is set.
func Vectors(options Options) iter.Seq[Case] {
	contract := min(max(options.Contract, wire.Contract), wire.LatestContract)
	return func(yield func(Case) bool) {
		id := 0
		for _, t := range testsUnder(contract) {
			isSlow := t.stage == slowStage && (t.isFixed() || options.Only == nil)
			if t.law != nil || t.exchange != nil || isSlow || !options.selects(t) {
				continue
			}
			for index := range t.size(cmp.Or(options.Cases, DefaultCases)) {
				q := t.question(options.Seed, index)
				q.contract = contract
				if !q.isWellFormed() {
					continue
				}
				want := q.goAnswer()
				if t.contract <= wire.Contract && q.suitsFirstContract(want) {
					q.contract = wire.Contract
				}
				id++
				if !yield(newCase(t.name, id, q, want)) {
					return
				}
			}
		}
	}
}

// ReadCases reads one or more cases from UTF-8 JSON, one after another. An error
// names the line.
func ReadCases(text []byte) ([]Case, error) {
	var all []Case
	err := jsondoc.Each("case", bytes.NewReader(text), wire.MaxCase, func(text []byte) error {
		c, err := readCase(text)
		all = append(all, c)
		return err
	})
	if err != nil {
		return nil, err
	}
	if len(all) == 0 {
		return nil, errors.New("holds no case")
	}
	return all, nil
}

// readCase leaves the request and the reply as they are written, since a port's fault may depend on that.
func readCase(text []byte) (Case, error) {
	read := struct {
		Case
		Format   float64 `json:"format"` // some tools write it again as 1.0
		Contract float64 `json:"contract"`
	}{Format: 1} // bare pairs of request and reply have none
	if err := jsondoc.Unmarshal(text, &read); err != nil {
		return Case{}, err
	}
	c := read.Case
	c.Format, c.Contract = int(read.Format), int(read.Contract)
	if float64(c.Contract) != read.Contract {
		return c, fmt.Errorf("has contract %v, which is not a whole number", read.Contract)
	}
	_, err := c.question()
	return c, err
}

// question returns what the case asks, or an error if the case is malformed.
func (c Case) question() (question, error) {
	if c.Format < 1 || c.Format > 3 {
		return question{}, fmt.Errorf("has format %d, and only formats 1 to 3 can be read", c.Format)
	}
	if c.Contract < 0 || c.Contract > wire.LatestContract {
		return question{}, fmt.Errorf("is of contract %d, and this harness has contracts 1 to %d", c.Contract, wire.LatestContract)
	}
	var requests []request
	for _, text := range append(slices.Clone(c.Before), c.Request) {
		var r struct {
			Method string
			Params json.RawMessage
		}
		if json.Unmarshal(text, &r) != nil || r.Method == "" || !bytes.HasPrefix(r.Params, []byte("{")) {
			return question{}, errors.New(`needs a "request" with a method and params, and the same of any in "before"`)
		}
		requests = append(requests, request{r.Method, r.Params})
	}
	var reply struct{ Result, Error json.RawMessage }
	var refusal *wire.Error
	err := json.Unmarshal(c.Reply, &reply)
	if err == nil && reply.Error != nil {
		err = jsondoc.Decode(reply.Error, &refusal)
	}
	if err != nil || (reply.Result == nil) == (refusal == nil) {
		return question{}, errors.New(`needs a "reply" with a result or an error`)
	}
	before, last := requests[:len(c.Before)], requests[len(c.Before)]
	q := question{method: last.method, params: last.params, before: before, stored: &answer{reply.Result, refusal}}
	q.contract = max(c.Contract, wire.Contract)
	laws := property.LawsUnder(q.contract)
	// A law that has since gone leaves the stored reply, which is the stricter test.
	if i := slices.IndexFunc(laws, func(l property.Law) bool { return l.Name == c.Law }); i >= 0 {
		q.law = &laws[i]
	}
	return q, checkTolerance(c.Tolerance)
}

// Replay puts cases to a port, and returns a Failure for each that it answers
// wrongly, and how many were judged. It stops early if the port has to be
// restarted too often. The error is not nil if a case is malformed, the port
// would not start or lacks a case's contract, or ctx ended.
func Replay(ctx context.Context, p port.Port, cases []Case) (failures []Failure, judged int, err error) {
	needs := Options{Contract: wire.Contract}
	for _, c := range cases {
		needs.Contract = max(needs.Contract, min(c.Contract, wire.LatestContract))
	}
	s := sessionOf(p)
	if _, err := needs.agree(ctx, s); err != nil {
		return nil, 0, err
	}
	faults := 0
	for _, c := range cases {
		q, err := c.question()
		if err != nil {
			return failures, judged, fmt.Errorf("case %d: %w", judged+1, err)
		}
		found, _ := judge{tolerance: c.Tolerance}.ask(ctx, s, q)
		if ctx.Err() != nil {
			return failures, judged, ctx.Err()
		}
		judged++
		if found == nil {
			continue
		}
		failure := found.describe(c.Test, c.Tolerance)
		failure.Tests = []string{cmp.Or(c.Test, fmt.Sprintf("case %d", judged))}
		failures = append(failures, failure)
		if found.fault != nil {
			faults++
		}
		if faults > maxRestarts {
			break
		}
	}
	return failures, judged, nil
}
