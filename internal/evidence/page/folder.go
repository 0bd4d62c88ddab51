package page

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"regexp"

	"github.com/gailab/gailab/internal/textfile"
)

// CheckFolder refuses a folder in which results of a kind, such as "sweep", would replace anything but earlier
// results of that kind. The names are of files that only this kind writes.
func CheckFolder(dir, kind string, names ...string) error {
	if bytes.Contains(frontPage(dir), []byte(`content="GAI Lab `+kind+`"`)) {
		return nil
	}
	for _, name := range append([]string{"index.html", "README.md", ResultsFile, "inputs", "data", "figures"}, names...) {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			return fmt.Errorf("%s is not from an earlier %s, and could be replaced; choose another folder", filepath.Join(dir, name), kind)
		}
	}
	return nil
}

// frontPage returns a folder's index.html, or nothing if it has none that could be ours.
func frontPage(dir string) []byte {
	const mostBytes = 64 << 20
	text, _ := textfile.Read(filepath.Join(dir, "index.html"), mostBytes)
	return text
}

// ownFile matches a front page's link to a figure or table, or a numbered input in its command.
var ownFile = regexp.MustCompile(`(?:src|href)="((?:figures|data)/[^"/\\]+)"| (inputs/(?:genome|profile)-\d+\.json)`)

// Earlier lists the figures, tables and numbered inputs of the results in a folder that CheckFolder has accepted.
// It goes by their front page, and so leaves out any file that a user has put there.
func Earlier(dir string) (names []string) {
	for _, match := range ownFile.FindAllSubmatch(frontPage(dir), -1) {
		name, _ := url.PathUnescape(string(match[1]) + string(match[2]))
		if filepath.IsLocal(name) {
			names = append(names, name)
		}
	}
	return names
}

// Files has what writes each file, by its name with slashes.
type Files = map[string]func(io.Writer) error

// WriteFiles makes files below dir. Each takes the place of an earlier one only when it is whole.
func WriteFiles(dir string, files Files) error {
	for name, render := range files {
		if err := writeFile(filepath.Join(dir, name), render); err != nil {
			return err
		}
	}
	return nil
}

func writeFile(path string, render func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	if target, err := filepath.EvalSymlinks(path); err == nil { // a link stays a link
		path = target
	}
	draft, err := os.Create(fmt.Sprintf("%s.%d.part", path, os.Getpid()))
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name()) // if it is still there
	out := bufio.NewWriter(draft)
	if err := cmp.Or(render(out), out.Flush(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}
