// Package jsondoc reads JSON documents that people write. It collects every
// problem with its place, in the words of section 10 of docs/spec.md.
//
// A reader of profiles, saves or weights gets a root from Parse or Read, takes
// what it needs through the getters of Node, and then asks the root for Err.
package jsondoc

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"unicode/utf8"
)

const maxNesting = 200

// Parse reads UTF-8 JSON of at most limit bytes, refusing repeated keys.
// Messages call the document root.
func Parse(root string, text []byte, limit int) (Node, error) {
	if len(text) > limit {
		return Node{}, fmt.Errorf("%s: is larger than the limit of %d MiB", root, limit>>20)
	}
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	if !utf8.Valid(text) {
		return Node{}, fmt.Errorf("%s: is not UTF-8 text; save it as UTF-8", root)
	}
	p := parser{root, text, json.NewDecoder(bytes.NewReader(text))}
	// Unmarshal gives the offset of a syntax error, but cannot see a repeated key. The tokens are read for that.
	var syntax *json.SyntaxError
	if errors.As(json.Unmarshal(text, new(json.RawMessage)), &syntax) {
		at := max(0, int(syntax.Offset)-1)
		return Node{}, p.errorAt(at, p.syntaxCause(at, syntax))
	}
	p.tokens.UseNumber()
	value, err := p.value(1)
	return Read(root, value), err
}

// A parser builds the value of text that is known to be JSON.
type parser struct {
	root   string
	text   []byte
	tokens *json.Decoder
}

func (p parser) value(depth int) (any, error) {
	token, err := p.tokens.Token()
	if err != nil {
		return nil, err
	}
	switch token := token.(type) {
	case json.Number:
		// Overflow gives an infinity, which every range then refuses in its place.
		number, _ := token.Float64()
		return number, nil
	case json.Delim:
		if depth > maxNesting {
			return nil, p.errorAtLastToken(fmt.Sprintf("nests deeper than %d levels", maxNesting))
		}
		if token == '[' {
			return p.list(depth)
		}
		return p.object(depth)
	}
	return token, nil
}

func (p parser) list(depth int) (any, error) {
	list := []any{}
	for p.tokens.More() {
		item, err := p.value(depth + 1)
		if err != nil {
			return nil, err
		}
		list = append(list, item)
	}
	_, err := p.tokens.Token()
	return list, err
}

func (p parser) object(depth int) (any, error) {
	object := map[string]any{}
	for p.tokens.More() {
		token, err := p.tokens.Token()
		if err != nil {
			return nil, err
		}
		key, _ := token.(string)
		if _, repeated := object[key]; repeated {
			return nil, p.errorAtLastToken("repeats the key " + Quote(key))
		}
		object[key], err = p.value(depth + 1)
		if err != nil {
			return nil, err
		}
	}
	_, err := p.tokens.Token()
	return object, err
}

// syntaxCause names the two slips that people make most in JSON.
func (p parser) syntaxCause(at int, err error) string {
	before, rest := bytes.TrimSpace(p.text[:at]), p.text[at:]
	switch {
	case bytes.HasSuffix(before, []byte(",")) && bytes.IndexAny(rest, "]}") == 0:
		return "JSON allows no comma after the last item"
	case bytes.IndexAny(rest, "/#") == 0:
		return "JSON allows no comments"
	}
	return "is not JSON: " + err.Error()
}

// errorAtLastToken places an error at the last byte of the token just read.
func (p parser) errorAtLastToken(cause string) error {
	return p.errorAt(int(p.tokens.InputOffset())-1, cause)
}

func (p parser) errorAt(offset int, cause string) error {
	before := p.text[:offset]
	line := bytes.Count(before, []byte("\n")) + 1
	column := utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]) + 1
	return fmt.Errorf("%s: line %d, column %d: %s", p.root, line, column, cause)
}

// Number returns x in a form that JSON can hold. NaN and the infinities become
// text, so that a reader refuses them in their place.
func Number(x float64) any {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return strconv.FormatFloat(x, 'g', -1, 64)
	}
	return x
}

// Numbers returns m as a document's object.
func Numbers(m map[string]float64) map[string]any {
	object := make(map[string]any, len(m))
	for key, x := range m {
		object[key] = x
	}
	return object
}
