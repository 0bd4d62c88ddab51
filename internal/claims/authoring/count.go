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
		left[item]--
		if left[item] < 0 {
			c.altered++
		}
	}
	c.added = max(0, len(after)-len(before))
	return c
}

func collapseSpaces(text string) string { return strings.Join(strings.Fields(text), " ") }

// lines returns a file's lines without their indents. It leaves out blank lines, and the package clause,
// which differs in every version.
func lines(text string) (kept []string) {
	for line := range strings.Lines(text) {
		line = collapseSpaces(line)
		if line != "" && !strings.HasPrefix(line, "package ") {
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
	rootText := jsonText(root, &found)
	if root["format"] == nil { // a tree's root is a node, and a profile's only lists them
		found = append(found, rootText)
	}
	return found, nil
}

// mark stands for a node in the text of its parent.
const mark = "·"

// jsonText returns the text of a value, and appends the text of each node under it to found.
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
				*found = append(*found, text)
				text = mark
			}
			parts = append(parts, text)
		}
	default:
		return fmt.Sprint(value)
	}
	return "(" + strings.Join(parts, ",") + ")"
}

// goNodes returns the text of each composite literal that is an item of a list.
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
	between := func(from, to token.Pos) string { return text[from-1 : to-1] } // positions count from 1
	var found []string
	for _, item := range items {
		own := ""
		from := item.Pos() // where the text not yet in own starts
		for _, inner := range items {
			if inner != item && inner.Pos() >= from && inner.End() <= item.End() {
				own += between(from, inner.Pos()) + mark
				from = inner.End()
			}
		}
		found = append(found, collapseSpaces(own+between(from, item.End())))
	}
	return found, nil
}
