package main

import (
	_ "embed" // for the template
	"encoding/json"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"text/template"

	"github.com/gailab/gailab/internal/evidence/stats"
	"github.com/gailab/gailab/internal/evidence/study"
)

const pageFile = "optimiser.md"

//go:embed page.md.tmpl
var pageTemplate string

func (o optimiser) file() string { return "optimiser/" + o.name + ".json" }

func (o optimiser) stored(dir string) (found answers, err error) {
	text, err := os.ReadFile(filepath.Join(dir, o.file()))
	if err != nil {
		return found, err
	}
	return found, json.Unmarshal(text, &found)
}

// A line is one problem's results.
type line struct {
	Name, About string
	Numbers     int
	Regrets     []float64 // the mean, by optimiser
	// Ratio is our mean regret over that of the best peer, and Difference ours less theirs, run by run.
	Ratio      float64
	Difference stats.Estimate
}

// regrets returns how far each answer is below the best, by optimiser and then by run.
func (p problem) regrets(all []answers) (regrets [][]float64) {
	best := 0.0
	if !p.known {
		best = math.Inf(-1)
		for _, found := range all {
			for _, a := range found.Problems[p.name] {
				best = max(best, a.Score)
			}
		}
	}
	for _, found := range all {
		var own []float64
		for _, a := range found.Problems[p.name] {
			own = append(own, best-a.Score)
		}
		regrets = append(regrets, own)
	}
	return regrets
}

func (p problem) line(all []answers) line {
	l, regrets := line{Name: p.name, About: p.about, Numbers: p.numbers}, p.regrets(all)
	ours, rival := regrets[0], regrets[1]
	for i, own := range regrets {
		l.Regrets = append(l.Regrets, stats.Average(own))
		if i > 0 && stats.Average(own) < stats.Average(rival) {
			rival = own
		}
	}
	l.Ratio, l.Difference = stats.Average(ours)/stats.Average(rival), study.Mean(study.Minus(ours, rival))
	return l
}

func writePage(out io.Writer, dir string) error {
	var all []answers
	var legend [][2]string
	for _, o := range optimisers {
		found, err := o.stored(dir)
		if err != nil {
			return err
		}
		all, legend = append(all, found), append(legend, [2]string{o.name, o.about})
	}
	var lines []line
	ratio, noWorse, onAim := 1.0, 0, 0
	against := slices.Repeat([]float64{1}, len(optimisers))
	root := func(x float64) float64 { return math.Pow(x, 1/float64(len(problems))) } // for the geometric means
	for _, p := range problems {
		l := p.line(all)
		lines, ratio = append(lines, l), ratio*root(l.Ratio)
		for i, regret := range l.Regrets {
			against[i] *= root(l.Regrets[0] / regret)
		}
		if l.Ratio <= 1 {
			noWorse++
		}
		if l.Ratio <= 0.7 {
			onAim++
		}
	}
	return template.Must(template.New("page").Parse(pageTemplate)).Execute(out, map[string]any{
		"Lines": lines, "Optimisers": legend, "Ratio": ratio, "Against": against, "NoWorse": noWorse, "OnAim": onAim,
		"Budget": budget, "Runs": runs, "TestEpisodes": testEpisodes,
	})
}
