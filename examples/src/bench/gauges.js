// What the bench shows of its brain.

import { actionColour } from "../../../internal/lab/inspect/web/shared/colours.js";
import { showDecision } from "../../../internal/lab/inspect/web/shared/decision.js";
import { theme } from "../../../internal/lab/inspect/web/shared/theme.js";
import { Sketch } from "../shared/canvas.js";
import { FRAMES_A_SECOND } from "../shared/clock.js";
import { lastDecision, oddsNow } from "../shared/decisions.js";
import { byId, setText } from "../shared/dom.js";
import { showRows } from "../shared/table.js";
import { describePace } from "./pace.js";

const FRAMES = 10 * FRAMES_A_SECOND;
const PLOT = { left: 64, right: 410, picks: 16, top: 36, bottom: 92 };

export class Gauges {
  constructor() {
    this.sketch = new Sketch("history", 420, 116);
    /** @type {{action: string | null, signals: Map<string, number>}[]} The latest frames. */
    this.history = [];
  }

  forgetHistory() {
    this.history = [];
  }

  /** @param {import("../../../reference/gump.js").Brain<any>} brain */
  recordFrame({ action, signals }) {
    this.history.push({ action, signals: new Map(Object.entries(signals)) });
    if (this.history.length > FRAMES) this.history.shift();
  }

  /** @param {import("./session.js").Session} session */
  draw(session) {
    const { rules, brain } = session.rig;
    /** @type {string[]} */
    const actions = rules.source.actions.map((/** @type {{name: string}} */ { name }) => name);
    // The signals' colours follow the actions', so that no two on the chart are the same.
    const signals = Object.entries(brain.signals).map(([name, value], i) => {
      return {
        colour: actionColour(actions.length + i),
        cells: [name, value.toFixed(3)],
        bar: value,
      };
    });
    const showsLast = byId("show-last", HTMLInputElement).checked;
    const decision = showsLast ? lastDecision(brain) : oddsNow(rules, brain);
    showDecision(byId("scores"), decision, { readings: showsLast });
    showRows("signal-values", signals);
    byId("signal-table").hidden = signals.length === 0;
    setText(byId("readout"), `Doing: ${brain.action ?? "nothing"}. Decisions: ${brain.decisions}.`);
    setText(byId("pace"), describePace(session));
    this.drawAxes();
    this.drawPicks(actions);
    for (const { cells, colour } of signals) this.drawSignal(cells[0], colour);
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
        theme().faint,
      );
    sketch.label({ x: left - 7, y: picks }, "picked", "right");
    sketch.label({ x: left - 7, y: top }, "1", "right");
    sketch.label({ x: left - 7, y: (top + bottom) / 2 }, "signal", "right");
    sketch.label({ x: left - 7, y: bottom }, "0", "right");
    sketch.label({ x: left, y: bottom + 14 }, "10 s ago", "left");
    sketch.label({ x: right, y: bottom + 14 }, "now", "right");
  }

  /** @param {number} frame A place in the history. */
  xOf(frame) {
    return PLOT.right - ((this.history.length - frame) * (PLOT.right - PLOT.left)) / FRAMES;
  }

  /** @param {string[]} actions */
  drawPicks(actions) {
    this.history.forEach(({ action }, i) => {
      const ends = [0, 2].map((width) => ({ x: this.xOf(i) + width, y: PLOT.picks }));
      this.sketch.line(ends, actionColour(actions.indexOf(action ?? "")), 18);
    });
  }

  /**
   * @param {string} name
   * @param {string} colour
   */
  drawSignal(name, colour) {
    const points = this.history.map(({ signals }, i) => ({
      x: this.xOf(i),
      y: PLOT.bottom + (PLOT.top - PLOT.bottom) * (signals.get(name) ?? 0),
    }));
    this.sketch.line(points, colour, 2);
  }
}
