package engine

// An Agent is generic, so its methods are compiled in the game's package. There Go can inline a small function of ours only if
// each package on the chain of imports has inlined it too. So this package, tree and gai each compile one Agent, which the linker drops.
var _ = (*Agent[struct{}]).Tick
