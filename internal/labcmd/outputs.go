package labcmd

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gailab/gailab/internal/lab/inspect"
)

// pageFlag adds the --out of watch and inspect.
func pageFlag(command *cobra.Command) *string {
	return outFlag(command, "out", "write the page to `PATH`: a file that ends in .html, or else a folder")
}

// pagePath returns the file that --out means. In a folder, that has the given name.
func pagePath(out, name string) string {
	if strings.EqualFold(filepath.Ext(out), ".html") {
		return out
	}
	return filepath.Join(out, name+".html")
}

// An output is a file that a flag has watch or inspect write. Its path is "" if the flag is not given.
type output struct {
	flag, path string
	kind       inspect.FileKind
}

// checkOutputs refuses an output that would replace an input, another output or a file of another kind. Inputs are words by path.
func checkOutputs(inputs map[string]string, outputs ...output) error {
	if name, given := inputs["-"]; given {
		return fmt.Errorf("%s cannot be read from standard input; name a file, or ./- for one called -", name)
	}
	for i, o := range outputs {
		if o.path == "-" {
			return fmt.Errorf("%s cannot write to standard output; name a file, or ./- for one called -", o.flag)
		}
		if o.path == "" {
			continue
		}
		for path, name := range inputs {
			if path != "" && isSameFile(o.path, path) {
				return fmt.Errorf("%s %s would overwrite %s; name another file", o.flag, o.path, name)
			}
		}
		for _, earlier := range outputs[:i] {
			if isSameFile(o.path, earlier.path) {
				return fmt.Errorf("%s and %s both name %s; name another file", earlier.flag, o.flag, o.path)
			}
		}
		if err := o.kind.CheckReplaceable(o.path); err != nil {
			return fmt.Errorf("%s: %w", o.flag, err)
		}
	}
	return nil
}
