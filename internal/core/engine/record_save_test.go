package engine

import (
	"encoding/json"
	"math"
	"testing"

	"github.com/gailab/gailab/internal/core/tape"
)

func TestARecordedSaveHasTheBytesOfAnyOther(t *testing.T) {
	numbers := []float64{0, math.Copysign(0, -1), 1, -0.1, 1.0 / 3, 1e-6, 9.99e-7, 1e-30, 5e-324, 1e9, 9.99e20, 1e21, 1e24}
	texts := []string{"", "attack", `"`, `\`, "<", ">", "&", "a\nb", "\x7f", "é", "\u2028", "\xff"}
	for i, x := range numbers {
		text := texts[i%len(texts)]
		save := Save{
			Format: 1, Kind: "brain", Profile: math.MaxUint32, Salt: 2, DecisionStream: 3, VerbStream: math.MaxUint32 - 1,
			Genome: map[string]float64{"b": x, "Z": 0.5, "a_": 1}, Signals: map[string]float64{},
			Order: text, Decisions: MaxCount, NaNReadings: 4, Clock: x, Timer: -x, Beat: true,
			Intent: savedIntent{"flee", None}, Active: savedIntent{"", math.MaxInt32}, Status: "idle",
			Nodes: []savedNode{}, Cooldowns: []savedCooldown{{"flee", 5, x, nil}},
		}
		format2 := save
		format2.Format, format2.Shape, format2.Cooling = 2, new(uint32(6)), []savedCooling{}
		full := format2
		full.Signals, full.Beat, full.Asked = map[string]float64{"threat": x, "hunger": 2}, false, true
		full.Nodes = []savedNode{{0, "running", x}, {7, "success", 0}}
		full.Cooldowns = []savedCooldown{{"flee", 5, x, new(uint32(0))}, {"rest", 0, 1, new(uint32(8))}}
		full.Cooling = []savedCooling{{"flee", x}, {"rest", 9}}
		for _, s := range []Save{save, format2, full} {
			var got tape.JSON
			s.writeJSON(&got)
			want, err := json.Marshal(s)
			if err != nil || string(got.Text) != string(want) {
				t.Errorf("got\n%s\nwant\n%s (%v)", got.Text, want, err)
			}
		}
	}
}
