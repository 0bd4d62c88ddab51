// Package mistakes is a catalogue of realistic porting mistakes, each an edited
// copy of gump.js. It measures what the conformance harness detects, and lets
// the harness name the likely cause of a wrong answer. Package mutation does the
// first, and package conformance the second.
//
// The entries with no Family come from docs/spec.md and gump.js alone, not from the
// harness's cases. Each departs from the spec on some request that the protocol allows.
package mistakes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gailab/gailab/reference"
)

// A Mistake is one way to get a port wrong.
type Mistake struct {
	// Name is unique, such as "hash/half-to-even".
	Name string
	// Cause completes "this is what ... gives".
	Cause string
	// Section is the part of docs/spec.md that it breaks, such as "2.2".
	Section string
	// Methods are the protocol methods in which it can show, most direct first.
	Methods []string
	// Family, if set, names the test of package wide that is meant to catch it. The small cases are not expected to.
	Family string

	// edits are applied to gump.js in order.
	edits []edit
}

// An edit replaces the only occurrence of a text in gump.js.
type edit struct{ old, new string }

// All returns the catalogue, kernels first. Within a topic, the commoner
// mistakes come first.
func All() []Mistake {
	return concatCopies(
		hashMistakes, randomMistakes, nameMistakes,
		scoreMistakes, pickMistakes, signalMistakes, expMistakes,
		fitnessMistakes, breedMistakes, labelMistakes,
		treeMistakes, brainMistakes, profileMistakes,
		squadMistakes, poolMistakes, saveMistakes,
		sizeMistakes, timeMistakes, rareMistakes,
		format2Mistakes, patchMistakes,
	)
}

// Approximations returns engines that are inexact but honest: they are wrong
// to the bit, and right within a tolerance.
func Approximations() []Mistake {
	return concatCopies(approximations)
}

// Contract returns the first contract under which the mistake can show.
func (m Mistake) Contract() int {
	if strings.HasPrefix(m.Section, "11.") {
		return 2
	}
	return 1
}

// Source returns gump.js with the mistake made. It fails unless each text to
// be replaced occurs exactly once.
func (m Mistake) Source() (string, error) {
	source := reference.Gump
	for _, e := range m.edits {
		if count := strings.Count(source, e.old); count != 1 {
			return "", fmt.Errorf("mistake %s: %q occurs %d times in gump.js, not once", m.Name, e.old, count)
		}
		source = strings.Replace(source, e.old, e.new, 1)
	}
	return source, nil
}

// concatCopies joins groups into a list that the caller is free to change.
func concatCopies(groups ...[]Mistake) []Mistake {
	list := slices.Concat(groups...)
	for i := range list {
		list[i].Methods = slices.Clone(list[i].Methods)
	}
	return list
}

// methods lists the methods named in a text, with spaces between them.
func methods(names string) []string {
	return strings.Fields(names)
}

// declare adds JavaScript declarations at the top of the module.
func declare(js string) edit {
	return before("const FORMAT", js+"\n")
}

// before inserts JavaScript before the only occurrence of an anchor.
func before(anchor, js string) edit {
	return edit{anchor, js + anchor}
}

// after inserts JavaScript after the only occurrence of an anchor.
func after(anchor, js string) edit {
	return edit{anchor, anchor + js}
}

func remove(js string) edit {
	return edit{js, ""}
}
