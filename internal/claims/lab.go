package claims

import (
	"github.com/gailab/gailab/internal/lab"
	"github.com/gailab/gailab/internal/sim/worlds"
)

// Lab returns the lab that has our worlds, and tests the claims of GAI's overview.
func Lab() *lab.Lab {
	return &lab.Lab{
		Program: "experiment", Title: "GAI's claims, tested", Worlds: worlds.All, Claims: All,
		Caveat: "These are our worlds and our tests. We have the published overview of GAI, but not its code, its report GAI-TR-1.0, " +
			"its simulations or its data. A verdict says whether a claim held in our implementation and our set-up. " +
			"It cannot say what happened in theirs.",
		Method: "The thresholds are ours, and each rule was fixed before the claim's first full run. Effects, notes and tables carry no verdict, and some were chosen once the results were in. " +
			"A language model wrote each world, with its script and its GAI profile, from a description of the world and of what would be measured in it, but without the rules.",
	}
}
