package mistakes

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gailab/gailab/reference"
)

func everyEntry() []Mistake {
	return slices.Concat(All(), Approximations())
}

func call(t *testing.T, m Mistake, method string, params, result any) {
	t.Helper()
	source, err := m.Source()
	if err != nil {
		t.Fatal(err)
	}
	if source == reference.Gump {
		t.Fatal("the edits change nothing")
	}
	request, err := json.Marshal(params)
	if err != nil {
		t.Fatal(err)
	}
	runtime := Port(source, 0)
	defer runtime.Close()
	reply, err := runtime.Call(t.Context(), method, request)
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(reply, result); err != nil {
		t.Fatal(err)
	}
}

func TestNamesAreUnique(t *testing.T) {
	seen := map[string]bool{}
	for _, m := range everyEntry() {
		if m.Name == "" || m.Cause == "" || seen[m.Name] {
			t.Errorf("%q needs a cause and a name of its own", m.Name)
		}
		seen[m.Name] = true
	}
}

func TestSectionsAreInTheSpec(t *testing.T) {
	spec, err := os.ReadFile("../../../docs/spec.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range everyEntry() {
		if !regexp.MustCompile(`(?m)^#+ ` + regexp.QuoteMeta(m.Section) + ` `).Match(spec) {
			t.Errorf("%s: the spec has no section %q", m.Name, m.Section)
		}
	}
}

func TestEverySourceAnswersHello(t *testing.T) {
	for _, m := range everyEntry() {
		t.Run(m.Name, func(t *testing.T) {
			t.Parallel()
			var hello struct{ Methods []string }
			call(t, m, "hello", map[string]int{"contract": 1}, &hello)
			if len(m.Methods) == 0 {
				t.Error("it names no method")
			}
			for _, method := range m.Methods {
				if !slices.Contains(hello.Methods, method) {
					t.Errorf("%q is not a method", method)
				}
			}
		})
	}
}

func TestSourceNeedsExactlyOneOccurrence(t *testing.T) {
	for _, old := range []string{"no such text", "return"} {
		_, err := Mistake{edits: []edit{remove(old)}}.Source()
		if err == nil || !strings.Contains(err.Error(), old) {
			t.Errorf("replacing %q gave the error %v", old, err)
		}
	}
}

func TestFMAIsExact(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	number := func(exponent int) float64 {
		return math.Ldexp(2*random.Float64()-1, exponent+random.IntN(60)-30)
	}
	var triples [][3]float64
	for range 100 {
		a, b := number(0), number(0)
		triples = append(triples,
			[3]float64{a, b, number(0)},
			[3]float64{a, b, -a * b},
			[3]float64{number(-530), number(-530), number(-1040)},
			[3]float64{1 + float64(random.IntN(8))*0x1p-52, 1, 0x1p-53},
		)
	}
	// The preset method passes any value in and out.
	probe := Mistake{edits: []edit{fma, after("function preset(name) {", "return name.map((t) => fma(...t));")}}
	var reply struct{ Genome []float64 }
	call(t, probe, "preset", map[string]any{"name": triples}, &reply)
	for i, x := range triples {
		if want := math.FMA(x[0], x[1], x[2]); reply.Genome[i] != want {
			t.Errorf("fma(%v) = %v, want %v", x, reply.Genome[i], want)
		}
	}
}
