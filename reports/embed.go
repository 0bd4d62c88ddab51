// Package reports builds the committed results into the experiment command, so that
// verify works in any folder. All else in this folder is generated.
package reports

import (
	"embed"
	"io/fs"
)

//go:embed results.json
var results embed.FS

// Results returns a folder that holds the committed report's results.json.
func Results() fs.FS { return results }
