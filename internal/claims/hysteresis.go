package claims

import (
	"fmt"
	"slices"

	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/evidence/figure"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/profileedit"
)

// In frames of the corridor, which has ten a second.
const (
	framesASecond = 10
	longSpell     = 3 * framesASecond
	lull          = 1 * framesASecond
	longestStay   = 5 * framesASecond
)

// movingOn are the corridor's actions that give up a position.
var movingOn = []string{"advance", "capture", "explore", "recover"}

var (
	timeToLeave = study.Measure{Key: "timeToLeave", Label: "seconds until it moves on", Optional: true}
	stillThere  = study.Measure{Key: "stillThere", Label: "share that has not moved on after 1 s", Optional: true}
	threatLeft  = study.Measure{Key: "threatLeft", Label: "threat signal after 1 s", Optional: true}
	spells      = study.Measure{Key: "spells", Label: "stays timed"}
	switches    = study.Measure{Key: "switches", Label: "changes of action a minute"}
	staying     = &study.Curve{Key: "staying", Label: "share that has not moved on", Variable: "seconds since the fire stopped", X: steps(0, 5, 0.5)}
)

func hysteresis(quick bool) *study.Claim {
	const (
		signals, raw, twin, slow         = "signals", "raw readings", "signals, other draws", "signals, deciding every 4 s"
		written                  float64 = 1
	)
	episodes := size(quick, 30, 4)
	run := func(p playing) func(uint64) (measures, error) {
		return func(seed uint64) (measures, error) { return watchCover(p, seed, episodes) }
	}
	remembering := func(base float64) playing { return inCorridor.edited(profileedit.Set("signals.threat.base", base)) }
	with, without := at(signals, written), at(raw, 0)
	return &study.Claim{
		ID: "hysteresis", Title: "Signals keep a soldier in cover after the fire stops", Worlds: []string{inCorridor.world.Name},
		Statement: "The memory of three seconds of fire outlasts the fire, so a soldier does not leave cover as soon as it is quiet.",
		Setup: fmt.Sprintf("A run is %d fights of random genomes against the script. A spell is %d s or more of fire with no lull of %d s. ", episodes, longSpell/framesASecond, lull/framesASecond) +
			"Whenever the fire stops in such a spell, for a soldier that is behind cover and not moving on, we time how long it is until it picks an action that gives up the place. " +
			fmt.Sprintf("Renewed fire, death or the end of the fight stop the clock early, which a Kaplan-Meier estimate allows for; the mean is cut off at %d s. ", longestStay/framesASecond) +
			fmt.Sprintf("The profile's threat signal has a base of %v s. At a base of 0 it forgets within a frame or two, and with raw readings every signal is its sensor's present value.", written),
		Limits: "The spells arise in play, so the two kinds of squad do not meet the same ones. A soldier also stays because it has someone to shoot, " +
			"or because its next decision is not yet due; only the second part sets those aside.",
		Runs: corridorRuns, QuickRuns: quickRuns, Variable: "base of the threat signal (s)",
		Measures: append([]study.Measure{timeToLeave, stillThere, threatLeft, spells, switches, score}, staying.Points()...),
		Arms: slices.Concat(
			series(signals, []float64{0, 0.25, 0.5, written, 2, 4, 8}, func(base float64, seed uint64) (measures, error) { return run(remembering(base))(seed) }),
			one(raw, 0, run(inCorridor.ablated(engine.Ablation{RawSignals: true}))),
			one(twin, written, run(remembering(written).withOtherDraws())),
			one(slow, written, run(remembering(written).edited(profileedit.Set("cadence", 4))))),
		Parts: []study.Part{
			part("It does not leave at once", level("Share that has not moved on 1 s after the fire stops", stillThere, with, study.Above(0.5), signals)),
			part("The threat signal is why",
				versus("Seconds until it moves on, signals less raw readings", timeToLeave, with, without, study.Above(0), signals),
				versus("Seconds until it moves on, less that with only the threat forgotten at once", timeToLeave, with, at(signals, 0), study.Above(0), signals)),
		},
		Effects: []study.Condition{
			level("Seconds until it moves on, with signals", timeToLeave, with, unjudged),
			level("The threat signal 1 s after the fire stops, in those still there", threatLeft, with, unjudged),
			headline(level("Share that has not moved on after 1 s, with raw readings", stillThere, without, unjudged)),
			versus("Changes of action a minute, signals less raw readings", switches, with, without, unjudged),
			versus("Score, signals less raw readings", score, with, without, unjudged),
			level("Stays timed in a run, with signals", spells, with, unjudged),
		},
		Controls: []study.Condition{
			versus("Must find nothing: seconds until it moves on, against the same profile with other draws", timeToLeave, at(twin, written), with, study.Within(0.3)),
			versus("Must find it: seconds until it moves on, if it decides only every 4 s", timeToLeave, at(slow, written), with, study.Above(0)),
		},
		Figures: []study.Figure{
			{Name: "staying", Caption: "How long soldiers stay behind cover once a spell of fire has ended.", Draw: func(r *study.Result) figure.Drawing {
				return curves(staying, r.Trace(signals, staying, with), r.Trace(raw, staying, without), r.Trace("signals, base 4 s", staying, at(signals, 4)))
			}},
			{Name: "switches", Measure: switches.Key, Series: []string{signals, raw}, Caption: "How often a soldier changes its action. Raw readings are drawn at a base of 0."},
		},
	}
}

