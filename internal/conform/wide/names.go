package wide

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/wire"
)

// confusables are sets of names that a port may take for one another, or for something else.
var confusables = [][]string{
	{"walk", "Walk", "WALK", "walK", "wAlk", "waLk", "WAlk", "WalK"},
	{"Greed", "GREED", "Teamwork", "TEAMWORK", "Leadership", "leaderShip", "Chaos", "favouritenumber"},
	{"a", "aa", "aaa", "a_", "a0", "a00", "a_0", "aa_"},
	{"abc", "acb", "bac", "bca", "cab", "cba", "a_bc", "ab_c"},
	{"none", "None", "null", "nil", "NaN", "true", "idle", "running"},
	// Each pair collides in a common hash: FNV-1a, Java's, djb2 and CRC-32.
	{"costarring", "liquid", "Aa", "BB", "hetairas", "mentioner", "plumless", "buckeroo"},
}

// longNames returns names of a length that differ only in their last character.
func longNames(length int) (names []string) {
	for _, last := range "abcdefgh" {
		names = append(names, strings.Repeat("n", length-1)+string(last))
	}
	return names
}

// rename gives the scene's sensors, signals, extra genes, and verbs with their actions, names from one set.
// So a sensor may also share its name with a verb.
func (s *scene) rename(names []string) {
	verbs := append(slices.Clone(wire.At[list](s.params, "verbs")), "plan")
	var signals, genes list
	for _, profile := range cases.Profiles(s.params) {
		for _, signal := range objects(profile["signals"]) {
			signals = append(signals, signal["name"])
		}
		for _, gene := range objects(profile["genes"]) {
			genes = append(genes, gene["id"])
		}
	}
	renamed := map[string]string{}
	for _, kind := range []list{wire.At[list](s.params, "sensors"), verbs, signals, genes} {
		unused := names
		for _, name := range kind {
			if old := wire.At[string](name); renamed[old] == "" && len(unused) > 0 {
				renamed[old], unused = unused[0], unused[1:]
			}
		}
	}
	starName := wire.At[string](s.star, "name")
	s.params = wire.At[object](wire.MapTexts(s.params, func(text string) string { return cmp.Or(renamed[text], text) }))
	s.star = s.params
	if s.kind != "tree" {
		s.star = cases.ActionNamed(s.profile(), cmp.Or(renamed[starName], starName))
	}
}

func (s *scene) growNames(n int) {
	if s.kind == "brain" { // it needs two genes and two signals to confuse
		s.growSignals(4)
		s.growGenes(4)
	}
	s.setOrders(func() string { return wire.At[string](s.anyAction(), "name") })
	s.rename(longNames(n))
}

func (s *scene) anyAction() any { return cases.OneOf(s.Gen, wire.At[list](s.profile(), "actions")...) }

// setOrders gives a brain an order, or a squad a command, in its first step and in some later ones.
func (s *scene) setOrders(text func() string) {
	key := map[string]string{"brain": "order", "squad": "command"}[s.kind]
	for i, step := range s.steps() {
		delete(step, key)
		if i == 0 || s.Chance(0.25) {
			step[key] = text()
		}
	}
}

// growOrders gives orders of n characters. Each starts with the longest name that an action can have.
func (s *scene) growOrders(n int) {
	const longestName = 64
	s.rename(longNames(longestName))
	s.setOrders(func() string {
		middle := strings.Repeat(cases.OneOf(s.Gen, "x", "x", "é"), n-longestName-1)
		return wire.At[string](s.anyAction(), "name") + middle + cases.OneOf(s.Gen, "y", "z")
	})
}

// oddOrders gives orders that nearly name an action, or are no names at all.
func (s *scene) oddOrders() {
	s.setOrders(func() string {
		name := wire.At[string](s.anyAction(), "name")
		return cases.OneOf(s.Gen,
			name, "", strings.ToUpper(name), strings.ToLower(name), name[:len(name)-1], name+"x", name+" ", " "+name, name+"\x00",
			name+"\n", wire.At[string](s.anyName("verbs")), cases.OneOf(s.Gen, kernel.CoreGenes...),
			cases.OneOf(s.Gen, "0", "-1", "-", " ", "none", "null", "__proto__", `"a\b"`, "%s%n", "à l'attaque", "進め", "🏃"))
	})
}
