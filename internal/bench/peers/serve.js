// What every peer shares. Each is started with the operations in a step, the folder that holds
// node_modules, and perhaps a variant of its work. It answers a count with the seconds of so many
// steps, and "checksum" with that.

import { createRequire } from "node:module";
import { join } from "node:path";
import { createInterface } from "node:readline";

export const ops = Number(process.argv[2]);
export const variant = process.argv[4];

/**
 * Loads an npm package.
 * @param {string} name
 * @returns {any}
 */
export function load(name) {
  return createRequire(join(process.argv[3], "package.json"))(name);
}

/**
 * @param {() => void} step
 * @param {Float64Array[]} columns What the steps change.
 */
export async function serve(step, columns) {
  for await (const line of createInterface({ input: process.stdin })) {
    console.log(JSON.stringify(line === "checksum" ? checksum(columns) : time(step, Number(line))));
  }
}

/**
 * @param {() => void} step
 * @param {number} count
 */
function time(step, count) {
  return Array.from({ length: count }, () => {
    const began = process.hrtime.bigint();
    step();
    return Number(process.hrtime.bigint() - began) / 1e9;
  });
}

/**
 * FNV-1a over the 32-bit halves of every number, low half first.
 * @param {Float64Array[]} columns
 */
function checksum(columns) {
  const bits = new DataView(new ArrayBuffer(8));
  let hash = 2166136261;
  for (const column of columns) {
    for (const number of column) {
      bits.setFloat64(0, number);
      hash = Math.imul(Math.imul(hash ^ bits.getInt32(4), 16777619) ^ bits.getInt32(0), 16777619);
    }
  }
  return hash >>> 0;
}
