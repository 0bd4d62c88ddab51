// Plays back the episode that record.go has put in the page.

/**
 * @typedef {object} Frame
 * @property {number} time
 * @property {number[]} fields indexes of things
 * @property {number[]} shapes indexes of things
 * @property {number[]} gauges
 * @property {number[][]} agents x, y, action, order, choices, notes, and then the signals
 */

/**
 * @typedef {object} Agent
 * @property {number} side
 * @property {number} index
 * @property {string} label
 * @property {Record<string, number>} genome
 * @property {string[]} signals
 * @property {Record<string, number>} stats
 */

/** @typedef {{Label: string, Colour: string, Columns: number, Cells: string}} Field */
/** @typedef {[string, string, string, number, number, number, number, number]} Shape */
/** @typedef {[name: string, open: boolean, score: number, probability: number]} Choice */

/**
 * @typedef {object} Replay
 * @property {string} unit
 * @property {number} width
 * @property {number} height
 * @property {string} xLabel
 * @property {string} yLabel
 * @property {{name: string, score: number}[]} sides
 * @property {Agent[]} agents
 * @property {string[]} gauges
 * @property {string[]} actions
 * @property {Frame[]} frames
 * @property {unknown[]} things
 */

const DEAD = -2;
const SIDE_COLOURS = ["#0072b2", "#d55e00"];
const ACTION_COLOURS =
  "#0072b2 #e69f00 #009e73 #cc79a7 #56b4e9 #d55e00 #5d3a9b #b5b000 #8c564b #222 #17becf #f7a8c0".split(
    " ",
  );
/** Seconds in which the whole episode plays at normal speed. */
const RUNNING_TIME = 60;

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new Error(`the page lacks #${id}`);
}

/** @type {Replay} */
const replay = JSON.parse(element("replay", HTMLScriptElement).text);
const map = element("map", HTMLCanvasElement);
const chart = element("chart", HTMLCanvasElement);
const scrub = element("scrub", HTMLInputElement);
const chosen = element("agent", HTMLSelectElement);
const playButton = element("play", HTMLButtonElement);
/** A map with named axes is not of space, and the first gauge then matters more than it. */
const abstract = replay.xLabel !== "";

const currentFrame = () => replay.frames[scrub.valueAsNumber];
/** @param {number} action */
const actionColour = (action) =>
  action < 0 ? "#aaa" : ACTION_COLOURS[action % ACTION_COLOURS.length];
/** @param {Agent} agent */
const agentName = (agent) =>
  `${replay.sides.length > 1 ? `side ${agent.side + 1}, ` : ""}agent ${agent.index + 1}`;

/**
 * Clears a canvas, and returns a pen that draws on it in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 * @param {number} height
 */
function penOf(canvas, height) {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "12px system-ui, sans-serif";
  return pen;
}

/** Returns the pixels in a unit of the map, across and down. */
function mapScale() {
  const across = map.clientWidth / replay.width;
  return [across, abstract ? 260 / replay.height : across];
}

function drawMap() {
  const [across, down] = mapScale();
  const pen = penOf(map, replay.height * down);
  const frame = currentFrame();
  for (const index of frame.fields) drawField(pen, /** @type {Field} */ (replay.things[index]));
  for (const index of frame.shapes) drawShape(pen, /** @type {Shape} */ (replay.things[index]));
  const radius = Math.max(2.5, map.clientWidth / (replay.agents.length > 30 ? 220 : 130));
  frame.agents.forEach(([x, y, action], i) => {
    pen.beginPath();
    pen.arc(x * across, y * down, radius, 0, 2 * Math.PI);
    pen.globalAlpha = action === DEAD ? 0.3 : 1;
    pen.fillStyle = actionColour(action);
    pen.strokeStyle = replay.sides.length > 1 ? SIDE_COLOURS[replay.agents[i].side % 2] : "#fff";
    pen.lineWidth = replay.sides.length > 1 ? radius / 2.5 : 0.6;
    pen.fill();
    if (replay.sides.length > 1) {
      pen.beginPath();
      pen.arc(x * across, y * down, 1.4 * radius, 0, 2 * Math.PI);
    }
    pen.stroke();
  });
  const [x, y] = frame.agents[chosen.selectedIndex];
  pen.beginPath();
  pen.arc(x * across, y * down, radius + 5, 0, 2 * Math.PI);
  Object.assign(pen, { globalAlpha: 1, strokeStyle: "#000", lineWidth: 1.5 }).stroke();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Field} field
 */
