// The guard tree of ../guard.go, on mistreevous.

import { load, ops, serve, variant } from "./serve.js";

const { BehaviourTree, State } = load("mistreevous");

const DEFINITION = `root { selector {
  sequence { condition [hurt] action [shout] action [flee] }
  sequence { condition [seesEnemy] action [chase] action [strike] }
  sequence { condition [hearsNoise] action [search] }
  sequence { action [patrol] action [look] }
} }`;

// The calls of each sensor and verb, in the order of ../guard.go.
const calls = new Float64Array(10);
const alarms = [false, false, false];

/** @param {number} index */
function sense(index) {
  calls[index]++;
  return alarms[index];
}

const patrolResult = variant === "running" ? State.RUNNING : State.SUCCEEDED;

/** @param {number} index */
function perform(index) {
  calls[index]++;
  return State.SUCCEEDED;
}

function patrol() {
  calls[8]++;
  return patrolResult;
}

const guard = new BehaviourTree(DEFINITION, {
  hurt: () => sense(0),
  seesEnemy: () => sense(1),
  hearsNoise: () => sense(2),
  shout: () => perform(3),
  flee: () => perform(4),
  chase: () => perform(5),
  strike: () => perform(6),
  search: () => perform(7),
  patrol,
  look: () => perform(9),
});

function step() {
  for (let i = 0; i < ops; i++) guard.step();
}

await serve(step, [calls]);
