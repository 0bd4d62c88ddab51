package engine

// The types gai.Profile and gai.Brain are defined as the two below. A defined type keeps the hidden field and
// loses the methods, so users see neither. This module's packages convert the pointer back and call Open.

// A SealedGame is what a gai.Profile is made of.
type SealedGame[A any] struct{ game *Game[A] }

// Seal hides a game.
func Seal[A any](game *Game[A]) *SealedGame[A] { return &SealedGame[A]{game} }

// Open returns the game, which is nil in a profile that was never loaded.
func (s *SealedGame[A]) Open() *Game[A] { return s.game }

// A SealedAgent is what a gai.Brain is made of.
type SealedAgent[A any] struct{ agent Agent[A] }

// Open returns the agent, whose Game is nil in a brain that was not made from a profile.
func (s *SealedAgent[A]) Open() *Agent[A] { return &s.agent }
