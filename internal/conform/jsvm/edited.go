package jsvm

import "time"

// EditedPort returns a port.Port that runs other source in place of gump.js. Package
// port sets it, and so need not export what only this module has a use for.
var EditedPort func(source string, timeout time.Duration) any
