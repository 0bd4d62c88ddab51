// How far each slider goes.

import { boundsOf } from "../../../internal/lab/inspect/web/shared/profile.js";

/** @import { Profile, Value } from "../../../internal/lab/inspect/web/shared/profile.js" */

/** @typedef {{min: number, max: number, step: number}} Range */

/**
 * What a profile asks of one sensor.
 * @typedef {object} Needs
 * @property {number[]} reach Readings that the slider must reach.
 * @property {number[]} marks Readings at which something changes, to be told apart.
 * @property {boolean} isTarget
 */

const FINEST_STEPS = 10000;
const FARTHEST = 1e18;

/** @type {Map<string, {min: number, max: number}>} By slider, how far it has had to stretch. */
const stretches = new Map();

/** @type {Map<string, number>} By slider, the size of the number that it first showed. */
const firstSizes = new Map();

/** Lets sliders shrink again, as they should for another profile. */
export function forgetStretches() {
  stretches.clear();
  firstSizes.clear();
}

/**
 * A range that takes in a slider's value. It never shrinks, or it would move under the pointer.
 * @param {string} id
 * @param {number} value
 * @param {Range} usual
 * @returns {Range}
 */
export function stretched(id, value, usual) {
  const { min, max } = stretches.get(id) ?? { min: 0, max: 0 };
  const stretch = {
    min: value < Math.min(min, usual.min) ? -roundUp(-value) : min,
    max: value > Math.max(max, usual.max) ? roundUp(value) : max,
  };
  stretches.set(id, stretch);
  const { step } = usual;
  const least = Number((Math.floor(stretch.min / step) * step).toPrecision(12));
  return { min: Math.min(usual.min, least), max: Math.max(usual.max, stretch.max), step };
}

/**
 * The range for a number of the profile, around the value that it first had.
 * @param {string} id
 * @param {string} key The number's key.
 * @param {number} value
 * @returns {Range}
 */
export function numberRange(id, key, value) {
  const size = firstSizes.get(id) ?? Math.abs(value);
  firstSizes.set(id, size);
  const max = roundUp(Math.max(key === "cadence" ? 4 : 1, 2 * size));
  const signed = ["scale", "offset", "gain"].includes(key);
  let usual = { min: signed ? -max : 0, max, step: stepFor(max) };
  if (["smell", "demand", "default"].includes(key)) usual = { min: 0, max: 1, step: 0.01 };
  if (["times", "need"].includes(key)) usual = { min: 0, max, step: 1 };
  return stretched(id, value, usual);
}

/**
 * For each sensor, a range that crosses all its tests' bounds and covers all its curves.
 * @param {Profile} source
 * @returns {Map<string, Range & {isTarget: boolean}>}
 */
export function readingRanges(source) {
  // The second pass is for a bound that is another sensor, whose range the first pass finds.
  return rangesGiven(source, rangesGiven(source, new Map()));
}

/**
 * @param {Profile} source
 * @param {Map<string, Range>} known
 */
function rangesGiven(source, known) {
  /** @type {Map<string, Needs>} */
  const all = new Map();
  const needsOf = (/** @type {string} */ sensor) => {
    const needs = all.get(sensor) ?? { reach: [0, 1], marks: [], isTarget: false };
    all.set(sensor, needs);
    return needs;
  };
  /** @type {(part: any, key: string) => void} */
  const visit = (part, key) => {
    if (typeof part !== "object") return;
    if (typeof part.target === "string") needsOf(part.target).isTarget = true;
    if (typeof part.sensor === "string") noteUse(needsOf(part.sensor), part, key, known);
    for (const [inner, value] of Object.entries(part))
      visit(value, Array.isArray(part) ? key : inner);
  };
  visit(source, "");
  return new Map([...all].map(([sensor, needs]) => [sensor, rangeFor(needs)]));
}

/**
 * @param {Needs} needs
 * @param {any} use A signal, test or value that reads the sensor.
 * @param {string} key What holds it.
 * @param {Map<string, Range>} known
 */
function noteUse({ reach, marks }, use, key, known) {
  const { curve, scale = 1, offset = 0 } = use;
  if (["gate", "any", "condition"].includes(key)) {
    for (const { side, bound } of boundsOf(use)) {
      const [least, most] = endsOf(bound, known);
      marks.push(least, most);
      if (most > 1 || (most === 1 && side === "above")) reach.push(2 * most);
      if (least < 0 || (least === 0 && side === "below")) reach.push(Math.min(-1, 2 * least));
    }
  } else if (curve) {
    const xs = curve.map((/** @type {number[]} */ [x]) => x);
    reach.push(...xs);
    marks.push(...xs);
  } else if (scale !== 0) {
    if (key === "smell" || key === "demand") reach.push((1 - offset) / scale); // where it is full
    if (scale < 0) reach.push(-offset / scale); // where it has fallen to 0
  }
}

/**
 * The least and the most that a value can be.
 * @param {Value} value
 * @param {Map<string, Range>} known
 * @returns {number[]}
 */
function endsOf(value, known) {
  if (typeof value === "number") return [value, value];
  if (value.product) {
    const factors = value.product.map((factor) => endsOf(factor, known));
    return factors.reduce((a, b) => extremes(a.flatMap((x) => b.map((y) => x * y))));
  }
  const { sensor = "", curve, scale = 1, offset = 0 } = value;
  const { min = 0, max = 1 } = known.get(sensor) ?? {};
  const ends = curve ? curve.map(([, y]) => y) : [min, max];
  return extremes(ends.map((end) => end * scale + offset));
}

/** @param {number[]} numbers */
function extremes(numbers) {
  return [numbers.reduce((a, b) => Math.min(a, b)), numbers.reduce((a, b) => Math.max(a, b))];
}

/** @param {Needs} needs */
function rangeFor({ reach, marks, isTarget }) {
  const [least, most] = extremes(isTarget ? [...reach, -1, 10] : reach);
  const [min, max] = [least < 0 ? -roundUp(-least) : 0, roundUp(most)];
  const span = Math.max(max, -min);
  const sorted = [...new Set(marks)].sort((a, b) => a - b);
  const [closest] = extremes([span, ...sorted.slice(1).map((mark, i) => mark - sorted[i])]);
  const fine = Math.max(stepFor(span * (100 / FINEST_STEPS)), stepFor(50 * closest));
  const step = isTarget ? 1 : Math.min(stepFor(span), fine);
  return { min: Math.min(min, min < 0 ? -step : 0), max, step, isTarget };
}

/**
 * The power of ten that crosses a span in 100 to 1000 steps.
 * @param {number} span
 */
export function stepFor(span) {
  return Number(`1e${Math.floor(Math.log10(span)) - 2}`);
}

/**
 * The next of 1, 2, 5, 10, 20 and so on, from 1.
 * @param {number} x
 */
export function roundUp(x) {
  const power = Number(`1e${Math.floor(Math.log10(Math.min(FARTHEST, Math.max(1, x))))}`);
  return power * ([1, 2, 5].find((digit) => digit * power >= x) ?? 10);
}
