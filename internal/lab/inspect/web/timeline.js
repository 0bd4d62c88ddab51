// Draws a row of actions for each agent. Only the rows in view exist, so a crowd costs no more than a few.

import { lastUpTo } from "./chunks.js";
import { part, penOf } from "./dom.js";
import { sideSwatch } from "./key.js";
import { ABSENT, DEAD, IDLE, THREW } from "./model.js";
import { actionColour } from "./shared/colours.js";
import { render, tag } from "./shared/render.js";
import { theme } from "./shared/theme.js";

/** @import { Cursor } from "./cursor.js" */
/** @import { Model } from "./model.js" */
/** @import { Search } from "./search.js" */

/** In CSS pixels. page.css has the row's height too. */
const [ROW, BAR_TOP, BAR, MOST_ROWS, RULER_GAP] = [22, 2, 15, 14, 80];

export class Timeline {
  /** All that the rows' pictures rest on, as it was when they were drawn. */
  drawn = "";
  /** The agent that was last brought into view. */
  revealed = -1;

  /**
   * @param {Model} model
   * @param {Cursor} cursor
   * @param {Search} search
   */
  constructor(model, cursor, search) {
    this.model = model;
    this.cursor = cursor;
    this.search = search;
    this.box = part("timeline");
    this.gameEvents = model.index.events.filter(({ agent }) => agent < 0);
    part("rows").style.height = `${model.agents.length * ROW}px`;
    cursor.followPointer(this.box);
    this.box.addEventListener("scroll", cursor.redraw);
    this.box.addEventListener("click", ({ target }) => {
      const name = target instanceof Element ? target.closest(".name") : null;
      if (name) cursor.choose(Number(name.getAttribute("data-agent")));
    });
  }

  draw() {
    const { box, cursor, model } = this;
    if (box.clientWidth === 0) return;
    this.reveal(cursor.agent);
    const first = Math.floor(Math.max(0, box.scrollTop) / ROW);
    const agents = Array.from({ length: MOST_ROWS }, (_, i) => first + i);
    const inView = agents.filter((agent) => agent < model.agents.length);
    const rows = inView.map((agent) => this.row(agent));
    render(part("rows"), rows);
    const basis = [first, cursor.from, cursor.to, box.clientWidth, theme().ink, this.search.query];
    if (this.drawn === basis.join()) return;
    this.drawn = basis.join();
    box.querySelectorAll("canvas").forEach((canvas, i) => {
      this.drawRow(canvas, inView[i]);
    });
    this.drawRuler();
  }

  /** @param {number} agent */
  reveal(agent) {
    if (agent === this.revealed) return;
    this.revealed = agent;
    const { scrollTop, clientHeight } = this.box;
    this.box.scrollTop = Math.min(
      agent * ROW,
      Math.max(scrollTop, (agent + 1) * ROW - clientHeight),
    );
  }

