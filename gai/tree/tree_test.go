package tree_test

// Every node's behaviour is tested through the port protocol, whose "tree"
// method runs this package. These tests cover the Go API.

import (
	"encoding/json"
	"fmt"
	"log"
	"math"
	"testing"

	"github.com/gailab/gailab/gai/tree"
)

// A walk that is halted when its guard turns false.
func Example() {
	type Robot struct{ Battery float64 }

	charged := tree.Condition(tree.Test{Sensor: "battery", Above: tree.Const(0.5)})
	patrol, err := tree.Compile(
		tree.ReactiveSequence(charged, tree.Verb("walk")),
		tree.Bindings[*Robot]{
			Sensors: map[string]func(*Robot) float64{"battery": func(r *Robot) float64 { return r.Battery }},
			Verbs: map[string]func(*Robot, tree.Call) tree.Status{
				"walk": func(r *Robot, c tree.Call) tree.Status { r.Battery -= 0.25 * c.Dt; return tree.Running },
			},
			Halts: map[string]func(*Robot, int){"walk": func(*Robot, int) { fmt.Println("brakes on") }},
		})
	if err != nil {
		log.Fatal(err)
	}
	runner, _ := patrol.NewRunner(&Robot{Battery: 1}, nil, 0)
	for range 3 {
		status, _ := runner.Tick(1)
		fmt.Println(status)
	}
	// Output:
	// running
	// running
	// brakes on
	// failure
}

func TestBuildersWriteTheProfileForm(t *testing.T) {
	a := tree.Verb("a")
	for want, node := range map[string]tree.Node{
		`{"selector":[{"verb":"a"}]}`:                  tree.Selector(a),
		`{"repeat":{"verb":"a"}}`:                      tree.Forever(a),
		`{"need":1,"parallel":[{"verb":"a"}]}`:         tree.ParallelNeed(tree.Const(1), a),
		`{"wait":{"offset":3,"scale":2,"sensor":"s"}}`: tree.Wait(tree.Sensor("s", 2, 3)),
	} {
		if got, err := json.Marshal(node); err != nil || string(got) != want {
			t.Errorf("got %s, %v; want %s", got, err, want)
		}
	}
}

func TestMistakesInCodeAreNamed(t *testing.T) {
	root := tree.Sequence(tree.Node{}, tree.Selector(), tree.Wait(tree.Value{}), tree.Condition(tree.Test{}))
	_, err := tree.Compile(root, tree.Bindings[int]{})
	const want = `sequence[0]: must be an object, not null
sequence[1].selector: must have from 1 to 10000 items
sequence[2].wait: must be a number or an object, not null
sequence[3].condition: must have exactly one of gene, sensor, signal, any`
	if err == nil || err.Error() != want {
		t.Errorf("got\n%v\nwant\n%s", err, want)
	}
}

func TestOddResultsAndReadings(t *testing.T) {
	echo := func(s tree.Status, _ tree.Call) tree.Status { return s } // the agent is the status to return
	compiled, err := tree.Compile(tree.Verb("odd", tree.Sensor("nan", 1, 0)), tree.Bindings[tree.Status]{
		Sensors: map[string]func(tree.Status) float64{"nan": func(tree.Status) float64 { return math.NaN() }},
		Verbs:   map[string]func(tree.Status, tree.Call) tree.Status{"odd": echo},
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, odd := range []tree.Status{tree.Idle, 9} {
		runner, _ := compiled.NewRunner(odd, nil, 0)
		status, err := runner.Tick(1)
		if status != tree.Failure || err != nil || runner.NaNReadings() != 1 {
			t.Errorf("a verb that gives %v: %v, %v, %d NaN readings", odd, status, err, runner.NaNReadings())
		}
	}
}

func ExampleTree_String() {
	compiled, err := tree.Compile(
		tree.ReactiveSelector(
			tree.Condition(tree.Test{Gene: "caution", Above: tree.Const(0.8)}),
			tree.Repeat(tree.Const(3), tree.Wait(tree.Gene("patience", 2, 1))),
			tree.Wait(tree.Const(9))),
		tree.Bindings[any]{})
	if err != nil {
		log.Fatal(err)
	}
	runner, _ := compiled.NewRunner(nil, nil, 0)
	_, _ = runner.Tick(0.1)
	fmt.Print(compiled, "\n", runner, "\n", compiled.Graphviz())
	// Output:
	// reactive selector
	//   if caution > 0.8
	//   repeat 3 times
	//     wait patience * 2 + 1 s
	//   wait 9 s
	//
	// reactive selector: running
	//   if caution > 0.8: failure
	//   repeat 3 times: running
	//     wait patience * 2 + 1 s: running
	//
	// digraph tree {
	//   ordering=out
	//   node [shape=box]
	//   n0 [label="reactive selector"]
	//   n1 [label="if caution > 0.8"]
	//   n0 -> n1
	//   n2 [label="repeat 3 times"]
	//   n0 -> n2
	//   n3 [label="wait patience * 2 + 1 s"]
	//   n2 -> n3
	//   n4 [label="wait 9 s"]
	//   n0 -> n4
	// }
}
