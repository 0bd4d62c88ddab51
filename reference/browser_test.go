//go:build browser

package reference_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/gailab/gailab/conformance"
	"github.com/gailab/gailab/internal/child"
	"github.com/gailab/gailab/internal/conform/compare"
	"github.com/gailab/gailab/internal/wire"
)

const page = `<script type="module">
import { handle } from "./adapter.js";
const cases = await (await fetch("cases")).json();
const replies = cases.map(({ request }) => {
  try {
    return { result: handle(request.method, request.params) };
  } catch (error) {
    return { code: error.code ?? String(error) };
  }
});
await fetch("replies", { method: "POST", body: JSON.stringify(replies) });
</script>`

func TestGumpRunsUnchangedInABrowser(t *testing.T) {
	cases := slices.Collect(conformance.Vectors(conformance.Options{Seed: 1, Cases: 60}))
	replies := make(chan []byte, 1)
	site := http.NewServeMux()
	site.Handle("/", http.FileServer(http.Dir(".")))
	site.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, page) })
	site.HandleFunc("/cases", func(w http.ResponseWriter, _ *http.Request) { _ = json.NewEncoder(w).Encode(cases) })
	site.HandleFunc("/replies", func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		replies <- body
	})
	server := httptest.NewServer(site)
	defer server.Close()

	command := []string{
		"chromium", "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
		"--disable-background-networking", "--disable-component-update", "--disable-sync",
		"--remote-debugging-port=0", "--user-data-dir=" + t.TempDir(), server.URL,
	}
	if os.Geteuid() == 0 {
		command = append(command, "--no-sandbox") // Chromium will not start as root without it
	}
	browser, err := child.Start(command)
	if err != nil {
		t.Fatal(err)
	}
	defer browser.Stop(0)

	var got wire.List
	select {
	case body := <-replies:
		if err := json.Unmarshal(body, &got); err != nil || len(got) != len(cases) {
			t.Fatalf("%d replies to %d cases: %v", len(got), len(cases), err)
		}
	case <-time.After(2 * time.Minute):
		browser.Stop(0)
		t.Fatal("the page sent no replies\n", browser.Stderr())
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
