package inspect

import (
	"bytes"
	"encoding/json"
	"regexp"
	"strconv"
	"strings"

	"github.com/gailab/gailab/internal/core/engine"
)

// A profile is what the page knows of one.
type profile struct {
	Document any                `json:"document"`
	Text     string             `json:"text"`    // as it was recorded, or indented if that was on one line
	Genes    map[string]float64 `json:"genes"`   // each one's default
	Sensors  []string           `json:"sensors"` // in the order of a tick's readings
	Actions  []int              `json:"actions"` // each one's number on the page
	Trees    [][]node           `json:"trees"`   // by action, in preorder

	number int
}

type node struct {
	Label  string `json:"label"`
	Parent int    `json:"parent"`
	// Onward is what each earlier child has given when a sequence or a selector ticks a later one. It is Idle for other nodes.
	Onward engine.Status `json:"onward"`
}

func (p *Page) describe(program *engine.Program, document any, sensors []string) *profile {
	described := &profile{Document: document, Genes: map[string]float64{}, Sensors: append([]string{}, sensors...)}
	for i, id := range program.Genes {
		described.Genes[id] = program.GeneDefaults[i]
	}
	onward := map[engine.NodeKind]engine.Status{engine.SequenceNode: engine.Success, engine.SelectorNode: engine.Failure}
	for action, name := range program.Actions {
		var tree []node
		for i, n := range program.Outline(action, nil) {
			tree = append(tree, node{p.forPeople(n.Label), n.Parent, onward[program.ActionTable[action].Tree[i].Kind]})
		}
		described.Actions, described.Trees = append(described.Actions, p.actions.number(name)), append(described.Trees, tree)
	}
	return described
}

// laidOut returns a profile's text as it is, unless it is on one line.
func laidOut(text string) string {
	var indented bytes.Buffer
	if strings.Contains(strings.TrimSpace(text), "\n") || json.Indent(&indented, []byte(text), "", "  ") != nil {
		return text
	}
	return indented.String()
}

var (
	longNumber = regexp.MustCompile(`\b\d+\.\d{6,}`)
	// inSeconds finds the unit in a line of a tree's outline, which the node's state may follow.
	inSeconds = regexp.MustCompile(`(?m)^(\s*(?:wait|cooldown|timeout) .*) s( \[\w+\])?$`)
)

// forPeople rounds the long numbers in a node's label or a mind's notes, and puts a tree's times in the page's unit.
func (p *Page) forPeople(text string) string {
	text = longNumber.ReplaceAllStringFunc(text, func(number string) string {
		const digits = 4
		x, _ := strconv.ParseFloat(number, 64)
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', max(digits, strings.Index(number, ".")), 64), 64)
		return strconv.FormatFloat(rounded, 'f', -1, 64)
	})
	if p.index.Unit != "s" {
		text = inSeconds.ReplaceAllString(text, "$1 "+p.index.Unit+"s$2")
	}
	return text
}
