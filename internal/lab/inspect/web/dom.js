// The page's elements, canvases and colours.

import { tag } from "./shared/render.js";
import { onThemeChange, paintBackground, theme } from "./shared/theme.js";

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new Error(`the page lacks #${id}`);
}

/** @param {string} id */
export const part = (id) => element(id, HTMLElement);

/**
 * @param {string} id
 * @param {() => void} act
 */
export function onClick(id, act) {
  part(id).addEventListener("click", () => act());
}

/**
 * Clears a canvas, and returns a pen that draws on it in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function penOf(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  paintBackground(pen);
  pen.scale(devicePixelRatio, devicePixelRatio);
  return { pen, width, height };
}

/** @type {Map<string, string>} */
const resolved = new Map();
onThemeChange(() => resolved.clear());

/**
 * Turns a game's colour, which may be any text, into one that a canvas or a style can take.
 * @param {string} colour
 */
export function safeColour(colour = "") {
  let safe = resolved.get(colour);
  if (safe === undefined) {
    const probe = part("probe");
    probe.style.color = theme().muted;
    if (colour !== "") probe.style.color = colour; // this does nothing unless it is a colour
    safe = getComputedStyle(probe).color;
    resolved.set(colour, safe);
  }
  return safe;
}

/**
 * A small sample of a colour.
 * @param {string} colour
 * @param {string} kind A shape's, or a side's marker.
 */
export function swatch(colour, kind = "disc") {
  return tag("i", { class: `swatch ${kind}`, style: `color: ${safeColour(colour)}` });
}
