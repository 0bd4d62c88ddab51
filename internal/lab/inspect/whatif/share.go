package whatif

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gailab/gailab/internal/core/engine"
)

// A Share is the part of a result that falls to one recorded profile.
type Share struct {
	Name      string `json:"name"` // "" if it has none
	First     Place  `json:"first"`
	Decisions int    `json:"decisions"`
	Changed   int    `json:"changed"`
	Unknown   int    `json:"unknown"`
	// Equal is set if the other profile has this one's fingerprint, and SameName if it has its name.
	Equal          bool     `json:"equal"`
	SameName       bool     `json:"sameName"`
	MissingActions []string `json:"missingActions"` // that the other profile lacks
	UnseenEdits    []string `json:"unseenEdits"`

	fingerprint uint32
}

func nameOf(document any) string {
	object, _ := document.(map[string]any)
	name, _ := object["name"].(string)
	return name
}

// Meet notes that an agent has a recorded profile from a frame on. Profiles with one name and one fingerprint count as one.
func (t *Trial) Meet(program *engine.Program, document any, agent string, frame int) {
	if t.shareOf[program] != nil {
		return
	}
	name := nameOf(document)
	i := slices.IndexFunc(t.shares, func(s *Share) bool { return s.Name == name && s.fingerprint == program.Fingerprint })
	if i >= 0 {
		t.shareOf[program] = t.shares[i]
		return
	}
	kept := func(action string) bool { return slices.Contains(t.Actions, action) }
	share := &Share{
		Name: name, First: Place{Agent: agent, frame: frame}, fingerprint: program.Fingerprint,
		Equal: program.Fingerprint == t.Fingerprint, SameName: name != "" && name == nameOf(t.Document),
		MissingActions: slices.DeleteFunc(slices.Clone(program.Actions), kept),
		UnseenEdits:    append([]string{}, unseenEdits(program, t.Program)...),
	}
	t.shareOf[program], t.shares = share, append(t.shares, share)
	t.noteUnseen(share.UnseenEdits)
}

func (s *Share) count(verdict Verdict) {
	s.Decisions++
	switch verdict {
	case Changed:
		s.Changed++
	case Unknown:
		s.Unknown++
	}
}

// Breakdown words each recorded profile's share, after a line that says why. It is empty unless there are several.
func (r Result) Breakdown(other string) []string {
	if len(r.Profiles) <= 1 {
		return nil
	}
	const form = "The recording has %d profiles, and %s was tried in place of each. Read the count of the one that you edited:"
	lines := []string{fmt.Sprintf(form, len(r.Profiles), other)}
	for i, share := range r.Profiles {
		lines = append(lines, fmt.Sprintf("%d. %s", i+1, share.words(other)))
	}
	return lines
}

func (s Share) words(other string) string {
	text := "A profile with no name"
	if s.Name != "" {
		text = `"` + s.Name + `"`
	}
	text += fmt.Sprintf(", first for %s at %.6g s: %d of %d decisions changed", s.First.Agent, s.First.Time, s.Changed, s.Decisions)
	if s.Unknown > 0 {
		text += fmt.Sprintf(", and %d unknown", s.Unknown)
	}
	switch {
	case s.Equal:
		text += ". " + other + " equals it."
	case s.SameName:
		text += ". " + other + " has its name, and differs from it."
	default:
		text += ". " + other + " differs from it."
	}
	if len(s.MissingActions) > 0 {
		text += " Actions that " + other + " lacks: " + strings.Join(s.MissingActions, ", ") + "."
	}
	if len(s.UnseenEdits) > 0 {
		text += " Differences that are not seen: " + strings.Join(s.UnseenEdits, "; ") + "."
	}
	return text
}
