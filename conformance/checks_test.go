package conformance

import (
	"cmp"
	"testing"

	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/wire"
)

// A port need not check types, so the harness must never send it a wrong one.
func TestEveryRequestIsWellFormed(t *testing.T) {
	for _, test := range allTests() {
		if test.law != nil || test.method == unknownMethod || test.method == "hello" && test.exchange.method == "hello" {
			continue
		}
		for index := range test.size(DefaultCases) {
			q := test.question(7, index)
			contract := cmp.Or(q.contract, test.contract, wire.Contract)
			if params, err := wire.Decode(q.params); err != nil || !cases.WellFormedUnder(contract, q.method, params) {
				t.Errorf("%s, case %d: %.300s", test.name, index, q.params)
			}
		}
	}
}
