// Runs a page in frames of a fixed length, so that it does the same on any display.

import { onThemeChange } from "../../../internal/lab/inspect/web/shared/theme.js";
import { byId, setText } from "./dom.js";
import { trace } from "./trace.js";

export const FRAMES_A_SECOND = 60;
const DT = 1 / FRAMES_A_SECOND;
/** Seconds. A tab that has been hidden does not race to catch up. */
const LONGEST_LAG = 0.2;

/**
 * @typedef {object} Example
 * @property {(dt: number) => void} tick Plays one frame.
 * @property {() => void} draw Shows the present state.
 * @property {() => import("./trace.js").Cast} cast
 */

/**
 * Starts an example, paused for someone who prefers reduced motion, and redraws it after any use of
 * a control. `window.example` lets a script step it or trace it.
 * @param {Example} example
 * @returns {(frames: number) => void} Plays frames at once.
 */
export function run({ tick, draw, cast }) {
  let frame = 0;
  const playFrame = () => {
    tick(DT);
    frame++;
  };
  /** @param {number} frames */
  const step = (frames) => {
    for (let i = 0; i < frames; i++) playFrame();
    draw();
    setText(byId("time"), `${(frame * DT).toFixed(1)} s`);
  };
  for (const type of ["input", "change", "click", "resize"]) addEventListener(type, () => step(0));
  onThemeChange(() => step(0));
  byId("step").onclick = () => step(FRAMES_A_SECOND);
  Object.assign(window, {
    example: {
      step,
      trace: (/** @type {number} */ frames) => ({ dt: DT, ...trace(frames, playFrame, cast) }),
    },
  });
  step(0);
  keepTime(step);
  return step;
}

/**
 * Steps in real time, under the Play button.
 * @param {(frames: number) => void} step
 */
function keepTime(step) {
  let request = 0;
  let playedUntil = 0;
  /** @param {number} milliseconds */
  const animate = (milliseconds) => {
    const now = milliseconds / 1000;
    playedUntil = Math.max(playedUntil, now - LONGEST_LAG);
    const frames = Math.floor((now - playedUntil) / DT);
    playedUntil += frames * DT;
    if (frames > 0) step(frames);
    request = requestAnimationFrame(animate);
  };
  /** @param {boolean} playing */
  const setPlaying = (playing) => {
    cancelAnimationFrame(request);
    playedUntil = performance.now() / 1000;
    request = playing ? requestAnimationFrame(animate) : 0;
    setText(byId("play"), playing ? "Pause" : "Play");
  };
  byId("play").onclick = () => setPlaying(request === 0);
  setPlaying(!matchMedia("(prefers-reduced-motion: reduce)").matches);
}
