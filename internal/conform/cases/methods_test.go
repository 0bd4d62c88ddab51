package cases

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/gailab/gailab/internal/conform/adapter"
	"github.com/gailab/gailab/internal/wire"
)

func decode(t *testing.T, text string) object {
	t.Helper()
	value, err := wire.Decode([]byte(text))
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return value
}

func TestMethodsAreThoseOfTheSpecification(t *testing.T) {
	kernels := strings.Fields("echo exp hash random score order pick signal fitness breed preset label") // 9.3
	loops := strings.Fields("profile tree brain squad pool save resume")                                 // 9.5 and 9.6
	var names []string
	for _, m := range Methods {
		names = append(names, m.Name)
		if m.Kernel != slices.Contains(kernels, m.Name) {
			t.Errorf("%s has Kernel = %v", m.Name, m.Kernel)
		}
	}
	if want := slices.Concat(kernels, loops); !slices.Equal(names, want) {
		t.Errorf("got %v, want %v", names, want)
	}
}

func TestMethodsAgreeWithHello(t *testing.T) {
	var want []string
	for _, m := range Methods {
		want = append(want, m.Name)
	}
	slices.Sort(want)
	for name, handle := range map[string]wire.Handler{"gai": adapter.Go.Session(), "swarm": adapter.Swarm.Session()} {
		hello, refusal := handle("hello", []byte(`{"contract":1}`))
		if refusal != nil {
			t.Fatalf("%s: %v", name, refusal)
		}
		var got []string
		for _, method := range wire.At[list](decode(t, string(hello)), "methods") {
			got = append(got, wire.At[string](method))
		}
		slices.Sort(got)
		if !slices.Equal(got, want) {
			t.Errorf("%s says hello with %v, want %v", name, got, want)
		}
	}
}

func TestAMethodBuildsOnlyOnEarlierOnes(t *testing.T) {
	for i, m := range Methods {
		for _, basis := range m.BuildsOn {
			if at := Index(basis); at < 0 || at >= i {
				t.Errorf("%s builds on %s, which is not an earlier method", m.Name, basis)
			}
		}
	}
}

func TestDependsOn(t *testing.T) {
	for _, c := range []struct {
		method, basis string
		want          bool
	}{
		{"pick", "exp", true},
		{"squad", "exp", true}, // through brain and pick
		{"resume", "breed", true},
		{"exp", "pick", false},
		{"pick", "pick", false},
		{"pool", "hash", false}, // a pool is given its seed
		{"unknown", "exp", false},
	} {
		if got := Lookup(c.method).DependsOn(c.basis); got != c.want {
			t.Errorf("%s depends on %s: got %v, want %v", c.method, c.basis, got, c.want)
		}
	}
}

func TestCasesAreWellFormedAndSomeAreRefused(t *testing.T) {
	const count = 100
	// The specification refuses no params of these: it clamps them, or has no range.
	neverRefused := []string{"echo", "score", "order"}
	for _, m := range Methods {
		t.Run(m.Name, func(t *testing.T) {
			refused := 0
			for index := range count {
				sent := wire.Encode(m.Case(1, index))
				params := decode(t, string(sent))
				if !WellFormed(m.Name, params) {
					t.Fatalf("case %d is not well formed: %s", index, sent)
				}
				if Answer(m.Name, params) == nil {
					refused++
				}
			}
			if refused == count || (refused == 0) != slices.Contains(neverRefused, m.Name) {
				t.Errorf("%d of %d cases are refused", refused, count)
			}
		})
	}
}

func TestACaseDependsOnItsSeedAndIndexAlone(t *testing.T) {
	for _, m := range Methods {
		ten := func(seed uint64, first int) (text []byte) {
			for i := range 10 {
				text = append(text, wire.Encode(m.Case(seed, first+i))...)
			}
			return text
		}
		once := ten(1, 0)
		if bytes.Equal(once, ten(2, 0)) || bytes.Equal(once, ten(1, 10)) {
			t.Errorf("%s: another seed or index gives the same cases", m.Name)
		}
		if !bytes.Equal(once, ten(1, 0)) {
			t.Errorf("%s: the same seed and index give other cases", m.Name)
		}
	}
}
