// Which numbers of a profile get a slider, and how far each slides.

/** @import { Path } from "./rig.js" */

/**
 * @typedef {object} Tunable
 * @property {Path} path
 * @property {string} id The name by which `experiment sweep --vary` knows it.
 * @property {string} label
 * @property {number} initial
 * @property {number} min
 * @property {number} max
 * @property {number} [step]
 */

/**
 * @param {any} source A profile that compiles.
 * @returns {Tunable[]}
 */
export function paceOf({ temperature = 0.14, cadence = 0.25 }) {
  return [
    { id: "temperature", label: "Temperature", initial: temperature, max: 1 },
    { id: "cadence", label: "Cadence, in seconds", initial: cadence, max: 4 },
  ].map((number) => ({ ...number, path: [number.id], min: 0 }));
}

/**
 * The numbers of each extra gene, signal, named tree and action. Every action has a bias, written
 * or not.
 * @param {any} source A profile that compiles.
 * @returns {{name: string, numbers: Tunable[]}[]}
 */
export function groupsOf(source) {
  return ["genes", "signals", "trees", "actions"].flatMap((part) =>
    Object.entries(source[part] ?? []).flatMap(([key, item]) => {
      const name = `${part}.${item.name ?? item.id ?? key}`;
      const filled = part === "actions" ? { bias: 1, ...item } : item;
      const numbers = numbersIn(filled, []).map(({ path, initial }) => ({
        path: [part, key, ...path],
        id: [name, ...path].join("."),
        label: path.join("."),
        initial,
        ...rangeOf(path[path.length - 1], initial),
      }));
      return numbers.length > 0 ? [{ name, numbers }] : [];
    }),
  );
}

/**
 * @param {unknown} value
 * @param {string[]} path
 * @returns {{path: string[], initial: number}[]}
 */
function numbersIn(value, path) {
  if (typeof value === "number") return [{ path, initial: value }];
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => numbersIn(inner, [...path, key]));
}

/**
 * @param {string} key
 * @param {number} initial
 */
function rangeOf(key, initial) {
  const reach = Math.max(1, Math.ceil(2 * Math.abs(initial)));
  if (["smell", "demand", "default"].includes(key)) return { min: 0, max: 1 };
  if (["times", "need"].includes(key)) return { min: 0, max: reach, step: 1 };
  const signed = initial < 0 || ["scale", "offset", "gain"].includes(key);
  return { min: signed ? -reach : 0, max: reach };
}
