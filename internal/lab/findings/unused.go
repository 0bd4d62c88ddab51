package findings

import (
	"fmt"
	"maps"
	"slices"

	"github.com/gailab/gailab/internal/core/kernel"
)

// A mention is a text under a key, such as "threat" under "signal".
type mention struct{ key, text string }

// addMentions adds the mentions in a part of the document, and in the named trees that it uses.
func (l *linter) addMentions(mentions map[mention]bool, key string, value any) {
	switch value := value.(type) {
	case string:
		isNewUse := key == "use" && !mentions[mention{key, value}]
		mentions[mention{key, value}] = true
		if isNewUse {
			l.addMentions(mentions, "", l.document.key("trees").key(value).value)
		}
	case []any:
		for _, item := range value {
			l.addMentions(mentions, "", item)
		}
	case map[string]any:
		for key, item := range value {
			l.addMentions(mentions, key, item)
		}
	}
}

// checkUnused gives only warnings, since a game's own code can read genes and signals.
func (l *linter) checkUnused() {
	mentions := map[mention]bool{}
	l.addMentions(mentions, "", l.document.key("actions").value)
	l.addMentions(mentions, "", l.document.key("signals").value)
	for i, id := range l.game.Genes[len(kernel.CoreGenes):] {
		if !mentions[mention{"gene", id}] {
			problem := fmt.Sprintf("the gene %q is unused: no action or signal reads it", id)
			l.report(Warning, l.document.key("genes").item(i), "unused", problem, "Use it, or remove it unless the game's code reads it")
		}
	}
	for i, name := range l.game.Signals {
		if !mentions[mention{"signal", name}] {
			problem := fmt.Sprintf("the signal %q is unused: no action reads it", name)
			l.report(Warning, l.document.key("signals").item(i), "unused", problem, "Use it, or remove it unless the game's code reads it")
		}
	}
	trees, _ := l.document.key("trees").value.(map[string]any)
	for _, name := range slices.Sorted(maps.Keys(trees)) {
		if !mentions[mention{"use", name}] {
			problem := fmt.Sprintf("the tree %q is unused: no action reaches it", name)
			remedy := fmt.Sprintf(`Add {"use": %q} to a tree, or remove it`, name)
			l.report(Warning, l.document.key("trees").key(name), "unused", problem, remedy)
		}
	}
}
