// Package reports builds the committed results into the experiment command, so that
// verify works in any folder. It exports nothing. All else in this folder is generated.
package reports

import (
	"embed"

	"github.com/gailab/gailab/internal/lab"
)

//go:embed results.json
var results embed.FS

func init() { lab.Committed = results }
