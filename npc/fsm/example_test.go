package fsm_test

import (
	"fmt"
	"log"
	"math/rand/v2"

	"github.com/gailab/gailab/npc/fsm"
)

func Example() {
	type deer struct{ startled bool }
	machine, err := fsm.Compile([]fsm.State[*deer]{
		{Name: "idle"},
		{Name: "wander", Duration: fsm.Seconds{Min: 5, Max: 15}},
		{Name: "flee", Duration: fsm.Seconds{Min: 3, Max: 3}, Cooldown: 2, Enter: func(*deer) { fmt.Println("bolts") }},
	}, []fsm.Transition[*deer]{
		{From: []string{"idle"}, To: "wander", Chance: 0.3},
		{From: []string{"wander", "flee"}, To: "idle", AfterDuration: true},
		{Name: "loud noise", To: "flee", Priority: 1, When: func(d *deer) bool { return d.startled }},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(machine)

	runner, err := machine.NewRunner(&deer{startled: true}, rand.New(rand.NewPCG(1, 2)))
	if err != nil {
		log.Fatal(err)
	}
	for range 2 {
		if err := runner.Tick(1.6); err != nil {
			log.Fatal(err)
		}
		fmt.Println(runner.Explain())
	}
	// Output:
	// idle
	//   -> flee: loud noise, priority 1
	//   -> wander: chance 0.3 a second
	// wander, 5 to 15 s
	//   -> flee: loud noise, priority 1
	//   -> idle: time is up
	// flee, 3 s, cooldown 2 s
	//   -> idle: time is up
	// bolts
	// flee for 1.60 of 3.00 s, from idle: loud noise
	// idle for 0.20 s, from flee: time is up
}

func ExampleMachine_Graphviz() {
	type door struct{ pushed bool }
	machine, err := fsm.Compile([]fsm.State[*door]{
		{Name: "shut"},
		{Name: "open", Duration: fsm.Seconds{Min: 4, Max: 4}},
	}, []fsm.Transition[*door]{
		{Name: "pushed", To: "open", When: func(d *door) bool { return d.pushed }},
		{From: []string{"open"}, To: "shut", AfterDuration: true},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(machine.Graphviz())
	// Output:
	// digraph {
	//   node [shape=box, style=rounded];
	//   s0 [label="shut", peripheries=2];
	//   s1 [label="open, 4 s"];
	//   any [label="any state", style=dashed];
	//   any -> s1 [label="pushed"];
	//   s1 -> s0 [label="time is up"];
	// }
}
