// What is on the map in a frame, from the chunks that stage.go has packed.

import { keepingRecent, lastUpTo, openChunk } from "./chunks.js";

/** @import { Chunk } from "./chunks.js" */
/** @import { Model } from "./model.js" */

/**
 * A number that is 0 is left out, as is a text that is empty.
 * @typedef {{kind: string, colour?: string} & Partial<Record<"x" | "y" | "x2" | "y2" | "radius", number>>} Shape
 */
/** @typedef {{Colour: string, Columns: number, Cells: string}} Field Its cells are base64. */
/** @typedef {{agent: number, x: number, y: number}} Place */
/** @typedef {{fields: Field[], shapes: Shape[], places: Place[]}} Scene */

/**
 * @typedef {object} StageHead
 * @property {{frame: number, layer: string, shapes: Shape[]}[]} drawings
 * @property {{frame: number, fields: Field[]}[]} fields
 */

const open = keepingRecent(/** @type {(chunk: number) => Promise<Chunk<StageHead>>} */ (openChunk));

/**
 * @param {Model} model
 * @param {number} frame
 * @returns {Promise<Scene>}
 */
export async function sceneAt({ index: { stage } }, frame) {
  const latest = lastUpTo(frame, (i) => stage.chunks[i].frame, stage.chunks.length);
  const { head, tables } = await open(stage.chunks[latest].chunk);
  /** @type {Map<string, Shape[]>} From the bottom up. */
  const layers = new Map();
  for (const { layer, shapes } of head.drawings.filter((drawing) => drawing.frame <= frame)) {
    if (shapes.length > 0) layers.set(layer, shapes);
    else layers.delete(layer);
  }
  const { when, where } = tables;
  const [agentOf, frameOf] = [when.column("agent"), when.column("frame")];
  const places = [];
  for (let start = 0, end = 0; start < when.rows; start = end) {
    end = lastUpTo(agentOf(start), agentOf, when.rows, start) + 1;
    const row = lastUpTo(frame, frameOf, end, start);
    if (row >= start)
      places.push({ agent: agentOf(row), x: where.at(row, 0), y: where.at(row, 1) });
  }
  const fields = head.fields.find((drawn) => drawn.frame === frame)?.fields ?? [];
  return { fields, shapes: [...layers.values()].flat(), places };
}