function drawField(pen, field) {
  const cells = atob(field.Cells);
  const [across, down] = mapScale();
  const width = (replay.width * across) / field.Columns;
  const height = (replay.height * down) / (cells.length / field.Columns);
  pen.fillStyle = field.Colour;
  for (let i = 0; i < cells.length; i++) {
    pen.globalAlpha = (0.7 * cells.charCodeAt(i)) / 255;
    pen.fillRect(
      (i % field.Columns) * width,
      Math.floor(i / field.Columns) * height,
      width,
      height,
    );
  }
  pen.globalAlpha = 1;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Shape} shape
 */
function drawShape(pen, [kind, colour, , x1, y1, x2, y2, radius]) {
  const [across, down] = mapScale();
  Object.assign(pen, { fillStyle: colour, strokeStyle: colour, lineWidth: 1.5 }).beginPath();
  if (kind === "box") {
    pen.rect(x1 * across, y1 * down, (x2 - x1) * across + 0.5, (y2 - y1) * down + 0.5);
  } else if (kind === "line") {
    pen.moveTo(x1 * across, y1 * down);
    pen.lineTo(x2 * across, y2 * down);
  } else {
    pen.arc(x1 * across, y1 * down, radius * across, 0, 2 * Math.PI);
  }
  if (kind === "box" || kind === "disc") pen.fill();
  else pen.stroke();
}