func curves(curve *study.Curve, lines ...figure.Series) figure.Chart {
	return figure.Chart{XLabel: curve.Variable, YLabel: curve.Label, Series: lines}
}

// A moment is one frame of a soldier's life.
type moment struct {
	underFire, inCover, movingOn bool
	threat                       float64
}

func watchCover(p playing, seed uint64, episodes int) (measures, error) {
	var stays survival
	var changes, scores ratio
	sensors := p.world.Bindings().Sensors
	underFire, inCover := sensors["underFire"], sensors["inCover"]
	err := p.episodes(seed, episodes, func(s squad) error {
		lives, last := make([][]moment, len(s.players)), make([]string, len(s.players))
		err := s.Finish(func() {
			for i, player := range s.players {
				if intent := s.intent(i); player.Body.Alive() {
					lives[i] = append(lives[i], moment{underFire(&player.Agent) > 0, inCover(&player.Agent) > 0, slices.Contains(movingOn, intent), threat(s.Inside(i))})
					changes.add(indicator(intent != last[i] && s.Frame > 0) * 60 * framesASecond)
					last[i] = intent
				}
			}
		})
		for _, life := range lives {
			stays.addSpells(life)
		}
		scores.add(s.Score(0))
		return err
	})
	m := stays.measures()
	changes.put(m, switches)
	scores.put(m, score)
	return m, err
}

func threat(brain *engine.Agent[*arena.Agent]) float64 {
	return brain.Signals[slices.Index(brain.Game.Signals, "threat")]
}

// A survival counts, for each frame after a spell, the soldiers still watched and those of them that moved on.
type survival struct {
	watched, left [longestStay + 1]float64
	threat        ratio
}

// addSpells starts a stay wherever the fire pauses, without regard to what comes after.
func (s *survival) addSpells(life []moment) {
	first, last := 0, -lull-1 // frames under fire
	for frame, now := range life {
		if !now.underFire {
			continue
		}
		if frame-last > lull {
			first = frame
		}
		if last = frame; last-first+1 >= longSpell && now.inCover && !now.movingOn {
			s.addStay(life[frame:])
		}
	}
}

// addStay takes a life from a frame under fire, and counts nothing if the next is too.
func (s *survival) addStay(life []moment) {
	for since := 1; since <= longestStay && since < len(life) && !life[since].underFire; since++ {
		if s.watched[since]++; life[since].movingOn {
			s.left[since]++
			return
		}
		if since == framesASecond {
			s.threat.add(life[since].threat)
		}
	}
}

func (s *survival) measures() measures {
	m := measures{spells.Key: s.watched[1]}
	if s.watched[1] == 0 {
		return m
	}
	s.threat.put(m, threatLeft)
	share := 1.0
	for since := range s.watched {
		if s.watched[since] > 0 {
			share *= 1 - s.left[since]/s.watched[since]
		}
		if seconds := float64(since) / framesASecond; slices.Contains(staying.X, seconds) {
			m[staying.At(seconds)] = share
		}
		if since < longestStay {
			m[timeToLeave.Key] += share / framesASecond
		}
	}
	m[stillThere.Key] = m[staying.At(1)]
	return m
}
