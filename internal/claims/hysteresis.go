package claims

import (
	"fmt"
	"slices"

	"github.com/gailab/gailab/internal/claims/prose"
	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/evidence/figure"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/sim/profileedit"
)

// The series of the hysteresis claim.
const (
	signalsSeries  = "signals"
	rawReadings    = "raw readings"
	signalsRedrawn = "signals, other draws"
	signalsSlow    = "signals, deciding every 4 s"
)

// In seconds.
const (
	profileThreatBase = 1.0 // as the corridor's profile has it
	slowCadence       = 4
)

// The arms that the claim compares.
var (
	withSignals    = at(signalsSeries, profileThreatBase)
	withoutSignals = at(rawReadings, 0)
)

func hysteresisClaim(quick bool) *study.Claim {
	episodes := fullOrQuick(quick, 30, 4)
	text := prose.Load(texts, "hysteresis.txt", prose.Values{
		"episodes":    episodes,
		"longSpell":   longSpell / framesPerSecond,
		"lull":        lull / framesPerSecond,
		"longestStay": longestStay / framesPerSecond,
		"base":        profileThreatBase,
	})
	return text.Describe(study.Claim{
		ID:        "hysteresis",
		Worlds:    []string{inCorridor.world.Name},
		Runs:      corridorRuns,
		QuickRuns: quickRuns,
		Variable:  "base of the threat signal (s)",
		Measures:  append([]study.Measure{timeToLeave, stillThere, threatLeft, spells, switches, score}, staying.Points()...),
		Arms:      hysteresisArms(episodes),
		Parts:     hysteresisParts(),
		Effects:   hysteresisEffects(),
		Controls:  hysteresisControls(),
		Figures:   hysteresisFigures(text),
	})
}

func hysteresisArms(episodes int) []study.Arm {
	withBase := func(base float64) scenario { return inCorridor.edited(profileedit.Set("signals.threat.base", base)) }
	arm := func(name string, base float64, s scenario) []study.Arm {
		return singleArm(name, base, func(seed uint64) (measures, error) { return watchCover(s, seed, episodes) })
	}
	var arms []study.Arm
	for _, base := range []float64{0, 0.25, 0.5, profileThreatBase, 2, 4, 8} {
		arms = append(arms, arm(signalsSeries, base, withBase(base))...)
	}
	usual := withBase(profileThreatBase)
	return slices.Concat(
		arms,
		arm(rawReadings, 0, inCorridor.ablated(engine.Ablation{RawSignals: true})),
		arm(signalsRedrawn, profileThreatBase, usual.withOtherDraws()),
		arm(signalsSlow, profileThreatBase, usual.edited(profileedit.Set("cadence", slowCadence))),
	)
}

func hysteresisParts() []study.Part {
	return []study.Part{
		part("It does not leave at once",
			level("Share that has not moved on 1 s after the fire stops",
				stillThere, withSignals, study.Above(0.5), signalsSeries)),
		part("The threat signal is why",
			difference("Seconds until it moves on, signals less raw readings",
				timeToLeave, withSignals, withoutSignals, study.Above(0), signalsSeries),
			difference("Seconds until it moves on, less that with only the threat forgotten at once",
				timeToLeave, withSignals, at(signalsSeries, 0), study.Above(0), signalsSeries)),
	}
}

func hysteresisEffects() []study.Condition {
	return []study.Condition{
		level("Seconds until it moves on, with signals", timeToLeave, withSignals, unjudged),
		level("The threat signal 1 s after the fire stops, in those still there", threatLeft, withSignals, unjudged),
		headline(level("Share that has not moved on after 1 s, with raw readings", stillThere, withoutSignals, unjudged)),
		difference("Changes of action a minute, signals less raw readings", switches, withSignals, withoutSignals, unjudged),
		difference("Score, signals less raw readings", score, withSignals, withoutSignals, unjudged),
		level("Stays timed in a run, with signals", spells, withSignals, unjudged),
	}
}

func hysteresisControls() []study.Condition {
	return []study.Condition{
		difference("Must find nothing: seconds until it moves on, against the same profile with other draws",
			timeToLeave, at(signalsRedrawn, profileThreatBase), withSignals, study.Within(0.3)),
		difference(fmt.Sprintf("Must find it: seconds until it moves on, if it decides only every %d s", slowCadence),
			timeToLeave, at(signalsSlow, profileThreatBase), withSignals, study.Above(0)),
	}
}

func hysteresisFigures(text prose.Text) []study.Figure {
	stays := func(r *study.Result) figure.Drawing {
		return curveChart(staying,
			r.Trace(signalsSeries, staying, withSignals),
			r.Trace(rawReadings, staying, withoutSignals),
			r.Trace("signals, base 4 s", staying, at(signalsSeries, 4)))
	}
	return []study.Figure{
		{Name: "staying", Caption: text.Caption("staying"), Draw: stays},
		{
			Name: "switches", Caption: text.Caption("switches"),
			Measure: switches.Key, Series: []string{signalsSeries, rawReadings},
		},
	}
}
