package game

import (
	"slices"

	"github.com/gailab/gailab/internal/evidence/stats"
	"github.com/gailab/gailab/internal/evidence/study"
)

// Share is an action's share of the picks.
func Share(action string) study.Measure {
	return study.Measure{Key: "share." + action, Label: "share of picks: " + action}
}

// Shares returns the Share of each action.
func Shares(actions []string) (measures []study.Measure) {
	for _, action := range actions {
		measures = append(measures, Share(action))
	}
	return measures
}

// Seen returns the actions of the entrants whose picks the lab can see, each once.
func (g *Game) Seen(entrants ...Entrant) (actions []string) {
	for _, e := range entrants {
		for _, action := range e.Actions {
			if !g.Outside() && e.Controller == "" && !slices.Contains(actions, action) {
				actions = append(actions, action)
			}
		}
	}
	return actions
}

// ShareTable has a row for each action, and points out those that were never picked. A share with no runs is left blank.
func ShareTable(actions, columns []string, share func(key string, column int) stats.Estimate) study.Table {
	table := study.Table{Name: "shares", Title: "Each action's share of the picks", Columns: append([]string{"action"}, columns...)}
	for _, action := range actions {
		row := study.TableRow{Label: action, Entries: make([]study.Entry, len(columns))}
		for column := range columns {
			e := share(Share(action).Key, column)
			if e.Value > 0 {
				row.Entries[column].Estimate = &e
			} else if e.N > 0 {
				row.Entries[column].Text = "never picked"
			}
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}
