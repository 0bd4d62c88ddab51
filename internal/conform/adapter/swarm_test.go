package adapter_test

import (
	"context"
	"encoding/json"
	"regexp"
	"testing"

	"github.com/gailab/gailab/conformance"
	"github.com/gailab/gailab/conformance/port"
	"github.com/gailab/gailab/internal/conform/adapter"
	"github.com/gailab/gailab/internal/core/vector"
)

type swarmPort struct{}

func (swarmPort) Close() error { return nil }

func (swarmPort) Call(_ context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
	result, refusal := adapter.HandleSwarm(method, params)
	if refusal != nil {
		return nil, (*port.Error)(refusal)
	}
	return result, nil
}

func conform(t *testing.T, options conformance.Options) {
	report, err := conformance.Run(t.Context(), func() port.Port { return swarmPort{} }, options)
	if err != nil {
		t.Fatal(err)
	}
	if !report.Conforms() {
		t.Errorf("%+v", report.Failures)
	}
}

func TestSwarmConforms(t *testing.T) { conform(t, conformance.Options{Seed: 1, Cases: 60}) }

func TestSwarmConformsOnThePortablePath(t *testing.T) {
	defer func() { vector.UseAVX2 = vector.HasAVX2 }()
	vector.UseAVX2 = false
	vectorised := regexp.MustCompile(`fuzz/(exp|score|pick|signal|tree|brain|squad|resume)`)
	conform(t, conformance.Options{Seed: 2, Cases: 40, Only: vectorised})
}
