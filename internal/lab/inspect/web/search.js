// Finds the next time that something happens.

import { lastUpTo } from "./chunks.js";
import { element, onClick, part } from "./dom.js";
import { MARK } from "./model.js";
import { isUnlikely } from "./shared/account.js";

/** @import { Cursor } from "./cursor.js" */
/** @import { Model } from "./model.js" */

/** What can be found. All but "unlikely" and "event" are marks. */
const WHAT = {
  picked: "is picked",
  halted: "is halted",
  failed: "fails",
  succeeded: "succeeds",
  unlikely: "is an unlikely pick",
  changed: "is changed by what-if",
  unknown: "is unknown to what-if",
  event: "there is a note or event",
};
const [ANY_ACTION, PER_MILLION] = ["any", 1e6];

export class Search {
  /** Names the present query. */
  query = "";
  /** @type {number[][]} By agent: the frames that it finds, in order. */
  frames = [];
  /** Every find, as frame × agents + agent, in order. */
  all = new Float64Array();

  /**
   * @param {Model} model
   * @param {Cursor} cursor
   */
  constructor(model, cursor) {
    this.model = model;
    this.cursor = cursor;
    this.action = element("search-action", HTMLSelectElement);
    this.what = element("search-what", HTMLSelectElement);
    this.whose = element("search-whose", HTMLSelectElement);
    this.fillForm();
    part("search").addEventListener("change", () => {
      this.find();
      cursor.redraw();
    });
    part("search").addEventListener("submit", (event) => {
      event.preventDefault();
      this.step(1);
    });
    onClick("search-back", () => this.step(-1));
    this.find();
  }

  fillForm() {
    const { actions, other, events, agents, profiles } = this.model.index;
    const ofWhatIf = other !== null;
    const ofTrees = profiles.length > 0;
    const offered = {
      changed: ofWhatIf,
      unknown: ofWhatIf,
      event: events.length > 0,
      halted: ofTrees,
      failed: ofTrees,
      succeeded: ofTrees,
      unlikely: ofTrees,
    };
    for (const [what, text] of Object.entries(WHAT)) {
      if (Reflect.get(offered, what) ?? true) this.what.add(new Option(text, what));
    }
    this.action.add(new Option("any action", ANY_ACTION));
    for (const [i, name] of actions.entries()) this.action.add(new Option(name, String(i)));
    this.what.value = ofWhatIf ? "changed" : "picked";
    this.whose.value = ofWhatIf ? "all" : "one";
    this.whose.hidden = agents.length === 1;
  }

  find() {
    const { model } = this;
    const what = this.what.value;
    this.query = `${what} ${this.action.value}`;
    this.action.hidden = what === "event";
    const action = this.action.value === ANY_ACTION ? undefined : Number(this.action.value);
    const ofTheGame = model.index.events.filter(({ agent }) => agent < 0);
    this.frames = model.agents.map((_, agent) => {
      if (what !== "event") return markedFrames(model, agent, what, action);
      const frames = [...model.eventsOf[agent], ...ofTheGame].map(({ frame }) => frame);
      return [...new Set(frames)].sort((a, b) => a - b);
    });
    const count = model.agents.length;
    const ofAgents = this.frames.flatMap((frames, agent) =>
      frames.map((frame) => frame * count + agent),
    );
    const events = model.index.events.map(({ frame, agent }) => frame * count + Math.max(agent, 0));
    this.all = Float64Array.from(what === "event" ? new Set(events) : ofAgents).sort();
  }

  /**
   * The frames for the timeline to mark in an agent's row: the finds, unless the row shows them anyway.
   * @param {number} agent
   */
  framesToMark(agent) {
    const shownAnyway = this.query === `picked ${ANY_ACTION}` || this.what.value === "event";
    return shownAnyway ? [] : this.frames[agent];
  }

  /** The finds in the chosen scope, and how many of them are at or before the cursor. */
  scope() {
    const { frame, agent } = this.cursor;
    const ofAll = this.whose.value === "all";
    const finds = ofAll ? this.all : this.frames[agent];
    const here = ofAll ? frame * this.model.agents.length + agent : frame;
    const passed = lastUpTo(here, (i) => finds[i], finds.length) + 1;
    return { ofAll, finds, passed, isAtOne: finds[passed - 1] === here };
  }

  /** @param {1 | -1} direction */
  step(direction) {
    const { ofAll, finds, passed, isAtOne } = this.scope();
    const found = finds[direction > 0 ? passed : passed - (isAtOne ? 2 : 1)];
    const count = this.model.agents.length;
    if (found === undefined) this.show(direction > 0 ? "None later. " : "None earlier. ");
    else if (ofAll) this.cursor.go(Math.floor(found / count), found % count);
    else this.cursor.go(found);
  }

  show(remark = "") {
    const { finds, passed, isAtOne } = this.scope();
    const count = isAtOne ? `${passed} of ${finds.length}` : `${finds.length} in all`;
    const text = finds.length === 0 ? "Never" : remark + count;
    if (part("found").textContent !== text) part("found").textContent = text;
  }
}

/**
 * The frames, in order, in which an agent has a mark.
 * @param {Model} model
 * @param {number} agent
 * @param {string} what A key of MARK, or "unlikely".
 * @param {number} [action]
 */
export function markedFrames({ marks, markStarts }, agent, what, action) {
  const [frameOf, actionOf, marksOf, chanceOf, highestOf] = marks.columns.map((name) =>
    marks.column(name),
  );
  const wanted = Reflect.get(MARK, what) ?? MARK.decided;
  const frames = new Set();
  for (let row = markStarts[agent]; row < markStarts[agent + 1]; row++) {
    if ((marksOf(row) & wanted) === 0 || (action !== undefined && actionOf(row) !== action))
      continue;
    const [chance, highest] = [chanceOf(row) / PER_MILLION, highestOf(row) / PER_MILLION];
    if (what !== "unlikely" || isUnlikely(chance, highest)) frames.add(frameOf(row));
  }
  return /** @type {number[]} */ ([...frames]).sort((a, b) => a - b);
}
