package profileedit

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/gailab/gailab/internal/core/kernel"
)

// defaults are the values of the keys that a profile may leave out, from section 3 of the spec.
var defaults = map[string]float64{
	"temperature": kernel.DefaultTemperature, "cadence": 0.25, "default": 0.5,
	"smell": 0, "demand": 0, "personal": 1, "bias": 1, "scale": 1, "offset": 0,
}

// Number returns the number at a path of a profile, or the default of a key that is left out, if it has one.
func Number(text []byte, path string) (x float64, known bool) {
	_, _ = Apply(text, func(profile Object) error { // a path that leads nowhere has no number
		found, err := find(profile, path)
		x, known = found.value.(float64)
		if err == nil && found.value == nil {
			x, known = defaults[path[strings.LastIndex(path, ".")+1:]]
		}
		return err
	})
	return x, known
}

// Rewrite is Set for a profile's text. It keeps every other byte, so the layout and the order of keys stay the user's.
func Rewrite(text []byte, path string, x float64) ([]byte, error) {
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	var route []string
	_, err := Apply(text, Set(path, x), func(profile Object) error {
		found, err := find(profile, path)
		route = found.route
		return err
	})
	if err != nil {
		return nil, err
	}
	number, err := json.Marshal(x)
	at := member{end: len(text)}
	for _, key := range route {
		members := membersOf(text, at)
		i := slices.IndexFunc(members, func(m member) bool { return m.key == key })
		if i < 0 {
			return addAfter(text, members[len(members)-1], key, number), err
		}
		at = members[i]
	}
	return slices.Concat(text[:at.start], number, text[at.end:]), err
}

// A member is a value in an object or a list, by its offsets in the text.
type member struct {
	key string // or its index
	// before is where the member before it ends, or the bracket.
	before, start, end int
}

// membersOf returns what is inside an object or a list, whose text must be sound.
func membersOf(text []byte, parent member) (members []member) {
	decoder := json.NewDecoder(bytes.NewReader(text[parent.start:parent.end]))
	offset := func() int { return parent.start + int(decoder.InputOffset()) }
	bracket, _ := decoder.Token()
	for before := offset(); decoder.More(); before = members[len(members)-1].end {
		m := member{key: strconv.Itoa(len(members)), before: before}
		if bracket == json.Delim('{') {
			key, _ := decoder.Token()
			m.key = key.(string)
		}
		var value json.RawMessage
		_ = decoder.Decode(&value)
		m.start, m.end = offset()-len(value), offset()
		members = append(members, m)
	}
	return members
}

// addAfter adds a key after the last member of an object, and spaces it as that one is.
func addAfter(text []byte, last member, key string, value []byte) []byte {
	lead := text[last.before:last.start] // such as `,\n  "gene": `
	indent := lead[:bytes.IndexByte(lead, '"')]
	indent = indent[bytes.IndexByte(indent, ',')+1:]
	colon := lead[bytes.LastIndexByte(lead, '"')+1:]
	if len(indent) == 0 && bytes.HasSuffix(colon, []byte(" ")) {
		indent = []byte(" ")
	}
	quoted, _ := json.Marshal(key) // any text can be written
	return slices.Concat(text[:last.end], []byte(","), indent, quoted, colon, value, text[last.end:])
}
