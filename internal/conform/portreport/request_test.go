package portreport

import (
	"strings"
	"testing"
)

func TestALongRequestShowsTheEndsOfItsLists(t *testing.T) {
	got := request([]byte(`{"method":"pick","params":{"scores":[1,` + strings.Repeat("0,", 998) + `2],"draw":0.5}}`))
	if want := `pick {"scores":[1,0,"... 996 more ...",0,2],"draw":0.5} (2023 bytes in all)`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
