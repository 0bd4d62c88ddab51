package jsondoc

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"
)

// A source is the text of a document, with the number of its first line in its file.
type source struct {
	text      []byte
	firstLine int
}

// CheckSyntax returns an error, with its line and column, unless text is UTF-8 JSON.
func CheckSyntax(text []byte) error { return source{text, 1}.checkSyntax() }

func (s source) checkSyntax() error {
	if !utf8.Valid(s.text) || bytes.IndexByte(s.text[:min(2, len(s.text))], 0) >= 0 { // UTF-16 has a NUL there
		return errors.New("is not UTF-8 text; save it as UTF-8")
	}
	syntax, isBroken := errors.AsType[*json.SyntaxError](json.Unmarshal(s.text, new(json.RawMessage)))
	if !isBroken {
		return nil
	}
	at := max(0, int(syntax.Offset)-1)
	return s.errorAt(at, s.cause(at, syntax))
}

// lookalikes are what word processors and web pages put in the place of JSON's own characters.
var lookalikes = []struct{ characters, advice string }{
	{"“”„‘’«»", `a curly quote; write a straight one, "`},
	{"−–—‐‑", "a typographic minus or dash; write -"},
	{"\u00a0\u202f\u2007", "a no-break space; write a plain space"},
	{"\u200b\ufeff", "an invisible character; delete it"},
}

// cause names the slips that people make most in JSON.
func (s source) cause(at int, err error) string {
	before, rest := bytes.TrimSpace(s.text[:at]), s.text[at:]
	found, size := utf8.DecodeRune(rest)
	switch {
	case bytes.HasSuffix(before, []byte(",")) && (found == ']' || found == '}'):
		return "JSON allows no comma after the last item"
	case found == '/' || found == '#':
		return "JSON allows no comments"
	case size <= 1:
		return "is not JSON: " + err.Error()
	}
	// The error would name only the character's first byte.
	for _, lookalike := range lookalikes {
		if strings.ContainsRune(lookalike.characters, found) {
			return fmt.Sprintf("is not JSON: %#U is %s", found, lookalike.advice)
		}
	}
	return fmt.Sprintf("is not JSON: invalid character %#U", found)
}

func (s source) errorAt(offset int, cause string) error {
	before := s.text[:offset]
	column := utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]) + 1
	return fmt.Errorf("line %d, column %d: %s", s.lineAt(offset), column, cause)
}

func (s source) lineAt(offset int) int {
	return s.firstLine + bytes.Count(s.text[:offset], []byte("\n"))
}

// Each visits the documents that follow one another in a stream, each of at most limit bytes. It reads no
// further than the first error, and names the line of the document that caused it. Messages call a document kind.
func Each(kind string, in io.Reader, limit int, visit func(text []byte) error) error {
	var unvisited bytes.Buffer
	limited := &io.LimitedReader{R: in}
	documents := json.NewDecoder(io.TeeReader(limited, &unvisited))
	for line := 1; ; {
		limited.N = int64(limit)
		start := documents.InputOffset()
		err := documents.Decode(new(json.RawMessage))
		next := source{unvisited.Bytes(), line}
		_, isBroken := errors.AsType[*json.SyntaxError](err)
		switch {
		case limited.N == 0:
			err = TooLarge(limit)
		case err == nil:
			next.text = unvisited.Next(int(documents.InputOffset() - start))
			err = next.checkSyntax()
		case errors.Is(err, io.EOF):
			return nil
		case isBroken:
			_, _ = io.CopyN(&unvisited, in, utf8.UTFMax) // the rest of the character at fault, if there is more
			next.text = bytes.ToValidUTF8(unvisited.Bytes(), []byte("\ufffd"))
			err = next.checkSyntax()
		}
		if err == nil {
			err = visit(next.text)
		}
		if err != nil {
			blank := len(next.text) - len(bytes.TrimLeft(next.text, " \t\r\n"))
			return fmt.Errorf("the %s that starts on line %d: %w", kind, next.lineAt(blank), err)
		}
		line = next.lineAt(len(next.text))
	}
}
