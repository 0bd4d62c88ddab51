// Package layout has only tests. They read the module's Go source, and fail on an import that runs the wrong way,
// on a package with no comment, on a hook set at start-up and on an effect hidden in a statement's header.
package layout
