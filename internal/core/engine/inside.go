package engine

// Inside opens a *gai.Profile or a *gai.Brain to this module's own packages, so
// that gai need export no way in. Package gai sets it.
var Inside func(public any) any

// GameOf returns the game inside a *gai.Profile[A].
func GameOf[A any](profile any) *Game[A] { return Inside(profile).(*Game[A]) }

// AgentOf returns the agent inside a *gai.Brain[A].
func AgentOf[A any](brain any) *Agent[A] { return Inside(brain).(*Agent[A]) }
