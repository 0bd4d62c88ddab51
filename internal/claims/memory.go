package claims

import (
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/sim/arena"
)

const (
	minBase, maxBase = 0.5, 4.0
	minGain, maxGain = 0.5, 2.0
	// A stimulus holds for stimulusTime seconds, a whole number of frames at every rate tried.
	stimulusTime, stimuli = 8, 8
	errorFloor            = 1e-17 // stands for no error on a log scale
	usualFrame            = 1.0 / 64
)

var (
	halfLife = study.Measure{Key: "halfLife", Label: "half-life, in units of the signal's base"}
	logError = study.Measure{Key: "logError", Label: "log10 of the largest error"}
)

func memory() *study.Claim {
	const (
		geared, flat, doubled = "gain from 0.5 to 2", "gain 0", "base doubled"
		leaky, euler          = "GAI's signal", "Euler step"

		longer, accurate = 0.1, -3.0
	)
	genes := []float64{0, 0.25, 0.5, 0.75, 1}
	frames := []float64{1.0 / 256, usualFrame, 1.0 / 16, 0.25, 1, 2, 4, stimulusTime}
	byGene := func(name string, change func(*signalTrial)) []study.Arm {
		return series(name, genes, func(gene float64, seed uint64) (measures, error) {
			s := newSignalTrial(seed)
			s.gene = gene
			change(&s)
			return s.run(seed)
		})
	}
	byFrame := func(name string, euler bool) []study.Arm {
		return series(name, frames, func(frame float64, seed uint64) (measures, error) {
			s := newSignalTrial(seed)
			s.frame, s.euler = frame, euler
			return s.run(seed)
		})
	}
	var stable []study.Condition
	for _, frame := range []float64{stimulusTime, 1, frames[0]} {
		stable = append(stable, study.Condition{Label: fmt.Sprintf("Log10 of the largest error, with frames of %.3g s", frame),
			Measure: logError.Key, Cell: at(leaky, frame), Rule: study.Below(accurate), Scan: []string{leaky}})
	}
	return &study.Claim{
		ID: "memory", Title: "Genes set memory, at any frame rate",
		Statement: "A gene sets how long a signal lasts, and the signal is stable at any frame time.",
		Setup: fmt.Sprintf("Each run gives one brain a signal with a random base (%v to %v s), gain (%v to %v) and gene. ", minBase, maxBase, minGain, maxGain) +
			"Its half-life is timed from full strength to half. " +
			fmt.Sprintf("Its error is the largest gap to the exact solution, worked in 200-bit arithmetic, over %d random stimuli of %d s each. ", stimuli, stimulusTime) +
			"Beside it is the usual shortcut, an Euler step: value += (target − value) × dt / τ.",
		Limits: "Both parts follow from the formula, so they test the runtime more than the idea. Stimuli here change only between frames. " +
			"One that comes and goes within a long frame is missed, whatever the formula.",
		Runs: 100, QuickRuns: study.MinRuns, Variable: "gene",
		OtherVariables: map[string]string{leaky: "frame time (s)", euler: "frame time (s)"},
		Measures:       []study.Measure{halfLife, logError},
		Arms: slices.Concat(
			byGene(geared, func(*signalTrial) {}), byGene(flat, func(s *signalTrial) { s.gain = 0 }), byGene(doubled, func(s *signalTrial) { s.stretch = 2 }),
			byFrame(leaky, false), byFrame(euler, true)),
		Parts: []study.Part{
			{Statement: "A higher gene holds a signal for longer", Conditions: []study.Condition{
				{Label: "Half-life at gene 1 less that at gene 0, in units of the base", Measure: halfLife.Key, Cell: at(geared, 1), Less: new(at(geared, 0)), Rule: study.Above(longer)},
			}},
			{Statement: "The signal is right at any frame time", Conditions: stable},
		},
		Effects: []study.Condition{
			{Label: fmt.Sprintf("Log10 of the largest error of an Euler step, at %v frames a second", 1/usualFrame), Measure: logError.Key, Cell: at(euler, usualFrame)},
		},
		Controls: []study.Condition{
			{Label: "Must find nothing: the same difference in half-life, with gain 0", Measure: halfLife.Key, Cell: at(flat, 1), Less: new(at(flat, 0)), Rule: study.Within(longer)},
			{Label: "Must find it: the difference in half-life made by doubling the base", Measure: halfLife.Key, Cell: at(doubled, 0), Less: new(at(geared, 0)), Rule: study.Above(longer)},
			{Label: "Must find nothing: log10 of the error at an ordinary frame rate", Measure: logError.Key, Cell: at(leaky, usualFrame), Rule: study.Below(accurate)},
			{Label: fmt.Sprintf("Must find it: log10 of the error of an Euler step, with frames of %d s", stimulusTime), Measure: logError.Key, Cell: at(euler, stimulusTime), Rule: study.Above(accurate)},
		},
		Figures: []study.Figure{
			{Name: "half-life", Measure: halfLife.Key, Series: []string{geared, flat}, Caption: "How long a signal takes to fall by half, against its gene."},
			{Name: "frames", Measure: logError.Key, Series: []string{leaky, euler}, LogX: true, Threshold: new(accurate),
				Caption: "The largest error against the frame time. A signal is from 0 to 1, so an error above 0 on this scale is a signal that has blown up."},
		},
	}
}

