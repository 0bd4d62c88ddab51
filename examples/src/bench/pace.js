// Says when the brain will next decide, and why not sooner.

import { brief, chance } from "../../../internal/lab/inspect/web/shared/numbers.js";
import { testsOf } from "../../../internal/lab/inspect/web/shared/profile.js";
import { missesOf } from "../../../internal/lab/inspect/web/shared/values.js";
import { lastDecision } from "../shared/decisions.js";

/** @import { Action, Test } from "../../../internal/lab/inspect/web/shared/profile.js" */
/** @import { Session } from "./session.js" */

export const DEFAULT_CADENCE = 0.25;
const MOST_MISSES = 2;

/**
 * Explains the cadence, or the hold that puts it off (spec 5.3).
 * @param {Session} session
 */
export function describePace(session) {
  const { brain } = session.rig;
  /** @type {(Action & {tree?: object})[]} */
  const actions = session.source.actions;
  const index = actions.findIndex(({ name }) => name === brain.action);
  const action = actions[index];
  if (!action?.hold) {
    const { cadence = DEFAULT_CADENCE } = session.source;
    const beat = cadence === 0 ? "on every tick" : `every ${brief(cadence)} s`;
    return `No hold is in force, so the brain decides ${beat}, and at once if the gate of its action shuts.`;
  }
  const picked = lastDecision(brain)?.explanation.actions[index].probability ?? 0;
  const until = testsOf(action).length > 0 ? "its tree ends or its gate shuts" : "its tree ends";
  const misses = missesInTree(session, action.tree).slice(0, MOST_MISSES);
  return [
    `${action.name} has hold, so the brain does not decide again until ${until}.`,
    `It was picked at a chance of ${chance(picked)}.`,
    ...(misses.length > 0 ? [`In its tree, ${misses.map(({ text }) => text).join("; ")}.`] : []),
  ].join(" ");
}

/**
 * @param {Session} session
 * @param {object | undefined} tree
 */
function missesInTree(session, tree) {
  const { source, rig, ranges } = session;
  const readings = Object.fromEntries(
    [...ranges.keys()].map((name) => [name, session.reading(name)]),
  );
  const inputs = { profile: source, genes: rig.brain.genome, readings, signals: rig.brain.signals };
  return conditionsIn(tree, source.trees).flatMap((test) => missesOf(test, inputs));
}

/**
 * @param {any} part A node, or anything in one.
 * @param {Record<string, object>} trees The profile's named trees.
 * @returns {Test[]}
 */
function conditionsIn(part, trees) {
  if (typeof part !== "object") return [];
  if (part.condition) return [part.condition];
  const inner = part.use ? [trees[part.use]] : Object.values(part);
  return inner.flatMap((child) => conditionsIn(child, trees));
}