/** Draws each gauge in a strip of its own, on its own scale. */
function drawChart() {
  const heights = replay.gauges.map((_, gauge) => (abstract && gauge === 0 ? 200 : 56));
  const pen = penOf(
    chart,
    heights.reduce((sum, height) => sum + height, 1),
  );
  const step = chart.clientWidth / Math.max(1, replay.frames.length - 1);
  heights.forEach((height, gauge) => {
    const values = replay.frames.map((frame) => frame.gauges[gauge]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    Object.assign(pen, { fillStyle: "#f4f4f4" }).fillRect(0, 18, chart.clientWidth, height - 20);
    pen.beginPath();
    values.forEach((value, i) => {
      pen.lineTo(i * step, height - 4 - ((height - 24) * (value - low)) / (high - low || 1));
    });
    Object.assign(pen, { strokeStyle: SIDE_COLOURS[0], lineWidth: 1.3 }).stroke();
    pen.fillStyle = "#1b1b1b";
    pen.fillRect(scrub.valueAsNumber * step - 0.5, 18, 1, height - 20);
    const now = values[scrub.valueAsNumber];
    pen.fillText(`${replay.gauges[gauge]}: ${now} (from ${low} to ${high})`, 0, 14);
    pen.translate(0, height);
  });
}

/**
 * Fills a table, and hides its section if there are no rows.
 * @param {string} id
 * @param {(string | Node)[][]} rows
 * @param {string} [picked] the first cell of the row to stress
 */
function fillTable(id, rows, picked) {
  const table = element(id, HTMLTableElement);
  table.replaceChildren();
  for (const cells of rows) {
    const row = table.insertRow();
    row.classList.toggle("picked", cells[0] === picked);
    for (const cell of cells) row.insertCell().append(cell);
  }
  if (table.parentElement) table.parentElement.hidden = rows.length === 0;
}

/** @param {number} value from 0 to 1 */
const meter = (value) => Object.assign(document.createElement("meter"), { value });
/** @param {[string, number]} entry */
const gaugeRow = ([name, value]) => [name, value.toFixed(2), meter(value)];

function showMind() {
  const agent = replay.agents[chosen.selectedIndex];
  const [, , action, order, choices, notes, ...signals] =
    currentFrame().agents[chosen.selectedIndex];
  const doing = action === DEAD ? "out of the episode" : (replay.actions[action] ?? "idle");
  element("doing", HTMLElement).textContent = [
    `Now: ${doing}.`,
    replay.things[order] && `Ordered to ${replay.things[order]}.`,
    agent.label && `Label: ${agent.label}.`,
  ].join(" ");
  const decision = /** @type {Choice[]} */ (replay.things[choices]).map(
    ([name, open, score, chance]) =>
      open
        ? [name, `score ${score.toFixed(2)}`, `${(100 * chance).toFixed(1)}%`, meter(chance)]
        : [name, "gated", "", ""],
  );
  fillTable("choices", decision, doing);
  const text = element("notes", HTMLPreElement);
  text.textContent = String(replay.things[notes]);
  if (text.parentElement) text.parentElement.hidden = text.textContent === "";
  fillTable(
    "signals",
    signals.map((value, i) => gaugeRow([agent.signals[i], value])),
  );
  fillTable("genome", Object.entries(agent.genome).map(gaugeRow));
  fillTable(
    "stats",
    Object.entries(agent.stats).map(([name, value]) => [name, String(value)]),
  );
}

function show() {
  const { time } = currentFrame();
  element("time", HTMLOutputElement).value =
    replay.unit === "s" ? `${time.toFixed(1)} s` : `${replay.unit} ${time}`;
  drawMap();
  drawChart();
  showMind();
}

function fillKey() {
  /** @type {Map<string, [colour: string, kind: string]>} */
  const colours = new Map();
  for (const frame of replay.frames) {
    for (const field of frame.fields.map((i) => /** @type {Field} */ (replay.things[i]))) {
      colours.set(field.Label, [field.Colour, "box"]);
    }
    for (const shape of frame.shapes.map((i) => /** @type {Shape} */ (replay.things[i]))) {
      colours.set(shape[2], [shape[1], shape[0]]);
    }
  }
  colours.delete("");
  /** @type {[string, [string, string]][]} */
  const actions = replay.actions.map((name, i) => [name, [actionColour(i), "disc"]]);
  for (const [name, [colour, kind]] of [...actions, ...colours]) {
    const swatch = Object.assign(document.createElement("i"), { className: kind });
    swatch.style.color = colour;
    element("key", HTMLElement).appendChild(document.createElement("li")).append(swatch, name);
  }
}

/** The frame that playing has reached, with its fraction, or undefined while paused. */
let /** @type {number | undefined} */ position;
let request = 0;

/** @param {boolean} playing */
function setPlaying(playing) {
  cancelAnimationFrame(request);
  playButton.textContent = playing ? "Pause" : "Play";
  position = playing ? scrub.valueAsNumber % (replay.frames.length - 1 || 1) : undefined;
  if (playing) request = requestAnimationFrame((now) => advance(now, now));
}

/**
 * @param {number} before
 * @param {number} now both in milliseconds
 */
function advance(before, now) {
  const speed = Number(element("speed", HTMLSelectElement).value);
  position =
    (position ?? 0) + ((now - before) / 1000 / RUNNING_TIME) * speed * replay.frames.length;
  scrub.valueAsNumber = Math.floor(position);
  show();
  if (position >= replay.frames.length - 1) setPlaying(false);
  else request = requestAnimationFrame((next) => advance(now, next));
}

/** @param {MouseEvent} click */
function chooseNearest(click) {
  const [across, down] = mapScale();
  const distances = currentFrame().agents.map(([x, y]) =>
    Math.hypot(x * across - click.offsetX, y * down - click.offsetY),
  );
  chosen.selectedIndex = distances.indexOf(Math.min(...distances));
  show();
}

scrub.max = String(replay.frames.length - 1);
chosen.append(...replay.agents.map((agent) => new Option(agentName(agent))));
element("sides", HTMLElement).textContent = replay.sides
  .map(({ name, score }, side) => {
    const who =
      replay.sides.length > 1 ? `Side ${side + 1}, ${["blue", "orange"][side % 2]}` : "Player";
    return `${who}: ${name}, scoring ${score}.`;
  })
  .join(" ");
if (abstract) {
  element("axes", HTMLElement).textContent =
    `Across: ${replay.xLabel}. Up and down: ${replay.yLabel}.`;
  element("stage", HTMLElement).prepend(chart);
}
if (!abstract) map.style.setProperty("--aspect", String(replay.width / replay.height));
fillKey();
playButton.addEventListener("click", () => setPlaying(position === undefined));
scrub.addEventListener("input", () => {
  setPlaying(false);
  show();
});
chosen.addEventListener("change", show);
map.addEventListener("click", chooseNearest);
addEventListener("resize", show);
show();
