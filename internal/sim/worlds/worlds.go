// Package worlds lists our three worlds, for the claims and the commands to play. Its tests check what
// package arena asks of every world.
package worlds

import (
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/worlds/colony"
	"github.com/gailab/gailab/internal/sim/worlds/corridor"
	"github.com/gailab/gailab/internal/sim/worlds/market"
)

// The worlds. Nothing changes them.
var (
	Colony   = colony.World()
	Corridor = corridor.World()
	Market   = market.World()
	All      = []*arena.World{Colony, Corridor, Market}
)
