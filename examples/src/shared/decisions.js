// Keeps each agent's last decision with all that went into it, for the view that explains one.

import { Brain } from "../../../reference/gump.js";

/** @import { Decision } from "../../../internal/lab/inspect/web/shared/account.js" */
/** @import { Profile } from "../../../internal/lab/inspect/web/shared/profile.js" */
/** @import { compileProfile, Game } from "../../../reference/gump.js" */

/**
 * A profile, as a document and compiled.
 * @template Agent
 * @typedef {{source: Profile, profile: ReturnType<typeof compileProfile<Agent>>}} Rules
 */

/** @type {Map<unknown, Record<string, number>>} The readings of the latest think, by agent. */
const taken = new Map();

/** @type {WeakMap<object, Decision>} By agent, since a resumed brain is another object. */
const lastDecisions = new WeakMap();

/**
 * The same game, with its readings open to this module.
 * @template Agent
 * @param {Game<Agent>} game
 * @returns {Game<Agent>}
 */
export function witnessed(game) {
  const sensors = { ...game.sensors };
  for (const [name, sense] of Object.entries(sensors)) {
    sensors[name] = (agent) => {
      const reading = Number(sense(agent));
      taken.set(agent, Object.assign(taken.get(agent) ?? {}, { [name]: reading }));
      return reading;
    };
  }
  return { ...game, sensors };
}

/**
 * Runs a think, and keeps the decision of each brain that made one.
 * @param {Profile} source The brains' profile.
 * @param {Brain<any>[]} brains
 * @param {() => void} think
 */
export function keepDecisions(source, brains, think) {
  const counts = brains.map((brain) => brain.decisions);
  taken.clear();
  think();
  for (const brain of brains.filter(({ decisions }, i) => decisions > counts[i])) {
    const { agent, action, target } = brain;
    lastDecisions.set(agent, { ...oddsJustUsed(source, brain), pick: action, target });
  }
}

/**
 * Has brains that are in no squad think, and keeps their decisions.
 * @param {Profile} source
 * @param {Brain<any>[]} brains
 * @param {number} dt
 */
export function thinkAll(source, brains, dt) {
  keepDecisions(source, brains, () => {
    for (const brain of brains) brain.think(dt);
  });
}

/** @param {Brain<any>} brain */
export function lastDecision({ agent }) {
  return lastDecisions.get(agent) ?? null;
}

/**
 * How each action would fare in a decision now. A copy decides, so the brain is undisturbed.
 * @template Agent
 * @param {Rules<Agent>} rules
 * @param {Brain<Agent>} brain
 */
export function oddsNow({ source, profile }, brain) {
  const copy = Brain.resume(profile, brain.save(), { agent: brain.agent });
  copy.requestDecision();
  taken.clear();
  copy.think(0);
  return oddsJustUsed(source, copy);
}

/**
 * @param {Profile} profile
 * @param {Brain<any>} brain One that has decided, and not yet acted.
 * @returns {Decision}
 */
function oddsJustUsed(profile, brain) {
  const explanation = brain.explain();
  if (explanation === null) throw new Error("the brain has not decided");
  const { clock, cooling = [] } = brain.save();
  return {
    profile,
    genes: brain.genome,
    readings: { ...taken.get(brain.agent) },
    signals: brain.signals,
    order: brain.order,
    cooling: Object.fromEntries(cooling.map(({ action, readyAt }) => [action, readyAt - clock])),
    explanation,
  };
}
