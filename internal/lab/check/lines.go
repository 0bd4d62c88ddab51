package check

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
)

// lines has the line on which each value of a document starts, by its place.
type lines map[string]int

// linesOf reads text that is known to be JSON.
func linesOf(text []byte) lines {
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	found, tokens := lines{}, json.NewDecoder(bytes.NewReader(text))
	tokens.UseNumber()
	line, counted := 1, int64(0)
	var read func(place string)
	read = func(place string) {
		token, _ := tokens.Token()
		line += bytes.Count(text[counted:tokens.InputOffset()], []byte("\n"))
		counted, found[place] = tokens.InputOffset(), line
		if token != json.Delim('[') && token != json.Delim('{') {
			return
		}
		for i := 0; tokens.More(); i++ {
			if token == json.Delim('[') {
				read(fmt.Sprintf("%s[%d]", place, i))
			} else {
				key, _ := tokens.Token()
				read(strings.TrimPrefix(fmt.Sprint(place, ".", key), "."))
			}
		}
		_, _ = tokens.Token() // the closing bracket
	}
	read("")
	return found
}

func (l lines) of(place string) int { return max(1, l[place]) }
