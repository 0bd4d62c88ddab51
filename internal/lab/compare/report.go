package compare

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gailab/gailab/internal/evidence/figure"
	"github.com/gailab/gailab/internal/evidence/page"
	"github.com/gailab/gailab/internal/evidence/stats"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/lab/game"
	"github.com/gailab/gailab/internal/lab/inputs"
)

// Method explains a match's numbers.
const Method = "A run is one episode, and a measure is its mean over the agents. The candidates play the same seeds, " +
	"so a difference is taken run by run. Brackets and bars are 95% intervals, and are not adjusted for their number. " +
	"Each allows for one more run that is further out than any seen, so it is wide for a stat that is skewed or mostly 0. " +
	"The chance of improvement is that of scoring more than the baseline on the same seed; a tie counts half."

// Sentence says in plain words how the candidates scored.
func (r *Result) Sentence() string {
	baseline := r.Candidates[0]
	if len(r.Candidates) == 1 {
		return fmt.Sprintf("Over %d runs, %s scores %s.", r.Runs, baseline.Name, baseline.Means[game.Score.Key])
	}
	var clauses []string
	for _, c := range r.Candidates[1:] {
		difference := c.Differences[game.Score.Key]
		clause := fmt.Sprintf("%s is not clearly better or worse, with a difference of %s", c.Name, difference)
		switch {
		case difference.Low > 0:
			clause = fmt.Sprintf("%s scores higher, by %s", c.Name, difference)
		case difference.High < 0:
			deficit := stats.Estimate{Value: -difference.Value, Low: -difference.High, High: -difference.Low, N: difference.N}
			clause = fmt.Sprintf("%s scores lower, by %s", c.Name, deficit)
		case difference.Low == difference.High:
			clause = c.Name + " plays just the same"
		}
		clauses = append(clauses, clause)
	}
	return fmt.Sprintf("Against %s on the same %d seeds, %s.", baseline.Name, r.Runs, strings.Join(clauses, "; "))
}

// Tables returns the means, the differences from the baseline, the shares of picks and the requirements, where there are any.
func (r *Result) Tables() []study.Table {
	m := r.match
	means := study.Table{Name: "means", Title: "The mean of each measure", Columns: append([]string{"measure"}, m.Names...)}
	differences := study.Table{
		Name: "differences", Title: "The difference from " + m.Names[0], Columns: append([]string{"measure"}, m.Names[1:]...),
	}
	for _, measure := range m.Game.Measures() {
		means.Rows = append(means.Rows, row(measure.Key, r.Candidates, func(s Standing) stats.Estimate { return s.Means[measure.Key] }))
		difference := func(s Standing) stats.Estimate { return s.Differences[measure.Key] }
		differences.Rows = append(differences.Rows, row(measure.Key, r.Candidates[1:], difference))
	}
	chance := func(s Standing) stats.Estimate { return *s.Chance }
	differences.Rows = append(differences.Rows, row("chance of improvement", r.Candidates[1:], chance))
	share := func(key string, candidate int) stats.Estimate { return r.Candidates[candidate].Means[key] }
	tables := []study.Table{means, differences, game.ShareTable(m.Game.Seen(m.Entrants...), m.Names, share), r.requirements()}
	return slices.DeleteFunc(tables, func(t study.Table) bool { return len(t.Rows) == 0 || len(t.Columns) == 1 })
}

func row(label string, candidates []Standing, of func(Standing) stats.Estimate) study.TableRow {
	row := study.TableRow{Label: label}
	for _, candidate := range candidates {
		row.Entries = append(row.Entries, study.Entry{Estimate: new(of(candidate))})
	}
	return row
}

func (r *Result) requirements() study.Table {
	last := r.Candidates[len(r.Candidates)-1].Name
	table := study.Table{Name: "requirements", Title: "Requirements on " + last, Columns: []string{"rule", "measured", "verdict"}}
	for _, j := range r.Requirements {
		table.Rows = append(table.Rows, study.TableRow{Label: j.Rule, Entries: []study.Entry{{Estimate: &j.Estimate}, {Text: j.Verdict}}})
	}
	return table
}

