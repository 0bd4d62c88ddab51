import { render, tag } from "../../../internal/lab/inspect/web/shared/render.js";
import { byId } from "./dom.js";

/** @typedef {{colour: string, cells: string[], bar: number}} Row The bar, 0 to 1, fills the last cell. */

/**
 * Updates a table's body in place, which keeps a screen reader's position.
 * @param {string} id
 * @param {Row[]} rows
 */
export function showRows(id, rows) {
  const parts = rows.map(({ colour, cells, bar }) => {
    const style = `--colour: ${colour}; --tint: ${colour}66; --bar: ${100 * bar}%`;
    return tag("tr", { style }, ...cells.map((text) => tag("td", {}, text)));
  });
  render(byId(id), parts);
}

/** @param {number} share */
export function percent(share) {
  return `${(100 * share).toFixed(0)}%`;
}
