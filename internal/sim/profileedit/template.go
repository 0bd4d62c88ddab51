package profileedit

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
)

// A Template is a profile with blanks for numbers. Filling it costs far less than Apply.
type Template struct {
	pieces []string // the text around the blanks
	blanks []int    // for each blank, the index of its path
}

// A blank is text that no name can be.
const blankFormat = "\x00blank %d"

var blankPattern = regexp.MustCompile(`"\\u0000blank (\d+)"`)

// NewTemplate leaves a blank at each path of a profile.
func NewTemplate(text []byte, paths []string) (Template, error) {
	var edits []Edit
	for i, path := range paths {
		edits = append(edits, Put(path, fmt.Sprintf(blankFormat, i)))
	}
	marked, err := Apply(text, edits...)
	t := Template{pieces: blankPattern.Split(string(marked), -1)}
	for _, match := range blankPattern.FindAllStringSubmatch(string(marked), -1) {
		index, _ := strconv.Atoi(match[1]) // it is digits
		t.blanks = append(t.blanks, index)
	}
	if err == nil && len(t.blanks) != len(paths) {
		err = fmt.Errorf("the profile has %d places for these %d numbers", len(t.blanks), len(paths))
	}
	return t, err
}

// Fill returns what Apply would, given a Set of each path to its finite number.
func (t Template) Fill(numbers []float64) []byte {
	text := []byte(t.pieces[0])
	for i, blank := range t.blanks {
		number, _ := json.Marshal(numbers[blank])
		text = append(append(text, number...), t.pieces[i+1]...)
	}
	return text
}
