package property

import "github.com/gailab/gailab/internal/conform/cases"

// lawGroups holds the laws by area, each area after those that it builds on.
var lawGroups = [][]Law{
	seedLaws, scoreLaws, softmaxLaws, signalLaws, evolutionLaws,
	treeLaws, brainLaws, determinismLaws, squadLaws, poolLaws, resumeLaws,
	format2Laws, curveLaws, coolingLaws, patchLaws,
}

// anyCase returns the generator of a method's accepted cases.
func anyCase(method string) func(*cases.Gen) object {
	return func(g *cases.Gen) object { return g.Params(method) }
}

// caseWhere is anyCase for a law that says little of the other cases.
func caseWhere(method string, wanted func(params object) bool) func(*cases.Gen) object {
	return func(g *cases.Gen) object {
		for {
			if params := g.Params(method); wanted(params) {
				return params
			}
		}
	}
}
