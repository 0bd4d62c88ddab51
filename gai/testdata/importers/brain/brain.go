// Package brain imports only one of our packages, as a game's may.
package brain

import "github.com/gailab/gailab/gai"

var _ = (*gai.Brain[int]).Tick
