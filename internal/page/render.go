package page

import (
	"bytes"
	"embed"
	"fmt"
	htmltemplate "html/template"
	"math"
	"slices"
	"strconv"
	"strings"
	texttemplate "text/template"

	"github.com/gailab/gailab/internal/stats"
	"github.com/gailab/gailab/internal/study"
)

//go:embed report.html.tmpl report.md.tmpl
var templates embed.FS

// The words that both pages share.
const (
	caveat = "These tests are our own. We have the published overview of GAI, but not its code, its report GAI-TR-1.0, " +
		"its simulations or its data. A verdict says whether a claim held in our implementation and our set-up. " +
		"It cannot say what happened in theirs."
	method = "The thresholds are ours, and each rule was fixed before the claim's first full run. An interval covers 95%: Student's t over independent runs, " +
		"or Clopper-Pearson for a share of runs. A rule is reproduced if the whole interval is on the claim's side, not reproduced " +
		"if it is wholly on the other, and otherwise inconclusive. A claim is reproduced only if all its parts are, and is " +
		"inconclusive if a control fails. Intervals are not adjusted for their number."
	quickNote = "This is a quick run, with fewer runs and other seeds than the full report."
)

func (r Report) functions() map[string]any {
	return map[string]any{
		"caveat": func() string { return caveat }, "method": func() string { return method }, "quickNote": func() string { return quickNote },
		"interval": interval, "words": words, "control": control, "answer": answer, "holdsAt": holdsAt, "headline": headline,
		"figure": figurePath, "command": r.command,
	}
}

func (r Report) html() ([]byte, error) {
	var out bytes.Buffer
	page := htmltemplate.Must(htmltemplate.New("report.html.tmpl").Funcs(r.functions()).ParseFS(templates, "report.html.tmpl"))
	err := page.Execute(&out, r)
	return out.Bytes(), err
}

func (r Report) markdown() ([]byte, error) {
	var out bytes.Buffer
	page := texttemplate.Must(texttemplate.New("report.md.tmpl").Funcs(r.functions()).ParseFS(templates, "report.md.tmpl"))
	err := page.Execute(&out, r)
	return out.Bytes(), err
}

func (r Report) command(id string) string {
	command := fmt.Sprintf("experiment run %s --seed %d --out out/%s", id, r.Seed, id)
	if r.Quick {
		command += " --quick"
	}
	return command
}

// interval writes an estimate with enough places to show the interval's width.
func interval(e stats.Estimate) string {
	places := 2
	if width := e.High - e.Low; width > 0 {
		places = min(max(2, 1-int(math.Floor(math.Log10(width)))), 4)
	}
	number := func(x float64) string {
		text := strconv.FormatFloat(x, 'f', places, 64)
		if strings.Trim(text, "-0.") == "" {
			text = strings.TrimPrefix(text, "-")
		}
		return strings.Replace(text, "-", "−", 1)
	}
	return fmt.Sprintf("%s [%s, %s]", number(e.Value), number(e.Low), number(e.High))
}

func words(v study.Verdict) string { return strings.ReplaceAll(string(v), "-", " ") }

func control(v study.Verdict) string {
	return map[study.Verdict]string{study.Reproduced: "passed", study.NotReproduced: "failed", study.Inconclusive: "inconclusive"}[v]
}

// answer says whether a rule held.
func answer(v study.Verdict) string {
	return map[study.Verdict]string{study.Reproduced: "yes", study.NotReproduced: "no", study.Inconclusive: "unclear"}[v]
}

// headline returns the finding that decided a part: the first with its verdict.
func headline(part study.PartResult) study.Finding {
	return part.Findings[max(0, slices.IndexFunc(part.Findings, func(f study.Finding) bool { return f.Verdict == part.Verdict }))]
}

// holdsAt says where on the grid a rule that did not hold would.
func holdsAt(regions []study.Region) string {
	var clauses []string
	for _, region := range regions {
		values := make([]string, len(region.X))
		for i, x := range region.X {
			values[i] = study.Number(x)
		}
		where := "nowhere on the grid"
		if len(values) > 0 {
			where = "at " + region.Variable + " = " + strings.Join(values, ", ")
		}
		clauses = append(clauses, fmt.Sprintf("for “%s”, %s", region.Series, where))
	}
	return strings.Join(clauses, "; ")
}
