package claims

import (
	"math"
	"math/big"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/sim/arena"
)

const (
	minBase, maxBase = 0.5, 4.0 // seconds
	minGain, maxGain = 0.5, 2.0
	stimuli          = 8        // in a run
	stimulusTime     = 8        // seconds, a whole number of frames at every rate tried
	usualFrame       = 1.0 / 64 // seconds
	errorFloor       = 1e-17    // stands for no error on a log scale
	exactBits        = 200      // the precision of the exact solution
)

var (
	halfLife = study.Measure{Key: "halfLife", Label: "half-life, in units of the signal's base"}
	logError = study.Measure{Key: "logError", Label: "log10 of the largest error"}
)

// A signalTrial is one signal under test.
type signalTrial struct {
	base       float64 // seconds, and the unit of the half-life
	gene, gain float64
	stretch    float64 // multiplies the signal's base, for a control
	frame      float64 // seconds
	euler      bool    // takes Euler steps in place of running a brain
}

func newSignalTrial(seed uint64) signalTrial {
	r := arena.Stream(seed, genomeStream)
	return signalTrial{
		base:    minBase + float64((maxBase-minBase)*r.Float64()),
		gain:    minGain + float64((maxGain-minGain)*r.Float64()),
		gene:    r.Float64(),
		stretch: 1,
		frame:   usualFrame,
	}
}

// tau returns the time constant that the signal should have, in seconds.
func (s signalTrial) tau() float64 { return s.stretch * s.base * (0.6 + float64(s.gene*s.gain)) }

// A stepper takes a signal through one frame, and returns its value.
type stepper func(target, dt float64) float64

// newStepper returns a signal that starts at 0.
func (s signalTrial) newStepper() (stepper, error) {
	if !s.euler {
		return s.newBrainStepper()
	}
	value := 0.0
	return func(target, dt float64) float64 {
		value += (target - value) * dt / s.tau()
		return value
	}, nil
}

func (s signalTrial) newBrainStepper() (stepper, error) {
	signal := gai.SignalSpec{Name: "memory", Sensor: "stimulus", Base: s.stretch * s.base, Gene: "patience", Gain: s.gain}
	spec := gai.Spec{
		Signals: []gai.SignalSpec{signal},
		Actions: []gai.ActionSpec{{Name: "rest", Gene: "patience", Tree: tree.Wait(tree.Const(1))}},
	}
	sensors := map[string]func(*float64) float64{"stimulus": func(x *float64) float64 { return *x }}
	profile, err := gai.Compile(spec, tree.Bindings[*float64]{Sensors: sensors})
	if err != nil {
		return nil, err
	}
	var stimulus, value float64
	brain, err := profile.NewBrain(&stimulus, gai.Genome{"patience": s.gene}, 0)
	if err != nil {
		return nil, err
	}
	return func(target, dt float64) float64 {
		stimulus = target
		if err := brain.Tick(dt); err != nil {
			return math.NaN() // which the runner refuses
		}
		for _, only := range brain.Signals() {
			value = only
		}
		return value
	}, nil
}

func (s signalTrial) run(seed uint64) (measures, error) {
	forError, err := s.newStepper()
	if err != nil {
		return nil, err
	}
	forHalfLife, err := s.newStepper()
	if err != nil {
		return nil, err
	}
	return measures{
		logError.Key: math.Log10(s.largestError(forError, seed)),
		halfLife.Key: timeToHalve(forHalfLife) / s.base,
	}, nil
}

// largestError compares the signal with the exact solution at the end of each random stimulus.
func (s signalTrial) largestError(step stepper, seed uint64) float64 {
	world := arena.Stream(seed, worldStream)
	kept := decay(stimulusTime / s.tau()) // the share of the gap to the target that outlasts a stimulus
	exact, worst := 0.0, errorFloor
	for range stimuli {
		target := world.Float64()
		value := 0.0
		for range int(stimulusTime / s.frame) {
			value = step(target, s.frame)
		}
		exact = target + float64((exact-target)*kept)
		worst = max(worst, math.Abs(value-exact))
	}
	return worst
}

// timeToHalve fills a signal, and times its fall to half in ordinary frames. It interpolates within the last.
func timeToHalve(step stepper) float64 {
	value := 0.0
	for value < 0.99 {
		value = step(1, usualFrame)
	}
	half := value / 2
	for elapsed := 0.0; ; elapsed += usualFrame {
		next := step(0, usualFrame)
		if next <= half || math.IsNaN(next) {
			return elapsed + usualFrame*(value-half)/(value-next)
		}
		value = next
	}
}

// decay returns e**-x from its series, owing nothing to the runtime's exp or the CPU's.
func decay(x float64) float64 {
	const terms = 200
	sum := big.NewFloat(1).SetPrec(exactBits)
	term := big.NewFloat(1).SetPrec(exactBits)
	for n := 1; n < terms; n++ {
		term.Mul(term, big.NewFloat(x))
		term.Quo(term, big.NewFloat(float64(n)))
		sum.Add(sum, term)
	}
	result, _ := sum.Quo(big.NewFloat(1), sum).Float64()
	return result
}
