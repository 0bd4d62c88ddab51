// Package authoring counts what two small changes cost in each architecture, from the
// files in its folders, and plays those files to show that each change works.
package authoring

import (
	"embed"
	"fmt"
	"path"
	"strconv"

	"github.com/gailab/gailab/internal/evidence/figure"
	"github.com/gailab/gailab/internal/evidence/stats"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/worlds"
)

//go:embed base verb preference
var files embed.FS

var (
	regrouping   = study.Measure{Key: "regrouping", Label: "frames of regroup in a fight"}
	covering     = study.Measure{Key: "covering", Label: "share of frames taking cover"}
	nodesAdded   = study.Measure{Key: "nodesAdded", Label: "nodes added"}
	nodesAltered = study.Measure{Key: "nodesAltered", Label: "nodes altered"}
	linesAdded   = study.Measure{Key: "linesAdded", Label: "lines added"}
	linesAltered = study.Measure{Key: "linesAltered", Label: "lines altered"}
	counts       = []study.Measure{nodesAdded, nodesAltered, linesAdded, linesAltered}
)

// Claim returns the study.
func Claim(quick bool) *study.Claim {
	episodes := 10
	if quick {
		episodes = 2
	}
	claim := &study.Claim{
		ID: "authoring", Title: "What a new verb or preference costs to write (a proxy)", Worlds: []string{worlds.Corridor.Name},
		Statement: "Adding a verb to GAI edits no graph, and changing a preference needs no code.",
		Setup: "This is a proxy, and not a user study. Each architecture's advocate wrote one small corridor soldier, and then made the smallest good change for each of two requests: " +
			"use the verb regroup when far from friends, and take cover more readily. We compare the files. A node is an action, a signal, a test, a tree node, a consideration, a goal, a state or a transition, " +
			fmt.Sprintf("and is altered if its own text or its number of children changes. Each version also plays %d fights a run, to show that the change works.", episodes),
		Limits: "Counts are not effort: they miss the time to find the right number, and the chance of breaking something else. They come from one author each and one pair of changes. " +
			"Our utility, GOAP and state machine are written in Go, but could be read from data, so the last column shows a choice of our libraries and not of the architectures.",
		Runs: 30, QuickRuns: 2, Variable: "version: 0 base, 1 verb, 2 preference",
		Measures: append([]study.Measure{regrouping, covering}, counts...),
		Discuss:  discuss,
		Figures: []study.Figure{
			effectFigure("regrouping", regrouping, withVerb, "The new verb at work: how many frames a squad gives to it."),
			effectFigure("covering", covering, withPreference, "The new preference at work."),
		},
	}
	for _, a := range architectures {
		for v := range versions {
			claim.Arms = append(claim.Arms, study.Arm{Cell: a.cell(v), Run: func(t study.Trial) (map[string]float64, error) { return a.run(versions[v], t.Seed, episodes) }})
		}
		claim.Controls = append(claim.Controls,
			study.Condition{Label: "Must find nothing: frames of regroup before the change, " + a.name, Measure: regrouping.Key, Cell: a.cell(original), Rule: study.Within(0.001)},
			study.Condition{Label: "Must find it: frames of regroup after it, " + a.name, Measure: regrouping.Key, Cell: a.cell(withVerb), Rule: study.Above(0)},
			study.Condition{Label: "Must find it: share of frames taking cover, after less before, " + a.name, Measure: covering.Key, Cell: a.cell(withPreference), Less: new(a.cell(original)), Rule: study.Above(0)})
	}
	return claim
}

func (a architecture) cell(version int) study.Cell {
	return study.Cell{Series: a.name, X: float64(version)}
}

func (a architecture) text(v version) string {
	text, _ := files.ReadFile(path.Join(v.folder, a.file)) // a file that is missing fails to parse
	return string(text)
}

func (a architecture) run(v version, seed uint64, episodes int) (map[string]float64, error) {
	before, err := nodes(a.file, a.text(versions[original]))
	if err != nil {
		return nil, err
	}
	after, err := nodes(a.file, a.text(v))
	if err != nil {
		return nil, err
	}
	inNodes, inLines := compare(before, after), compare(lines(a.text(versions[original])), lines(a.text(v)))
	m := map[string]float64{
		nodesAdded.Key: float64(inNodes.added), nodesAltered.Key: float64(inNodes.altered),
		linesAdded.Key: float64(inLines.added), linesAltered.Key: float64(inLines.altered),
	}
	world, seeds := worlds.Corridor, arena.Stream(seed, 0)
	for range episodes {
		play, err := world.Run(seeds.Uint64(), nil, func(side arena.Side) (arena.Team, error) { return a.play(v, []byte(a.text(v)), side) })
		if err != nil {
			return nil, err
		}
		frames := play.VerbFrames(0)
		m[regrouping.Key] += frames[world.VerbIndex("regroup")] / float64(episodes)
		m[covering.Key] += frames[world.VerbIndex("takeCover")] / stats.Sum(frames) / float64(episodes)
	}
	return m, nil
}

func discuss(r *study.Result) {
	for _, request := range []struct {
		version     int
		name, title string
	}{{withVerb, "verb", "Adding a verb"}, {withPreference, "preference", "Changing a preference"}} {
		table := study.Table{Name: request.name, Title: request.title, Columns: []string{"architecture"}}
		for _, m := range counts {
			table.Columns = append(table.Columns, m.Label)
		}
		table.Columns = append(table.Columns, "written in")
		for _, a := range architectures {
			row := study.TableRow{Label: a.name}
			for _, m := range counts {
				row.Entries = append(row.Entries, study.Entry{Text: strconv.Itoa(int(r.Values(m.Key, a.cell(request.version))[0]))})
			}
			row.Entries = append(row.Entries, study.Entry{Text: map[string]string{".go": "code", ".json": "data"}[path.Ext(a.file)]})
			table.Rows = append(table.Rows, row)
		}
		r.Tables = append(r.Tables, table)
	}
	for _, a := range architectures {
		count := r.Values(nodesAltered.Key, a.cell(withVerb))[0]
		r.Effects = append(r.Effects, study.Finding{
			Label: "Nodes altered to add a verb, " + a.name, Estimate: stats.Exact(count), Verdict: study.Measured, Headline: true,
		})
	}
}

func effectFigure(name string, m study.Measure, changed int, caption string) study.Figure {
	return study.Figure{Name: name, Caption: caption, Draw: func(r *study.Result) figure.Drawing {
		dots := figure.Dots{XLabel: m.Label, Groups: []figure.Group{{Name: "before"}, {Name: "after"}}}
		for _, a := range architectures {
			dots.Rows = append(dots.Rows, a.name)
			for g, version := range []int{original, changed} {
				dots.Groups[g].Estimates = append(dots.Groups[g].Estimates, r.Estimate(m.Key, a.cell(version)))
			}
		}
		return dots
	}}
}
