// Charts numbers over the frames that the timeline shows.

import { penOf } from "./dom.js";
import { brief, briefRange } from "./shared/numbers.js";
import { render, tag } from "./shared/render.js";
import { theme } from "./shared/theme.js";

/** @import { Cursor } from "./cursor.js" */
/** @import { Series } from "./history.js" */
/** @import { Model } from "./model.js" */

/**
 * @param {Model} model
 * @returns {Series[]}
 */
export function gaugesOf({ index, gauges }) {
  return index.gauges.map((name, column) => ({
    name,
    kind: "gauge",
    each(from, to, visit) {
      for (let frame = from; frame < to; frame++) visit(frame, gauges.at(frame, column));
    },
  }));
}

export class Charts {
  /** All that the pictures rest on, as it was when they were drawn. */
  drawn = "";
  /** @type {{low: number, high: number}[]} By series. */
  ranges = [];

  /**
   * @param {HTMLElement} box Its parent is hidden while there is nothing to chart.
   * @param {Cursor} cursor
   */
  constructor(box, cursor) {
    this.box = box;
    this.cursor = cursor;
    cursor.followPointer(box);
  }

  /**
   * @param {string} subject Differs whenever the series do.
   * @param {Series[]} all
   * @param {number} frame Whose values are given beside the charts. It is -1 for none.
   */
  draw(subject, all, frame) {
    const { box, cursor } = this;
    if (box.parentElement) box.parentElement.hidden = all.length === 0;
    const basis = [subject, cursor.from, cursor.to, box.clientWidth, theme().ink].join();
    const stale = basis !== this.drawn;
    this.drawn = basis;
    if (stale) this.ranges = all.map((series) => rangeOf(series, cursor));
    const strips = all.map((series, i) => strip(series, valueAt(series, frame), this.ranges[i]));
    render(box, strips);
    if (!stale || box.clientWidth === 0) return;
    box.querySelectorAll("canvas").forEach((canvas, i) => {
      plot(canvas, all[i], this.ranges[i], cursor);
    });
  }
}

/**
 * The value in a frame, or else a recent one.
 * @param {Series} series
 * @param {number} frame
 */
function valueAt(series, frame) {
  const RECENT_FRAMES = 120;
  const digits = series.kind === "gauge" ? 4 : 3;
  let latest = { frame: -1, value: Number.NaN };
  series.each(Math.max(0, frame - RECENT_FRAMES), frame + 1, (frame, value) => {
    if (!Number.isNaN(value)) latest = { frame, value };
  });
  if (latest.frame < 0) return tag("b", { class: "earlier" }, "not read");
  if (latest.frame === frame) return tag("b", {}, brief(latest.value, digits));
  return tag("b", { class: "earlier" }, `${brief(latest.value, digits)}, earlier`);
}

/**
 * The least and greatest of the values that are shown. A signal always has its whole range.
 * @param {Series} series
 * @param {Cursor} cursor
 */
function rangeOf(series, { from, to }) {
  const range = { low: Number.POSITIVE_INFINITY, high: Number.NEGATIVE_INFINITY };
  if (series.kind === "signal") Object.assign(range, { low: 0, high: 1 });
  series.each(from, to, (_, value) => {
    if (!Number.isFinite(value)) return;
    range.low = Math.min(range.low, value);
    range.high = Math.max(range.high, value);
  });
  return range;
}

/**
 * @param {Series} series
 * @param {import("./shared/render.js").Tag} value
 * @param {{low: number, high: number}} range
 */
function strip({ name, kind }, value, { low, high }) {
  const title = kind === "signal" ? `signal ${name}` : name;
  const range = low < high ? briefRange(low, high) : "";
  return tag(
    "div",
    { class: "strip chart", "data-kind": kind },
    tag("div", { class: "name" }, title, value, tag("span", { class: "range" }, range)),
    tag("div", { class: "track" }, tag("canvas")),
  );
}

/**
 * Draws a line through the values, with a gap wherever a tick has none. So a reading that is taken
 * now and then is a row of dots.
 * @param {HTMLCanvasElement} canvas
 * @param {Series} series
 * @param {{low: number, high: number}} range
 * @param {Cursor} cursor
 */
function plot(canvas, series, { low, high }, cursor) {
  const MARGIN = 4;
  const { pen, width, height } = penOf(canvas);
  /** @type {{x: number, top: number, bottom: number} | undefined} The values in one pixel. */
  let column;
  let joined = false;
  const endColumn = () => {
    if (column === undefined) return;
    if (!joined) pen.moveTo(column.x - 0.8, column.top);
    pen.lineTo(column.x, column.top);
    pen.lineTo(column.x, column.bottom);
    [column, joined] = [undefined, true];
  };
  series.each(cursor.from, cursor.to, (frame, value) => {
    if (!Number.isFinite(value)) {
      endColumn();
      joined = false;
      return;
    }
    const x = Math.round(width * cursor.shareOf(frame));
    const y = MARGIN + (height - 2 * MARGIN) * (low < high ? (high - value) / (high - low) : 0.5);
    if (column?.x !== x) endColumn();
    column ??= { x, top: y, bottom: y };
    column.top = Math.min(column.top, y);
    column.bottom = Math.max(column.bottom, y);
  });
  endColumn();
  const strokeStyle = series.kind === "reading" ? theme().muted : theme().accent;
  Object.assign(pen, { strokeStyle, lineWidth: 1.5, lineCap: "round", lineJoin: "round" }).stroke();
}
