package claims

import (
	"fmt"
	"slices"

	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/sim/profileedit"
	"github.com/gailab/gailab/internal/sim/worlds/corridor"
)

// In frames.
const (
	unseenFor       = 2 * framesASecond
	slowestReaction = 5 * framesASecond
)

var (
	shareFinished = study.Measure{Key: "shareFinished", Label: "share of moves finished", Optional: true}
	movesFinished = study.Measure{Key: "movesFinished", Label: "moves finished a minute"}
	timeToReact   = study.Measure{Key: "timeToReact", Label: "seconds to react to an enemy", Optional: true}
)

func commitment(quick bool) *study.Claim {
	const (
		stateful, restarted, twin, dice         = "stateful tree", "tree restarted each frame", "stateful, other draws", "dice"
		stateless                               = "restarted, but verbs go on"
		everyFrame, written             float64 = 0.1, 0.5
	)
	episodes, grid, both := size(quick, 10, 2), []float64{everyFrame, 0.2, written, 1, 2, 4}, []string{stateful, restarted, stateless}
	over := func(name string, p playing, cadences ...float64) []study.Arm {
		return series(name, cadences, func(cadence float64, seed uint64) (measures, error) {
			if cadence == everyFrame {
				cadence = 0
			}
			return watchMoves(p.edited(profileedit.Set("cadence", cadence)), seed, episodes)
		})
	}
	restarting := inCorridor.ablated(engine.Ablation{RestartTrees: true})
	lenient := restarting
	lenient.verbsGoOn = true
	usual, hasty := at(stateful, written), at(stateful, everyFrame)
	return &study.Claim{
		ID: "commitment", Title: "A cadence and a stateful tree finish moves", Worlds: []string{inCorridor.world.Name},
		Statement: "Deciding on a cadence, with a tree that keeps its place between frames, finishes moves that deciding on every frame would abandon.",
		Setup: fmt.Sprintf("A run is %d fights of random genomes against the script. A move is an unbroken stretch of one verb that walks somewhere, and is finished if it arrives after walking. ", episodes) +
			fmt.Sprintf("The profile's cadence is %v s, and no action holds it off. A restarted tree is halted before every frame. ", written) +
			fmt.Sprintf("The time to react runs from when an enemy comes within shot, after %d s with none, until the soldier picks attack or cover, if it does so within %d s.", unseenFor/framesASecond, slowestReaction/framesASecond),
		Limits: "The second part is close to true by construction. A verb that is started again loses its destination, its aim and its reloading, so under a restarted tree a soldier seldom arrives and never fires. " +
			"The series in which verbs go on shows what the tree's own memory is worth: there the tree restarts, but a verb that it reaches again keeps its progress.",
		Runs: corridorRuns, QuickRuns: quickRuns, Variable: "cadence (s)",
		Measures: []study.Measure{shareFinished, movesFinished, timeToReact, score},
		Arms: slices.Concat(
			over(stateful, inCorridor, grid...), over(restarted, restarting, grid...), over(stateless, lenient, grid...),
			over(twin, inCorridor.withOtherDraws(), written), over(dice, inCorridor.edited(profileedit.Set("temperature", 1000)), everyFrame)),
		Parts: []study.Part{
			part("A cadence finishes more", versus(fmt.Sprintf("Share of moves finished, cadence %v s less every frame", written), shareFinished, usual, hasty, study.Above(0), stateful)),
			part("So does a stateful tree", versus("Share of moves finished, stateful tree less restarted", shareFinished, usual, at(restarted, written), study.Above(0), stateful)),
		},
		Effects: []study.Condition{
			level(fmt.Sprintf("Share of moves finished at a cadence of %v s", written), shareFinished, usual, unjudged),
			versus("Moves finished a minute, that cadence less every frame", movesFinished, usual, hasty, unjudged),
			versus("Seconds to react, that cadence less every frame", timeToReact, usual, hasty, unjudged),
			versus("Score, that cadence less every frame", score, usual, hasty, unjudged),
			versus("Score, stateful tree less restarted", score, usual, at(restarted, written), unjudged),
			versus("Share finished, stateful tree less one whose restart lets verbs go on", shareFinished, usual, at(stateless, written), unjudged),
			headline(versus("Score, stateful tree less one whose restart lets verbs go on", score, usual, at(stateless, written), unjudged)),
		},
		Controls: []study.Condition{
			versus("Must find nothing: share finished, against the same profile with other draws", shareFinished, at(twin, written), usual, study.Within(0.03)),
			versus("Must find it: share finished, if every frame's pick is dice", shareFinished, at(dice, everyFrame), usual, study.Below(0)),
		},
		Figures: []study.Figure{
			{Name: "finished", Measure: shareFinished.Key, Series: both, LogX: true, Caption: "The share of moves that arrive. A cadence of 0.1 s is every frame."},
			{Name: "reaction", Measure: timeToReact.Key, Series: both, LogX: true, Caption: "What commitment costs: the time to react to an enemy."},
			{Name: "score", Measure: score.Key, Series: both, LogX: true, Caption: "The score against the script."},
		},
	}
}

