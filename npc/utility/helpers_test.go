package utility_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/npc/utility"
)

// A diary is the tests' agent: it notes what starts, ends and is halted.
type diary struct {
	events []string
	ticks  int // of the running job
}

type (
	action        = utility.Action[*diary]
	consideration = utility.Consideration[*diary]
	runner        = utility.Runner[*diary]
)

const endless = -1

// job returns an action that succeeds after that many ticks, and whose
// considerations read the given variables.
func job(name string, ticks int, inputs ...*float64) action {
	a := action{
		Name: name,
		Run: func(d *diary, call tree.Call) tree.Status {
			if call.First {
				d.ticks = 0
				d.events = append(d.events, fmt.Sprint("start ", name, " ", call.Target))
			}
			d.ticks++
			if d.ticks != ticks {
				return tree.Running
			}
			d.events = append(d.events, "end "+name)
			return tree.Success
		},
		Halt: func(d *diary, target int) { d.events = append(d.events, fmt.Sprint("halt ", name, " ", target)) },
	}
	for i, x := range inputs {
		a.Considerations = append(a.Considerations, consideration{
			Name: fmt.Sprint("input", i), Input: func(*diary, int) float64 { return *x },
		})
	}
	return a
}

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

func start(t testing.TB, seed uint64, options utility.Options, actions ...action) (*runner, *diary) {
	t.Helper()
	reasoner, err := utility.Compile(actions, options)
	if err != nil {
		t.Fatal(err)
	}
	d := new(diary)
	r, err := reasoner.NewRunner(d, seeded(seed))
	if err != nil {
		t.Fatal(err)
	}
	return r, d
}

// tick runs an eighth of a second, which sums without rounding, and returns the
// action left running.
func tick(t testing.TB, r *runner) string {
	if _, err := r.Tick(0.125); err != nil {
		t.Fatal(err)
	}
	name, _ := r.Current()
	return name
}

func (d *diary) count(prefix string) (n int) {
	for _, e := range d.events {
		if strings.HasPrefix(e, prefix) {
			n++
		}
	}
	return n
}

func (d *diary) expect(t *testing.T, events ...string) {
	t.Helper()
	if !slices.Equal(d.events, events) {
		t.Fatalf("events are %q, want %q", d.events, events)
	}
}

func expectError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("error lacks %q: %v", part, err)
		}
	}
}
