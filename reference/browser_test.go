//go:build browser

package reference_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"

	"github.com/gailab/gailab/conformance"
	"github.com/gailab/gailab/internal/conform/compare"
	"github.com/gailab/gailab/internal/dev/browser"
	"github.com/gailab/gailab/internal/wire"
)

const page = `<script type="module">
import { handle } from "./adapter.js";
const cases = await (await fetch("cases")).json();
window.replies = cases.map(({ request }) => {
  try {
    return { result: handle(request.method, request.params) };
  } catch (error) {
    return { code: error.code ?? String(error) };
  }
});
</script>`

func TestGumpRunsUnchangedInABrowser(t *testing.T) {
	cases := slices.Collect(conformance.Vectors(conformance.Options{Seed: 1, Cases: 60}))
	site := http.NewServeMux()
	site.Handle("/", http.FileServer(http.Dir(".")))
	site.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, page) })
	site.HandleFunc("/cases", func(w http.ResponseWriter, _ *http.Request) { _ = json.NewEncoder(w).Encode(cases) })
	server := httptest.NewServer(site)
	defer server.Close()

	p := browser.Open(t, server.URL, 800, 600)
	p.Await("window.replies")
	got := browser.Eval[wire.List](p, "replies")
	if len(got) != len(cases) {
		t.Fatalf("%d replies to %d cases", len(got), len(cases))
	}
	for i, c := range cases {
		reply, _ := wire.Decode(c.Reply)
		want := wire.Object{"result": reply["result"]}
		if reply["error"] != nil {
			want = wire.Object{"code": wire.At[float64](reply, "error", "code")}
		}
		if d := compare.Exact(want, got[i]); d != nil {
			t.Fatalf("%s: %+v\n%.500s", c.Test, d, c.Request)
		}
	}
}