// A signalTrial is one signal under test. Its base is stretched for a control.
type signalTrial struct {
	base, gene, gain, stretch, frame float64
	euler                            bool
}

func newSignalTrial(seed uint64) signalTrial {
	r := arena.Stream(seed, genomeStream)
	return signalTrial{
		base: minBase + float64((maxBase-minBase)*r.Float64()), gain: minGain + float64((maxGain-minGain)*r.Float64()),
		gene: r.Float64(), stretch: 1, frame: usualFrame,
	}
}

func (s signalTrial) tau() float64 { return s.stretch * s.base * (0.6 + float64(s.gene*s.gain)) }

// A stepper takes a signal through one frame, and returns its value.
type stepper func(target, dt float64) float64

func (s signalTrial) newStepper() (stepper, error) {
	value := 0.0
	if s.euler {
		return func(target, dt float64) float64 {
			value += (target - value) * dt / s.tau()
			return value
		}, nil
	}
	profile, err := gai.Compile(gai.Spec{
		Signals: []gai.SignalSpec{{Name: "memory", Sensor: "stimulus", Base: s.stretch * s.base, Gene: "patience", Gain: s.gain}},
		Actions: []gai.ActionSpec{{Name: "rest", Gene: "patience", Tree: tree.Wait(tree.Const(1))}},
	}, tree.Bindings[*float64]{Sensors: map[string]func(*float64) float64{"stimulus": func(x *float64) float64 { return *x }}})
	if err != nil {
		return nil, err
	}
	var stimulus float64
	brain, err := profile.NewBrain(&stimulus, gai.Genome{"patience": s.gene}, 0)
	return func(target, dt float64) float64 {
		if stimulus = target; brain.Tick(dt) != nil {
			return math.NaN() // which the runner refuses
		}
		for _, value = range brain.Signals() {
		}
		return value
	}, err
}

func (s signalTrial) run(seed uint64) (measures, error) {
	step, err := s.newStepper()
	if err != nil {
		return nil, err
	}
	world, kept := arena.Stream(seed, worldStream), decay(stimulusTime/s.tau())
	exact, worst := 0.0, errorFloor
	for range stimuli {
		target, value := world.Float64(), 0.0
		for range int(stimulusTime / s.frame) {
			value = step(target, s.frame)
		}
		exact = target + float64((exact-target)*kept)
		worst = max(worst, math.Abs(value-exact))
	}
	if step, err = s.newStepper(); err != nil {
		return nil, err
	}
	return measures{logError.Key: math.Log10(worst), halfLife.Key: timeToHalve(step) / s.base}, nil
}

// timeToHalve fills a signal, and times its fall to half in ordinary frames.
func timeToHalve(step stepper) float64 {
	value := 0.0
	for value < 0.99 {
		value = step(1, usualFrame)
	}
	for half, elapsed := value/2, 0.0; ; elapsed += usualFrame {
		next := step(0, usualFrame)
		if next <= half || math.IsNaN(next) {
			return elapsed + usualFrame*(value-half)/(value-next)
		}
		value = next
	}
}

// decay returns e**-x from its series, owing nothing to the runtime's exp or the CPU's.
func decay(x float64) float64 {
	const bits, terms = 200, 200
	sum, term := big.NewFloat(1).SetPrec(bits), big.NewFloat(1).SetPrec(bits)
	for n := 1; n < terms; n++ {
		sum.Add(sum, term.Quo(term.Mul(term, big.NewFloat(x)), big.NewFloat(float64(n))))
	}
	result, _ := sum.Quo(big.NewFloat(1), sum).Float64()
	return result
}
