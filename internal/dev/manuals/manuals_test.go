// Package manuals tests the README and the manuals.
package manuals

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const clone = "../../.."

// files returns the paths of the clone's own files, without what builds and installs leave in it.
func files(t *testing.T) (paths []string) {
	t.Helper()
	err := fs.WalkDir(os.DirFS(clone), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case !entry.IsDir():
			paths = append(paths, name)
		case slices.Contains(notOurs, entry.Name()):
			return fs.SkipDir
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return paths
}

func read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(path.Join(clone, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

var (
	fence        = regexp.MustCompile("(?ms)^```(\\S*) ?(\\S*)\n(.*?)^```$")
	markdownLink = regexp.MustCompile(`[^\\]\]\(([^)\s]+)\)`)
	htmlLink     = regexp.MustCompile(`<(?:a|img) [^>]*(?:href|src)="([^"]+)"`)
	heading      = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInSlug    = regexp.MustCompile(`[^\pL\pN _-]`)
)

// notOurs names the folders that tools make.
var notOurs = []string{".git", ".tools", "node_modules", "out", "bin", "dist", "__pycache__", ".mypy_cache", ".ruff_cache"}

// hasAnchor follows GitHub's rule for the anchors of headings.
func hasAnchor(name, text, anchor string) bool {
	if path.Ext(name) != ".md" {
		return strings.Contains(text, `id="`+anchor+`"`)
	}
	return slices.ContainsFunc(heading.FindAllStringSubmatch(fence.ReplaceAllString(text, ""), -1), func(match []string) bool {
		return strings.ReplaceAll(notInSlug.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-") == anchor
	})
}

func TestEveryLocalLinkLeadsSomewhere(t *testing.T) {
	all, checked := files(t), 0
	for _, name := range all {
		link := map[string]*regexp.Regexp{".md": markdownLink, ".html": htmlLink}[path.Ext(name)]
		if link == nil || strings.Contains(name, "/src/") {
			continue
		}
		for _, match := range link.FindAllStringSubmatch(fence.ReplaceAllString(read(t, name), ""), -1) {
			target, anchor, _ := strings.Cut(match[1], "#")
			if strings.Contains(target, ":") {
				continue
			}
			checked++
			if target == "" {
				target = path.Base(name)
			}
			target = path.Join(path.Dir(name), target)
			if !slices.ContainsFunc(all, func(file string) bool { return file == target || strings.HasPrefix(file, target+"/") }) {
				t.Errorf("%s links to %s, which is not there", name, match[1])
			} else if anchor != "" && !hasAnchor(target, read(t, target), anchor) {
				t.Errorf("%s links to %s, which has no such anchor", name, match[1])
			}
		}
	}
	if checked < 100 {
		t.Errorf("only %d links were found", checked)
	}
}
