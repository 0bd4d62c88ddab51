package mistakes

import (
	"fmt"
	"strings"
	"unicode"
)

// What other languages have and JavaScript under goja lacks.

// unicodeNamePattern is the rule for names as isLetter and isDigit would have
// it, on UTF-16 units as in C# and Java.
func unicodeNamePattern() string {
	letters, digits := characterClass(unicode.Letter), characterClass(unicode.Digit)
	return "/^[" + letters + "][" + letters + digits + "_]{0,63}$/"
}

func characterClass(table *unicode.RangeTable) string {
	var class strings.Builder
	for _, span := range table.R16 {
		if span.Stride == 1 {
			fmt.Fprintf(&class, `\u%04x-\u%04x`, span.Lo, span.Hi)
			continue
		}
		for unit := int(span.Lo); unit <= int(span.Hi); unit += int(span.Stride) {
			fmt.Fprintf(&class, `\u%04x`, unit)
		}
	}
	return class.String()
}
