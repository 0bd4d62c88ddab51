package gai_test

import (
	"fmt"
	"log"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/gai/tree"
)

// A guard with three verbs and two sensors.
func Example() {
	type Guard struct{ Position, Intruder, Health float64 }

	profile, err := gai.Load([]byte(`{"format": 1, "cadence": 1, "actions": [
		{"name": "patrol", "gene": "curiosity"},
		{"name": "attack", "gene": "aggression", "gate": {"sensor": "distance", "below": 2}, "smell": 1},
		{"name": "flee",   "gene": "caution",    "bias": {"sensor": "wounds", "scale": 5}}
	]}`), tree.Bindings[*Guard]{
		Sensors: map[string]func(*Guard) float64{
			"distance": func(g *Guard) float64 { return g.Intruder - g.Position },
			"wounds":   func(g *Guard) float64 { return 1 - g.Health },
		},
		Verbs: map[string]func(*Guard, tree.Call) tree.Status{
			"patrol": func(g *Guard, c tree.Call) tree.Status { g.Position += c.Dt; return tree.Running },
			"attack": func(g *Guard, c tree.Call) tree.Status { g.Health -= 0.3 * c.Dt; return tree.Running },
			"flee":   func(g *Guard, c tree.Call) tree.Status { g.Position -= 2 * c.Dt; return tree.Running },
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	guard := &Guard{Intruder: 3, Health: 1}
	brain, err := profile.NewBrain(guard, gai.Genome{"aggression": 0.8, "caution": 0.6}, 0)
	if err != nil {
		log.Fatal(err)
	}
	for guard.Position >= 0 {
		if err := brain.Tick(1); err != nil {
			log.Fatal(err)
		}
		action, _ := brain.Intent()
		fmt.Print(action, " ")
	}
	// Output: patrol patrol attack attack flee flee
}

func ExampleLoad_errors() {
	_, err := gai.Load([]byte(`{"format": 1, "temperature": "0,14", "actions": [
		{"name": "attack", "gene": "agression", "tree": {"wait": -1}}
	]}`), tree.Bindings[any]{})
	fmt.Println(err)
	// Output:
	// temperature: must be a number, not the text "0,14"
	// actions[0].gene: unknown gene "agression"; did you mean "aggression"?
	// actions[0].tree.wait: must be from 0 to 1000000000
}

// A profile built in code, whose patient agents wait longer.
func ExampleCompile() {
	profile, err := gai.Compile(gai.Spec{
		Temperature: new(0.5),
		Actions: []gai.ActionSpec{
			{Name: "watch", Gene: "patience", Tree: tree.Wait(tree.Gene("patience", 4, 1))},
			{Name: "doze", Gene: "chaos", Tree: tree.Wait(tree.Const(10))},
		},
	}, tree.Bindings[any]{})
	if err != nil {
		log.Fatal(err)
	}
	sniper, _ := gai.Preset("sniper")
	brain, _ := profile.NewBrain(nil, sniper, 0)
	if err := brain.Tick(0.1); err != nil {
		log.Fatal(err)
	}
	why, _ := brain.Explain()
	watch := why.Actions[0]
	fmt.Printf("%s scores %.3f, a chance of %.0f%%", watch.Name, watch.Score, 100*watch.Probability)
	// Output: watch scores 1.070, a chance of 87%
}

func ExamplePool() {
	pool, err := gai.NewPool(1, map[string]float64{"kills": 1, "friendlyFire": -5}, gai.DefaultBreeding())
	if err != nil {
		log.Fatal(err)
	}
	for i, name := range gai.PresetNames() {
		genome, _ := gai.Preset(name)
		member, _ := pool.Add(genome)
		_ = pool.Record(member.ID, map[string]float64{"kills": float64(i)})
	}
	if err := pool.Breed(); err != nil {
		log.Fatal(err)
	}
	members := pool.Members()
	fmt.Println("the best is kept:", members[0].Genome.Label())
	fmt.Println("the worst is replaced by member", members[4].ID, "born in generation", members[4].Born)
	// Output:
	// the best is kept: scout
	// the worst is replaced by member 6 born in generation 1
}
