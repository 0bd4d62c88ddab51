package cases

import (
	"reflect"
	"testing"

	"github.com/gailab/gailab/internal/wire"
)

// The keys of each half are those of section 9.6.
func TestSplit(t *testing.T) {
	const game = `"sensors":["x"],"verbs":["a"]`
	for _, c := range []struct {
		kind, params string
		step         int
		save, resume string
	}{
		{
			"brain", `{"profile":{},"genome":{"a":1},"salt":7,` + game + `,"steps":[{"dt":1},{"dt":2}]}`, 1,
			`{"of":"brain","profile":{},"genome":{"a":1},"salt":7,` + game + `,"steps":[{"dt":1}]}`,
			`{"of":"brain","profile":{},` + game + `,"steps":[{"dt":2}]}`,
		},
		{
			"squad", `{"profiles":[{}],` + game + `,"steps":[{"dt":1}]}`, 0,
			`{"of":"squad","profiles":[{}],` + game + `,"steps":[]}`,
			`{"of":"squad","profiles":[{}],` + game + `,"steps":[{"dt":1}]}`,
		},
		{
			"pool", `{"seed":1,"weights":{},"rate":0,"steps":[{}]}`, 1,
			`{"of":"pool","seed":1,"weights":{},"rate":0,"steps":[{}]}`,
			`{"of":"pool","steps":[]}`,
		},
	} {
		save, resume := Split(c.kind, decode(t, c.params), c.step)
		if !reflect.DeepEqual(save, decode(t, c.save)) || !reflect.DeepEqual(resume, decode(t, c.resume)) {
			t.Errorf("got %s and %s, want %s and %s", wire.Encode(save), wire.Encode(resume), c.save, c.resume)
		}
	}
}

func TestRefitMovesOnlyAFingerprintThatMatched(t *testing.T) {
	// By 3.5, this is the fingerprint of the profile below without its cadence.
	const withDefaultCadence = 901923075
	original := decode(t, `{"of":"brain","sensors":[],"verbs":["a"],"steps":[],
		"profile":{"format":1,"cadence":2,"actions":[{"name":"a","gene":"chaos"}]}}`)
	matching := fingerprints(original)[0]
	for saved, want := range map[float64]float64{matching: withDefaultCadence, 7: 7} {
		original["save"] = object{"profile": saved, "salt": saved}
		edited := wire.With(original, "profile", wire.Without(wire.At[object](original, "profile"), "cadence"))
		got := Refit(original, edited)["save"]
		if !reflect.DeepEqual(got, object{"profile": want, "salt": saved}) {
			t.Errorf("the fingerprint %.0f gave the save %s, want %.0f in its place", saved, wire.Encode(got), want)
		}
	}
}
