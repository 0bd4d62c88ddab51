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

// fma declares fma(a, b, c), which is a * b + c worked out exactly and rounded once.
var fma = declare(`const FMA_BITS = new DataView(new ArrayBuffer(8));

function mantissaAndExponent(x) {
  FMA_BITS.setFloat64(0, x);
  const high = FMA_BITS.getUint32(0);
  const biased = (high >>> 20) & 0x7ff;
  const size = ((high & 0xfffff) + (biased > 0 ? 0x100000 : 0)) * 4294967296 + FMA_BITS.getUint32(4);
  return [BigInt(x < 0 ? -size : size), Math.max(biased, 1) - 1075];
}

function powerOfTwo(exponent) {
  if (exponent < -1022) return powerOfTwo(exponent + 64) * powerOfTwo(-64);
  FMA_BITS.setUint32(0, (exponent + 1023) << 20);
  FMA_BITS.setUint32(4, 0);
  return FMA_BITS.getFloat64(0);
}

function fma(a, b, c) {
  if (a === 0 || b === 0 || c === 0 || !Number.isFinite(a * b + c)) return a * b + c;
  const [[ma, ea], [mb, eb], [mc, ec]] = [a, b, c].map(mantissaAndExponent);
  const exponent = Math.min(ea + eb, ec);
  const exact = ((ma * mb) << BigInt(ea + eb - exponent)) + (mc << BigInt(ec - exponent));
  const size = exact < 0n ? -exact : exact;
  const excess = Math.max(0, size.toString(2).length - 53, -1074 - exponent);
  const shift = BigInt(excess);
  let kept = size >> shift;
  const pastHalf = 2n * (size - (kept << shift)) - (1n << shift);
  if (pastHalf > 0n || (pastHalf === 0n && kept % 2n === 1n)) kept += 1n;
  return Number(exact < 0n ? -kept : kept) * powerOfTwo(exponent + excess);
}`)
