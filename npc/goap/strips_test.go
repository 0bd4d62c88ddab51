package goap_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/gailab/gailab/npc/goap"
)

const stripsBudget = 20_000_000

func stripsFiles(t testing.TB) (paths []string) {
	root := os.Getenv("GAILAB_DATA")
	if root == "" {
		t.Skip("set GAILAB_DATA to a folder that holds planning tasks as strips/*.json")
	}
	dir := filepath.Join(root, "strips")
	check(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && filepath.Ext(path) == ".json" {
			paths = append(paths, filepath.Join(dir, path))
		}
		return err
	}))
	if len(paths) == 0 {
		t.Fatalf("no tasks under %s", dir)
	}
	return paths
}

func readStrips(t testing.TB, path string) (k *task, optimalCost float64) {
	var file struct {
		OptimalCost float64
		Start, Goal []string
		Actions     []struct {
			Name          string
			Cost          float64
			Pre, Add, Del []string
		}
	}
	text, err := os.ReadFile(path)
	check(t, err)
	check(t, json.Unmarshal(text, &file))

	clauses := func(facts []string, as func(string) clause) (list []clause) {
		for _, fact := range slices.Compact(slices.Sorted(slices.Values(facts))) {
			list = append(list, as(fact))
		}
		return list
	}
	k = &task{start: world{}.after(clauses(file.Start, on)), goal: clauses(file.Goal, on)}
	for i, a := range file.Actions {
		// In STRIPS an add outweighs a delete, and names need not differ.
		deleted := slices.DeleteFunc(a.Del, func(fact string) bool { return slices.Contains(a.Add, fact) })
		effects := append(clauses(deleted, off), clauses(a.Add, on)...)
		k.actions = append(k.actions, op(fmt.Sprintf("%s #%d", a.Name, i), a.Cost, clauses(a.Pre, on), effects...))
	}
	return k, file.OptimalCost
}

func TestCompetitionTasksAtPublishedCost(t *testing.T) {
	for _, path := range stripsFiles(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			k, want := readStrips(t, path)
			planner, state := k.compile(t)
			planner.Budget = stripsBudget
			var plan goap.Plan
			check(t, planner.Plan(&plan, k, state, "goal"))
			k.replay(t, plan, want)
			t.Logf("cost %v after %d expansions", plan.Cost, planner.Stats().Expanded)
		})
	}
}
