package inspect

import (
	"cmp"
	"math"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/lab/inspect/whatif"
)

// endTick adds the tick that a follower has gathered to its agent's piece. web/history.js reads the rows.
func (r *replay) endTick(f *follower, frame int) {
	if f.piece != nil && f.piece.ticks.length() == pieceTicks {
		f.closePiece(&r.chunks)
	}
	if f.piece == nil {
		f.piece = r.newPiece(f, frame)
	}
	p, t, recorded := f.piece, &f.tick, &f.recorded
	if t.decided {
		r.addDecision(f, frame)
	}
	var memory [64]byte
	taken := memory[:0]
	for _, isTaken := range recorded.Taken {
		taken = append(taken, '0'+byte(flag(isTaken)))
	}
	p.ticks.addInts(frame, flag(t.acted), flag(t.differs), f.active.Action, f.active.Target,
		p.texts.number(recorded.Order), p.texts.numberOfBytes(t.nodes), p.texts.numberOfBytes(taken))
	p.readings.addFloats(recorded.Readings...)
	for _, signal := range recorded.Signals {
		p.signals.addFloats(coarse(signal))
	}
	if f.difference != "" {
		r.addEvent(frame, f.number, "differs", f.difference)
	}
	clear(recorded.Taken)
	f.tick, f.lastFrame, f.difference = tick{scores: t.scores, nodes: t.nodes[:0]}, frame, ""
}

func flag(set bool) int {
	if set {
		return 1
	}
	return 0
}

// coarse rounds a number to 16 bits, which is enough for a chart and packs into a byte less. Decisions keep every bit.
func coarse(x float64) float64 {
	const dropped = 1<<37 - 1
	return math.Float64frombits((math.Float64bits(x) + dropped/2) &^ dropped)
}

func (r *replay) newPiece(f *follower, frame int) *piece {
	program, genome, sensors := f.recorded.Program, f.recorded.Genome, len(f.recorded.Sensors)
	p := &piece{
		Profile: f.profile.number, Genome: genome, Label: gai.Genome(genome).Label(), Signals: append([]string{}, program.Signals...),
		first:     frame,
		ticks:     intTable("frame", "acted", "differs", "action", "target", "order", "nodes", "taken"),
		readings:  float32Table(sensors),
		signals:   float32Table(len(program.Signals)),
		decisions: intTable("frame", "tick", "action", "target", "differs", "verdict", "otherAction", "otherTarget", "needs"),
		inputs:    float64Table(1 + sensors + len(program.Signals) + len(program.Actions)),
		scores:    float32Table(numbersPerAction * len(program.Actions)),
	}
	if r.trial != nil {
		p.otherScores = float32Table(numbersPerAction * len(r.trial.Actions))
	}
	return p
}

func (r *replay) addDecision(f *follower, frame int) {
	p, t, recorded := f.piece, &f.tick, &f.recorded
	answer, other := r.tryOther(f, frame), engine.NoIntent
	if answer.Decision != nil {
		other = answer.Decision.Picked
	}
	p.decisions.addInts(frame, p.ticks.length(), recorded.Picked.Action, recorded.Picked.Target, int(t.disagreement),
		int(answer.Verdict), other.Action, other.Target, p.texts.number(answer.Needs))
	p.inputs.addFloats(t.draw)
	p.inputs.addFloats(recorded.Readings...)
	p.inputs.addFloats(recorded.Signals...)
	p.inputs.addFloats(recorded.Cooling...)
	p.scores.addFloats(t.scores...)

	action, what := idle, decided|[...]mark{whatif.Changed: changed, whatif.Unknown: unknown}[answer.Verdict]
	if recorded.Picked.Action != engine.None {
		action = f.profile.Actions[recorded.Picked.Action]
		what |= picked * mark(flag(t.fresh))
	}
	f.markPick(frame, action, what, t.chance, t.highest)
}

// tryOther takes the follower's decision under what-if's profile, if there is one, and adds the scores.
func (r *replay) tryOther(f *follower, frame int) whatif.Answer {
	if r.trial == nil {
		return whatif.Answer{}
	}
	f.recorded.Frame = frame
	answer, err := r.trial.Decide(&f.recorded)
	r.err = cmp.Or(r.err, err)
	scores := make([]float64, f.piece.otherScores.Width)
	if answer.Decision != nil {
		scores = appendScores(scores[:0], answer.Decision)
	}
	f.piece.otherScores.addFloats(scores...)
	return answer
}
