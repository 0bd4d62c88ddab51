package jsondoc

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
)

const (
	maxNameLength   = 64
	maxHintDistance = 2
)

var namePattern = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_]*$`)

// IsName reports whether text is a name (section 2.1 of docs/spec.md).
func IsName(text string) bool { return len(text) <= maxNameLength && namePattern.MatchString(text) }

func (n Node) checkName(text string) bool {
	ok := IsName(text)
	if !ok {
		n.Problem("%s is not a name: use a letter, then letters, digits or _, up to %d in all",
			Quote(text), maxNameLength)
	}
	return ok
}

// NewName returns a name, and whether it is fit and not among taken.
func (n Node) NewName(taken []string) (string, bool) {
	name, ok := as[string](n, "text")
	if !ok || !n.checkName(name) {
		return "", false
	}
	if slices.Contains(taken, name) {
		n.Problem("%s is already taken", Quote(name))
		return "", false
	}
	return name, true
}

// NewID returns a whole number in [lo, hi], and whether it is fit and not yet
// in taken. It adds the number to taken.
func (n Node) NewID(lo, hi float64, taken map[int64]bool) (int64, bool) {
	id, ok := n.CheckedWhole(lo, hi)
	if !ok {
		return 0, false
	}
	if taken[id] {
		n.Problem("%d is already taken", id)
		return id, false
	}
	taken[id] = true
	return id, true
}

// Choice returns the index of the text among names, or -1. Messages call the
// names by kind.
func (n Node) Choice(kind string, names []string) int {
	text, ok := as[string](n, "text")
	if !ok {
		return -1
	}
	index := slices.Index(names, text)
	if index < 0 && !n.Stopped() {
		n.Problem("%s", Unknown(kind, text, names))
	}
	return index
}

// Unknown says that text is not a known one of its kind, and hints at the nearest that is.
func Unknown(kind, text string, known []string) string {
	message := "unknown " + kind + " " + Quote(text)
	letters := appendFolded(nil, text)
	nearest := ""
	least := min(maxHintDistance+1, len(letters)) // a hint's distance must be below this
	var folded []rune
	for _, name := range known {
		folded = appendFolded(folded[:0], name)
		distance := editDistance(letters, folded, maxHintDistance+1)
		if distance < least || distance == least && name < nearest {
			nearest, least = name, distance
		}
	}
	if nearest != "" {
		message += "; did you mean " + Quote(nearest) + "?"
	}
	return message
}

// appendFolded appends the characters of text, with ASCII letters in lower case.
func appendFolded(letters []rune, text string) []rune {
	for _, letter := range text {
		if 'A' <= letter && letter <= 'Z' {
			letter += 'a' - 'A'
		}
		letters = append(letters, letter)
	}
	return letters
}

// editDistance returns the Levenshtein distance, or limit if that is less. For a small limit it takes linear time.
func editDistance(a, b []rune, limit int) int {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if len(a) == 0 || len(b) == 0 {
		return min(len(a)+len(b), limit)
	}
	if limit == 1 {
		return 1
	}
	return 1 + min(editDistance(a[1:], b[1:], limit-1), editDistance(a[1:], b, limit-1), editDistance(a, b[1:], limit-1))
}

// Quote returns the first 64 characters of text as a JSON string.
func Quote(text string) string {
	if letters := []rune(text); len(letters) > maxNameLength {
		text = string(letters[:maxNameLength])
	}
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return strings.TrimSuffix(quoted.String(), "\n")
}