// Notes returns what the judgements say beyond their verdicts.
func (r *Result) Notes() (notes []string) {
	for _, j := range r.Requirements {
		if j.Note != "" {
			notes = append(notes, j.Rule+": "+j.Note)
		}
	}
	return notes
}

// Pictures draws the scores, and how every measure differs from the baseline's.
func (r *Result) Pictures() []page.Picture {
	var scores figure.Group
	for _, c := range r.Candidates {
		scores.Estimates = append(scores.Estimates, c.Means[game.Score.Key])
	}
	pictures := []page.Picture{{
		Name: "score", Caption: "The mean score. The paired differences tell the candidates apart better than these intervals do.",
		Drawing: figure.Dots{XLabel: "score", Rows: r.match.Names, Groups: []figure.Group{scores}},
	}}
	if len(r.Candidates) == 1 {
		pictures[0].Caption = "The mean score."
		return pictures
	}
	return append(pictures, page.Picture{
		Name: "differences", Drawing: r.standardised(),
		Caption: "The difference from " + r.match.Names[0] + " in each measure that varied. " +
			"The unit is that measure's standard deviation over all the episodes. A bar that crosses the line shows no clear difference.",
	})
}

func (r *Result) standardised() figure.Dots {
	dots := figure.Dots{XLabel: "difference (standard deviations)", Marks: []float64{0}, Groups: make([]figure.Group, len(r.Candidates)-1)}
	for _, measure := range r.match.Game.Measures() {
		var all []float64
		for _, values := range r.values {
			all = append(all, values[measure.Key]...)
		}
		unit := stats.Deviation(all)
		if slices.Min(all) == slices.Max(all) {
			if measure != game.Score {
				continue
			}
			unit = 1
		}
		dots.Rows = append(dots.Rows, measure.Key)
		for i, c := range r.Candidates[1:] {
			e := c.Differences[measure.Key]
			e.Value, e.Low, e.High = e.Value/unit, e.Low/unit, e.High/unit
			dots.Groups[i] = figure.Group{Name: c.Name, Estimates: append(dots.Groups[i].Estimates, e.Rounded())}
		}
	}
	return dots
}

// Records has a line for each episode.
func (r *Result) Records(yield func([]string) bool) {
	header, measures := []string{"candidate", "run"}, r.match.Measures()
	for _, measure := range measures {
		header = append(header, measure.Key)
	}
	more := yield(header)
	for candidate, values := range r.values {
		for run := 0; run < r.Runs && more; run++ {
			record := append(make([]string, 0, len(header)), r.match.Names[candidate], strconv.Itoa(run))
			for _, measure := range measures {
				field := ""
				if values[measure.Key] != nil {
					field = page.Field(values[measure.Key][run])
				}
				record = append(record, field)
			}
			more = yield(record)
		}
	}
}

func (c Comparison) files(program string, r *Result) page.Files {
	files, flags := inputs.Files(c.Setup)
	for i, candidate := range c.Candidates {
		if candidate.Controller != "" {
			flags = append(flags, "--controller", candidate.Controller)
			continue
		}
		name := fmt.Sprintf("inputs/profile-%d.json", i+1)
		files[name], flags = page.JSON(candidate.Profile), append(flags, "--profile", name)
	}
	for _, rule := range c.Rules {
		flags = append(flags, "--require", rule.String())
	}
	files["data/runs.csv"] = page.CSV(r.Records)
	files[page.ResultsFile] = page.JSON(struct {
		page.Header
		*Result
	}{page.NewHeader(kind, c.Seed), r})
	g := r.match.Game
	page.Summary{
		Kind: kind, Title: "A comparison in the " + g.Title(), Paragraphs: append([]string{r.Sentence()}, r.Notes()...),
		Tables: r.Tables(), Figures: r.Pictures(),
		Method:  []string{inputs.Describe(g, c.Setup, "every agent has random genes"), Method},
		Links:   []page.Link{{Label: "every run", Path: "data/runs.csv"}, {Label: "the results as JSON", Path: page.ResultsFile}},
		Command: inputs.Command(program, "compare", g, append(flags, "--runs", strconv.Itoa(c.Runs)), c.Seed),
	}.AddTo(files)
	return files
}
