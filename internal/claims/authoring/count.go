package authoring

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"slices"
	"strings"
)

// A change is the difference between two lists, without regard to order.
type change struct{ added, altered int }

// compare counts an item of before that is gone as altered, and what after has beyond those as added.
func compare(before, after []string) change {
	left := map[string]int{}
	for _, item := range after {
		left[item]++
	}
	var c change
	for _, item := range before {
		if left[item]--; left[item] < 0 {
			c.altered++
		}
	}
	c.added = max(0, len(after)-len(before))
	return c
}

// lines leaves out blank lines, indents, and the package clause that each version must have its own of.
func lines(text string) (kept []string) {
	for line := range strings.Lines(text) {
		if line = strings.Join(strings.Fields(line), " "); line != "" && !strings.HasPrefix(line, "package ") {
			kept = append(kept, line)
		}
	}
	return kept
}

// nodes returns each record of a file that is an item of a list, or is the root of a
// JSON tree. A node's text has a mark in place of each node under it, so one that gains a child has altered.
func nodes(file, text string) ([]string, error) {
	if strings.HasSuffix(file, ".go") {
		return goNodes(text)
	}
	var root map[string]any
	if err := json.Unmarshal([]byte(text), &root); err != nil {
		return nil, err
	}
	var found []string
	if own := jsonText(root, &found); root["format"] == nil { // a profile only lists its nodes
		found = append(found, own)
	}
	return found, nil
}

const mark = "·"

func jsonText(value any, found *[]string) string {
	var parts []string
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			parts = append(parts, key+":"+jsonText(value[key], found))
		}
	case []any:
		for _, item := range value {
			text := jsonText(item, found)
			if _, isRecord := item.(map[string]any); isRecord {
				*found, text = append(*found, text), mark
			}
			parts = append(parts, text)
		}
	default:
		return fmt.Sprint(value)
	}
	return "(" + strings.Join(parts, ",") + ")"
}

func goNodes(text string) ([]string, error) {
	file, err := parser.ParseFile(token.NewFileSet(), "", text, 0)
	if err != nil {
		return nil, err
	}
	var items []*ast.CompositeLit // an item of a list leaves its type out
	for node := range ast.Preorder(file) {
		if literal, ok := node.(*ast.CompositeLit); ok && literal.Type == nil {
			items = append(items, literal)
		}
	}
	var found []string
	for _, item := range items {
		own, from := "", item.Pos()
		for _, inner := range items {
			if inner != item && inner.Pos() >= from && inner.End() <= item.End() {
				own, from = own+text[from-1:inner.Pos()-1]+mark, inner.End()
			}
		}
		found = append(found, strings.Join(strings.Fields(own+text[from-1:item.End()-1]), " "))
	}
	return found, nil
}
