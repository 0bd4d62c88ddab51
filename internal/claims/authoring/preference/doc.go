// Package preference is the soldiers of package base, changed to take cover more readily.
//
// Package authoring plays the other files here and counts their nodes and lines, comments included.
// An edit to one of them can change a result.
package preference
