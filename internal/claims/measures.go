package claims

import (
	"github.com/gailab/gailab/internal/evidence/figure"
	"github.com/gailab/gailab/internal/evidence/study"
)

// measures are what one trial gives, by the measure's key.
type measures = map[string]float64

var score = study.Measure{Key: "score", Label: "score"}

// An average gathers a share or a mean over a run's episodes.
type average struct{ sum, count float64 }

func (a *average) add(x float64) {
	a.sum += x
	a.count++
}

func (a average) value() float64 { return a.sum / a.count }

// put stores the average as a measure, unless there was nothing to count.
func (a average) put(into measures, m study.Measure) {
	if a.count > 0 {
		into[m.Key] = a.value()
	}
}

func indicator(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// curveChart draws one curve as several arms measured it.
func curveChart(curve *study.Curve, lines ...figure.Series) figure.Chart {
	return figure.Chart{XLabel: curve.Variable, YLabel: curve.Label, Series: lines}
}
