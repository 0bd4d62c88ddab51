// Unpacks the chunks that chunk.go has put in the page.

import { element } from "./dom.js";

const ARRAYS = { int32: Int32Array, float32: Float32Array, float64: Float64Array };

/**
 * @typedef {object} TableHead
 * @property {string} name
 * @property {keyof typeof ARRAYS} kind
 * @property {number} width The words in a row.
 * @property {number} rows
 * @property {string[]} [columns]
 */

/** Rows of numbers. */
export class Table {
  /**
   * @param {TableHead} head
   * @param {Uint8Array} planes
   */
  constructor({ kind, width, rows, columns = [] }, planes) {
    const words = new Uint32Array(width * rows);
    for (let column = 0; column < width; column++) {
      let word = 0;
      for (let row = 0, at = 4 * rows * column; row < rows; row++, at++) {
        const low = planes[at] | (planes[at + rows] << 8);
        word = (word + (low | (planes[at + 2 * rows] << 16) | (planes[at + 3 * rows] << 24))) | 0;
        words[row * width + column] = word;
      }
    }
    this.numbers = new ARRAYS[kind](words.buffer);
    this.width = kind === "float64" ? width / 2 : width;
    this.rows = rows;
    this.columns = columns;
  }

  /**
   * @param {number} row
   * @param {number} column
   */
  at(row, column) {
    return this.numbers[row * this.width + column];
  }

  /** @param {number} row */
  row(row) {
    return this.numbers.subarray(row * this.width, (row + 1) * this.width);
  }

  /**
   * A row by the names of its columns.
   * @param {number} row
   */
  record(row) {
    return Object.fromEntries(this.columns.map((name, column) => [name, this.at(row, column)]));
  }

  /**
   * A reader of one column.
   * @param {string} name
   * @returns {(row: number) => number}
   */
  column(name) {
    const column = this.columns.indexOf(name);
    return (row) => this.at(row, column);
  }
}

/**
 * @template Head
 * @typedef {{head: Head, tables: Record<string, Table>}} Chunk
 */

/**
 * @template Head
 * @param {number} number
 * @returns {Promise<Chunk<Head>>}
 */
export async function openChunk(number) {
  const text = atob(element(`chunk-${number}`, HTMLScriptElement).text);
  const packed = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
  const stream = new Response(packed).body?.pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let at = 4 + new DataView(bytes.buffer).getUint32(0, true);
  /** @type {{head: Head, tables: TableHead[] | null}} */
  const { head, tables: heads } = JSON.parse(new TextDecoder().decode(bytes.subarray(4, at)));
  /** @type {Record<string, Table>} */
  const tables = {};
  for (const table of heads ?? []) {
    tables[table.name] = new Table(table, bytes.subarray(at));
    at += 4 * table.width * table.rows;
  }
  return { head, tables };
}

/**
 * Wraps a function so that its latest few results are kept.
 * @template Key, Result
 * @param {(key: Key) => Result} make
 * @returns {(key: Key) => Result}
 */
export function keepingRecent(make) {
  const KEPT = 4;
  /** @type {Map<Key, Result>} From the least recently used. */
  const kept = new Map();
  return (key) => {
    const result = kept.get(key) ?? make(key);
    kept.delete(key);
    kept.set(key, result);
    for (const old of [...kept.keys()].slice(0, -KEPT)) kept.delete(old);
    return result;
  };
}

/**
 * Finds the last place, from start up to end, whose key is at most a number. The keys must not fall.
 * @param {number} number
 * @param {(place: number) => number} keyAt
 * @param {number} end
 * @returns {number} start - 1 if there is none.
 */
export function lastUpTo(number, keyAt, end, start = 0) {
  let [low, high] = [start, end];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (keyAt(middle) <= number) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
