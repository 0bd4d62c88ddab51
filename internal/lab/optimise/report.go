package optimise

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/gailab/gailab/internal/evidence/figure"
	"github.com/gailab/gailab/internal/evidence/page"
	"github.com/gailab/gailab/internal/evidence/stats"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/lab/compare"
	"github.com/gailab/gailab/internal/lab/game"
	"github.com/gailab/gailab/internal/lab/inputs"
	"github.com/gailab/gailab/internal/sim/profileedit"
)

const method = "The search played %d episodes in rounds. Each round tried points around its best guess, in groups that share a seed. " +
	"A curve fitted to the episodes so far then moved the guess. The answer is the last guess, and not the luckiest episode. " +
	"A number's effect is how far the score moves over the values that were tried, by a parabola fitted to all the episodes. " +
	"It mattered if chance would give so clear an effect to any of the numbers only one time in twenty."

// A Result is what a tuning found. It marshals to results.json.
type Result struct {
	page.Header
	Budget int `json:"budget"`
	// Gain is the tuned score less the starting one, on fresh seeds.
	Gain    stats.Estimate  `json:"gain"`
	Numbers []Number        `json:"numbers"`
	Test    *compare.Result `json:"test"`
}

// A Number is one that was tuned.
type Number struct {
	Range
	// Start is nil if the number had no single value.
	Start *float64 `json:"start"`
	Tuned float64  `json:"tuned"`
	// Effect is how far the score moves over the values that were tried.
	Effect   stats.Estimate `json:"effect"`
	Mattered bool           `json:"mattered"`
}

// Sentences say in plain words what the tuning gained, and what the user must still do.
func (r *Result) Sentences() []string {
	reading := "The tuning gained nothing that can be told from luck. Keep your profile, or try a larger --budget or other ranges."
	if r.Gain.Low > 0 {
		reading = "The tuned profile is better."
	} else if r.Gain.High < 0 {
		reading = "The tuning gained nothing: the tuned profile is worse. Keep your own."
	}
	sentences := []string{fmt.Sprintf("Gain in score on %d fresh seeds: %s. %s", r.Test.Runs, r.Gain, reading)}
	for _, n := range r.Numbers {
		if !game.InProfile(n.Name) {
			sentence := fmt.Sprintf("The test also had %s = %s, which a profile cannot hold.", n.Name, study.Number(n.Tuned))
			sentences = append(sentences, sentence)
		}
	}
	return sentences
}

// ranked returns the numbers that mattered and then the rest, each from the largest effect down.
func (r *Result) ranked() []Number {
	var mattered, rest []Number
	byEffect := func(a, b Number) int { return cmp.Compare(b.Effect.Value, a.Effect.Value) }
	for _, n := range slices.SortedStableFunc(slices.Values(r.Numbers), byEffect) {
		if n.Mattered {
			mattered = append(mattered, n)
		} else {
			rest = append(rest, n)
		}
	}
	return append(mattered, rest...)
}

// Tables returns the numbers, and then the tables of the test.
func (r *Result) Tables() []study.Table {
	table := study.Table{
		Name: "numbers", Title: "Which numbers mattered", Columns: []string{"number", "start", "tuned", "effect on the score", "mattered"},
	}
	for _, n := range r.ranked() {
		start, tuned, mattered := "none", study.Number(n.Tuned), "not clearly"
		if n.Start != nil {
			start = study.Number(*n.Start)
		}
		if n.Mattered {
			mattered = "yes"
		}
		if n.Mattered && (n.Tuned == n.From || n.Tuned == n.To) {
			mattered = "yes; at the end of its range"
		}
		entries := []study.Entry{{Text: start}, {Text: tuned}, {Estimate: &n.Effect}, {Text: mattered}}
		table.Rows = append(table.Rows, study.TableRow{Label: n.Name, Entries: entries})
	}
	return append([]study.Table{table}, r.Test.Tables()...)
}

func (t *tuning) pictures(r *Result) []page.Picture {
	effects := figure.Dots{XLabel: "effect on the score", Marks: []float64{0}, Groups: make([]figure.Group, 1)}
	for _, n := range r.ranked() {
		effects.Rows, effects.Groups[0].Estimates = append(effects.Rows, n.Name), append(effects.Groups[0].Estimates, n.Effect)
	}
	progress, played := figure.Series{}, 0
	for _, scores := range t.rounds {
		played += len(scores)
		progress.Points = append(progress.Points, figure.Point{X: float64(played), Estimate: stats.Exact(stats.Average(scores)).Rounded()})
	}
	return append([]page.Picture{{
		Name: "effects", Drawing: effects,
		Caption: "How far each number moves the score. Noise alone gives a number a small effect.",
	}, {
		Name: "progress", Drawing: figure.Chart{XLabel: "episodes played", YLabel: "score", Series: []figure.Series{progress}},
		Caption: "The mean score of each round. A round tries points around the best guess, so it scores less than the guess would.",
	}}, r.Test.Pictures()...)
}

// tunedText returns the user's own text, with the tuned numbers in it.
func (t *tuning) tunedText(r *Result) (text []byte, err error) {
	text = t.Text
	for _, n := range r.Numbers {
		if err == nil && game.InProfile(n.Name) {
			text, err = profileedit.Rewrite(text, n.Name, n.Tuned)
		}
	}
	return text, err
}

func (t *tuning) files(program string, r *Result) page.Files {
	files, flags := inputs.Files(t.Setup)
	for _, span := range t.Ranges {
		flags = append(flags, "--vary", span.String())
	}
	flags = append(flags, "--budget", strconv.Itoa(t.Budget), "--runs", strconv.Itoa(t.Runs))
	files[inputs.ProfileFile] = page.Bytes(func() ([]byte, error) { return t.Text, nil })
	files[ProfileFile] = page.Bytes(func() ([]byte, error) { return t.tunedText(r) })
	files[page.ResultsFile], files["data/test.csv"] = page.JSON(r), page.CSV(r.Test.Records)
	page.Summary{
		Kind: kind, Title: "Tuning in the " + t.game.Title(), Paragraphs: r.Sentences(), Tables: r.Tables(), Figures: t.pictures(r),
		Method: []string{inputs.Describe(t.game, t.Setup, "every agent has random genes"), fmt.Sprintf(method, t.Budget), compare.Method},
		Links: []page.Link{
			{Label: "the tuned profile", Path: ProfileFile},
			{Label: "every run of the test", Path: "data/test.csv"},
			{Label: "the results as JSON", Path: page.ResultsFile},
		},
		Command: inputs.Command(program, "optimise", t.game, flags, t.Seed),
	}.AddTo(files)
	return files
}
