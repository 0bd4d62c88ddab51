// Shows a tree, with what each node gave in one tick.

import { tag } from "./shared/render.js";

/** @import { TreeNode } from "./model.js" */

/** By a node's digit in a tick. The first is a node that was not ticked. */
const RESULTS = ["", "running", "success", "failure", "halted"];
/** By digit, for a child whose result a parallel holds from an earlier tick. */
const HELD = ["", "", "", "", "", "success", "failure"];

/**
 * Whether a tick has left its tree running.
 * @param {string} digits
 */
export function isRunning(digits) {
  return RESULTS[Number(digits[0])] === "running";
}

/**
 * @param {TreeNode[]} tree
 * @param {string} digits
 */
export function treeItems(tree, digits) {
  const results = tree.map((_, i) => RESULTS[Number(digits[i] ?? 0)] ?? "");
  /** @type {number[]} By node: its last child that has a result. */
  const reached = [];
  /** @type {number[]} */
  const depths = [];
  tree.forEach(({ parent }, i) => {
    depths.push(parent < 0 ? 0 : depths[parent] + 1);
    if (parent < 0 || results[i] === "") return;
    if (results[i] === "running" && results[parent] !== "running") results[i] = "halted";
    if (results[i] !== "halted") reached[parent] = i;
  });
  return tree.map(({ label, parent }, i) => {
    // A sequence or selector that goes on from a later child has had this one's result before.
    const passed = i < reached[parent] ? RESULTS[tree[parent].onward] : "";
    const earlier = passed || (HELD[Number(digits[i])] ?? "");
    const words = results[i] || (earlier && `${earlier}, earlier`);
    const attributes = { class: results[i], style: `--depth: ${depths[i]}` };
    return tag("li", attributes, tag("span", {}, label), tag("span", {}, words));
  });
}
