// Package checks holds the named behaviour checks of the conformance harness:
// protocol requests, each with the answer that docs/spec.md demands.
//
// Expected values are worked out from the specification, never recorded from
// a runtime, so that the checks can disagree with every runtime at once.
package checks

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"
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
}

// All returns the named checks: kernels first, then profile, tree, brain,
// squad, pool, save and resume, and error messages.
func All() []Check {
	return slices.Concat(
		echoChecks(), expChecks(), hashChecks(), randomChecks(),
		scoreChecks(), orderChecks(), pickChecks(), signalChecks(),
		fitnessChecks(), breedChecks(), presetChecks(), labelChecks(), alphabetChecks(),
		profileChecks(), treeChecks(), brainChecks(), squadChecks(), poolChecks(),
		saveChecks(), resumeChecks(), messageChecks(),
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
			Section: Section(request.Method),
			Says:    "The reply is that of the published vector.",
			Method:  request.Method,
			Params:  string(request.Params),
			Want:    string(vector.Reply.Result),
		})
	}
	return vectors
}

var sectionOfMethod = map[string]string{
	"hello": "9.1", "echo": "9.1", "exp": "1.2", "hash": "2.2", "random": "2.3",
	"score": "2.4", "order": "2.5", "pick": "2.6", "signal": "2.7", "fitness": "2.8",
	"breed": "2.9", "preset": "2.10", "label": "2.10", "profile": "3", "tree": "4",
	"brain": "5", "squad": "6", "pool": "7", "save": "8", "resume": "8",
}

// Section returns the section of docs/spec.md that chiefly defines a protocol
// method, or "" if there is no such method.
func Section(method string) string { return sectionOfMethod[method] }
