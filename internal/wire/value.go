// Package wire holds the plain JSON values and the JSON-RPC framing of the port
// protocol (section 9 of docs/spec.md). The harness builds requests and reads
// replies with it, and the adapters serve with it.
package wire

import (
	"cmp"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"strconv"
	"strings"
)

// An Object is a JSON object. Its values are nil, bool, float64, string, List or Object.
type Object = map[string]any

// A List is a JSON array.
type List = []any

// Decode reads a JSON object.
func Decode(text []byte) (Object, error) {
	var object Object
	if err := json.Unmarshal(text, &object); err != nil {
		return nil, err
	}
	if object == nil {
		return nil, fmt.Errorf("null is not an object")
	}
	return object, nil
}

// Encode writes a value as the harness sends it. The protocol's keys are in
// reading order. Other keys, such as gene ids, are in a fixed order that is not
// id order, which exposes a port that forgets to sort them.
func Encode(value any) json.RawMessage { return appendValue(nil, value, readingOrder) }

// EncodeOrdered is Encode with the keys of every object sorted by order.
func EncodeOrdered(value any, order func(a, b string) int) json.RawMessage {
	return appendValue(nil, value, order)
}

// keyRank ranks the protocol's keys in reading order. The ranks are negative, so any other key, at 0, comes after them.
var keyRank = func() map[string]int {
	rank := map[string]int{}
	for i, key := range []string{
		"of", "format", "kind", "id", "name", "verb", "halted", "use", "product", "any",
		"condition", "sequence", "selector", "parallel", "inverter", "repeat", "wait", "cooldown", "timeout",
		"sensor", "signal", "base", "rise", "gene", "gain", "value", "above", "below", "curve", "scale", "offset",
		"profile", "profiles", "genes", "scores", "temperature", "cadence", "signals", "trees", "actions",
		"gate", "order", "smell", "demand", "personal", "bias", "tree",
		"genome", "genomes", "fitness", "salt", "seed", "weights", "stats", "save",
		"sensors", "verbs", "reload", "addGenes", "removeGenes", "dt", "target", "readings", "results", "steps",
	} {
		rank[key] = i - 1000
	}
	return rank
}()

// readingOrder compares keys by rank, and those of equal rank by checksum, which scrambles them in a fixed way.
func readingOrder(a, b string) int {
	if byRank := cmp.Compare(keyRank[a], keyRank[b]); byRank != 0 {
		return byRank
	}
	checksumA, checksumB := crc32.ChecksumIEEE([]byte(a)), crc32.ChecksumIEEE([]byte(b))
	return cmp.Or(cmp.Compare(checksumA, checksumB), cmp.Compare(a, b))
}

func appendValue(text []byte, value any, order func(a, b string) int) []byte {
	switch value := value.(type) {
	case float64:
		return append(text, FormatNumber(value)...)
	case List:
		text = append(text, '[')
		for i, item := range value {
			if i > 0 {
				text = append(text, ',')
			}
			text = appendValue(text, item, order)
		}
		return append(text, ']')
	case Object:
		text = append(text, '{')
		keys := make([]string, 0, 16)
		for key := range value {
			keys = append(keys, key)
		}
		slices.SortFunc(keys, order)
		for i, key := range keys {
			if i > 0 {
				text = append(text, ',')
			}
			text = appendText(text, key)
			text = append(text, ':')
			text = appendValue(text, value[key], order)
		}
		return append(text, '}')
	case string:
		return appendText(text, value)
	case nil, bool:
		scalar, _ := json.Marshal(value) // these always encode
		return append(text, scalar...)
	}
	panic(fmt.Sprintf("wire: %T is not a plain JSON value", value))
}

// appendText spares a name, which needs no escapes, the cost of json.Marshal.
func appendText(text []byte, s string) []byte {
	if strings.ContainsFunc(s, func(r rune) bool { return r < '0' || r > 'z' || r == '\\' || r == '<' || r == '>' }) {
		quoted, _ := json.Marshal(s) // a string always encodes
		return append(text, quoted...)
	}
	return append(append(append(text, '"'), s...), '"')
}

// FormatNumber returns the shortest JSON text that reads back as x.
func FormatNumber(x float64) string {
	switch size := math.Abs(x); {
	case x == 0 && math.Signbit(x):
		return "-0.0" // many readers take "-0" for the integer 0
	case x != 0 && (size < 1e-6 || size >= 1e15):
		return strconv.FormatFloat(x, 'e', -1, 64)
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}
