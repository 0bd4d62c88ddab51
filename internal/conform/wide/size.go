package wide

import (
	"slices"

	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/wire"
)

// The limits of section 3.4.
const mostNodes, mostDepth = 10000, 64

// A ladder lists the size of each case of a family. Each rung is a little past a machine boundary, so that several
// of a case's own parts are beyond it, or else is the limit of the spec.
type ladder []int

func rungs(casesEach int, sizes ...int) (l ladder) {
	for _, size := range sizes {
		l = append(l, slices.Repeat([]int{size}, casesEach)...)
	}
	return l
}

func (l ladder) then(casesEach int, sizes ...int) ladder {
	return slices.Concat(l, rungs(casesEach, sizes...))
}

// everyOther keeps half of the cases, the last among them.
func (l ladder) everyOther() (half ladder) {
	for i := (len(l) + 1) % 2; i < len(l); i += 2 {
		half = append(half, l[i])
	}
	return half
}

var (
	to256  = rungs(2, 20, 36, 70, 132).then(8, 256)
	to1030 = rungs(2, 20, 36, 70, 132).then(6, 262).then(1, 1030)
)

// A growth is a way to make one dimension of a scene any size.
type growth struct {
	name   string
	kind   string // of the scene
	ladder ladder
	grow   func(s *scene, n int)
}

var growths = []growth{
	{"actions", "brain", to256, (*scene).growActions},
	{"genes", "brain", to256, (*scene).growGenes},
	{"signals", "brain", to256, (*scene).growSignals},
	{"sensors", "brain", to1030, (*scene).growSensors},
	{"verbs", "brain", to1030, (*scene).growVerbs},
	{"gate", "brain", rungs(4, 5, 9).then(8, 16), (*scene).growGates},
	{"names", "brain", rungs(4, 9, 17, 33).then(12, 64), (*scene).growNames},
	{"order", "brain", rungs(4, 65, 130, 260).then(2, 1030, 65600), (*scene).growOrders},
	{"nodes", "brain", rungs(2, 36, 70, 132).then(6, 262).then(1, 1030).then(1, mostNodes), (*scene).growNodes},
	{"steps", "brain", rungs(3, 70, 300).then(1, 1100), (*scene).growSteps},

	{"children", "tree", rungs(2, 20, 36, 70, 132).then(8, 262).then(1, 1030, mostNodes), (*scene).growChildren},
	{"successes", "tree", rungs(1, 36, 70, 132).then(8, 262), growParallel("success")},
	{"failures", "tree", rungs(1, 36, 70, 132).then(6, 262), growParallel("failure")},
	{"branches", "tree", rungs(2, 20, 70).then(2, 262).then(1, 1030), growParallel("running")},
	{"outcomes", "tree", rungs(2, 36, 132).then(2, 262), growParallel("success", "failure", "running")},
	{"depth", "tree", rungs(4, 17, 33).then(32, mostDepth), (*scene).growDepth},
	{"cooldowns", "tree", rungs(2, 20, 36, 70, 132).then(6, 262).then(1, 2400), (*scene).growCooldowns},
	{"args", "tree", rungs(4, 5, 9, 16), (*scene).growArgs},
	{"agents", "tree", rungs(2, 20, 70, 262), (*scene).growAgents},

	{"members", "squad", rungs(4, 10, 20, 36, 70).then(2, 132).then(4, 262).then(1, 1030), (*scene).growMembers},
	{"profiles", "squad", rungs(2, 5, 20).then(1, 262), (*scene).growProfiles},
	{"names", "squad", rungs(2, 17, 33).then(6, 64), (*scene).growNames},
	{"order", "squad", rungs(2, 65, 260, 1030).then(1, 65600), (*scene).growOrders},
	{"actions", "squad", rungs(2, 36, 132, 256), (*scene).growActions},
	{"steps", "squad", rungs(2, 70, 300), (*scene).growSteps},
}

// scene returns a grown scene. A large one has fewer steps, to bound its cost.
func (d growth) scene(g *cases.Gen, kind string, n int) *scene {
	const tries, work = 3, 2000
	mostSteps := max(6, work/n)
	if kind == "squad" {
		mostSteps /= 3
	}
	s := newScene(g, kind, tries, max(3, mostSteps))
	d.grow(s, n)
	return s
}

// unsaved names the growths that leave a save as it was.
var unsaved = []string{"sensors", "verbs", "gate", "args", "agents", "profiles", "steps"}

// sizeFamilies has two families for most growths: one plays the scene, and the other resumes it midway.
func sizeFamilies() (families []Family) {
	for _, d := range growths {
		families = append(families, sizeFamily(d.kind, d.name, d.ladder, func(g *cases.Gen, n int) object {
			return d.scene(g, d.kind, n).params
		}))
		if slices.Contains(unsaved, d.name) {
			continue
		}
		saved := d.kind
		if saved == "tree" {
			saved = "brain"
		}
		families = append(families, sizeFamily("resume", saved+"-"+d.name, d.ladder.everyOther(), func(g *cases.Gen, n int) object {
			return d.scene(g, saved, n).resumed()
		}))
	}
	for _, d := range poolGrowths {
		families = append(families,
			sizeFamily("pool", d.name, d.ladder, func(g *cases.Gen, n int) object { return poolCase(g, d.sizes(n)) }),
			sizeFamily("resume", "pool-"+d.name, d.ladder.everyOther(), func(g *cases.Gen, n int) object {
				params := poolCase(g, d.sizes(n))
				return resumeAt("pool", params, max(1, len(wire.At[list](params, "steps"))-2))
			}))
	}
	families = append(families, sizeFamily("pool", "cull", rungs(10, 110).then(1, 1400), awkwardCull))
	return append(families, kernelFamilies()...)
}

func sizeFamily(method, dimension string, sizes ladder, generate func(g *cases.Gen, n int) object) Family {
	return Family{
		Name: "size/" + method + "/" + dimension, Method: method, Cases: len(sizes), Approximable: true,
		generate: func(g *cases.Gen, index int) object { return generate(g, sizes[index]) },
	}
}
