package engine

import (
	"slices"

	"github.com/gailab/gailab/internal/core/tape"
)

// Recordable holds what a recording says of a program.
type Recordable struct {
	tape.ProfileText
	sensorRanks []uint32 // by Program.Sensors: each one's place in id order
}

// KeepText makes a program recordable, given the text that it was compiled from.
func (p *Program) KeepText(text string) {
	sorted := func(names []string) []string { return append([]string{}, slices.Sorted(slices.Values(names))...) }
	r := &Recordable{ProfileText: tape.ProfileText{Text: text, Sensors: sorted(p.Sensors), Verbs: sorted(p.Verbs)}}
	for _, name := range p.Sensors {
		rank, _ := slices.BinarySearch(r.Sensors, name)
		r.sensorRanks = append(r.sensorRanks, uint32(rank))
	}
	p.Recordable = r
}

// openAct and openHalt open a call on the agent's Track, as think does. A sensor that ticks its own brain opens no second one.

func (a *Agent[A]) openAct(dt float64) {
	if a.call == nil {
		a.call = a.Track.Writer()
		a.Track.OpenAct(dt)
	}
}

func (a *Agent[A]) openHalt() {
	if a.call == nil {
		a.call = a.Track.Writer()
		a.Track.OpenHalt()
	}
}

func (a *Agent[A]) recordSave(reloaded bool) {
	a.Track.Save(&a.Game.Recordable.ProfileText, a.save(a.Game.Format), reloaded)
}

func (a *Agent[A]) recordReading(sensor int, reading float64) {
	if a.call != nil {
		a.call.Reading(a.Game.Recordable.sensorRanks[sensor], reading)
	}
}

func (a *Agent[A]) recordDecision() {
	a.call.Decision(a.Intent.Action, a.Intent.Target, a.Last.Draw, a.Last.Scores)
	a.call.Fold(a.Last.Probabilities)
}

func (a *Agent[A]) endCall() {
	a.call.End(uint8(a.Status))
	a.call = nil
}

func (a *Agent[A]) abandonCall() {
	a.call.Threw()
	a.Track.ForgetSave()
	a.call = nil
}

// WatchNodes makes each later act write, into results, what every node that it ticks gives. Other entries are left as they are.
func (s *State) WatchNodes(results []Status) {
	s.results, s.watched, s.shortcut = results, results != nil, nil
	s.HasStrayNodes = true // so that no node is skipped for being idle
}
