package portreport

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gailab/gailab/internal/wire"
)

const (
	maxRequest = 1000 // characters of params that are printed
	maxItems   = 6    // of a list or a map in params that are too long
	keptAtEnds = 2
)

// request returns a request's method and params. Of long params it shows only the ends of each long list.
func request(text json.RawMessage) string {
	var r struct {
		Method string
		Params json.RawMessage
	}
	_ = json.Unmarshal(text, &r) // the harness made or checked it
	params, _ := json.Marshal(r.Params)
	if len(params) <= maxRequest {
		return r.Method + " " + string(params)
	}
	shown := string(params)
	if decoded, err := wire.Decode(params); err == nil {
		shown = string(wire.Encode(outline(decoded)))
	}
	if len(shown) > 2*maxRequest {
		shown = strings.ToValidUTF8(shown[:2*maxRequest], "") + "..."
	}
	return fmt.Sprintf("%s %s (%d bytes in all)", r.Method, shown, len(params))
}

// outline returns a value with a count in place of the middle of each long list, map of numbers and text.
func outline(value any) any {
	switch value := value.(type) {
	case string:
		if letters := []rune(value); len(letters) > 80 {
			return fmt.Sprintf("%s... %d more ...%s", string(letters[:8]), len(letters)-16, string(letters[len(letters)-8:]))
		}
	case wire.List:
		items := slices.Clone(value)
		if n := len(items); n > maxItems {
			items = slices.Replace(items, keptAtEnds, n-keptAtEnds, any(fmt.Sprintf("... %d more ...", n-2*keptAtEnds)))
		}
		for i := range items {
			items[i] = outline(items[i])
		}
		return items
	case wire.Object:
		fields, keys := wire.Object{}, slices.Sorted(maps.Keys(value))
		if n := len(keys); n > 4*maxItems { // more than any object of the protocol has
			keys = slices.Delete(keys, keptAtEnds, n-keptAtEnds)
			fields["..."] = fmt.Sprintf("%d more", n-2*keptAtEnds)
		}
		for _, key := range keys {
			fields[key] = outline(value[key])
		}
		return fields
	}
	return value
}
