package mistakes

import (
	"time"

	"github.com/gailab/gailab/conformance/port"
	"github.com/gailab/gailab/internal/conform/jsvm"
)

// Port runs an edited copy of gump.js under goja. A timeout of 0 is the default.
func Port(source string, timeout time.Duration) port.Port {
	return jsvm.EditedPort(source, timeout).(port.Port)
}
