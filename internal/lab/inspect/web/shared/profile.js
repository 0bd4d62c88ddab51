// The parts of a profile's document that a decision uses (spec 3.1, 3.2 and 11.1).

/** @typedef {{gene?: string, sensor?: string, signal?: string}} Source Exactly one key is set. */
/** @typedef {Source & {curve?: number[][], scale?: number, offset?: number}} SourcedValue */
/** @typedef {number | (SourcedValue & {product?: Value[]})} Value */
/** @typedef {Source & {above?: Value, below?: Value, any?: Test[]}} Test */

/**
 * @typedef {object} Action
 * @property {string} name
 * @property {string} gene
 * @property {string} [description]
 * @property {Test | Test[]} [gate]
 * @property {string} [target]
 * @property {Value} [smell]
 * @property {Value} [demand]
 * @property {Value} [personal]
 * @property {Value} [bias]
 * @property {boolean} [hold]
 * @property {boolean} [decideOnEnd]
 * @property {Value} [cooldown]
 */

/**
 * A document that a runtime has accepted, of format 1 or 2.
 * @typedef {object} Profile
 * @property {number} [temperature]
 * @property {{id: string, default?: number}[]} [genes]
 * @property {Action[]} actions
 */

export const DEFAULT_TEMPERATURE = 0.14;
export const DEFAULT_GENE = 0.5;
/** The terms that are values, each with what it is when the profile leaves it out. */
export const DEFAULT_TERMS = { smell: 0, demand: 0, personal: 1, bias: 1 };

/**
 * @param {Source} source
 * @returns {{kind: keyof Source, name: string}}
 */
export function sourceOf({ gene, sensor, signal }) {
  if (gene !== undefined) return { kind: "gene", name: gene };
  if (signal !== undefined) return { kind: "signal", name: signal };
  return { kind: "sensor", name: String(sensor) };
}

/**
 * An action's gate as a list, however it is written.
 * @param {Action} action
 */
export function testsOf({ gate = [] }) {
  return Array.isArray(gate) ? gate : [gate];
}

/**
 * A test's bounds, in the order in which they are tried.
 * @param {Test} test
 * @returns {{side: "above" | "below", bound: Value}[]}
 */
export function boundsOf({ above, below }) {
  if (below === undefined) return [{ side: "above", bound: above ?? 0 }];
  if (above === undefined) return [{ side: "below", bound: below }];
  return [
    { side: "above", bound: above },
    { side: "below", bound: below },
  ];
}

/**
 * A curve's y (spec 11.2).
 * @param {number[][]} points
 * @param {number} x
 */
export function followCurve(points, x) {
  const next = points.findIndex(([pointX]) => pointX > x);
  if (next === 0) return points[0][1];
  if (next < 0) return points[points.length - 1][1];
  const [x0, y0] = points[next - 1];
  const [x1, y1] = points[next];
  return y0 + (y1 - y0) * ((x - x0) / (x1 - x0));
}
