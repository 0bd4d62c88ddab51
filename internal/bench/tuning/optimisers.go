package main

import (
	"context"
	_ "embed" // for the peers' script
	"encoding/json"
	"time"

	"github.com/gailab/gailab/internal/sim/search"
	"github.com/gailab/gailab/internal/wire/client"
)

//go:embed peers.py
var peersScript string

// An optimiser is ours, or a method of peers.py with its settings.
type optimiser struct {
	name, about, method string
	settings            map[string]int
}

var optimisers = []optimiser{
	{name: "ours", about: "`experiment optimise`, which has no settings"},
	{"tpe-20", "Optuna's multivariate TPE, with 20 episodes to a point; it answers with its best point",
		"tpe", map[string]int{"episodes": 20, "averaged": 1}},
	{"tpe-8", "the same, with 8 episodes to a point; it answers with the mean of its best tenth",
		"tpe", map[string]int{"episodes": 8, "averaged": budget / 8 / 10}},
	{"cma-4", "pycma, with its usual population and 4 episodes to a point; it answers with the mean of its distribution",
		"cma", map[string]int{"episodes": 4, "population": 1}},
	{"cma-1", "the same, with four times the population and one episode to a point",
		"cma", map[string]int{"episodes": 1, "population": 4}},
}

// A player scores a batch of trials. It fails if they go over the budget.
type player func([]search.Trial) ([]float64, error)

// solve returns the optimiser's answer.
func (o optimiser) solve(ctx context.Context, python string, start []float64, run int, play player) ([]float64, error) {
	if o.method != "" {
		return o.askPeer(ctx, python, start, run, play)
	}
	var axes []search.Axis
	for _, x := range start {
		axes = append(axes, search.Axis{Start: x})
	}
	s := search.New(axes, budget, uint64(run))
	for batch := s.Ask(); len(batch) > 0; batch = s.Ask() {
		scores, err := play(batch)
		if err != nil {
			return nil, err
		}
		s.Tell(scores)
	}
	return s.Best(), nil
}

func (o optimiser) askPeer(ctx context.Context, python string, start []float64, run int, play player) ([]float64, error) {
	const patience = 5 * time.Minute
	peer := client.Client{Argv: []string{python, "-c", peersScript}, Noun: "peer"}
	defer peer.Close()
	hello, _ := json.Marshal(map[string]any{"method": o.method, "settings": o.settings, "start": start, "budget": budget, "seed": run})
	if _, err := peer.Start(ctx, patience, hello); err != nil {
		return nil, err
	}
	var scores []float64
	for {
		params, _ := json.Marshal(map[string]any{"scores": scores}) // they are finite
		reply, err := peer.Call(ctx, patience, "next", params)
		if err != nil {
			return nil, err
		}
		var next struct {
			Trials []search.Trial
			Answer []float64
		}
		if err := json.Unmarshal(reply.Result, &next); err != nil || next.Answer != nil {
			return next.Answer, err
		}
		scores, err = play(next.Trials)
		if err != nil {
			return nil, err
		}
	}
}
