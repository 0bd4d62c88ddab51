/** Records a level, for `experiment watch -- node game.js`. */

import { Brain } from "../../../reference/gump.js";
import { LENGTH } from "./level.js";

// The game has one dimension. On the map, thieves walk at y = 0, and each guard has a lane below.
const LANE = 2;

/** What is noted when one of a guard's stats goes up. */
const NEWS = /** @type {const} */ ([
  ["caught", "catches a thief"],
  ["collapses", "collapses"],
]);

/**
 * Attaches the guards' brains, and draws the gallery.
 * @param {import("../../../reference/gump.js").Recorder} recorder
 * @param {import("./level.js").Level} level
 * @param {object[]} minds One for each guard. A scripted one has no brain to record.
 * @returns {(thieves: import("./level.js").Thief[]) => void} Records a frame.
 */
export function recordLevel(recorder, { guards }, minds) {
  const brains = minds.map((mind) => (mind instanceof Brain ? mind : null));
  for (const [index, brain] of brains.entries()) brain?.record(recorder, `guard ${index + 1}`);
  drawGallery(recorder, (guards.length + 1) * LANE);

  let before = guards.map(({ stats }) => ({ ...stats }));
  return (thieves) => {
    for (const [index, { x, stats }] of guards.entries()) {
      brains[index]?.recordPlace(x, (index + 1) * LANE);
      for (const [stat, text] of NEWS) {
        if (stats[stat] > before[index][stat]) brains[index]?.recordNote(text);
      }
    }
    if (guards[0].stats.stolen > before[0].stolen) recorder.note("a thief reaches the vault");
    before = guards.map(({ stats }) => ({ ...stats }));
    recorder.draw(
      "thieves",
      thieves.map(({ x }) => ({ kind: "disc", x, radius: 0.6, colour: "crimson", label: "thief" })),
    );
  };
}

/**
 * @param {import("../../../reference/gump.js").Recorder} recorder
 * @param {number} bottom The y of the lower wall.
 */
function drawGallery(recorder, bottom) {
  const wall = /** @type {const} */ ({ kind: "box", x2: LENGTH, colour: "grey", label: "wall" });
  recorder.draw("gallery", [
    { ...wall, y: -LANE - 1, y2: -LANE },
    { ...wall, y: bottom, y2: bottom + 1 },
    {
      kind: "box",
      x: LENGTH,
      y: -LANE,
      x2: LENGTH + 2,
      y2: bottom,
      colour: "goldenrod",
      label: "vault",
    },
  ]);
}
