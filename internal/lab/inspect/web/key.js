// The key to the map and the timeline.

import { part, swatch } from "./dom.js";
import { MARKERS } from "./map.js";
import { DEAD, IDLE } from "./model.js";
import { actionColour } from "./shared/colours.js";
import { render, tag } from "./shared/render.js";

/** @import { Model } from "./model.js" */

/**
 * The mark of a side, as its agents have it on the map.
 * @param {Model} model
 * @param {number} side
 */
export function sideSwatch(model, side) {
  return swatch(model.colourOfSide(side), `marker-${side % MARKERS}`);
}

/** @param {Model} model */
export function showKey(model) {
  const { sides, actions, stage, events } = model.index;
  const states = new Set();
  for (let row = 0; row < model.spanStarts[model.agents.length]; row++) {
    states.add(model.spanState(row));
  }
  /** @type {(kind: string, sign: import("./shared/render.js").Part, text: string) => import("./shared/render.js").Tag} */
  const entry = (kind, sign, text) => tag("li", { "data-kind": kind }, sign, text);
  render(part("key"), [
    ...(sides.length > 1 ? sides : []).map(({ name }, i) =>
      entry("side", sideSwatch(model, i), name),
    ),
    ...actions.flatMap((name, i) =>
      states.has(i) ? entry("action", swatch(actionColour(i)), name) : [],
    ),
    ...(states.has(IDLE) ? [entry("action", swatch(actionColour(IDLE)), "no action")] : []),
    ...(states.has(DEAD) ? [entry("sign", "× ", "dead")] : []),
    ...(events.some(({ kind }) => kind !== "died") ? [entry("sign", "▾ ", "note or event")] : []),
    ...stage.key.map(({ label, kind, colour }) => entry("shape", swatch(colour, kind), label)),
  ]);
  if (stage.xLabel !== "") {
    part("axes").textContent = `On the map, across: ${stage.xLabel}. Up and down: ${stage.yLabel}.`;
  }
}
