// Playing, stepping, and the keys.

import { element, onClick, part } from "./dom.js";
import { markedFrames } from "./search.js";

/** @import { Cursor } from "./cursor.js" */
/** @import { Search } from "./search.js" */

/** The seconds in which a whole episode plays, if its time is not in seconds. */
const RUNNING_TIME = 60;
/** The most seconds for which playing stays on one frame. */
const LONGEST_FRAME = 1;

/**
 * @param {Cursor} cursor
 * @param {Search} search
 */
export function linkControls(cursor, search) {
  const { model } = cursor;
  const [scrub, time] = ["scrub", "time"].map((id) => element(id, HTMLInputElement));
  scrub.max = String(model.frames - 1);
  scrub.addEventListener("input", () => cursor.go(scrub.valueAsNumber));
  time.addEventListener("focus", () => cursor.go(cursor.frame));
  time.addEventListener("change", () => {
    const typed = Number.parseFloat(time.value.replace(",", "."));
    cursor.go(Number.isNaN(typed) ? cursor.frame : model.frameNear(typed));
    time.value = model.clock(cursor.frame);
  });
  time.addEventListener("keydown", ({ key }) => {
    if (key === "Enter") scrub.focus(); // which commits the time, and lets the other keys work
  });
  part("unit").textContent = model.index.unit;
  if (model.index.unit !== "s") part("clock").prepend(part("unit"));
  /** @type {[button: string, keys: string[], act: (many?: boolean) => void][]} */
  const commands = [
    ["play", [" "], () => playOrPause(cursor)],
    ["frame-back", ["ArrowLeft"], (many) => cursor.go(cursor.frame - (many ? 10 : 1))],
    ["frame-on", ["ArrowRight"], (many) => cursor.go(cursor.frame + (many ? 10 : 1))],
    ["decision-back", [","], () => stepByDecision(cursor, -1)],
    ["decision-on", ["."], () => stepByDecision(cursor, 1)],
    ["zoom-in", ["+", "="], () => cursor.zoom(2)],
    ["zoom-out", ["-"], () => cursor.zoom(1 / 2)],
    ["", ["k", "ArrowUp"], () => cursor.choose(cursor.agent - 1)],
    ["", ["j", "ArrowDown"], () => cursor.choose(cursor.agent + 1)],
    ["", ["n"], (back) => search.step(back ? -1 : 1)],
  ];
  for (const [button, , act] of commands) if (button) onClick(button, act);
  addEventListener("keydown", (event) => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const command = commands.find(([, keys]) => keys.includes(key));
    if (command === undefined || belongsElsewhere(event)) return;
    event.preventDefault();
    command[2](event.shiftKey);
  });
  linkTabs(cursor);
  linkWhatIf(cursor);
}

/**
 * Whether the browser or the focused control has its own use for a key.
 * @param {KeyboardEvent} event
 */
function belongsElsewhere({ key, target, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey || !(target instanceof Element)) return true;
  if (key === "ArrowUp" || key === "ArrowDown") return target.id !== "timeline";
  return target.matches(key === " " ? "select, #time, button, summary" : "select, #time");
}

/** @param {Cursor} cursor */
export function showControls({ model, frame, playing }) {
  const [scrub, time] = ["scrub", "time"].map((id) => element(id, HTMLInputElement));
  scrub.valueAsNumber = frame;
  scrub.ariaValueText = `${model.when(frame)}, frame ${frame + 1} of ${model.frames}`;
  if (document.activeElement !== time) time.value = model.clock(frame);
  const label = playing ? "Pause" : "Play";
  if (part("play").textContent !== label) part("play").textContent = label;
}

/**
 * @param {Cursor} cursor
 * @param {1 | -1} direction
 */
function stepByDecision(cursor, direction) {
  const frames = markedFrames(cursor.model, cursor.agent, "decided");
  if (direction < 0) frames.reverse();
  cursor.go(frames.find((frame) => direction * (frame - cursor.frame) > 0) ?? cursor.frame);
}

let request = 0;

/** @param {Cursor} cursor */
function playOrPause(cursor) {
  const { times, frames, index } = cursor.model;
  const pace = index.unit === "s" ? 1 : (times[frames - 1] - times[0]) / RUNNING_TIME;
  cancelAnimationFrame(request);
  cursor.playing = !cursor.playing;
  cursor.move(cursor.playing && cursor.frame === frames - 1 ? 0 : cursor.frame);
  /** @param {number} frame */
  const secondsOf = (frame) => Math.min(LONGEST_FRAME, (times[frame + 1] - times[frame]) / pace);
  let [before, unspent] = [performance.now(), 0];
  const advance = () => {
    if (!cursor.playing) return;
    const now = performance.now();
    const speed = Number(element("speed", HTMLSelectElement).value);
    unspent += speed * Math.min(LONGEST_FRAME, (now - before) / 1000);
    before = now;
    let { frame } = cursor;
    for (; frame < frames - 1 && unspent >= secondsOf(frame); frame++) unspent -= secondsOf(frame);
    cursor.playing = frame < frames - 1;
    if (frame !== cursor.frame || !cursor.playing) cursor.move(frame);
    request = requestAnimationFrame(advance);
  };
  request = requestAnimationFrame(advance);
}

/**
 * On a phone, the tabs choose which section is under the map.
 * @param {Cursor} cursor
 */
function linkTabs(cursor) {
  const tabs = [...part("tabs").querySelectorAll("button")];
  for (const tab of tabs) {
    tab.addEventListener("click", () => {
      document.body.dataset.tab = tab.value;
      for (const other of tabs) other.ariaPressed = String(other === tab);
      cursor.redraw();
    });
  }
}

/** @param {Cursor} cursor */
function linkWhatIf(cursor) {
  for (const button of document.querySelectorAll("#what-if button")) {
    const [name, time] = ["data-agent", "data-time"].map((key) => button.getAttribute(key));
    const agent = cursor.model.agents.findIndex((agent) => agent.name === name);
    button.addEventListener("click", () => cursor.go(cursor.model.frameNear(Number(time)), agent));
  }
}