  /** @param {number} agent */
  row(agent) {
    const [{ name }, side] = [this.model.agents[agent], this.model.sideOf(agent)];
    const marker = side < 0 ? [] : [sideSwatch(this.model, side)];
    return tag(
      "div",
      {
        class: `strip${agent === this.cursor.agent ? " chosen" : ""}`,
        style: `top: ${agent * ROW}px`,
      },
      tag("div", { class: "name", "data-agent": String(agent), title: name }, ...marker, name),
      tag("div", { class: "track", "data-agent": String(agent) }, tag("canvas")),
    );
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {number} agent
   */
  drawRow(canvas, agent) {
    const { model, cursor } = this;
    const { pen, width } = penOf(canvas);
    /** @param {number} frame */
    const startOf = (frame) => Math.max(0, width * cursor.shareOf(frame - 0.5));
    const end = model.spanStarts[agent + 1];
    pen.font = "11px system-ui, sans-serif";
    let row = Math.max(model.spanAt(agent, cursor.from), model.spanStarts[agent]);
    for (let painted = -1; row < end && model.spanFrame(row) < cursor.to; row++) {
      const left = startOf(model.spanFrame(row));
      const right = row + 1 < end ? Math.min(width, startOf(model.spanFrame(row + 1))) : width;
      if (right < painted + 1 / devicePixelRatio) continue; // many spans can share a pixel
      this.drawSpan(pen, model.spanState(row), painted < 0 ? left : painted, right);
      painted = right;
    }
    pen.fillStyle = theme().ink;
    for (const x of this.pixelsOf(this.search.framesToMark(agent), width)) {
      pen.fillRect(x - 1, BAR_TOP + BAR, 2, ROW - BAR_TOP - BAR - 1);
    }
    const events = model.eventsOf[agent].filter(({ kind }) => kind !== "died");
    const frames = events.map(({ frame }) => frame);
    for (const x of this.pixelsOf(frames, width)) drawFlag(pen, x);
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {number} state
   * @param {number} left
   * @param {number} right
   */
  drawSpan(pen, state, left, right) {
    const words = { [DEAD]: "× dead", [ABSENT]: "not ticked", [THREW]: "threw" };
    const text = this.model.index.actions[state] ?? words[state] ?? "";
    if (state >= IDLE) {
      pen.fillStyle = actionColour(state);
      pen.fillRect(left, BAR_TOP, right - left, BAR);
    }
    const fits = right - left > 20 && pen.measureText(text).width + 6 < right - left;
    if (!fits) return;
    pen.fillStyle = state >= 0 ? "#000" : state === THREW ? theme().bad : theme().muted;
    pen.fillText(text, left + 3, BAR_TOP + BAR - 4);
  }

  /**
   * The whole pixels at which some frames are, of those that are shown.
   * @param {number[]} frames In order.
   * @param {number} width
   */
  pixelsOf(frames, width) {
    const { cursor } = this;
    const after = (/** @type {number} */ frame) =>
      lastUpTo(frame - 1, (i) => frames[i], frames.length) + 1;
    const shown = frames.slice(after(cursor.from), after(cursor.to));
    return new Set(shown.map((frame) => Math.round(width * cursor.shareOf(frame))));
  }

  drawRuler() {
    const { model, cursor } = this;
    const width = part("ruler").clientWidth;
    const [start, end] = [model.times[cursor.from], model.times[cursor.to - 1]];
    const steps = Math.max(1, Math.min(width / RULER_GAP, cursor.to - cursor.from - 0.5));
    const step = roundStep((end - start) / steps || 1);
    const labels = [];
    let taken = -RULER_GAP;
    for (let i = 0; i <= width / RULER_GAP + 1; i++) {
      const time = (Math.ceil(start / step - 1e-6) + i) * step;
      const x = width * cursor.shareOf(placeAmong(model.times, time));
      if (time > end || x < taken + 0.75 * RULER_GAP || x > width - RULER_GAP / 2) continue;
      const text = model.withUnit(Number(time.toPrecision(12)));
      labels.push(tag("span", { style: `left: ${x}px` }, text));
      taken = x;
    }
    const frames = this.gameEvents.map(({ frame }) => frame);
    const flags = [...this.pixelsOf(frames, width)].map((x) =>
      tag("b", { style: `left: ${x}px` }, "▾"),
    );
    render(part("ruler"), [...labels, ...flags]);
  }
}

/**
 * The frame of a time, with a fraction if it is between two.
 * @param {ArrayLike<number>} times
 * @param {number} time
 */
function placeAmong(times, time) {
  const before = Math.max(
    0,
    lastUpTo(time, (frame) => times[frame], times.length),
  );
  const gap = times[before + 1] - times[before];
  return gap > 0 ? before + (time - times[before]) / gap : before;
}

/**
 * The least of 1, 2 and 5 times a power of ten that is at least a number.
 * @param {number} least
 */
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} x
 */
function drawFlag(pen, x) {
  pen.beginPath();
  pen.moveTo(x - 5, 0);
  pen.lineTo(x, 8);
  pen.lineTo(x + 5, 0);
  Object.assign(pen, { strokeStyle: theme().paper, lineWidth: 2 }).stroke();
  pen.fill();
}
