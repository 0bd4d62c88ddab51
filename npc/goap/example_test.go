package goap_test

import (
	"fmt"
	"log"

	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/npc/goap"
)

type camper struct {
	logs     float64
	wolfNear bool
	mind     *goap.Executor[*camper]
}

func campDomain() *goap.Domain[*camper] {
	domain, err := goap.Compile(goap.Spec[*camper]{
		Flags:   map[string]func(*camper) bool{"axe": nil, "fire": nil, "hidden": nil},
		Numbers: map[string]func(*camper) float64{"logs": func(c *camper) float64 { return c.logs }},
		Actions: []goap.Action[*camper]{
			{Name: "get axe", Cost: 1, Effects: []goap.Effect{goap.Set("axe")}},
			{
				Name: "chop", Cost: 2,
				Needs:   []goap.Condition{goap.Is("axe")},
				Effects: []goap.Effect{goap.Add("logs", 1)},
				Run: func(c *camper, call tree.Call) tree.Status {
					if call.First {
						return tree.Running
					}
					c.logs++
					return tree.Success
				},
				Halt: func(*camper) { fmt.Println("drops the log") },
			},
			{
				Name: "light", Cost: 1,
				Needs:   []goap.Condition{goap.AtLeast("logs", 2)},
				Effects: []goap.Effect{goap.Set("fire")},
			},
			{Name: "climb", Cost: 3, Effects: []goap.Effect{goap.Set("hidden")}},
		},
		Goals: []goap.Goal[*camper]{
			{Name: "warm", Priority: 1, Wants: []goap.Condition{goap.Is("fire")}},
			{
				Name: "safe", Priority: 9, Wants: []goap.Condition{goap.Is("hidden")},
				Allowed: func(c *camper) bool { return c.wolfNear },
			},
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	return domain
}

func Example() {
	c := &camper{}
	mind := campDomain().NewPlanner().NewExecutor(c, 1)
	for frame := range 3 {
		c.wolfNear = frame == 2
		status, err := mind.Tick(0.1)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(status)
		if frame == 1 {
			fmt.Println(mind.Explain())
		}
	}
	// Output:
	// running
	// running
	// doing "chop", step 2 of warm (cost 6): get axe -> chop -> chop -> light
	// goal "safe", priority 9: not allowed
	// goal "warm", priority 1: chosen
	// drops the log
	// success
}

func ExamplePlanner_Plan() {
	domain := campDomain()
	state := domain.NewState()
	if err := state.SetFlag("axe", true); err != nil {
		log.Fatal(err)
	}
	var plan goap.Plan
	if err := domain.NewPlanner().Plan(&plan, &camper{logs: 1}, state, "warm"); err != nil {
		log.Fatal(err)
	}
	fmt.Println(plan)
	fmt.Print(plan.Graphviz())
	// Output:
	// warm (cost 3): chop -> light
	// digraph plan {
	// 	rankdir=LR;
	// 	n0 [shape=box, label="chop\ncost 2"];
	// 	n0 -> n1;
	// 	n1 [shape=box, label="light\ncost 1"];
	// 	n1 -> n2;
	// 	n2 [shape=ellipse, label="warm\ntotal 3"];
	// }
}

func ExampleExecutor_treeLeaf() {
	root := tree.ReactiveSequence(tree.Inverter(tree.Condition(tree.Test{Sensor: "wolf"})), tree.Verb("camp"))
	behaviour, err := tree.Compile(root, tree.Bindings[*camper]{
		Sensors: map[string]func(*camper) float64{"wolf": func(c *camper) float64 {
			if c.wolfNear {
				return 1
			}
			return 0
		}},
		Verbs: map[string]func(*camper, tree.Call) tree.Status{"camp": func(c *camper, call tree.Call) tree.Status {
			status, err := c.mind.Tick(call.Dt)
			if err != nil {
				log.Print(err)
			}
			return status
		}},
		Halts: map[string]func(*camper, int){"camp": func(c *camper, _ int) { c.mind.Halt() }},
	})
	if err != nil {
		log.Fatal(err)
	}
	c := &camper{}
	c.mind = campDomain().NewPlanner().NewExecutor(c, 1)
	runner, err := behaviour.NewRunner(c, nil, 1)
	if err != nil {
		log.Fatal(err)
	}
	for frame := range 3 {
		c.wolfNear = frame == 2
		status, err := runner.Tick(0.1)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(status)
	}
	// Output:
	// running
	// running
	// drops the log
	// failure
}
