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
	source  string // the checkout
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
	p := &peers{scripts, source, packages}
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

// side runs a script under Node, with the operations in a step and any more arguments. It needs the named npm package, if any.
func (p *peers) side(name, work, script, npmPackage string, ops int, args ...string) side {
	return side{name, work, func(ctx context.Context) (*runner, error) {
		if npmPackage != "" && p.version(npmPackage) == "" {
			return nil, skip(npmPackage + " is not installed; `make bench` installs it")
		}
		if _, err := exec.LookPath("node"); err != nil {
			return nil, skip("Node is not installed")
		}
		command := []string{"node", filepath.Join(p.scripts, peersFolder, script), fmt.Sprint(ops), p.packages}
		return startPeer(ctx, append(command, args...))
	}}
}

func writeFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o644)
}
