package gai

import (
	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/jsondoc"
)

// A Profile is a compiled set of actions and signals, joined to a game whose
// value for an agent has type A. Any number of brains share one.
type Profile[A any] engine.SealedGame[A]

func (p *Profile[A]) game() *engine.Game[A] { return (*engine.SealedGame[A])(p).Open() }

// Load compiles a profile of format 1 or 2 from UTF-8 JSON. The error lists every problem with
// its place, one to a line.
//
// A profile is at most 1 MiB, with at most 256 actions, 256 signals, 256 extra
// genes and 10,000 nodes, in trees at most 64 deep.
func Load[A any](text []byte, game tree.Bindings[A]) (*Profile[A], error) {
	root, err := jsondoc.Parse("profile", text, engine.MaxProfileBytes)
	if err != nil {
		return nil, err
	}
	bound, err := engine.Bind(root, engine.ReadProfile, game.Sensors, game.Verbs, game.Halts)
	if err != nil {
		return nil, err
	}
	bound.KeepText(string(text))
	return (*Profile[A])(engine.Seal(bound)), nil
}

// Compile is Load for a profile built in code.
func Compile[A any](spec Spec, game tree.Bindings[A]) (*Profile[A], error) {
	text, err := spec.MarshalJSON()
	if err != nil {
		return nil, err
	}
	return Load(text, game)
}

// Fingerprint identifies how the profile behaves. A save always resumes whole
// under a profile with the same fingerprint.
func (p *Profile[A]) Fingerprint() uint32 { return p.game().Fingerprint }
