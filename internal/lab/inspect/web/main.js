// The page of `experiment inspect` and `experiment watch`. It only shows what Go has worked out.

import { Charts, gaugesOf } from "./charts.js";
import { keepingRecent, openChunk } from "./chunks.js";
import { linkControls, showControls } from "./controls.js";
import { Cursor } from "./cursor.js";
import { part } from "./dom.js";
import { linkEvents, showEvents } from "./events.js";
import { AgentHistory } from "./history.js";
import { showKey } from "./key.js";
import { MapView } from "./map.js";
import { linkAgents, showMind } from "./mind.js";
import { Model } from "./model.js";
import { sceneAt } from "./scene.js";
import { Search } from "./search.js";
import { onThemeChange } from "./shared/theme.js";
import { Timeline } from "./timeline.js";

/** The milliseconds for which the reader must rest before the address is changed. */
const ADDRESS_DELAY = 200;

class Page {
  /** Whether something has changed since the last drawing began, and whether one is under way. */
  stale = false;
  drawing = false;
  addressTimer = 0;

  /** @param {Model} model */
  constructor(model) {
    const cursor = new Cursor(model, () => this.redraw());
    const { bounds, xLabel } = model.index.stage;
    this.cursor = cursor;
    this.historyOf = keepingRecent((/** @type {number} */ agent) =>
      AgentHistory.open(model, agent),
    );
    this.map = bounds && new MapView(model, cursor, bounds);
    this.search = new Search(model, cursor);
    this.timeline = new Timeline(model, cursor, this.search);
    this.gauges = new Charts(part("gauges"), cursor);
    this.charts = new Charts(part("charts"), cursor);
    document.body.classList.toggle("abstract", xLabel !== "");
    linkAgents(cursor);
    linkEvents(cursor);
    linkControls(cursor, this.search);
    showKey(model);
    onThemeChange(() => {
      showKey(model);
      this.redraw();
    });
    addEventListener("resize", cursor.redraw);
    addEventListener("hashchange", () => cursor.goToHash(location.hash));
  }

  /** Draws the page once its chunks are unpacked. Calls that come meanwhile make one more drawing. */
  async redraw() {
    this.stale = true;
    document.body.ariaBusy = "true";
    if (this.drawing) return;
    this.drawing = true;
    try {
      while (this.stale) await this.draw();
    } catch (error) {
      showFailure(error);
    }
    this.drawing = false;
    document.body.ariaBusy = "false";
  }

  async draw() {
    const { cursor } = this;
    const { model, agent, frame } = cursor;
    this.stale = false;
    const [history, scene] = await Promise.all([
      this.historyOf(agent),
      this.map && sceneAt(model, frame),
    ]);
    if (agent !== cursor.agent || frame !== cursor.frame) return;
    const tick = history.tickAt(frame);
    document.getElementById("loading")?.remove();
    part("overview").style.setProperty("--cursor", `${100 * cursor.shareOf(frame)}%`);
    showControls(cursor);
    showMind(cursor, history, tick);
    showEvents(model, frame);
    this.search.show();
    if (scene) this.map?.draw(scene);
    this.timeline.draw();
    this.gauges.draw("", gaugesOf(model), frame);
    part("charts-title").textContent = `Signals and readings of ${model.agents[agent].name}`;
    this.charts.draw(String(agent), history.series(), tick?.frame ?? -1);
    clearTimeout(this.addressTimer);
    this.addressTimer = setTimeout(
      () => window.history.replaceState(null, "", cursor.toHash()),
      ADDRESS_DELAY,
    );
  }
}

/** @param {unknown} error */
function showFailure(error) {
  const textContent = `This page could not be shown. It may be damaged, or the browser too old. ${error}`;
  const warning = Object.assign(document.createElement("p"), { className: "warning", textContent });
  part("warnings").replaceChildren(warning);
  console.error(error);
}

openChunk(Number(document.body.dataset.index))
  .then((index) => new Page(new Model(index)).cursor.goToHash(location.hash))
  .catch(showFailure);