// A walker follows one soldier's moves.
type walker struct {
	move     int // the verb under way, or -1
	finished []int
}

// step returns whether a move ended in this frame, and if so whether it arrived. It is given the frame's verb if that is a move, or -1.
func (w *walker) step(move int, finished []int) (ended, arrived bool) {
	if w.move >= 0 {
		arrived = finished[w.move] > w.finished[w.move]
		ended = arrived || move != w.move
	}
	if w.move = move; move >= 0 && finished[move] > w.finished[move] {
		w.move = -1
	}
	copy(w.finished, finished)
	return ended, arrived
}

// A lookout times one soldier's reactions.
type lookout struct {
	quiet  int // frames with nobody to shoot
	waited int // frames since someone appeared, or -1
}

func (l *lookout) step(canShoot, reacting bool) (frames int, reacted bool) {
	if l.waited >= 0 {
		l.waited++
	}
	if l.quiet++; canShoot {
		if l.quiet > unseenFor {
			l.waited = 0
		}
		l.quiet = 0
	}
	frames, reacted = l.waited, l.waited >= 0 && reacting
	if reacted || l.waited >= slowestReaction {
		l.waited = -1
	}
	return frames, reacted
}

func watchMoves(p playing, seed uint64, episodes int) (measures, error) {
	var share, rate, reaction, scores ratio
	canShoot := p.world.Bindings().Sensors["canShoot"]
	err := p.episodes(seed, episodes, func(s squad) error {
		walkers, lookouts := make([]walker, len(s.players)), make([]lookout, len(s.players))
		for i := range walkers {
			walkers[i], lookouts[i] = walker{-1, make([]int, len(p.world.Verbs))}, lookout{waited: -1}
		}
		err := s.Finish(func() {
			for i, player := range s.players {
				if !player.Body.Alive() {
					continue
				}
				move := player.Verb
				if move >= 0 && !slices.Contains(corridor.Moves, p.world.Verbs[move].Name) {
					move = -1
				}
				ended, arrived := walkers[i].step(move, player.Finished)
				if rate.add(indicator(arrived) * 60 * framesASecond); ended {
					share.add(indicator(arrived))
				}
				if frames, reacted := lookouts[i].step(canShoot(&player.Agent) > 0, s.intent(i) == "attack" || s.intent(i) == "cover"); reacted {
					reaction.add(float64(frames) / framesASecond)
				}
			}
		})
		scores.add(s.Score(0))
		return err
	})
	m := measures{}
	share.put(m, shareFinished)
	rate.put(m, movesFinished)
	reaction.put(m, timeToReact)
	scores.put(m, score)
	return m, err
}
