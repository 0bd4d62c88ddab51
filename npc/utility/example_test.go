package utility_test

import (
	"fmt"
	"log"
	"math/rand/v2"

	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/npc/utility"
)

func Example() {
	type unit struct {
		health, aggression float64
		enemyDistances     []float64
	}
	keepGoing := func(*unit, tree.Call) tree.Status { return tree.Running }
	health := func(u *unit, _ int) float64 { return u.health }
	reasoner, err := utility.Compile([]utility.Action[*unit]{{
		Name:   "attack",
		Weight: func(u *unit) float64 { return 0.5 + u.aggression },
		Targets: func(u *unit, buf []int) []int {
			for id := range u.enemyDistances {
				buf = append(buf, id)
			}
			return buf
		},
		Considerations: []utility.Consideration[*unit]{
			{Name: "near", Input: func(u *unit, id int) float64 { return u.enemyDistances[id] }, From: 20, To: 0},
			{Name: "healthy", Input: health, To: 100},
		},
		Run:    keepGoing,
		Halt:   func(_ *unit, id int) { fmt.Println("breaks off from enemy", id) },
		Commit: 2,
	}, {
		Name:           "flee",
		Considerations: []utility.Consideration[*unit]{{Name: "hurt", Input: health, From: 30, To: 0}},
		Run:            keepGoing,
		Urgent:         true,
	}}, utility.Options{Momentum: 0.2})
	if err != nil {
		log.Fatal(err)
	}

	u := &unit{aggression: 0.7, enemyDistances: []float64{25, 4}}
	runner, err := reasoner.NewRunner(u, rand.New(rand.NewPCG(1, 2)))
	if err != nil {
		log.Fatal(err)
	}
	for _, health := range []float64{100, 5} {
		u.health = health
		if _, err := runner.Tick(0.1); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(runner.Explain())
	// Output:
	// breaks off from enemy 1
	// "flee": it is urgent
	//   "attack" on 0 scores 0 at weight 1.2 (vetoed)
	//     "near": 25 -> 0
	//   "attack" on 1 scores 0.0779 at weight 1.2
	//     "near": 4 -> 0.8
	//     "healthy": 5 -> 0.05
	//   "flee" scores 0.833
	//     "hurt": 5 -> 0.833
}

func Example_treeLeaf() {
	type worker struct{ jobs *utility.Runner[*worker] }
	reasoner, err := utility.Compile([]utility.Action[*worker]{{
		Name: "dig",
		Run: func(*worker, tree.Call) tree.Status {
			fmt.Println("digs")
			return tree.Running
		},
		Halt: func(*worker, int) { fmt.Println("downs tools") },
	}}, utility.Options{})
	if err != nil {
		log.Fatal(err)
	}
	shift, err := tree.Compile(tree.Timeout(tree.Const(60), tree.Verb("work")), tree.Bindings[*worker]{
		Verbs: map[string]func(*worker, tree.Call) tree.Status{
			"work": func(w *worker, call tree.Call) tree.Status {
				status, err := w.jobs.Tick(call.Dt)
				if err != nil {
					log.Print(err)
				}
				return status
			},
		},
		Halts: map[string]func(*worker, int){"work": func(w *worker, _ int) { w.jobs.Halt() }},
	})
	if err != nil {
		log.Fatal(err)
	}

	w := new(worker)
	w.jobs, err = reasoner.NewRunner(w, rand.New(rand.NewPCG(1, 2)))
	if err != nil {
		log.Fatal(err)
	}
	runner, err := shift.NewRunner(w, nil, 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(runner.Tick(1))
	runner.Halt()
	// Output:
	// digs
	// running <nil>
	// downs tools
}
