// Package textfile turns users' files into UTF-8, for the commands to hand to package jsondoc. It heeds a UTF-8 or
// UTF-16 byte-order mark. Other bytes pass as they are, so that jsondoc can refuse what is not UTF-8.
package textfile

import (
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/gailab/gailab/internal/jsondoc"
)

// Decode returns a file's contents as a stream of text.
func Decode(file io.Reader) io.Reader {
	return transform.NewReader(file, unicode.BOMOverride(transform.Nop))
}

// Read returns the text of the file at a path. It gives up as soon as there are more than limit bytes.
func Read(path string, limit int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return ReadAll(path, file, limit)
}

// ReadAll is Read for a file that is open.
func ReadAll(name string, file io.Reader, limit int) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(Decode(file), int64(limit)+1))
	if len(text) > limit {
		return nil, fmt.Errorf("%s: %w", name, jsondoc.TooLarge(limit))
	}
	return text, err
}
