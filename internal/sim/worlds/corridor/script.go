package corridor

import (
	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/sim/arena"
)

// dashSeconds is the longest that the script runs for cover before it fires again.
const dashSeconds = 2

// script plays a drill: take each outpost in turn, and on contact fire a burst, get
// behind cover and fight from there. It never explores, regroups or withdraws to heal.
func script(side arena.Side) (arena.Team, error) {
	return arena.Pilots(side, func(agent *arena.Agent) (arena.Pilot, error) { return newDrill(side, agent), nil })
}

// A drill is the script's pilot for one soldier.
type drill struct {
	game  tree.Bindings[*arena.Agent]
	agent *arena.Agent
	// canShoot is kept at hand, as it is read in most frames.
	canShoot func(*arena.Agent) float64
	// verb is the present verb, or the last if not running, and seconds how long it has run.
	verb    string
	do      func(*arena.Agent, tree.Call) tree.Status
	running bool
	seconds float64
}

func newDrill(side arena.Side, agent *arena.Agent) *drill {
	return &drill{game: side.Game, agent: agent, canShoot: side.Game.Sensors["canShoot"]}
}

func (d *drill) reads(sensor string) float64 { return d.game.Sensors[sensor](d.agent) }

func (d *drill) is(sensor string) bool { return d.reads(sensor) > 0 }

func (d *drill) Tick(dt float64) (tree.Status, error) {
	if d.running && d.interrupted() {
		d.Halt()
	}
	if !d.running {
		d.verb = d.choose()
		d.seconds = 0
		d.do = d.game.Verbs[d.verb]
	}
	status := d.do(d.agent, tree.Call{Dt: dt, First: !d.running, Target: -1})
	d.running = status == tree.Running
	d.seconds += dt
	return status, nil
}

// interrupted reports whether the running verb should be dropped.
func (d *drill) interrupted() bool {
	switch d.verb {
	case "takeCover":
		return d.seconds > dashSeconds
	case "advance", "capture", "hold":
		return d.canShoot(d.agent) > 0 && !d.is("friendInLine")
	}
	return false
}

// choose returns the next verb to run.
func (d *drill) choose() string {
	switch {
	case d.verb == "shoot" && !d.is("inCover") && d.is("seesEnemy") && d.is("canTakeCover"):
		return "takeCover"
	case d.is("canShoot") && !d.is("friendInLine"):
		return "shoot"
	case d.reads("ammo") < 0.5 && d.is("canReload"):
		return "reload"
	case !d.is("ammo") && d.is("canFallBack"):
		return "fallBack"
	case d.is("canShoot") && d.is("inCover"):
		return "hold"
	case d.is("canCapture"):
		return "capture"
	}
	return "advance"
}

func (d *drill) Halt() {
	if d.running {
		d.game.Halts[d.verb](d.agent, -1)
	}
	d.running = false
}

func (d *drill) Mind() arena.Mind { return arena.Mind{Doing: d.verb} }
