// Package base is one small corridor soldier in each of five architectures, before any change.
//
// Package authoring plays the other files here and counts their nodes and lines, comments included.
// An edit to one of them can change a result.
package base
