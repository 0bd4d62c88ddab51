package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

// busyGame has four agents and the corridor's profile. Its episode works for 5 ms. Given a number, it plays so many by itself.
const busyGame = `
const {serve} = await import(process.env.HELPER);
const profile = JSON.parse((await import("node:fs")).readFileSync(process.env.PROFILE));
const named = key => [...JSON.stringify(profile).matchAll(new RegExp('"' + key + '":"(\\w+)"', "g"))].map(match => match[1]);
function episode({seed, agents}) {
  for (const end = performance.now() + 5; performance.now() < end;);
  return agents.map((_, i) => ({luck: (seed + i) % 100, late: seed % 17 ? 0 : 1, steps: seed % 1001 / 7}));
}
if (process.argv[2]) for (let seed = 0; seed < process.argv[2]; seed++) episode({seed, agents: [1, 2, 3, 4]});
else serve({name: "busy", agents: 4, profile, sensors: named("sensor"), verbs: [...named("verb"), ...named("name")],
  weights: {luck: 1, late: -1, steps: 0}}, episode);
`

// BenchmarkOutsideGame times whole commands, from the start of the process to the last page.
func BenchmarkOutsideGame(b *testing.B) {
	dir := b.TempDir()
	root, _ := filepath.Abs("../..")
	b.Setenv("HELPER", filepath.Join(root, "reference/game.js"))
	b.Setenv("PROFILE", filepath.Join(root, "internal/sim/worlds/corridor/profile.json"))
	if err := os.WriteFile(filepath.Join(dir, "game.mjs"), []byte(busyGame), 0o666); err != nil {
		b.Fatal(err)
	}
	seconds := func(b *testing.B, line string) float64 {
		words, began := strings.Fields(line), time.Now()
		command := exec.Command(words[0], words[1:]...)
		command.Dir = dir
		if output, err := command.CombinedOutput(); err != nil {
			b.Fatalf("%v: %s", err, output)
		}
		return time.Since(began).Seconds()
	}
	biases := " --vary actions." + strings.Join(strings.Fields("cover attack reload recover capture advance"), ".bias=0:3 --vary actions.")
	for _, c := range []struct {
		name, flags string
		episodes    int
	}{
		{"sweep", "", 900},
		{"compare", " --controller random --controller gai", 400},
		{"optimise", biases + ".bias=0:3 --budget 2000", 2400},
	} {
		b.Run(c.name, func(b *testing.B) {
			var alone, one, two float64
			line := "experiment " + c.name + c.flags
			for b.Loop() {
				alone += seconds(b, "node game.mjs "+strconv.Itoa(c.episodes))
				one += seconds(b, line+" --workers 1 -- node game.mjs")
				two += seconds(b, line+" --workers 2 -- node game.mjs")
			}
			b.ReportMetric(100*(one/alone-1), "%-added")
			b.ReportMetric(one/two, "x-one-worker")
		})
	}
}
