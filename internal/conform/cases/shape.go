package cases

import (
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/gailab/gailab/internal/jsondoc"
	"github.com/gailab/gailab/internal/wire"
)

// A shape is JSON that describes JSON:
//
//	0 a number, 1 a whole number, 2 a number or null, true a boolean, null anything
//	""       text; "a|b" one of these words
//	[shape]  a list
//	{"k": shape, "k?": shape}  an object with these keys, those with ? optional
//	{"*": shape}               an object with any keys
const (
	gameShape     = `"sensors":[""],"verbs":[""]`
	breedingShape = `"cullPercent?":1,"parents?":1,"rate?":0,"step?":0`
	scriptShape   = `"readings?":{"*":0},"nan?":[""],"results?":{"*":"running|success|failure"}`

	treeShape = `{"tree":null,"genomes":[{"*":0}],` + gameShape +
		`,"steps":[{"agent?":1,"halt?":true,"dt":0,` + scriptShape + `}]}`

	// A "run" is the part of a method's params that a resume request has too.
	brainRun = `"profile":null,` + gameShape +
		`,"steps":[{"reload?":null,"order?":"","halt?":true,"decide?":true,"dt":0,"only?":"think|act",` + scriptShape + `}]`
	brainShape = brainRun + `,"genome":{"*":0},"salt?":1`
	squadShape = `"profiles":[null],` + gameShape + `,"steps":[{"scripts?":[{"id":1,` + scriptShape + `}],` +
		`"join?":[{"id":1,"genome":{"*":0},"salt?":1}],"leave?":[1],"kill?":[1],"command?":"","dt":0}]`
	poolRun = `"steps":[{"addGenes?":[{"id":"","value":0}],"removeGenes?":[""],` +
		`"add?":[{"*":0}],"record?":[{"id":1,"stats":{"*":0}}],"remove?":[1],` +
		`"child?":true,"breed?":true}]`
	poolShape = poolRun + `,"seed":1,"weights":{"*":0},` + breedingShape

	brainSave = `{"format":0,"kind":"","profile":0,"genome":{"*":0},"salt":0,` +
		`"decisionStream":0,"verbStream":0,"signals":{"*":0},` +
		`"order":"","decisions":0,"nanReadings":0,"clock":0,"timer":0,"beat":true,"asked":true,"status":"",` +
		`"intent":{"action":"","target":0},"active":{"action":"","target":0},` +
		`"nodes":[{"node":0,"state":"","progress":0}],"cooldowns":[{"action":"","node":0,"readyAt":0,"shape?":0}],` +
		`"shape?":0,"cooling?":[{"action":"","readyAt":0}]}`
	squadSave = `{"format":0,"kind":"","command":"","members":[{"id":0,"alive":true,"brain":` + brainSave + `}]}`
	poolSave  = `{"format":0,"kind":"","weights":{"*":0},"cullPercent":0,"parents":0,"rate":0,"step":0,` +
		`"stream":0,"generation":0,"nextId":0,` +
		`"members":[{"id":0,"genome":{"*":0},"stats":{"*":0},"parents":[0],"born":0}]}`
)

// A shape is parsed when it is first used.
type shape func() object

func shapeOf(text string) shape {
	return sync.OnceValue(func() object {
		parsed, err := wire.Decode([]byte(text))
		if err != nil {
			panic("cases: the shape " + text + ": " + err.Error())
		}
		return parsed
	})
}

// WellFormed reports whether params keep the promises of sections 9 and 11.8 about what
// the harness sends, under some contract. A port's answer to any other request is its own affair.
func WellFormed(method string, params wire.Object) bool { return Lookup(method).wellFormed(params) }

func (m Method) wellFormed(params object) bool {
	expected := m.shape
	if expected == nil {
		expected = m.shapeByKind[wire.At[string](params, "of")]
	}
	if expected == nil || !conforms(params, expected()) {
		return false
	}
	if profiles, has := params["profiles"].(list); has && len(profiles) == 0 {
		return false
	}
	if !areDistinctNames(wire.At[list](params, "sensors")) || !areDistinctNames(wire.At[list](params, "verbs")) {
		return false
	}
	if slices.ContainsFunc(brainSaves(params), mixesFormats) {
		return false
	}
	takesAnyNumber := m.Name == "echo" || m.Name == "exp"
	if !takesAnyNumber && exceedsMaxSent(params) {
		return false
	}
	return !slices.ContainsFunc(wire.At[list](params, "steps"), repeatsScriptID)
}

