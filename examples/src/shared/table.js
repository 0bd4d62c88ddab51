import { byId, element, setText } from "./dom.js";

/** @typedef {{colour: string, cells: string[], bar: number}} Row The bar, 0 to 1, fills the last cell. */

/**
 * Updates a table's body in place, which keeps a screen reader's position.
 * @param {string} id
 * @param {Row[]} rows
 */
export function showRows(id, rows) {
  const body = byId(id, HTMLTableSectionElement);
  while (body.rows.length > rows.length) body.deleteRow(-1);
  rows.forEach(({ colour, cells, bar }, i) => {
    const row =
      body.rows[i] ?? body.appendChild(element("tr", {}, ...cells.map(() => element("td"))));
    row.style.cssText = `--colour: ${colour}; --tint: ${colour}55; --bar: ${100 * bar}%`;
    for (const [column, text] of cells.entries()) setText(row.cells[column], text);
  });
}

/** @param {number} share */
export function percent(share, decimals = 0) {
  return `${(100 * share).toFixed(decimals)}%`;
}
