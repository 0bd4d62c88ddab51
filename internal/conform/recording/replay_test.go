package recording_test

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/internal/conform/recording"
	"github.com/gailab/gailab/internal/core/tape"
)

func agreeing(t *testing.T, file []byte) recording.Summary {
	t.Helper()
	summary, err := recording.Replay(file, recording.Observer{})
	if err != nil || summary.First != nil {
		t.Fatalf("error %v, difference %+v", err, summary.First)
	}
	return summary
}

func records(file []byte) (all []recording.Record) {
	must(recording.Scan(file, func(r recording.Record) error { all = append(all, r); return nil }))
	return all
}

func TestTheStoredRecordingOpensWhole(t *testing.T) {
	got := agreeing(t, storedStory())
	if got.To < 13.79 || got.To > 13.81 {
		t.Errorf("it ends at %v s", got.To)
	}
	got.To = 0
	if want := (recording.Summary{Runtime: "Go", Agents: 4, Ticks: 287, Decisions: 129, Threw: 5}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	tags := map[tape.Tag]bool{}
	for _, r := range records(storedStory()) {
		tags[r.Tag] = true
	}
	if len(tags) != int(tape.Layer) {
		t.Errorf("the story has only the tags %v", tags)
	}
}

func TestARecorderMayBeAttachedAtAnyStep(t *testing.T) {
	s, _ := newStory()
	for at := range len(s.Steps) - 2 { // nobody is alive after that
		var file bytes.Buffer
		playStory(gai.NewRecorder(&file), at)
		agreeing(t, file.Bytes())
	}
}

func TestAFileThatIsCutOpensUpToTheCut(t *testing.T) {
	whole := storedStory()
	actEnds, open := map[int]bool{}, []tape.Tag{}
	for _, r := range records(whole[:6000]) {
		switch r.Tag {
		case tape.Think, tape.Act, tape.Halt:
			open = append(open, r.Tag)
		case tape.End:
			actEnds[r.Offset+4] = open[len(open)-1] == tape.Act
			open = open[:len(open)-1]
		}
	}
	want := 0
	for length := range 6000 {
		if actEnds[length] {
			want++
		}
		if length%7 != 0 && !actEnds[length] && !actEnds[length+1] {
			continue
		}
		files := [][]byte{whole[:length]}
		if length%4 == 0 {
			files = append(files, append(slices.Clone(whole[:length]), make([]byte, 4096)...))
		}
		for _, file := range files {
			got, err := recording.Replay(file, recording.Observer{})
			mustBeCut := len(file) > length || length%4 != 0
			if (err == nil) != (want > 0) || got.Ticks != want || got.First != nil || want > 0 && mustBeCut && !got.Cut {
				t.Fatalf("%d bytes of %d: got %+v and %v, want %d ticks", length, len(file), got, err, want)
			}
		}
	}
	if want < 20 {
		t.Errorf("only %d ticks were tried", want)
	}
}

// nth returns one of the records with a tag.
func nth(file []byte, tag tape.Tag, n int) recording.Record {
	return slices.DeleteFunc(records(file), func(r recording.Record) bool { return r.Tag != tag })[n]
}

func flip(tag tape.Tag, n, at int, bits byte) func([]byte) []byte {
	return func(file []byte) []byte {
		file[nth(file, tag, n).Offset+at] ^= bits
		return file
	}
}

func without(tag tape.Tag, n int) func([]byte) []byte {
	return func(file []byte) []byte {
		r := nth(file, tag, n)
		return slices.Delete(file, r.Offset, r.Offset+4+len(r.Body))
	}
}

func twice(tag tape.Tag, n int) func([]byte) []byte {
	return func(file []byte) []byte {
		r := nth(file, tag, n)
		return slices.Insert(file, r.Offset, slices.Clone(file[r.Offset:r.Offset+4+len(r.Body)])...)
	}
}

// edit changes the first digit after a key in a save.
func edit(n int, key string) func([]byte) []byte {
	return func(file []byte) []byte {
		body := nth(file, tape.Save, n).Body
		digit := &body[bytes.LastIndex(body, []byte(`"`+key+`":`))+len(key)+3]
		if *digit == '1' {
			*digit = '2'
		} else {
			*digit = '1'
		}
		return file
	}
}

func TestEachKindOfDifferenceIsFoundAndNamed(t *testing.T) {
	for want, change := range map[string]func([]byte) []byte{
		"the score of patrol was":      flip(tape.Decision, 0, 20, 1),
		"the gate of patrol was shut":  flip(tape.Decision, 0, 27, 0x80),
		"the draw was":                 flip(tape.Decision, 0, 12, 1),
		"the target was":               flip(tape.Decision, 0, 8, 1),
		"the game's runtime made none": without(tape.Decision, 0),
		"Go makes none":                without(tape.Ask, 0),
		"a signal or a probability":    flip(tape.End, 0, 2, 1),
		"a signal is not Go's":         flip(tape.End, 7, 2, 1),
		"a verb's args":                flip(tape.End, 3, 2, 1),
		"the tree's status":            flip(tape.End, 3, 1, 3),
		"the game's runtime continued": flip(tape.Verb, 0, 1, 4),
		"and Go halted":                without(tape.Halted, 0),
		"the profile's fingerprint":    edit(0, "profile"),
		"the genome's seed":            edit(0, "decisionStream"),
		"the save's timer was":         edit(10, "timer"),
		"the game's runtime read":      twice(tape.ShortReading, 6),
	} {
		got, err := recording.Replay(change(storedStory()), recording.Observer{})
		if err != nil || got.First == nil || !strings.Contains(got.First.What, want) {
			t.Errorf("want %q; got %+v, %v", want, got.First, err)
		}
	}
}

func TestADifferenceIsPlacedAtItsTick(t *testing.T) {
	const endsInAFrame = 6 // three agents think and act
	got := must(recording.Replay(flip(tape.End, 4*endsInAFrame+1, 2, 1)(storedStory()), recording.Observer{})).First
	if got == nil || got.Agent != "red 2" || got.Tick != 5 || got.Time != 0.5 {
		t.Errorf("got %+v", got)
	}
}

func TestABadFileIsRefusedWithItsCause(t *testing.T) {
	later := storedStory()
	binary.LittleEndian.PutUint32(later[len(tape.Magic):], 2)
	for want, file := range map[string][]byte{
		"is empty":                         nil,
		"cut short before its first":       storedStory()[:10],
		"is not a recording":               []byte(`{"name": "GAI"}`),
		"has format 2":                     later,
		"copied as text":                   bytes.ReplaceAll(storedStory(), []byte("\r\n"), []byte("\n")),
		"a recording is a binary file":     bytes.ToValidUTF8(storedStory(), []byte("\ufffd")),
		"holds no whole tick":              storedStory()[:nth(storedStory(), tape.Think, 0).Offset],
		"no record has the tag 130":        flip(tape.Think, 9, 0, 0x80)(storedStory()),
		"another recording starts here":    append(storedStory(), storedStory()...),
		"has no dt":                        without(tape.Dt, 0)(storedStory()),
		"outside any tick":                 without(tape.Think, 0)(storedStory()),
		"of no sensor":                     flip(tape.ShortReading, 0, 2, 1)(storedStory()),
		"does not fit the profile's":       flip(tape.Decision, 0, 5, 1)(storedStory()),
		"its save is refused:\nsave":       bytes.Replace(storedStory(), []byte(`"clock":0,`), []byte(`"cluck":0,`), 1),
		"its profile is refused:\nsignals": bytes.Replace(storedStory(), []byte(`caution`), []byte(`cawtion`), 1),
	} {
		if _, err := recording.Replay(file, recording.Observer{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestDamageNeverPanicsAndIsMostlyNoticed(t *testing.T) {
	const tries = 400
	random, noticed := rand.New(rand.NewPCG(1, 2)), 0
	for range tries {
		file := storedStory()
		file[random.IntN(len(file))] ^= 1 << random.IntN(8)
		if got, err := recording.Replay(file, recording.Observer{}); err != nil || got.First != nil || got.Cut {
			noticed++
		}
	}
	if noticed < tries/2 {
		t.Errorf("%d of %d were noticed", noticed, tries)
	}
}
