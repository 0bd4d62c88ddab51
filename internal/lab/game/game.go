// Package game is the one thing that the lab asks of a world: play this episode, and give each agent's stats.
// [FromWorld] has one of our worlds or a user's Go world answer, and [Start] an outside program.
// Sweeps, evolutions, comparisons and searches all work through a [Game].
package game

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/jsondoc"
	"github.com/gailab/gailab/internal/sim/arena"
)

// A Game plays episodes. An outside one marshals to all that the lab can see of it, which a shard stores.
type Game struct {
	Name  string `json:"name"`
	About string `json:"about,omitempty"`
	// Agents is how many an outside game has. It is 0 for a Go world, whose episodes decide that.
	Agents int `json:"agents"`
	// Profile is the JSON of the game's own profile, which may not have been checked.
	Profile json.RawMessage `json:"-"`
	Sensors []string        `json:"sensors"`
	Verbs   []string        `json:"verbs"`
	// Weights has every stat.
	Weights map[string]float64 `json:"weights"`
	Numbers []arena.Number     `json:"numbers,omitempty"`
	// Controllers name the game's other ways to play.
	Controllers []string `json:"controllers,omitempty"`
	// Fingerprint is a hash of an outside game's hello and first episode. It stands in for the source, which the lab cannot see.
	Fingerprint string `json:"fingerprint,omitempty"`
	// Unrepeatable is set if one episode has given two results.
	Unrepeatable bool `json:"unrepeatable,omitempty"`
	// Squads is set if the agents are known to share an order.
	Squads bool `json:"-"`
	// Play may be called from several goroutines at once.
	Play func(seed uint64, entrant Entrant) (Outcome, error) `json:"-"`

	probe func(seed uint64, entrant Entrant, sharded bool) error
}

// An Entrant is one way to play a game: all that an episode needs but its seed.
type Entrant struct {
	// Profile is JSON on one line, which the game has accepted. Genes and Actions are that profile's.
	Profile        json.RawMessage
	Genes, Actions []string
	Genomes        arena.Genomes
	// Numbers has every one of the game's.
	Numbers arena.Values
	// Controller, if set, is one of the game's, which plays in place of the profile.
	Controller string
	// Record, if set, is the absolute path at which an outside game is asked to write a recording.
	Record string
}

// An Outcome is what an episode gave.
type Outcome struct {
	// Stats are by agent. One that is left out is 0.
	Stats []map[string]float64
	// Variety is the entropy of the verbs used, in bits. Shares has each action's share of the picks.
	// The lab sees neither in an outside game, and no picks but GAI's.
	Variety float64
	Shares  map[string]float64
}

// Outside reports whether the game is another program.
func (g *Game) Outside() bool { return g.Agents > 0 }

// Probe has an outside game play one episode twice, and sets its Fingerprint and Unrepeatable.
// A command calls it once its inputs are checked, and before it opens a journal.
func (g *Game) Probe(seed uint64, entrant Entrant, sharded bool) error {
	if g.probe == nil {
		return nil
	}
	return g.probe(seed, entrant, sharded)
}

// Stats returns the names of the game's stats, sorted.
func (g *Game) Stats() []string { return slices.Sorted(maps.Keys(g.Weights)) }

// Title names the game in a sentence.
func (g *Game) Title() string {
	if g.Outside() {
		return fmt.Sprintf("game “%s”", g.Name)
	}
	return g.Name
}

// OwnProfile returns the game's profile, laid out for people to edit.
func (g *Game) OwnProfile() ([]byte, error) {
	if !g.Outside() {
		return g.Profile, nil
	}
	if g.Profile == nil {
		return nil, errors.New("the game's reply to hello has no profile; add one there, or give --profile")
	}
	var text bytes.Buffer
	err := json.Indent(&text, g.Profile, "", "  ")
	return append(text.Bytes(), '\n'), err
}

// Compile checks a profile against the game's sensors and verbs.
func (g *Game) Compile(profile []byte) (*engine.Program, error) {
	root, err := jsondoc.Parse("profile", profile, engine.MaxProfileBytes)
	if err != nil {
		return nil, err
	}
	return engine.ReadProfile(root, g.Sensors, g.Verbs)
}
