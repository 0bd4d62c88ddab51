// Package jsondoc reads JSON documents that people write. It collects every
// problem with its place, in the words of section 10 of docs/spec.md.
//
// A reader of profiles, saves or weights gets a root from Parse or Read, takes
// what it needs through the getters of Node, and then asks the root for Err.
package jsondoc

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

const maxNesting = 200

// Parse reads UTF-8 JSON of at most limit bytes, refusing repeated keys.
// Messages call the document root.
func Parse(root string, text []byte, limit int) (Node, error) {
	if len(text) > limit {
		return Node{}, fmt.Errorf("%s: %w", root, TooLarge(limit))
	}
	value, err := parse(text, false)
	if err != nil {
		return Node{}, fmt.Errorf("%s: %w", root, err)
	}
	return Read(root, value), nil
}

// TooLarge returns the error for a document of more than limit bytes.
func TooLarge(limit int) error { return fmt.Errorf("is larger than the limit of %d MiB", limit>>20) }

// Decode reads a document that a program wrote into a struct, as strictly as Parse. Other tools may have
// saved it since, so neither layout nor key order matters, and a whole number may be written 30.0.
func Decode(text []byte, into any) error {
	value, err := parse(text, true)
	if err != nil {
		return err
	}
	plain, err := json.Marshal(value)
	if err != nil {
		return errors.New("has a number that is too large")
	}
	return Unmarshal(plain, into)
}

// Unmarshal is json.Unmarshal, with an error that names the key of a wrong type and not Go's types.
func Unmarshal(text []byte, into any) error {
	err := json.Unmarshal(text, into)
	if wrong, isWrongType := errors.AsType[*json.UnmarshalTypeError](err); isWrongType {
		return fmt.Errorf("%s: cannot be this %s", cmp.Or(wrong.Field, "the document"), wrong.Value)
	}
	return err
}

func parse(text []byte, keepIntegers bool) (any, error) {
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	p := parser{source{text, 1}, json.NewDecoder(bytes.NewReader(text)), keepIntegers}
	if err := p.checkSyntax(); err != nil {
		return nil, err
	}
	p.tokens.UseNumber()
	return p.value(1)
}

// A parser builds the value of text that is known to be JSON. It reads tokens, as Unmarshal cannot see a repeated key.
type parser struct {
	source
	tokens *json.Decoder
	// keepIntegers leaves a number that is all digits as a json.Number, so that a 64-bit seed stays exact.
	keepIntegers bool
}

func (p parser) value(depth int) (any, error) {
	token, err := p.tokens.Token()
	if err != nil {
		return nil, err
	}
	switch token := token.(type) {
	case json.Number:
		if p.keepIntegers && !strings.ContainsAny(token.String(), ".eE") {
			return token, nil
		}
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

// errorAtLastToken places an error at the last byte of the token just read.
func (p parser) errorAtLastToken(cause string) error {
	return p.errorAt(int(p.tokens.InputOffset())-1, cause)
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
