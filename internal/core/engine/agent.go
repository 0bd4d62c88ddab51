package engine

import (
	"maps"
	"slices"

	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/core/tape"
)

// An Agent runs a Game for one of the game's values.
type Agent[A any] struct {
	Game  *Game[A]
	Self  A            // the game's own value, which its sensors and verbs are given
	dt    float64      // of the act that is under way
	Track *tape.Track  // where the agent is recorded, if it is
	call  *tape.Writer // the writer on which its think, act or halt is open
	State
}

// Start turns a into a new agent (section 5.1).
func (a *Agent[A]) Start(game *Game[A], self A, genome kernel.Genome, salt uint32) error {
	if err := game.CheckGenome(genome); err != nil {
		return err
	}
	a.start(game, self, maps.Clone(genome), salt)
	return nil
}

func (a *Agent[A]) start(game *Game[A], self A, genome kernel.Genome, salt uint32) {
	*a = Agent[A]{Game: game, Self: self, State: game.NewState()}
	game.Seed(&a.State, genome, salt)
}

// Halt stops the active tree and drops the intent (section 5.6).
func (a *Agent[A]) Halt() {
	if a.Game == nil { // a zero Brain or Runner has nothing to halt
		return
	}
	if a.busy || a.thinking {
		a.haltWhenDone = true
		return
	}
	if a.Track != nil {
		a.openHalt()
	}
	a.busy = true
	a.finishHalt()
}

// finishHalt tells every running verb, even if some of their halts panic (section 5.7).
func (a *Agent[A]) finishHalt() {
	defer func() {
		if a.busy {
			a.finishHalt()
		}
	}()
	a.haltActiveTree()
	a.busy, a.haltWhenDone = false, false
	a.Intent, a.Active = NoIntent, NoIntent
	a.Status = Idle
	a.Asked = true
	if a.call != nil {
		a.endCall()
	}
}

func (a *Agent[A]) haltActiveTree() {
	a.shortcut = nil
	if a.Active.Action != None {
		a.halt(&a.Game.ActionTable[a.Active.Action].Tree[0])
	}
}

// SetOrder names the ordered action, or none with "".
func (a *Agent[A]) SetOrder(name string) {
	if name != a.Order {
		a.Order = name
		a.Ordered = slices.Index(a.Game.Actions, name)
		a.Track.Text(tape.Order, name)
	}
}

// RequestDecision makes the next think decide.
func (a *Agent[A]) RequestDecision() {
	a.Asked = true
	a.Track.Event(tape.Ask)
}

// ActionName returns the name of an intent's action, or "".
func (p *Program) ActionName(intent Intent) string {
	if intent.Action == None {
		return ""
	}
	return p.Actions[intent.Action]
}
