// The panel about the chosen agent.

import { element, part, swatch } from "./dom.js";
import { describeEvent } from "./events.js";
import { ABSENT, DEAD, IDLE, THREW } from "./model.js";
import { actionColour } from "./shared/colours.js";
import { brief } from "./shared/numbers.js";
import { render, tag } from "./shared/render.js";
import { numberNamed } from "./shared/values.js";
import { isRunning, treeItems } from "./tree.js";
import { showWhy } from "./why.js";

/** @import { Cursor } from "./cursor.js" */
/** @import { AgentHistory, Tick } from "./history.js" */
/** @import { Model, Profile } from "./model.js" */

/**
 * Fills the list of agents, and lets the reader choose from it.
 * @param {Cursor} cursor
 */
export function linkAgents(cursor) {
  const { agents, sides } = cursor.model.index;
  const list = element("agent", HTMLSelectElement);
  const groups = sides.map(({ name }) =>
    Object.assign(document.createElement("optgroup"), { label: name }),
  );
  if (sides.length > 1) list.append(...groups);
  for (const [i, { name }] of agents.entries()) {
    (groups[cursor.model.sideOf(i)] ?? list).append(new Option(name, String(i)));
  }
  list.addEventListener("change", () => cursor.choose(Number(list.value)));
}

/**
 * @param {Cursor} cursor
 * @param {AgentHistory} history
 * @param {Tick | undefined} tick The agent's latest.
 */
export function showMind({ model, agent, frame }, history, tick) {
  element("agent", HTMLSelectElement).value = String(agent);
  render(part("doing"), [
    tag("p", {}, ...stateParts(model, agent, frame, tick)),
    ...remarks(model, agent, frame, tick),
  ]);
  showWhy(model, history.decisionAt(frame), frame, agent);
  const when =
    tick && tick.frame < frame ? `At its last tick, ${model.when(tick.frame)}` : "In this tick";
  showTree(tick, when);
  section("notes", Boolean(tick?.notes)).textContent = tick?.notes ?? "";
  const readings = Object.entries(tick?.readings ?? {}).map(([name, x]) => numberCells(name, x));
  const signals = Object.entries(tick?.signals ?? {}).map(([name, x]) =>
    numberCells(`signal ${name}`, x, true),
  );
  showNumbers("tick", [...signals, ...readings]);
  part("tick-title").textContent = when;
  showTraits(history, tick);
  const stats = Object.entries(model.agents[agent].stats ?? {});
  showNumbers(
    "stats",
    stats.map(([name, x]) => numberCells(name, x)),
  );
}

/**
 * Returns an element, after showing or hiding its section.
 * @param {string} id
 * @param {boolean} shown
 */
function section(id, shown) {
  part(`${id}-section`).hidden = !shown;
  return part(id);
}

/**
 * @param {Model} model
 * @param {number} agent
 * @param {number} frame
 * @param {Tick | undefined} tick
 */
function stateParts(model, agent, frame, tick) {
  const { state, since } = model.stateAt(agent, frame);
  const { spans, decidedBefore, continues } = model.agents[agent];
  if (spans === 0) return ["Never ticked while it was recorded."];
  if (since < 0) return [`Has not ticked yet${decidedBefore ? " in this recording" : ""}.`];
  const isFirst = model.spanAt(agent, frame) === model.spanStarts[agent];
  const from =
    continues && isFirst && state >= IDLE ? model.beforeRecording(agent) : model.when(since);
  if (state === DEAD) return [`Dead since ${from}.`];
  if (state === ABSENT)
    return [`Not ticked since ${model.when(since - 1)}: asleep, or no longer recorded.`];
  if (state === THREW) return [`The game's code threw at ${from}.`];
  const order = tick?.order ? ` Ordered to ${tick.order}.` : "";
  if (state === IDLE) return [`No action since ${from}.${order}`];
  const target = tick && tick.target >= 0 ? ` (target ${tick.target})` : "";
  const name = tag("b", {}, model.index.actions[state]);
  const holds = tick?.profile?.document.actions[tick.action]?.hold && isRunning(tick.nodes);
  const hold = holds
    ? " It has a hold, so the cadence brings no decision while its tree runs."
    : "";
  return [swatch(actionColour(state)), name, `${target}, since ${from}.${order}${hold}`];
}

/**
 * The agent's events and the game's in this frame, and a warning for as long as the agent differs from Go.
 * @param {Model} model
 * @param {number} agent
 * @param {number} frame
 * @param {Tick | undefined} tick
 */
function remarks(model, agent, frame, tick) {
  const { events } = model.index;
  const now = events.slice(model.eventsBefore(frame), model.eventsBefore(frame + 1));
  const parts = now
    .filter((event) => event.agent === agent || event.agent < 0)
    .map((event) => {
      const isFault = event.kind === "threw" || event.kind === "differs";
      const text = `${event.kind === "note" ? "Note" : "In this frame"}: ${describeEvent(event)}`;
      return tag("p", { class: isFault ? "warning" : "" }, text);
    });
  const DIFFERS =
    "The game's runtime has differed from Go. Until the next save, the signals and the tree are Go's.";
  return tick?.differs ? [...parts, tag("p", { class: "warning" }, DIFFERS)] : parts;
}

/**
 * @param {Tick | undefined} tick
 * @param {string} when
 */
function showTree(tick, when) {
  const tree = tick?.acted ? tick.profile?.trees[tick.action] : undefined;
  render(section("tree", tree !== undefined), treeItems(tree ?? [], tick?.nodes ?? ""));
  const name = tick?.profile?.document.actions[tick.action]?.name;
  part("tree-title").textContent = `Tree of ${name}, ${when[0].toLowerCase()}${when.slice(1)}`;
}

/** @type {Profile | undefined} The one whose text is on the page. */
let printed;

/**
 * Shows the genome and the profile, even before the agent's first tick.
 * @param {AgentHistory} history
 * @param {Tick | undefined} tick
 */
function showTraits(history, tick) {
  const head = tick?.head ?? history.pieces[0]?.head;
  const profile = history.model.index.profiles[head?.profile];
  const genes = Object.entries({ ...profile?.genes, ...head?.genome }).map(([id, value]) => {
    const given = numberNamed(head.genome ?? {}, id) !== undefined;
    return numberCells(given ? id : `${id}, by default`, value, true);
  });
  showNumbers("genome", genes);
  part("label").textContent = head?.label ? `nearest to ${head.label}` : "";
  const text = section("profile", profile !== undefined);
  if (profile !== printed) text.textContent = profile?.text ?? "";
  printed = profile;
}

/**
 * @param {string} name
 * @param {number} value
 */
function numberCells(name, value, withBar = false) {
  const bar = withBar ? { class: "bar", style: `--bar: ${100 * value}%` } : undefined;
  const text = Number.isNaN(value) ? "NaN, taken as 0" : brief(value);
  return [tag("dt", {}, name), tag("dd", {}, text), tag("dd", bar)];
}

/**
 * @param {string} id
 * @param {import("./shared/render.js").Part[][]} rows
 */
function showNumbers(id, rows) {
  render(section(id, rows.length > 0), [tag("dl", { class: "numbers" }, ...rows.flat())]);
}
