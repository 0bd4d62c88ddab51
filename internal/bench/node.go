package bench

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/gailab/gailab/internal/child"
	"github.com/gailab/gailab/reference"
)

// peersFolder is where a checkout has the scripts, and where npm installs their packages.
const peersFolder = "internal/bench/peers"

//go:embed peers/*.js peers/package.json peers/standard.json
var peerFiles embed.FS

//go:embed peers/standard.json
var standardProfile []byte

// peers runs the sides that are written in JavaScript.
type peers struct {
	// scripts is a temporary folder, laid out as a checkout so that the scripts' imports hold.
	scripts string
	// packages is the folder that holds node_modules.
	packages string
}

func unpackPeers(source string) (*peers, error) {
	packages, err := filepath.Abs(filepath.Join(source, peersFolder))
	if err != nil {
		return nil, err
	}
	scripts, err := os.MkdirTemp("", "gai-bench-")
	if err != nil {
		return nil, err
	}
	p := &peers{scripts, packages}
	if err := errors.Join(
		os.CopyFS(filepath.Join(scripts, filepath.Dir(peersFolder)), peerFiles),
		writeFile(filepath.Join(scripts, "reference", "gump.js"), []byte(reference.Gump)),
		writeFile(filepath.Join(scripts, "package.json"), []byte(`{"type": "module"}`)),
	); err != nil {
		p.remove()
		return nil, err
	}
	return p, nil
}

func (p *peers) remove() { _ = os.RemoveAll(p.scripts) } // a folder left behind does no harm

// version returns that of an installed npm package, or "".
func (p *peers) version(name string) string {
	var manifest struct{ Version string }
	text, err := os.ReadFile(filepath.Join(p.packages, "node_modules", name, "package.json"))
	if err != nil || json.Unmarshal(text, &manifest) != nil {
		return ""
	}
	return manifest.Version
}

// side runs a script under Node, with the operations in a step. It needs the named npm package, if any.
func (p *peers) side(name, work, script, npmPackage string, ops int) side {
	return side{name, work, func(ctx context.Context) (*runner, error) {
		if npmPackage != "" && p.version(npmPackage) == "" {
			return nil, skip(npmPackage + " is not installed; `make bench` installs it")
		}
		if _, err := exec.LookPath("node"); err != nil {
			return nil, skip("Node is not installed")
		}
		process, err := child.Start([]string{"node", filepath.Join(p.scripts, peersFolder, script), fmt.Sprint(ops), p.packages})
		if err != nil {
			return nil, err
		}
		r := nodeRunner(ctx, process)
		if _, err := r.run(0); err != nil { // waits for the set-up, which must not overlap another side's round
			r.close()
			return nil, err
		}
		return r, nil
	}}
}

// nodeRunner speaks to peers/serve.js.
func nodeRunner(ctx context.Context, process *child.Process) *runner {
	replies, release := json.NewDecoder(process.Stdout), context.AfterFunc(ctx, func() { process.Stop(0) })
	ask := func(request, reply any) error {
		_, err := fmt.Fprintln(process.Stdin, request)
		if err == nil {
			err = replies.Decode(reply)
		}
		if err != nil {
			process.Stop(time.Second)
			return fmt.Errorf("node gave no reply (%s): %s", process.Status(), process.Stderr())
		}
		return nil
	}
	return &runner{
		run:      func(steps int) (seconds []float64, err error) { err = ask(steps, &seconds); return seconds, err },
		checksum: func() (sum uint32, err error) { err = ask("checksum", &sum); return sum, err },
		close:    func() { release(); process.Stop(time.Second) },
	}
}

func writeFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o644)
}
