package sweep

import (
	"fmt"

	"github.com/gailab/gailab/internal/evidence/figure"
	"github.com/gailab/gailab/internal/evidence/stats"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/lab/game"
)

// The most lines that one chart can tell apart.
const mostScoreLines, mostShareLines = 6, 8

// figures has a heat map of the first two ranges that vary, a curve of the score for each, and all the measures along the first.
func (s *report) figures() (figures []study.Figure) {
	var varied []int
	for i, r := range s.Ranges {
		if len(r.Values) > 1 {
			varied = append(varied, i)
		}
	}
	averaged := func(shown int) string {
		if len(varied) > shown {
			return ", averaged over the other ranges."
		}
		return "."
	}
	add := func(name, caption string, draw func(*study.Result) figure.Drawing) {
		figures = append(figures, study.Figure{Name: name, Caption: caption, Draw: draw})
	}
	if len(varied) > 1 {
		add("heat", "The mean score, with half the width of its interval where there is room"+averaged(2),
			func(r *study.Result) figure.Drawing { return s.heat(r, varied[0], varied[1]) })
	}
	if len(varied) > 1 && len(s.Ranges[varied[1]].Values) <= mostScoreLines {
		add("lines", "The same scores as curves"+averaged(2), func(r *study.Result) figure.Drawing {
			return s.chart(game.Score.Label, varied[0], s.scoreLines(r, varied[0], varied[1])...)
		})
	}
	for m, measure := range s.game.Measures() {
		for n, along := range varied {
			if n > 0 && measure != game.Score {
				break
			}
			add(fmt.Sprintf("measure%d-range%d", m+1, along+1), "The mean "+measure.Label+" against "+s.Ranges[along].Name+averaged(1),
				func(r *study.Result) figure.Drawing {
					return s.chart(measure.Label, along, s.line(r, "", measure.Key, along, map[int]int{}))
				})
		}
	}
	if len(s.actions) > 0 && len(s.actions) <= mostShareLines {
		add("shares", "Each action's share of the picks against "+s.Ranges[varied[0]].Name+averaged(1),
			func(r *study.Result) figure.Drawing { return s.shareChart(r, varied[0]) })
	}
	return figures
}

// marginal estimates a measure, averaged run by run over the settings that are at the given place in each given range.
func (s *report) marginal(r *study.Result, measure string, fixed map[int]int) stats.Estimate {
	sums, settings := make([]float64, r.Runs), 0.0
	for index, arm := range r.Claim.Arms {
		places, matches := s.placesAt(index), true
		for i, place := range fixed {
			matches = matches && places[i] == place
		}
		if matches {
			settings++
			for run, value := range r.Values(measure, arm.Cell) {
				sums[run] += value
			}
		}
	}
	for run := range sums {
		sums[run] /= settings
	}
	return study.Mean(sums)
}

func (s *report) line(r *study.Result, name, measure string, along int, fixed map[int]int) figure.Series {
	line := figure.Series{Name: name}
	for place, x := range s.Ranges[along].Values {
		fixed[along] = place
		line.Points = append(line.Points, figure.Point{X: x, Estimate: s.marginal(r, measure, fixed)})
	}
	return line
}

// chart draws lines along a range, or dots if the range is a switch.
func (s *report) chart(label string, along int, lines ...figure.Series) figure.Drawing {
	r := s.Ranges[along]
	if !r.Switch {
		return figure.Chart{XLabel: r.Name, YLabel: label, LogX: r.suitsLog(), Series: lines}
	}
	dots := figure.Dots{XLabel: label, Rows: s.labels[along]}
	for _, line := range lines {
		dots.Groups = append(dots.Groups, figure.Group{Name: line.Name, Estimates: estimates(line)})
	}
	return dots
}

func estimates(line figure.Series) (all []stats.Estimate) {
	for _, point := range line.Points {
		all = append(all, point.Estimate)
	}
	return all
}

func (s *report) scoreLines(r *study.Result, along, by int) (lines []figure.Series) {
	for place, label := range s.labels[by] {
		lines = append(lines, s.line(r, s.Ranges[by].Name+" = "+label, game.Score.Key, along, map[int]int{by: place}))
	}
	return lines
}

func (s *report) shareChart(r *study.Result, along int) figure.Drawing {
	var lines []figure.Series
	for _, action := range s.actions {
		lines = append(lines, s.line(r, action, game.Share(action).Key, along, map[int]int{}))
	}
	return s.chart("share of picks", along, lines...)
}

func (s *report) heat(r *study.Result, across, up int) figure.Heat {
	heat := figure.Heat{
		XLabel: s.Ranges[across].Name, Columns: s.labels[across], YLabel: s.Ranges[up].Name, Rows: s.labels[up], MarkBest: true,
	}
	for _, line := range s.scoreLines(r, across, up) {
		heat.Cells = append(heat.Cells, estimates(line))
	}
	return heat
}
