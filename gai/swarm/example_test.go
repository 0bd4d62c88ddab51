package swarm_test

import (
	"fmt"
	"log"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/gai/swarm"
)

func Example() {
	const profile = `{
		"format": 1,
		"signals": [{"name": "hunger", "sensor": "empty", "base": 0.5, "gene": "patience", "gain": 1}],
		"actions": [
			{"name": "roam", "gene": "curiosity"},
			{"name": "graze", "gene": "greed", "smell": {"signal": "hunger"}, "hold": true, "decideOnEnd": true}
		]
	}`
	const sheep = 10_000
	fed := make([]float64, sheep) // the game's own column, by id

	flock, err := swarm.Load([]byte(profile), swarm.Bindings{
		Sensors: map[string]func(agents []int32, readings []float64){
			"empty": func(agents []int32, readings []float64) {
				for i, id := range agents {
					readings[i] = 1 - fed[id]
				}
			},
		},
		Verbs: map[string]func(*swarm.Batch){
			"roam": func(batch *swarm.Batch) {
				for _, id := range batch.Agents {
					fed[id] = max(0, fed[id]-batch.Dt)
				}
			},
			"graze": func(batch *swarm.Batch) {
				for i, id := range batch.Agents {
					fed[id] += batch.Dt
					if fed[id] >= 1 {
						batch.Succeed(i)
					}
				}
			},
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	if err := flock.SetThreads(2); err != nil {
		log.Fatal(err)
	}
	for id := range sheep {
		// The salt keeps these clones from acting in lockstep.
		if err := flock.Join(id, gai.Genome{"curiosity": 0.7, "greed": 0.4}, uint32(id)); err != nil {
			log.Fatal(err)
		}
	}
	for range 120 {
		if err := flock.Tick(1.0 / 64); err != nil {
			log.Fatal(err)
		}
	}

	doing := map[string]int{}
	for id := range sheep {
		action, _ := flock.Agent(id).Intent()
		doing[action]++
	}
	why, _ := flock.Agent(7).Explain()
	fmt.Println(doing)
	fmt.Print(why)
	// Output:
	// map[graze:3743 roam:6257]
	// action  gene  order  smell  demand  personal  bias  score  chance
	// roam    0.70  0.00   0.00   0.00    1.00      1.00  0.795  82.0%, picked by draw 0.393
	// graze   0.40  0.00   0.32   0.00    1.00      1.00  0.583  18.0%
}