// WellFormedUnder is WellFormed for one contract. The first is sent no key of section 11. The second
// is sent no save that says format 2, and lacks that format's keys.
func WellFormedUnder(contract int, method string, params wire.Object) bool {
	if !WellFormed(method, params) {
		return false
	}
	if contract > wire.Contract {
		return !slices.ContainsFunc(brainSaves(params), func(save object) bool { return save["format"] == 2.0 && save["shape"] == nil })
	}
	hasLaterKey := func(holder any) bool {
		has := func(key string) bool { _, present := wire.At[object](holder)[key]; return present }
		return slices.ContainsFunc([]string{"reload", "addGenes", "removeGenes", "listDropped", "shape"}, has)
	}
	return !hasLaterKey(params) && !slices.ContainsFunc(wire.At[list](params, "steps"), hasLaterKey) &&
		!slices.ContainsFunc(brainSaves(params), func(save object) bool { return hasLaterKey(save) })
}

// brainSaves returns the saves of brains in a resume request.
func brainSaves(params object) (saves []object) {
	if params["of"] == "brain" && params["save"] != nil {
		return []object{wire.At[object](params, "save")}
	}
	for _, member := range wire.At[list](params, "save", "members") {
		if brain := wire.At[object](member, "brain"); brain != nil {
			saves = append(saves, brain)
		}
	}
	return saves
}

// mixesFormats reports whether a brain's save has only some of the keys of format 2, or has them in format 1.
func mixesFormats(save object) bool {
	hasShape := save["shape"] != nil
	differs := func(entry any) bool { return (wire.At[any](entry, "shape") != nil) != hasShape }
	return hasShape && save["format"] == 1.0 || (save["cooling"] != nil) != hasShape ||
		slices.ContainsFunc(wire.At[list](save, "cooldowns"), differs)
}

func areDistinctNames(items list) bool {
	names := object{}
	for _, item := range items {
		names[wire.At[string](item)] = 0.0
	}
	root := jsondoc.Read("names", names)
	root.NamedNumbers(0, 0)
	return root.Sound() && len(names) == len(items)
}

func exceedsMaxSent(params object) (found bool) {
	wire.Walk(params, func(_ []any, value any) {
		if x, ok := value.(float64); ok && math.Abs(x) > maxSent {
			found = true
		}
	})
	return found
}

// repeatsScriptID reports whether a squad's step has two scripts for one member.
func repeatsScriptID(step any) bool {
	seen := map[float64]bool{}
	for _, script := range wire.At[list](step, "scripts") {
		id := wire.At[float64](script, "id")
		if seen[id] {
			return true
		}
		seen[id] = true
	}
	return false
}

// The shapes of numbers, beside 0 for any number.
const (
	wholeNumber  = 1
	numberOrNull = 2
)

func conforms(value, shape any) bool {
	switch shape := shape.(type) {
	case float64:
		if value == nil {
			return shape == numberOrNull
		}
		x, ok := value.(float64)
		return ok && (shape != wholeNumber || x == math.Trunc(x))
	case bool:
		_, ok := value.(bool)
		return ok
	case string:
		text, ok := value.(string)
		return ok && (shape == "" || slices.Contains(strings.Split(shape, "|"), text))
	case list:
		items, ok := value.(list)
		return ok && !slices.ContainsFunc(items, func(item any) bool { return !conforms(item, shape[0]) })
	case object:
		fields, ok := value.(object)
		return ok && objectConforms(fields, shape)
	}
	return true
}

func objectConforms(fields, shape object) bool {
	if each, anyKeys := shape["*"]; anyKeys {
		for _, field := range fields {
			if !conforms(field, each) {
				return false
			}
		}
		return true
	}
	matched := 0
	for marked, fieldShape := range shape {
		key, optional := strings.CutSuffix(marked, "?")
		field, present := fields[key]
		switch {
		case present && conforms(field, fieldShape):
			matched++
		case present || !optional:
			return false
		}
	}
	return matched == len(fields)
}
