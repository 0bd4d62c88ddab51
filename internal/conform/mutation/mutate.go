package mutation

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/parser"
	"github.com/dop251/goja/token"
)

// A Mutant is a source with one operator or constant changed.
type Mutant struct {
	offset   int // of old in the source, in bytes
	old, new string
	// Line counts from 1.
	Line int
	// Key is the changed line, with the change marked as «old→new». It names the
	// mutant whatever else in the file moves.
	Key string
}

func (m Mutant) apply(source string) string {
	return source[:m.offset] + m.new + source[m.offset+len(m.old):]
}

// swaps gives each operator its nearest wrong one. A comparison moves only its
// boundary, which is much harder to notice than its reversal.
var swaps = map[string]string{
	"+": "-", "-": "+", "*": "/", "/": "*", "%": "*", "**": "*",
	"<": "<=", "<=": "<", ">": ">=", ">=": ">", "===": "!==", "!==": "===",
	"&&": "||", "||": "&&", "??": "&&",
	"^": "|", "|": "&", "&": "|", ">>>": ">>", ">>": "<<", "<<": ">>",
}

var exportKeyword = regexp.MustCompile(`(?m)^export `)

// mutants returns a mutant for each operator, number and boolean of an ES module.
func mutants(source string) ([]Mutant, error) {
	// goja parses no modules, so the keyword is blanked, which moves nothing.
	program, err := parser.ParseFile(nil, "gump.js", exportKeyword.ReplaceAllString(source, "       "), 0)
	if err != nil {
		return nil, err
	}
	m := &mutator{source: source, seen: map[any]bool{}}
	m.walk(reflect.ValueOf(program.Body))
	slices.SortFunc(m.found, func(a, b Mutant) int { return a.offset - b.offset })
	uses := map[string]int{}
	for i := range m.found {
		mutant := &m.found[i]
		uses[mutant.Key]++
		if uses[mutant.Key] > 1 {
			mutant.Key += fmt.Sprintf(" (%d)", uses[mutant.Key])
		}
	}
	return m.found, m.err
}

type mutator struct {
	source string
	seen   map[any]bool // a declaration is reachable twice
	found  []Mutant
	err    error
}

// walk visits every node under v; goja's ast has no visitor.
func (m *mutator) walk(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() && v.CanInterface() && !m.seen[v.Interface()] {
			m.seen[v.Interface()] = true
			m.mutate(v.Interface())
			m.walk(v.Elem())
		}
	case reflect.Interface:
		m.walk(v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			m.walk(v.Index(i))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			m.walk(v.Field(i))
		}
	}
}

// mutate adds a node's mutant, if it has one. goja counts positions from 1.
func (m *mutator) mutate(node any) {
	switch n := node.(type) {
	case *ast.BinaryExpression:
		if swap, ok := swaps[n.Operator.String()]; ok {
			m.addBefore(n.Right, n.Operator.String(), swap)
		}
	case *ast.AssignExpression:
		if swap, ok := swaps[n.Operator.String()]; ok {
			m.addBefore(n.Right, n.Operator.String()+"=", swap+"=")
		}
	case *ast.UnaryExpression:
		old := n.Operator.String()
		switch n.Operator {
		case token.NOT, token.MINUS:
			m.add(int(n.Idx)-1, old, "")
		case token.INCREMENT, token.DECREMENT:
			start := int(n.Idx0()) - 1
			m.add(start+strings.Index(m.source[start:], old), old, strings.Repeat(swaps[old[:1]], 2))
		}
	case *ast.BooleanLiteral:
		m.add(int(n.Idx)-1, n.Literal, strconv.FormatBool(!n.Value))
	case *ast.NumberLiteral:
		m.add(int(n.Idx)-1, n.Literal, nextNumber(n.Value))
	}
}

// nextNumber adds 1 to a whole number, and 1% to any other.
func nextNumber(value any) string {
	if whole, ok := value.(int64); ok {
		return strconv.FormatInt(whole+1, 10)
	}
	x, _ := value.(float64)
	if x >= 1 && x < 1<<53 && x == float64(int64(x)) {
		return strconv.FormatInt(int64(x)+1, 10)
	}
	return strconv.FormatFloat(x*1.01, 'g', 6, 64)
}

// addBefore changes the operator before an operand. The formatter puts a space on each side of it.
func (m *mutator) addBefore(operand ast.Expression, old, swap string) {
	before := m.source[:operand.Idx0()-1]
	m.add(max(strings.LastIndex(before, " "+old+" "), strings.LastIndex(before, " "+old+"\n"))+1, old, swap)
}

func (m *mutator) add(offset int, old, replacement string) {
	before, after := m.source[:offset], m.source[offset:]
	line := 1 + strings.Count(before, "\n")
	if !strings.HasPrefix(after, old) {
		m.err = fmt.Errorf("line %d: cannot find the %s to change", line, old)
		return
	}
	rest, _, _ := strings.Cut(after[len(old):], "\n")
	lineStart := before[strings.LastIndexByte(before, '\n')+1:]
	key := strings.TrimSpace(lineStart + "«" + old + "→" + replacement + "»" + rest)
	m.found = append(m.found, Mutant{offset: offset, old: old, new: replacement, Line: line, Key: key})
}
