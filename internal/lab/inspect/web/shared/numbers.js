// Numbers as a reader wants them.

const USUAL_DIGITS = 3;
const ALL_DIGITS = 17;

/**
 * A number to a few significant digits. Its whole part is never rounded, since it may be an id.
 * @param {number} x
 */
export function brief(x, digits = USUAL_DIGITS) {
  if (!Number.isFinite(x)) return String(x).replace("Infinity", "∞");
  const large = Math.abs(x) >= 10 ** digits && Math.abs(x) < 1e15;
  return String(large ? Math.round(x) : Number(x.toPrecision(digits)));
}

/**
 * Two numbers, with enough digits that they look the same only if they are.
 * @param {number} a
 * @param {number} b
 */
export function briefApart(a, b) {
  let digits = USUAL_DIGITS;
  while (a !== b && digits < ALL_DIGITS && brief(a, digits) === brief(b, digits)) digits++;
  return [brief(a, digits), brief(b, digits)];
}

/**
 * A range, in which an end that is next to nothing beside the range's width is 0.
 * @param {number} low
 * @param {number} high
 */
export function briefRange(low, high) {
  const least = (high - low) / 10 ** USUAL_DIGITS;
  const [from, to] = [low, high].map((x) => (Math.abs(x) < least ? 0 : x));
  return briefApart(from, to).join(" to ");
}

/**
 * A probability as a percentage. Only the impossible is 0%, and only the certain is 100%.
 * @param {number} probability
 */
export function chance(probability) {
  if (probability > 0 && probability < 0.0005) return "<0.1%";
  if (probability < 1 && probability >= 0.9995) return ">99.9%";
  return `${(100 * probability).toFixed(1)}%`;
}
