/** @import { Point } from "./canvas.js" */

/**
 * Moves a walker up to `stride` towards a goal, and succeeds once it is there.
 * @param {Point} walker
 * @param {Point} goal
 * @param {number} stride
 * @returns {"running" | "success"}
 */
export function walk(walker, goal, stride) {
  const distance = Math.hypot(goal.x - walker.x, goal.y - walker.y);
  const share = distance > stride ? stride / distance : 1;
  walker.x += (goal.x - walker.x) * share;
  walker.y += (goal.y - walker.y) * share;
  return share === 1 ? "success" : "running";
}
