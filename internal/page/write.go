// Package page writes a report's folder: the pages, figures, tables and results.json.
package page

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strconv"

	"github.com/gailab/gailab/internal/figure"
	"github.com/gailab/gailab/internal/study"
	"github.com/gailab/gailab/internal/wire"
)

// A Report is the results of one run of some claims.
type Report struct {
	Format   int             `json:"format"`
	Contract int             `json:"contract"`
	Seed     uint64          `json:"seed"`
	Quick    bool            `json:"quick"`
	Claims   []*study.Result `json:"claims"`
}

// Write puts the report of some results into dir. The same results give the same bytes.
func Write(dir string, seed uint64, quick bool, results []*study.Result) error {
	report := Report{1, wire.Contract, seed, quick, results}
	var errs []error
	write := func(name string, render func() ([]byte, error)) {
		data, err := render()
		path := filepath.Join(dir, name)
		if err = cmp.Or(err, os.MkdirAll(filepath.Dir(path), 0o777)); err == nil {
			err = os.WriteFile(path, data, 0o666)
		}
		errs = append(errs, err)
	}
	for _, r := range results {
		write("data/"+r.ID+".csv", func() ([]byte, error) { return table(runRecords(r)) })
		write("data/"+r.ID+"-estimates.csv", func() ([]byte, error) { return table(estimateRecords(r)) })
		for _, f := range r.Claim.Figures {
			write(figurePath(r, f), chart(r, f).SVG)
		}
	}
	write("README.md", report.markdown)
	write("index.html", report.html)
	write("results.json", func() ([]byte, error) {
		text, err := json.MarshalIndent(report, "", "  ")
		return append(text, '\n'), err
	})
	return errors.Join(errs...)
}

func figurePath(r *study.Result, f study.Figure) string {
	return "figures/" + r.ID + "-" + f.Name + ".svg"
}

func chart(r *study.Result, f study.Figure) figure.Chart {
	c := figure.Chart{
		XLabel: r.Claim.VariableOf(f.Series[0]), YLabel: r.Claim.Measure(f.Measure).Label,
		LogX: f.LogX, Threshold: f.Threshold, Band: f.Band,
	}
	for _, name := range f.Series {
		series := figure.Series{Name: name}
		for _, arm := range r.Claim.Arms {
			if arm.Series == name {
				series.Points = append(series.Points, figure.Point{X: arm.X, Estimate: r.Estimate(f.Measure, arm.Cell)})
			}
		}
		c.Series = append(c.Series, series)
	}
	return c
}

func table(records [][]string) ([]byte, error) {
	var out bytes.Buffer
	err := csv.NewWriter(&out).WriteAll(records)
	return out.Bytes(), err
}

func sixDigits(x float64) string { return strconv.FormatFloat(x, 'g', 6, 64) }

// runRecords has a line for each trial.
func runRecords(r *study.Result) [][]string {
	records := [][]string{{"series", "variable", "x", "run"}}
	for _, m := range r.Claim.Measures {
		records[0] = append(records[0], m.Key)
	}
	for _, row := range r.Rows {
		arm := r.Claim.Arms[row.Arm]
		record := []string{arm.Series, r.Claim.VariableOf(arm.Series), study.Number(arm.X), strconv.Itoa(row.Run)}
		for _, value := range row.Values {
			record = append(record, sixDigits(value))
		}
		records = append(records, record)
	}
	return records
}

// estimateRecords has a line for each arm and measure: what the figures plot.
func estimateRecords(r *study.Result) [][]string {
	records := [][]string{{"series", "variable", "x", "measure", "mean", "low", "high", "runs"}}
	for _, arm := range r.Claim.Arms {
		for _, m := range r.Claim.Measures {
			e := r.Estimate(m.Key, arm.Cell)
			records = append(records, []string{
				arm.Series, r.Claim.VariableOf(arm.Series), study.Number(arm.X), m.Key,
				sixDigits(e.Value), sixDigits(e.Low), sixDigits(e.High), strconv.Itoa(e.N),
			})
		}
	}
	return records
}
