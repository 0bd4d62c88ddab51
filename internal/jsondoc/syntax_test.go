package jsondoc_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/gailab/gailab/internal/jsondoc"
)

func TestAStrayCharacterIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		`{“a”: 1}`:         `line 1, column 2: is not JSON: U+201C '“' is a curly quote; write a straight one, "`,
		"{\n\"é\": −1}":    `line 2, column 6: is not JSON: U+2212 '−' is a typographic minus or dash; write -`,
		"[1,\u00a02]":      `line 1, column 4: is not JSON: U+00A0 is a no-break space; write a plain space`,
		`[1] 🙂`:            `line 1, column 5: is not JSON: invalid character U+1F642 '🙂'`,
		"[\"caf\xe9\"]":    `is not UTF-8 text; save it as UTF-8`,
		"[\x001\x00]\x00":  `is not UTF-8 text; save it as UTF-8`,
		`["never closed ”`: `is not JSON`,
	} {
		if err := jsondoc.CheckSyntax([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestDecode(t *testing.T) {
	for text, want := range map[string]string{
		`{"Count": 30.0, "Seed": 18446744073709551615, "Raw": {"b": 1e1, "a": 0.50}}`: `30 18446744073709551615 {"a":0.5,"b":10} <nil>`,
		"\ufeff{\"Count\": 3e1}":   "30 0  <nil>",
		`{"Count": 30.5}`:          "0 0  Count: cannot be this number 30.5",
		`{"Count": 1, "Count": 2}`: `0 0  line 1, column 20: repeats the key "Count"`,
	} {
		var read struct {
			Count int
			Seed  uint64
			Raw   json.RawMessage
		}
		err := jsondoc.Decode([]byte(text), &read)
		if got := fmt.Sprintf("%d %d %s %v", read.Count, read.Seed, read.Raw, err); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

// endless never runs out of one byte.
type endless byte

func (e endless) Read(into []byte) (int, error) {
	for i := range into {
		into[i] = byte(e)
	}
	return len(into), nil
}

func TestEachStopsAtTheFirstFaultAndNamesItsLine(t *testing.T) {
	const start = "[1]\r\n\n[\n2]\n\n"
	for _, c := range []struct {
		rest io.Reader
		want string
	}{
		{strings.NewReader(""), "<nil>"},
		{strings.NewReader("[3]"), "the case that starts on line 6: three"},
		{strings.NewReader("[\n−3]"), "the case that starts on line 6: line 7, column 1: is not JSON: U+2212"},
		{strings.NewReader("[3"), "the case that starts on line 6: unexpected EOF"},
		{endless('x'), "the case that starts on line 6: line 6, column 1: is not JSON: invalid character 'x'"},
		{endless('1'), "the case that starts on line 6: is larger than the limit of 1 MiB"},
	} {
		var seen []string
		in := iotest.OneByteReader(io.MultiReader(strings.NewReader(start), c.rest))
		err := jsondoc.Each("case", in, mebibyte, func(text []byte) error {
			if strings.Contains(string(text), "3") {
				return errors.New("three")
			}
			seen = append(seen, strings.Join(strings.Fields(string(text)), ""))
			return nil
		})
		if !strings.HasPrefix(fmt.Sprint(err), c.want) || !slices.Equal(seen, []string{"[1]", "[2]"}) {
			t.Errorf("got %q and %v, want %s", seen, err, c.want)
		}
	}
}
