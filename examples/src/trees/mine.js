// The game of the trees page: miners who haul ore from a rock face to a store.

import { Brain, compileProfile } from "../../../reference/gump.js";
import { witnessed } from "../shared/decisions.js";
import { traced } from "../shared/trace.js";
import { walk } from "../shared/walk.js";

/** @import { Game } from "../../../reference/gump.js" */

/**
 * @typedef {object} Miner
 * @property {number} x
 * @property {number} y
 * @property {number} ore The share of a load in hand.
 * @property {number} delivered
 * @property {number[]} spills Where each load was dropped.
 * @property {{text: string, halted: boolean}[]} log The latest events, newest first.
 */

export const PLACES = { store: 45, canteen: 150, face: 375 };
export const events = { bell: false, rockfall: false };

const SPEED = 120;
const LOG_LENGTH = 5;

/**
 * @param {Miner} miner
 * @param {string} text
 */
function note(miner, text, halted = false) {
  miner.log = [{ text, halted }, ...miner.log].slice(0, LOG_LENGTH);
}

/**
 * @param {number} x
 * @returns {import("../../../reference/gump.js").Verb<Miner>}
 */
function walkTo(x) {
  return (miner, { dt }) => walk(miner, { x, y: miner.y }, SPEED * dt);
}

/** @type {NonNullable<Game<Miner>["verbs"]>} */
const VERBS = {
  goToFace: walkTo(PLACES.face),
  dig(miner, { dt, args: [seconds] }) {
    miner.ore = Math.min(1, miner.ore + dt / seconds);
    return miner.ore < 1 ? "running" : "success";
  },
  carry: walkTo(PLACES.store),
  unload(miner) {
    miner.ore = 0;
    note(miner, `delivered load ${++miner.delivered}`);
    return "success";
  },
  goToTable: walkTo(PLACES.canteen),
  eat: () => "running",
};

/**
 * @param {Miner} miner
 * @param {string} verb
 */
function halt(miner, verb) {
  note(miner, `${verb} halted${miner.ore > 0 ? ", ore lost" : ""}`, true);
  if (miner.ore > 0) miner.spills.push(miner.x);
  miner.ore = 0;
}

/** @type {Game<Miner>} */
const GAME = traced({
  sensors: { bell: () => events.bell, mineIsSafe: () => !events.rockfall },
  verbs: VERBS,
  halts: Object.fromEntries(Object.keys(VERBS).map((verb) => [verb, (miner) => halt(miner, verb)])),
});

/** @param {boolean} hold */
function minerProfile(hold) {
  const dig = { verb: "dig", args: [{ gene: "patience", scale: 2 }] };
  const haul = {
    name: "haul",
    gene: "greed",
    gate: { sensor: "mineIsSafe" },
    hold,
    decideOnEnd: true,
    tree: { sequence: [{ verb: "goToFace" }, dig, { verb: "carry" }, { verb: "unload" }] },
  };
  const rest = {
    name: "rest",
    gene: "patience",
    smell: { sensor: "bell" },
    tree: { sequence: [{ verb: "goToTable" }, { verb: "eat" }] },
  };
  return { format: 1, temperature: 0, cadence: 0.5, actions: [haul, rest] };
}

/**
 * @param {boolean} hold Whether a haul puts off decisions.
 * @param {number} y The miner's track.
 */
export function hire(hold, y) {
  const source = minerProfile(hold);
  /** @type {Miner} */
  const agent = { x: PLACES.store, y, ore: 0, delivered: 0, spills: [], log: [] };
  const brain = new Brain(
    compileProfile(source, witnessed(GAME)),
    { greed: 0.7, patience: 0.5 },
    { agent },
  );
  return { source, brain };
}
