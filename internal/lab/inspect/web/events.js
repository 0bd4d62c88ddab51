// Lists the notes and events near the present frame.

import { clamp } from "./cursor.js";
import { part } from "./dom.js";
import { render, tag } from "./shared/render.js";

/** @import { Cursor } from "./cursor.js" */
/** @import { GameEvent, Model } from "./model.js" */

const LISTED = 5;
const WORDS = {
  note: "",
  joined: "joined a squad",
  left: "left its squad",
  died: "died",
  threw: "the game's code threw, so the tick cannot be run again",
  reloaded: "reloaded its profile",
  differs: "differs from Go: ",
};

/** @param {GameEvent} event */
export function describeEvent({ kind, text }) {
  return WORDS[kind] + text;
}

/** @param {Cursor} cursor */
export function linkEvents(cursor) {
  part("events").addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    const { frame, agent } = cursor.model.index.events[Number(target.value)];
    cursor.go(frame, agent < 0 ? cursor.agent : agent);
  });
}

/**
 * @param {Model} model
 * @param {number} frame
 */
export function showEvents(model, frame) {
  const { events } = model.index;
  const latest = model.eventsBefore(frame + 1) - 1;
  const first = clamp(latest - Math.floor(LISTED / 2), 0, events.length - LISTED);
  const items = events.slice(first, first + LISTED).map((event, i) => {
    const text = `${model.agents[event.agent]?.name ?? "The game"}: ${describeEvent(event)}`;
    const link = { type: "button", class: "link", value: String(first + i) };
    const attributes = { class: event.frame === frame ? "now" : "", title: text };
    return tag("li", attributes, tag("button", link, model.when(event.frame)), text);
  });
  render(part("events"), items);
}
