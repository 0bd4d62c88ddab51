package jsondoc

import (
	"slices"
	"strings"
)

// Keys are those that an object may have.
type Keys struct {
	Known []string
	// Later are unknown, as the document is of format 1, but format 2 has them.
	Later []string
}

// With returns the keys with more that are known.
func (k Keys) With(known ...string) Keys { return Keys{slices.Concat(k.Known, known), k.Later} }

// Object reports whether the value is an object, and records its unknown keys.
func (n Node) Object(known ...string) bool { return n.ObjectOf(Keys{Known: known}) }

// ObjectOf is Object, with a hint for each later key.
func (n Node) ObjectOf(keys Keys) bool {
	object, ok := as[map[string]any](n, "an object")
	var unknown []string
	for key := range object {
		if !slices.Contains(keys.Known, key) {
			unknown = append(unknown, key)
		}
	}
	slices.Sort(unknown)
	for _, key := range unknown {
		if slices.Contains(keys.Later, key) {
			n.Problem(`unknown key %s; it needs "format": 2`, Quote(key))
		} else {
			n.Problem("%s", Unknown("key", key, keys.Known))
		}
	}
	return ok
}

// Variant returns the one key of kinds that the object has. If it has not
// exactly one, Variant records that, after any key outside kinds and others.
func (n Node) Variant(kinds []string, others Keys) (string, bool) {
	object, ok := as[map[string]any](n, "an object")
	if !ok {
		return "", false
	}
	found := slices.DeleteFunc(slices.Clone(kinds), func(kind string) bool {
		_, has := object[kind]
		return !has
	})
	if len(found) == 1 {
		return found[0], true
	}
	n.ObjectOf(others.With(kinds...))
	n.Problem("must have exactly one of %s", strings.Join(kinds, ", "))
	return "", false
}

// Versioned is Object for a document of format 1 and, unless kind is "", of
// that kind. Another format or kind is the object's only problem.
func (n Node) Versioned(kind string, known ...string) bool {
	if format, ok := n.Key("format").Value.(float64); ok && format != 1 {
		n.Key("format").Problem("only format 1 can be read")
		return false
	}
	return n.objectOfKind(kind, Keys{Known: known})
}

// IsFormat2 reports whether the document says that it is of format 2.
func (n Node) IsFormat2() bool { return n.Key("format").Value == 2.0 }

// VersionedTo2 is Versioned for a document that may also be of format 2.
func (n Node) VersionedTo2(kind string, keys Keys) bool {
	if format, ok := n.Key("format").Value.(float64); ok && format != 1 && format != 2 {
		n.Key("format").Problem("only formats 1 and 2 can be read")
		return false
	}
	return n.objectOfKind(kind, keys)
}

func (n Node) objectOfKind(kind string, keys Keys) bool {
	keys = keys.With("format")
	if kind != "" {
		if found, ok := n.Key("kind").Value.(string); ok && found != kind {
			n.Key("kind").Problem("must be %s, not %s", Quote(kind), Quote(found))
			return false
		}
		keys = keys.With("kind")
	}
	if !n.ObjectOf(keys) {
		return false
	}
	as[float64](n.Key("format"), "a number")
	if kind != "" {
		n.Key("kind").Text()
	}
	return true
}
