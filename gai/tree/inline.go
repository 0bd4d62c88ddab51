package tree

import "github.com/gailab/gailab/internal/core/engine"

// This lets a game's package inline the engine's small functions, as internal/core/engine/inline.go explains.
var _ = (*engine.Agent[struct{}]).Tick
