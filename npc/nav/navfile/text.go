package navfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/gailab/gailab/internal/textfile"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// decodeText returns a file's text, with "\n" for every line end.
func decodeText(data []byte) (string, error) {
	decoded, err := io.ReadAll(textfile.Decode(bytes.NewReader(data)))
	if err != nil {
		return "", err
	}
	text := lineEnds.Replace(string(decoded))
	if strings.TrimSpace(text) == "" {
		return "", errors.New("the file is empty")
	}
	if strings.HasPrefix(text, "version https://git-lfs") {
		return "", errors.New("the file is a Git LFS pointer: fetch its contents with `git lfs pull`")
	}
	return text, nil
}

// A line is a line of text that is not blank.
type line struct {
	number int // from 1
	words  []string
}

func (l line) errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %w", l.number, fmt.Errorf(format, args...))
}

func (l line) String() string { return strings.Join(l.words, " ") }

// splitLines returns the lines of a text that are not blank.
func splitLines(text string) (lines []line) {
	for i, content := range strings.Split(text, "\n") {
		if words := strings.Fields(content); len(words) > 0 {
			lines = append(lines, line{i + 1, words})
		}
	}
	return lines
}

// readLines decodes a text file, given its lines, of which there is at least one.
func readLines[T any](name string, decode func([]line) ([]T, error)) ([]T, error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, fmt.Errorf("navfile: %w", err)
	}
	text, err := decodeText(data)
	if err != nil {
		return nil, inFile(name, err)
	}
	values, err := decode(splitLines(text))
	return values, inFile(name, err)
}

// parseNumbers parses finite numbers. It takes a decimal comma, which export scripts write in many locales.
func parseNumbers(words []string) ([]float64, error) {
	numbers := make([]float64, len(words))
	for i, word := range words {
		number, err := strconv.ParseFloat(strings.Replace(word, ",", ".", 1), 64)
		if err != nil || !finite(r3.Vec{X: number}) {
			return nil, fmt.Errorf("%.40q is not a finite number", word)
		}
		numbers[i] = number
	}
	return numbers, nil
}

func finite(p r3.Vec) bool {
	return max(math.Abs(p.X), math.Abs(p.Y), math.Abs(p.Z)) <= math.MaxFloat64
}
