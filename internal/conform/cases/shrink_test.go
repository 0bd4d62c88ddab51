package cases

import (
	"bytes"
	"context"
	"reflect"
	"slices"
	"testing"

	"github.com/gailab/gailab/internal/wire"
)

// mentions returns a failure that needs only some text to be in the params.
func mentions(text string) func(object) bool {
	return func(params object) bool { return bytes.Contains(wire.Encode(params), []byte(text)) }
}

func TestShrink(t *testing.T) {
	always := func(object) bool { return true }
	for _, c := range []struct {
		name, method, params string
		fails                func(object) bool
		want                 string
	}{
		{
			"a list keeps only the item that matters", "echo", `{"values":[3,4,77,5,6]}`,
			mentions("77"), `{"values":[77]}`,
		},
		{
			"optional keys go and required ones stay", "score",
			`{"gene":0.25,"order":0.5,"smell":1,"demand":0.75,"personal":2,"bias":3}`,
			always, `{"gene":0,"order":0,"smell":0,"demand":0}`,
		},
		{
			"a number loses digits", "order", `{"teamwork":0.6180339887}`,
			func(params object) bool {
				teamwork := wire.At[float64](params, "teamwork")
				return teamwork > 0.61 && teamwork < 0.63
			},
			`{"teamwork":0.62}`,
		},
		{
			"genomes and fitnesses go in step, and a gene goes from all genomes", "breed",
			`{"genomes":[{"a":0,"b":0},{"a":0,"b":0},{"a":0,"b":0}],"fitness":[1,77,3],"seed":5}`,
			func(params object) bool { return Answer("breed", params) != nil && mentions("77")(params) },
			`{"genomes":[{"b":0}],"fitness":[77],"seed":0}`,
		},
		{
			"a node gives way to its child", "tree",
			`{"tree":{"sequence":[{"wait":1},{"inverter":{"verb":"shoot"}}]},"genomes":[{"chaos":0.5}],
			"sensors":["x"],"verbs":["walk"],"steps":[{"dt":1}]}`,
			mentions(`"verb":"shoot"`), `{"tree":{"verb":"shoot"},"genomes":[],"sensors":[],"verbs":[],"steps":[]}`,
		},
		{
			"nothing smaller fails", "random", `{"seed":12345,"count":678}`,
			func(object) bool { return false }, `{"seed":12345,"count":678}`,
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			params := decode(t, c.params)
			got := Shrink(t.Context(), c.method, params, func(candidate object) bool {
				if !WellFormed(c.method, candidate) {
					t.Errorf("a candidate is not well formed: %s", wire.Encode(candidate))
				}
				return c.fails(candidate)
			})
			if !reflect.DeepEqual(got, decode(t, c.want)) {
				t.Errorf("got %s, want %s", wire.Encode(got), c.want)
			}
			if !reflect.DeepEqual(params, decode(t, c.params)) {
				t.Errorf("the original was changed to %s", wire.Encode(params))
			}
		})
	}
}

func TestShrinkStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var tried []object
	got := Shrink(ctx, "random", object{"seed": 12345.0, "count": 678.0}, func(candidate object) bool {
		tried = append(tried, candidate)
		cancel()
		return true
	})
	if len(tried) != 1 || !reflect.DeepEqual(got, tried[0]) {
		t.Errorf("tried %v and returned %v; want one try, which is kept", tried, got)
	}
}

// If a number could lead back to itself, shrinking would never end.
func TestShorterNumbersAreShorterOrNearerToZero(t *testing.T) {
	for _, c := range []struct {
		x    float64
		want []float64
	}{
		{0, nil},
		{1, []float64{0}},
		{2, []float64{0, 1}},
		{-1, []float64{0, 1, 2}},
		{0.5, []float64{0, 1, -1, 2}},
	} {
		if got := shorterNumbers(c.x); !slices.Equal(got, c.want) {
			t.Errorf("%v leads to %v, want %v", c.x, got, c.want)
		}
	}
}
