package conformance_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/gailab/gailab/internal/conform/adapter"
	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/wire"
)

// beyondSchema matches the problems that need more than a profile's shape to see.
var beyondSchema = regexp.MustCompile(
	`: unknown (gene|sensor|signal|verb|tree) |is already taken|need: must be a whole number from 1 to|` +
		`must be greater than the x before|uses itself|is deeper than|is past the limit`)

func TestSchemaAgreesWithTheRuntime(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile("../docs/profile.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	valid, invalid := 0, 0
	for index := range 6000 {
		params := cases.Lookup("profile").Case(1, index)
		if index%2 == 1 {
			params = cases.New(1, "profile", index).Case2("profile")
		}
		_, refusal := adapter.Go.Answer(wire.LatestContract, "profile", wire.Encode(params))
		complaint := schema.Validate(params["profile"])
		misshapen := false
		if refusal == nil {
			valid++
		} else {
			for problem := range strings.Lines(refusal.Message) {
				misshapen = misshapen || !beyondSchema.MatchString(problem)
			}
		}
		if misshapen {
			invalid++
		}
		if refusal == nil && complaint != nil || misshapen && complaint == nil {
			t.Fatalf("%s\nthe runtime says: %v\nthe schema says: %v",
				wire.Encode(params["profile"]), refusal, complaint)
		}
	}
	if valid < 1000 || invalid < 1000 {
		t.Errorf("only %d valid and %d invalid profiles were tried", valid, invalid)
	}
}
