package inspect

import (
	"github.com/gailab/gailab/internal/core/tape"
	"github.com/gailab/gailab/internal/sim/arena"
)

// AddSide adds a side of an episode, before its first frame. The page numbers the agents from 0, side by side.
// Their names must differ, as a recording's agents are matched to them by name.
func (p *Page) AddSide(side Side, agents []string) {
	p.index.Sides = append(p.index.Sides, side)
	for _, name := range agents {
		p.addAgent(name, len(p.index.Sides)-1)
	}
}

// AddFrame adds a frame of an episode: the world as it is at that time, once the frame's verbs have had their effects.
func (p *Page) AddFrame(time float64, view arena.View) {
	frame, stage := p.addFrame(time), p.index.Stage
	if !p.episode {
		p.episode, stage.fixed, stage.Bounds = true, true, &bounds{Right: view.Width, Bottom: view.Height}
		stage.XLabel, stage.YLabel, p.gauges = view.XLabel, view.YLabel, float64Table(len(view.Gauges))
		for _, gauge := range view.Gauges {
			p.index.Gauges = append(p.index.Gauges, gauge.Name)
		}
	}
	for _, gauge := range view.Gauges {
		p.gauges.addFloats(gauge.Value)
	}
	stage.shade(frame, view.Fields)
	agent := 0
	for _, spots := range view.Spots {
		for _, spot := range spots {
			stage.place(frame, agent, spot.X, spot.Y)
			agent++
		}
	}
}

// Draw replaces the shapes of a layer, from the last frame on.
func (p *Page) Draw(layer string, shapes []tape.Shape) {
	p.index.Stage.draw(len(p.times)-1, layer, shapes)
}

// AddMind adds, to the last frame, the mind of an agent that is not in the recording.
func (p *Page) AddMind(agent int, mind arena.Mind) {
	a, frame := p.index.Agents[agent], len(p.times)-1
	state := idle
	if mind.Doing != "" {
		state = p.actions.number(mind.Doing)
	}
	if state != idle && state != a.state() {
		a.mark(frame, state, decided|picked)
	}
	a.enter(frame, state)
	if a.piece != nil && (a.piece.ticks.length() == pieceTicks || len(a.piece.Signals) != len(mind.Signals)) {
		a.closePiece(&p.chunks)
	}
	if a.piece == nil {
		a.piece = &piece{Profile: -1, Genome: mind.Genome, Label: mind.Label, Signals: []string{}, first: frame}
		a.piece.ticks, a.piece.signals = intTable("frame", "order", "notes"), float32Table(len(mind.Signals))
		for _, signal := range mind.Signals {
			a.piece.Signals = append(a.piece.Signals, signal.Name)
		}
	}
	a.piece.ticks.addInts(frame, a.piece.texts.number(mind.Order), a.piece.texts.number(p.forPeople(mind.Notes)))
	for _, signal := range mind.Signals {
		a.piece.signals.addFloats(signal.Value)
	}
}

// AddDeath puts an agent out of the episode, at the end of the last frame.
func (p *Page) AddDeath(agent int) {
	p.index.Agents[agent].diedIn = len(p.times) - 1
	p.addEvent(len(p.times)-1, agent, "died", "")
}

// SetStats gives an agent's stats at the end of the episode.
func (p *Page) SetStats(agent int, stats map[string]float64) { p.index.Agents[agent].Stats = stats }
