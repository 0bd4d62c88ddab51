// Package recording reads the recordings of docs/recording-format.md, and runs them again in Go.
package recording

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/gailab/gailab/internal/core/tape"
)

const headerBytes = len(tape.Magic) + 4

// A Record is one record of a file.
type Record struct {
	Tag     tape.Tag
	Operand uint32
	Body    []byte // what follows its first word; of a text, only the text
	Offset  int    // of its first byte in the file
}

func (r Record) word(at int) uint32 { return binary.LittleEndian.Uint32(r.Body[at:]) }

func (r Record) number(at int) float64 {
	return math.Float64frombits(binary.LittleEndian.Uint64(r.Body[at:]))
}

// Is reports whether a file with these first bytes is meant to be a recording, whole or not.
// Saved as text, the first byte can become as many as six.
func Is(start []byte) bool {
	start = start[:min(len(start), headerBytes)]
	return bytes.Contains(start, []byte("GAI\r")) || bytes.Contains(start, []byte("GAI\n"))
}

func checkHeader(file []byte) error {
	switch {
	case len(file) == 0:
		return errors.New("is empty; a recorder writes its last second only when it is flushed")
	case len(file) < headerBytes && bytes.HasPrefix([]byte(tape.Magic), file[:min(len(file), len(tape.Magic))]):
		return errors.New("is cut short before its first record")
	case !Is(file):
		return errors.New("is not a recording; if it is compressed, unpack it first")
	case !bytes.HasPrefix(file, []byte(tape.Magic)):
		return errors.New("was written or copied as text, which has changed its bytes; a recording is a binary file")
	}
	if format := binary.LittleEndian.Uint32(file[len(tape.Magic):]); format != tape.Format {
		return fmt.Errorf("has format %d, and only format %d can be read", format, tape.Format)
	}
	return nil
}

// Scan gives each whole record of a file to visit. It reports whether the file stops inside a record, or in zero bytes.
func Scan(file []byte, visit func(Record) error) (cut bool, err error) {
	if err := checkHeader(file); err != nil {
		return false, err
	}
	return scanFrom(file, headerBytes, visit)
}

func scanFrom(file []byte, offset int, visit func(Record) error) (cut bool, err error) {
	for offset < len(file) {
		rest := file[offset:]
		if len(rest) < 4 || rest[0] == 0 && len(bytes.TrimRight(rest, "\x00")) == 0 {
			return true, nil
		}
		record := Record{Tag: tape.Tag(rest[0]), Operand: binary.LittleEndian.Uint32(rest) >> 8, Offset: offset}
		if record.Tag < tape.Dt || record.Tag > tape.Layer {
			return false, badTag(rest, offset)
		}
		start, length := record.extent(rest)
		size := (start + length + 3) &^ 3
		if size > int64(len(rest)) {
			return true, nil
		}
		record.Body = rest[start : start+length]
		if err := visit(record); err != nil {
			if int64(len(bytes.TrimRight(rest, "\x00"))) < start+length {
				return true, nil // a crash has left zeros in place of the record's end
			}
			return false, fmt.Errorf("byte %d: %w", offset, err)
		}
		offset += int(size)
	}
	return false, nil
}

func badTag(rest []byte, offset int) error {
	if bytes.HasPrefix(rest, []byte(tape.Magic)) {
		return fmt.Errorf("byte %d: another recording starts here, as when a game appends; split the file at this byte", offset)
	}
	return fmt.Errorf("byte %d: is damaged: no record has the tag %d; a copy that is cut at this byte will open", offset, rest[0])
}

// extent returns where the record's body starts in its bytes, and the body's length.
func (r Record) extent(rest []byte) (start, length int64) {
	switch {
	case r.Tag == tape.ShortReading:
		return 4, 4
	case r.Tag == tape.Dt || r.Tag == tape.Reading:
		return 4, 8
	case r.Tag == tape.Place:
		return 4, 16
	case r.Tag == tape.Decision:
		return 4, 16 + 8*int64(r.Operand)
	case r.Tag < tape.Order:
		return 4, 0
	case len(rest) < 8:
		return 8, 0
	}
	return 8, int64(binary.LittleEndian.Uint32(rest[4:]))
}
