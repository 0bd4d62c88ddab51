// Package reference embeds gump.js, the JavaScript runtime, and its adapter for
// the port protocol. It is our own work from the published overview of GAI, not
// the upstream file of the same name. The harness runs it as port.Reference, and
// edits copies of it to imitate porting mistakes.
package reference

import _ "embed"

// Gump is the source of gump.js, an ES module with no imports.
//
//go:embed gump.js
var Gump string

// Adapter is the source of adapter.js, which imports "./gump.js" and exports
// handle(method, params).
//
//go:embed adapter.js
var Adapter string
