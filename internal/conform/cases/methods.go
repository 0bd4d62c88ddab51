package cases

import (
	"slices"

	"github.com/gailab/gailab/internal/wire"
)

// A Method is all that the harness knows about one method of the port protocol.
type Method struct {
	Name string
	// Section is the part of docs/spec.md that chiefly defines it.
	Section string
	// Kernel is true for a method of section 9.3, whose cases are small.
	Kernel bool
	// BuildsOn names the methods whose faults show in this one too. They come before it in Methods.
	BuildsOn []string
	// ChecksDocument is true if it refuses a genome, profile or save in the words of section 10.
	ChecksDocument bool

	// generate makes the params of one case.
	generate func(*Gen) object
	// shape describes well-formed params, in the notation of shape.go.
	shape shape
	// shapeByKind takes the place of shape in a method whose "of" says what the params hold.
	shapeByKind map[string]shape
}

// Methods lists every method but hello, in the order in which failures are reported.
var Methods = []Method{
	{
		Name: "echo", Section: "9.1", Kernel: true, generate: (*Gen).echo,
		shape: shapeOf(`{"values":[0]}`),
	},
	{
		Name: "exp", Section: "1.2", Kernel: true, generate: (*Gen).exp,
		shape: shapeOf(`{"x":0}`),
	},
	{
		Name: "hash", Section: "2.2", Kernel: true, generate: (*Gen).hash,
		shape: shapeOf(`{"genome":{"*":0},"salt?":1}`),
	},
	{
		Name: "random", Section: "2.3", Kernel: true, generate: (*Gen).random,
		shape: shapeOf(`{"seed":1,"count":1}`),
	},
	{
		Name: "score", Section: "2.4", Kernel: true, generate: (*Gen).score,
		shape: shapeOf(`{"gene":0,"order":0,"smell":0,"demand":0,"personal?":0,"bias?":0}`),
	},
	{
		Name: "order", Section: "2.5", Kernel: true, generate: (*Gen).order,
		shape: shapeOf(`{"teamwork":0}`),
	},
	{
		Name: "pick", Section: "2.6", Kernel: true, BuildsOn: []string{"exp"}, generate: (*Gen).pick,
		shape: shapeOf(`{"scores":[2],"temperature?":0,"draw":0}`),
	},
	{
		Name: "signal", Section: "2.7", Kernel: true, BuildsOn: []string{"exp"}, generate: (*Gen).signal,
		shape: shapeOf(`{"base":0,"gene":0,"gain":0,"value":0,"steps":[{"dt":0,"target":0}]}`),
	},
	{
		Name: "fitness", Section: "2.8", Kernel: true, generate: (*Gen).fitness,
		shape: shapeOf(`{"weights":{"*":0},"stats":{"*":0}}`),
	},
	{
		Name: "breed", Section: "2.9", Kernel: true, BuildsOn: []string{"random"}, generate: (*Gen).breed,
		shape: shapeOf(`{"genomes":[{"*":0}],"fitness":[0],"seed":1,` + breedingShape + `}`),
	},
	{
		Name: "preset", Section: "2.10", Kernel: true, generate: (*Gen).preset,
		shape: shapeOf(`{"name":""}`),
	},
	{
		Name: "label", Section: "2.10", Kernel: true, BuildsOn: []string{"preset"}, ChecksDocument: true,
		generate: (*Gen).label,
		shape:    shapeOf(`{"genome":{"*":0}}`),
	},
	{
		Name: "profile", Section: "3", ChecksDocument: true, generate: (*Gen).profileCase,
		shape: shapeOf(`{"profile":null,` + gameShape + `}`),
	},
	{
		Name: "tree", Section: "4", BuildsOn: []string{"hash", "random", "profile"}, generate: (*Gen).treeCase,
		shape: shapeOf(treeShape),
	},
	{
		Name: "brain", Section: "5", BuildsOn: []string{"score", "order", "pick", "signal", "tree"},
		generate: (*Gen).brainCase,
		shape:    shapeOf(`{` + brainShape + `}`),
	},
	{
		Name: "squad", Section: "6", BuildsOn: []string{"brain"}, generate: (*Gen).squadCase,
		shape: shapeOf(`{` + squadShape + `}`),
	},
	{
		Name: "pool", Section: "7", BuildsOn: []string{"fitness", "breed"}, generate: (*Gen).poolCase,
		shape: shapeOf(`{` + poolShape + `}`),
	},
	{
		Name: "save", Section: "8", BuildsOn: []string{"squad", "pool"}, generate: (*Gen).saveCase,
		shapeByKind: map[string]shape{
			"brain": shapeOf(`{"of":"",` + brainShape + `}`),
			"squad": shapeOf(`{"of":"",` + squadShape + `}`),
			"pool":  shapeOf(`{"of":"",` + poolShape + `}`),
		},
	},
	{
		Name: "resume", Section: "8", BuildsOn: []string{"save"}, ChecksDocument: true, generate: (*Gen).resumeCase,
		shapeByKind: map[string]shape{
			"brain": shapeOf(`{"of":"","listDropped?":true,"save":` + brainSave + `,` + brainRun + `}`),
			"squad": shapeOf(`{"of":"","listDropped?":true,"save":` + squadSave + `,` + squadShape + `}`),
			"pool":  shapeOf(`{"of":"","save":` + poolSave + `,` + poolRun + `}`),
		},
	},
}

// Index returns the position of a method in Methods, or -1.
func Index(method string) int {
	return slices.IndexFunc(Methods, func(m Method) bool { return m.Name == method })
}

// Lookup returns the method with a name, or the zero Method if there is none.
func Lookup(name string) Method {
	if i := Index(name); i >= 0 {
		return Methods[i]
	}
	return Method{}
}

// DependsOn reports whether the method builds on another, directly or not.
func (m Method) DependsOn(basis string) bool {
	return slices.ContainsFunc(m.BuildsOn, func(direct string) bool {
		return direct == basis || Lookup(direct).DependsOn(basis)
	})
}

// Case returns the method's case at an index. About one in eight has a single
// fault, for which a port must refuse it.
func (m Method) Case(seed uint64, index int) wire.Object {
	g := New(seed, m.Name, index)
	g.needsFault = g.Chance(0.125)
	return m.generateFrom(g)
}

// Params returns a case of a method, without the fault that Case may plant.
func (g *Gen) Params(method string) wire.Object { return Lookup(method).generateFrom(g) }

func (m Method) generateFrom(g *Gen) object {
	g.method = m
	clear(g.leanings)
	return m.generate(g)
}
