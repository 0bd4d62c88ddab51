package engine

import (
	"slices"
	"unsafe"

	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/jsondoc"
)

// A Status is the state of a node, or the result of ticking it.
type Status uint8

// The statuses. Package tree declares the same values.
const (
	Idle Status = iota
	Running
	Success
	Failure
)

// StatusNames are the statuses as saves and traces write them.
var StatusNames = []string{"idle", "running", "success", "failure"}

// A Call is what a verb is given. It is the underlying type of tree.Call.
type Call = struct {
	Dt     float64
	First  bool
	Target int
	Args   []float64
	Rand   interface{ Float64() float64 }
}

// A Game is a Program joined to the sensors and verbs of a game whose
// per-agent value has type A.
type Game[A any] struct {
	*Program
	sensors []func(A) float64      // by Program.Sensors
	verbs   []func(A, Call) Status // by Program.Verbs
	halts   []func(A, int)         // likewise; nil where a verb need not be told
}

// Bind compiles a document with read, and joins it to a game's functions. C and
// S let the public packages declare their own call and status types.
func Bind[A any, C ~Call, S ~uint8](
	root jsondoc.Node, read Reader,
	sensors map[string]func(A) float64, verbs map[string]func(A, C) S, halts map[string]func(A, int),
) (*Game[A], error) {
	sensorNames := slices.DeleteFunc(kernel.IDs(sensors), func(name string) bool { return sensors[name] == nil })
	verbNames := slices.DeleteFunc(kernel.IDs(verbs), func(name string) bool { return verbs[name] == nil })
	CheckHalts(root, kernel.IDs(halts), verbNames)
	program, err := read(root, sensorNames, verbNames)
	if err != nil {
		return nil, err
	}
	game := &Game[A]{Program: program}
	for _, name := range program.Sensors {
		game.sensors = append(game.sensors, sensors[name])
	}
	for _, name := range program.Verbs {
		// The two function types differ only in the names of identical underlying
		// types. A wrapper that converted them would double the cost of a call.
		verb := verbs[name]
		game.verbs = append(game.verbs, *(*func(A, Call) Status)(unsafe.Pointer(&verb)))
		game.halts = append(game.halts, halts[name])
	}
	return game, nil
}

// CheckHalts reports each halt that is not for one of the verbs, which are in id order.
func CheckHalts(root jsondoc.Node, halts, verbs []string) {
	for _, name := range halts {
		if _, found := slices.BinarySearch(verbs, name); !found {
			root.Key("halts").Problem("%s", jsondoc.Unknown("verb", name, verbs))
		}
	}
}
