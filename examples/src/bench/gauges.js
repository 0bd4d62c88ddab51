// What the bench shows of its brain.

import { colourOf, FAINT, Sketch } from "../shared/canvas.js";
import { FRAMES_A_SECOND } from "../shared/clock.js";
import { byId, setText } from "../shared/dom.js";
import { percent, showRows } from "../shared/table.js";

const FRAMES = 10 * FRAMES_A_SECOND;
const SIGNAL_COLOURS = ["#1b1b1b", "#a8326e", "#8a8f1d", "#8c564b", "#17737d"];
const PLOT = { left: 56, right: 410, picks: 20, top: 44, bottom: 124 };

export class Gauges {
  /** @param {import("./rig.js").Rig} rig */
  constructor(rig) {
    this.rig = rig;
    this.sketch = new Sketch("history", 420, 150);
    /** @type {string[]} */
    this.actions = rig.source.actions.map((/** @type {{name: string}} */ { name }) => name);
    /** @type {{action: number, signals: number[]}[]} The latest frames. No action is -1. */
    this.history = [];
  }

  recordFrame() {
    const { action, signals } = this.rig.brain;
    const frame = { action: this.actions.indexOf(action ?? ""), signals: Object.values(signals) };
    if (this.history.push(frame) > FRAMES) this.history.shift();
  }

  draw() {
    const { action, decisions } = this.rig.brain;
    const cooling = (this.rig.brain.save().cooling ?? []).map((entry) => entry.action);
    const rows = this.rig.prospects().map((reason, index) => scoreRow(reason, index, cooling));
    showRows("scores", rows);
    showRows("signals", Object.entries(this.rig.brain.signals).map(signalRow));
    setText(byId("readout"), `Doing: ${action ?? "nothing"}. Decisions: ${decisions}.`);
    this.drawAxes();
    this.drawHistory();
  }

  drawAxes() {
    const { sketch } = this;
    const { left, right, picks, top, bottom } = PLOT;
    sketch.clear();
    for (const y of [top, bottom])
      sketch.line(
        [
          { x: left, y },
          { x: right, y },
        ],
        FAINT,
      );
    sketch.label({ x: left - 7, y: picks }, "picked", "right");
    sketch.label({ x: left - 7, y: top }, "1", "right");
    sketch.label({ x: left - 7, y: (top + bottom) / 2 }, "signal", "right");
    sketch.label({ x: left - 7, y: bottom }, "0", "right");
    sketch.label({ x: left, y: bottom + 14 }, "10 s ago", "left");
    sketch.label({ x: right, y: bottom + 14 }, "now", "right");
  }

  drawHistory() {
    const { sketch, history } = this;
    const { left, right, picks: y, top, bottom } = PLOT;
    const xOf = (/** @type {number} */ i) =>
      right - ((history.length - i) * (right - left)) / FRAMES;
    history.forEach(({ action }, i) => {
      const ends = [
        { x: xOf(i), y },
        { x: xOf(i) + 2, y },
      ];
      sketch.line(ends, action < 0 ? FAINT : colourOf(action), 18);
    });
    history[0]?.signals.forEach((_, signal) => {
      const points = history.map(({ signals }, i) => ({
        x: xOf(i),
        y: bottom + (top - bottom) * signals[signal],
      }));
      sketch.line(points, signalColour(signal), 2);
    });
  }
}

/** @param {number} index */
function signalColour(index) {
  return SIGNAL_COLOURS[index % SIGNAL_COLOURS.length];
}

/**
 * @param {import("../../../reference/gump.js").Reason} reason
 * @param {number} index
 * @param {string[]} cooling The actions whose cooldowns are running.
 */
function scoreRow({ name, open, score, probability }, index, cooling) {
  const whyShut = cooling.includes(name) ? "cooling" : "gate shut";
  const cells = [name, open ? score.toFixed(3) : whyShut, percent(probability, 1)];
  return { colour: colourOf(index), cells, bar: probability };
}

/**
 * @param {[string, number]} signal
 * @param {number} index
 */
function signalRow([name, value], index) {
  return { colour: signalColour(index), cells: [name, value.toFixed(3)], bar: value };
}
