package lab

import (
	"io/fs"

	"github.com/gailab/gailab/internal/claims"
	"github.com/gailab/gailab/internal/sim/worlds"
)

// Committed holds our results.json. Package reports sets it, as only that folder can embed the file.
var Committed fs.FS

// Ours returns the lab that tests the claims of GAI's overview.
func Ours() *Lab {
	return &Lab{
		Program: "experiment", Title: "GAI's claims, tested", Worlds: worlds.All, Claims: claims.All, Committed: Committed,
		Caveat: "These are our worlds and our tests. We have the published overview of GAI, but not its code, its report GAI-TR-1.0, " +
			"its simulations or its data. A verdict says whether a claim held in our implementation and our set-up. " +
			"It cannot say what happened in theirs.",
		Method: "The thresholds are ours, and each rule was fixed before the claim's first full run. Effects, notes and tables carry no verdict, and some were chosen once the results were in. " +
			"A language model wrote each world, with its script and its GAI profile, from a description of the world and of what would be measured in it, but without the rules.",
	}
}
