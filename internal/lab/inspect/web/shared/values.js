// Works out a profile's values and tests as a runtime does, and says how in words.

import { brief, briefApart } from "./numbers.js";
import { boundsOf, DEFAULT_GENE, followCurve, sourceOf } from "./profile.js";

/** @import { Profile, Source, SourcedValue, Test, Value } from "./profile.js" */

/**
 * All that a value or a test can read.
 * @typedef {object} Inputs
 * @property {Profile} profile
 * @property {Record<string, number>} genes The genome. A gene that it lacks has its default.
 * @property {Record<string, number>} readings By sensor: only those that were taken.
 * @property {Record<string, number>} signals
 */

/**
 * @typedef {object} Working
 * @property {number | undefined} value Undefined if it needs a reading that was not taken.
 * @property {string} text How it came about, such as "signal threat 0.4 × 3 + 0.1".
 */

/**
 * Why a test did not pass.
 * @typedef {object} Miss
 * @property {string} text Such as "coins is 3, and must be above 5: short by 2".
 * @property {number | undefined} margin The distance from the bound, if the readings tell.
 */

/**
 * Looks a name up, even one such as "constructor".
 * @param {Record<string, number> | undefined} numbers
 * @param {string} name
 */
export function numberNamed(numbers, name) {
  return numbers && Object.hasOwn(numbers, name) ? numbers[name] : undefined;
}

/**
 * @param {Source} source
 * @param {Inputs} inputs
 */
function read(source, { profile, genes, readings, signals }) {
  const { kind, name } = sourceOf(source);
  if (kind === "signal") return numberNamed(signals, name);
  if (kind === "gene") {
    const extra = profile.genes?.find(({ id }) => id === name);
    return numberNamed(genes, name) ?? extra?.default ?? DEFAULT_GENE;
  }
  const reading = numberNamed(readings, name);
  return Number.isNaN(reading) ? 0 : reading;
}

/**
 * A sensor goes by its name alone.
 * @param {Source} source
 */
function nameOf(source) {
  const { kind, name } = sourceOf(source);
  return kind === "sensor" ? name : `${kind} ${name}`;
}

/**
 * @param {Value} value
 * @param {Inputs} inputs
 * @returns {Working}
 */
export function workOut(value, inputs) {
  if (typeof value === "number") return { value, text: brief(value) };
  if (value.product === undefined) return workOutSourced(value, inputs);
  const factors = value.product.map((factor) => workOut(factor, inputs));
  const known = factors.flatMap((factor) => factor.value ?? []);
  return {
    value: known.length < factors.length ? undefined : known.reduce((a, b) => a * b),
    text: factors.map(({ text }) => (text.includes(" ") ? `(${text})` : text)).join(" × "),
  };
}

/**
 * @param {SourcedValue} value
 * @param {Inputs} inputs
 * @returns {Working}
 */
function workOutSourced(value, inputs) {
  const { curve, scale = 1, offset = 0 } = value;
  const x = read(value, inputs);
  if (x === undefined) return { value: undefined, text: `${nameOf(value)} was not read` };
  const y = curve ? followCurve(curve, x) : x;
  let text = `${nameOf(value)} ${brief(x)}`;
  if (curve) text += ` → curve ${brief(y)}`;
  if (scale !== 1) text += ` × ${brief(scale)}`;
  if (offset !== 0) text += ` ${offset < 0 ? "−" : "+"} ${brief(Math.abs(offset))}`;
  return { value: y * scale + offset, text };
}

/**
 * @param {Test} test
 * @param {Inputs} inputs
 * @returns {Miss[]} None if the test passes. An `any` that fails has one for each of its tests.
 */
export function missesOf(test, inputs) {
  if (test.any !== undefined) {
    const misses = test.any.map((inner) => missesOf(inner, inputs));
    return misses.some(({ length }) => length === 0) ? [] : misses.flat();
  }
  const x = read(test, inputs);
  if (x === undefined) return [{ text: `${nameOf(test)} was not read`, margin: undefined }];
  for (const { side, bound } of boundsOf(test)) {
    const { value: limit, text: working } = workOut(bound, inputs);
    if (limit === undefined) return [{ text: working, margin: undefined }];
    if (side === "above" ? x > limit : x < limit) continue;
    const margin = x === limit ? 0 : Math.abs(x - limit);
    const [shown, shownLimit] = briefApart(x, limit);
    let text = `${nameOf(test)} is ${shown}, and must be ${side} ${shownLimit}`;
    if (typeof bound !== "number") text += ` (${working})`;
    if (margin > 0) text += `: ${side === "above" ? "short" : "over"} by ${brief(margin)}`;
    return [{ text, margin }];
  }
  return [];
}
