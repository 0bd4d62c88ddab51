// The family tree of a gene pool.

import { theme } from "../../../internal/lab/inspect/web/shared/theme.js";
import { favouriteJob } from "../shared/camp.js";
import { Sketch } from "../shared/canvas.js";

/** @import { PoolMember } from "../../../reference/gump.js" */

/**
 * A member in one generation.
 * @typedef {object} Relative
 * @property {number} id
 * @property {string} colour
 * @property {number[]} sources Rows in the generation before: a child's parents, or a survivor itself.
 * @property {Set<number>} founders The ids of those that it descends from.
 */

const COLUMNS = 16;
const COLUMN_WIDTH = 25.5;
const ROW_HEIGHT = 13.5;
const MARGIN = 18;

export class Lineage {
  /** @param {PoolMember[]} founders */
  constructor(founders) {
    this.sketch = new Sketch("lineage", 420, 312);
    /** The number of the oldest generation that is kept. */
    this.first = 0;
    /** @type {Relative[][]} */
    this.generations = [
      founders.map(({ id, genome }) => {
        return { id, colour: favouriteJob(genome).colour, sources: [], founders: new Set([id]) };
      }),
    ];
  }

  get latest() {
    return this.generations[this.generations.length - 1];
  }

  /** How many founders are alive or have a living descendant. */
  get livingLines() {
    return new Set(this.latest.flatMap(({ founders }) => [...founders])).size;
  }

  /** @param {PoolMember[]} members Just bred from the latest generation. */
  add(members) {
    const before = this.latest;
    const ids = before.map(({ id }) => id);
    const relatives = members.map(({ id, genome, parents }) => {
      const sources = (ids.includes(id) ? [id] : parents).map((source) => ids.indexOf(source));
      const founders = new Set(sources.flatMap((row) => [...before[row].founders]));
      return { id, colour: favouriteJob(genome).colour, sources, founders };
    });
    if (this.generations.push(relatives) > COLUMNS) {
      this.generations.shift();
      this.first++;
    }
  }

  /** Draws from the present backwards, which is the way that ancestry is found. */
  draw() {
    this.sketch.clear();
    let ancestors = new Set(this.latest.keys());
    for (let column = this.generations.length - 1; column >= 0; column--) {
      const relatives = this.generations[column];
      this.drawGeneration(column, ancestors);
      ancestors = new Set([...ancestors].flatMap((row) => relatives[row].sources));
    }
  }

  /**
   * @param {number} column
   * @param {Set<number>} ancestors The rows whose lines are still alive.
   */
  drawGeneration(column, ancestors) {
    const relatives = this.generations[column];
    relatives.forEach(({ colour, sources }, row) => {
      const lives = ancestors.has(row);
      for (const source of column > 0 ? sources : []) {
        const ends = [spot(column - 1, source), spot(column, row)];
        this.sketch.line(ends, lives ? `${colour}99` : `${theme().faint}88`);
      }
      this.sketch.disc(spot(column, row), lives ? 4.2 : 3, lives ? colour : `${colour}44`);
    });
    const number = this.first + column;
    if (number % 5 === 0) this.sketch.label(spot(column, relatives.length + 0.5), String(number));
  }
}

/**
 * @param {number} column
 * @param {number} row
 */
function spot(column, row) {
  return { x: MARGIN + column * COLUMN_WIDTH, y: MARGIN + row * ROW_HEIGHT };
}
