// Lets a canvas follow theme.css.

/**
 * The theme's colours, as "#rrggbb". theme.css says what each is for.
 * @typedef {Record<(typeof NAMES)[number], string>} Theme
 */

const NAMES = /** @type {const} */ ([
  "paper",
  "panel",
  "ink",
  "muted",
  "faint",
  "accent",
  "good",
  "bad",
]);

const dark = matchMedia("(prefers-color-scheme: dark)");

/** @type {{isDark: boolean, colours: Theme} | undefined} */
let cached;

/** The present theme. It is cheap enough to call for every shape. */
export function theme() {
  if (cached?.isDark !== dark.matches) {
    const style = getComputedStyle(document.documentElement);
    const entries = NAMES.map((name) => [name, style.getPropertyValue(`--${name}`).trim()]);
    cached = { isDark: dark.matches, colours: Object.fromEntries(entries) };
  }
  return cached.colours;
}

/** @param {() => void} redraw Called when the reader changes between light and dark. */
export function onThemeChange(redraw) {
  matchMedia(dark.media).addEventListener("change", redraw);
}

/**
 * Clears a canvas to the theme's panel colour. Start each picture with this: a browser that darkens
 * pages by force changes what is behind a clear canvas, but not the labels drawn on it.
 * @param {CanvasRenderingContext2D} pen
 */
export function paintBackground(pen) {
  pen.save();
  pen.resetTransform();
  pen.fillStyle = theme().panel;
  pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
  pen.restore();
}
