package checks

import (
	"encoding/json"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gailab/gailab/internal/conform/adapter"
	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/conform/compare"
	"github.com/gailab/gailab/internal/wire"
)

func TestCounts(t *testing.T) {
	if got := len(All()); got < 58 {
		t.Errorf("%d checks, want at least 58", got)
	}
	if got := len(Vectors()); got != 360 {
		t.Errorf("%d vectors, want 360", got)
	}
}

func TestNamesAreWellFormedAndUnique(t *testing.T) {
	wellFormed := regexp.MustCompile(`^[a-z]+/[a-z0-9]+(-[a-z0-9]+)*$`)
	seen := map[string]bool{}
	for _, check := range slices.Concat(All(), Vectors()) {
		if !wellFormed.MatchString(check.Name) {
			t.Errorf("%q is not area/lower-case-words", check.Name)
		}
		if seen[check.Name] {
			t.Errorf("%s is used twice", check.Name)
		}
		seen[check.Name] = true
		if !strings.HasSuffix(check.Says, ".") {
			t.Errorf("%s: %q is not a sentence", check.Name, check.Says)
		}
	}
}

func TestMessagesObeyTheProtocol(t *testing.T) {
	for _, check := range slices.Concat(All(), Vectors()) {
		if cases.Lookup(check.Method).Section == "" {
			t.Errorf("%s: unknown method %q", check.Name, check.Method)
		}
		var params, want map[string]any
		if err := json.Unmarshal([]byte(check.Params), &params); err != nil || strings.Contains(check.Params, "\n") {
			t.Errorf("%s: params are not one line of JSON: %v", check.Name, err)
		}
		if err := json.Unmarshal([]byte(check.Want), &want); err != nil && check.Want != "" {
			t.Errorf("%s: pattern: %v", check.Name, err)
		}
		if check.Contract == 2 && !cases.WellFormedUnder(2, check.Method, params) {
			t.Errorf("%s: the harness may not send these params", check.Name)
		}
		if check.Method != "echo" && check.Method != "exp" && largestNumber(params) > 1e12 {
			t.Errorf("%s: params have a number beyond 1e12", check.Name)
		}
	}
}

func largestNumber(value any) float64 {
	largest := 0.0
	switch value := value.(type) {
	case float64:
		largest = math.Abs(value)
	case []any:
		for _, item := range value {
			largest = max(largest, largestNumber(item))
		}
	case map[string]any:
		for _, item := range value {
			largest = max(largest, largestNumber(item))
		}
	}
	return largest
}

func TestSectionsMatchTheSpecification(t *testing.T) {
	spec, err := os.ReadFile("../../../docs/spec.md")
	if err != nil {
		t.Fatal(err)
	}
	checked := map[string]bool{}
	for _, heading := range regexp.MustCompile(`(?m)^#+ ([0-9.]+) `).FindAllSubmatch(spec, -1) {
		checked[string(heading[1])] = false
	}
	for _, m := range cases.Methods {
		if _, exists := checked[m.Section]; !exists {
			t.Errorf("method %s: no section %s", m.Name, m.Section)
		}
	}
	for _, check := range All() {
		if _, exists := checked[check.Section]; !exists {
			t.Errorf("%s: no section %s", check.Name, check.Section)
		}
		checked[check.Section] = true
	}
	delete(checked, "5.7") // no request makes the game throw; each runtime's own tests play reference/testdata/throws.json
	behaviour := regexp.MustCompile(`^(([1-8]|11)\.\d+|7)$`)
	for section, isChecked := range checked {
		if behaviour.MatchString(section) && !isChecked {
			t.Errorf("section %s has no check", section)
		}
	}
}

func TestOnlyChecksOfContract2AreAboutSection11(t *testing.T) {
	for _, check := range All() {
		if strings.HasPrefix(check.Section, "11.") != (check.Contract == 2) {
			t.Errorf("%s is about section %s, under contract %d", check.Name, check.Section, check.Contract)
		}
	}
}

// The harness compares the messages of gump.js with Go's, and this holds Go's to the specification.
func TestGoPassesUnderContract2WithTheStatedMessages(t *testing.T) {
	for _, check := range All() {
		if !check.HoldsUnder(2) {
			continue
		}
		result, refusal := adapter.Go.Answer(2, check.Method, json.RawMessage(check.Params))
		switch {
		case (refusal != nil) != (check.Want == ""):
			t.Errorf("%s: got the result %.100s and the error %v", check.Name, result, refusal)
		case refusal == nil:
			want, _ := wire.Decode([]byte(check.Want)) // TestMessagesObeyTheProtocol reports bad JSON
			got, _ := wire.Decode(result)
			if difference := compare.Pattern(want, got); difference != nil {
				t.Errorf("%s: %s is %v, want %v", check.Name, difference.Path, difference.Got, difference.Want)
			}
		case check.Message != "" && refusal.Message != check.Message:
			t.Errorf("%s: the message is\n%s\nwant\n%s", check.Name, refusal.Message, check.Message)
		}
	}
}

func TestFingerprintOfTheLeastProfile(t *testing.T) {
	if got := fingerprint("#0.14 #0.25 action a chaos" + plainTerms + "verb a 0"); got != "901923075" {
		t.Errorf("fingerprint = %s, want 901923075", got)
	}
}
