// Package runner imports only one of our packages, as a game's may.
package runner

import "github.com/gailab/gailab/gai/tree"

var _ = (*tree.Runner[int]).Tick
