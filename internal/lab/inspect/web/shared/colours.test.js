import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { actionColour, IDLE_COLOUR, sideColour } from "./colours.js";

const actions = Array.from({ length: 256 }, (_, i) => actionColour(i));
const sides = Array.from({ length: 6 }, (_, i) => sideColour(i));
const css = readFileSync(new URL("theme.css", import.meta.url), "utf8");
const themes = css.split("@media").map((part) => {
  return Object.fromEntries(
    [...part.matchAll(/--([\w-]+): (#\w{6})/g)].map((match) => match.slice(1)),
  );
});

/** @param {string} colour */
function channels(colour) {
  return [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16) / 255);
}

/**
 * The contrast ratio of WCAG 2.
 * @param {string[]} pair
 */
function contrast(...pair) {
  const linear = (c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
  const [a, b] = pair.map((colour) => {
    const [red, green, blue] = channels(colour).map(linear);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  });
  return Math.max(a / b, b / a);
}

test("no colour repeats, and the usual ones are well apart", () => {
  assert.equal(new Set([...actions, ...sides, IDLE_COLOUR]).size, 256 + 6 + 1);
  const usual = [...actions.slice(0, 20), ...sides.slice(0, 2), IDLE_COLOUR];
  for (const [i, a] of usual.entries()) {
    for (const b of usual.slice(0, i)) {
      const gap = Math.hypot(...channels(a).map((c, channel) => c - channels(b)[channel]));
      assert.ok(gap > 0.2, `${a} is like ${b}`);
    }
  }
});

test("marks show and text is readable in both themes", () => {
  assert.equal(themes.length, 2);
  for (const theme of themes) {
    for (const ground of [theme.paper, theme.panel]) {
      for (const mark of [...actions, ...sides])
        assert.ok(contrast(mark, ground) >= 2, `${mark} on ${ground}`);
      for (const name of ["ink", "muted", "accent", "good", "bad"]) {
        assert.ok(contrast(theme[name], ground) >= 4.5, `${name} on ${ground}`);
      }
    }
    assert.ok(contrast(theme.bad, theme["bad-wash"]) >= 4.5);
  }
});
