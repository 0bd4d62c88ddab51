// Package checks holds the named behaviour checks of the conformance harness:
// protocol requests, each with the answer that docs/spec.md demands.
//
// Expected values are worked out from the specification, never recorded from
// a runtime, so that the checks can disagree with every runtime at once.
//
// Package conformance makes a test of each check. The checks are written as JSON
// text with the helpers of build.go and, for the loop methods, script.go.
package checks

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/gailab/gailab/internal/conform/cases"
)

// A Check is one request and what a port must answer.
//
// Want is a pattern. An object matches if each key of the pattern matches;
// other keys are ignored, and a key whose pattern is null must be absent. A
// list must have the same length and match item by item, where a null item
// matches anything. Numbers match bit for bit, except that 0 equals -0.
type Check struct {
	Name    string // "area/what-it-shows", unique
	Section string // section number in docs/spec.md, such as "2.2"
	Says    string // the sentence of the specification that it tests, in plain words
	Method  string // protocol method
	Params  string // JSON object, sent with its keys in the order written
	Want    string // JSON pattern for the result; "" means that the request must be refused

	// Contract is the one contract under which the check holds, or 0 if it holds under any.
	Contract int
	// Message, if set, is how the project's own runtimes word the refusal (10). A port may word it as it likes.
	Message string
}

// HoldsUnder reports whether a port of the given contract must pass the check.
func (c Check) HoldsUnder(contract int) bool { return c.Contract == 0 || c.Contract == contract }

// All returns the named checks: kernels first, then profile, tree, brain,
// squad, pool, save and resume, error messages, and last those of contract 2.
func All() []Check {
	return slices.Concat(
		echoChecks(), expChecks(), hashChecks(), randomChecks(),
		scoreChecks(), orderChecks(), pickChecks(), signalChecks(),
		fitnessChecks(), breedChecks(), presetChecks(), labelChecks(), alphabetChecks(),
		profileChecks(), treeChecks(), brainChecks(), squadChecks(), poolChecks(),
		saveChecks(), resumeChecks(), messageChecks(), contract2Checks(),
	)
}

//go:embed vectors.jsonl
var vectorLines []byte

// Vectors returns the published kernel vectors as checks.
func Vectors() []Check {
	var vectors []Check
	for line := range bytes.Lines(vectorLines) {
		var vector struct {
			Request struct {
				ID     int
				Method string
				Params json.RawMessage
			}
			Reply struct{ Result json.RawMessage } // none in a refusal
		}
		if err := json.Unmarshal(line, &vector); err != nil {
			panic(fmt.Sprintf("checks: embedded vector %d: %v", len(vectors)+1, err))
		}
		request := vector.Request
		vectors = append(vectors, Check{
			Name:    fmt.Sprintf("vectors/%s-%d", request.Method, request.ID),
			Section: cases.Lookup(request.Method).Section,
			Says:    "The reply is that of the published vector.",
			Method:  request.Method,
			Params:  string(request.Params),
			Want:    string(vector.Reply.Result),
		})
	}
	return vectors
}
