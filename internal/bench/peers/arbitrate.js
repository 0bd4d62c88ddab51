// The choice of ../choices.go, by yuka's goal arbitration.

import { ops as count, load, serve } from "./serve.js";

const { GameEntity, GoalEvaluator, Think } = load("yuka");

const OPTIONS = 8;

let frame = 0;
const done = new Float64Array(count);

/** @typedef {{index: number}} Owner */

class Option extends GoalEvaluator {
  /** @param {number} option */
  constructor(option) {
    super(1 + option / 61);
    this.option = option;
  }

  /** @param {Owner} owner */
  calculateDesirability(owner) {
    return (
      ((Math.imul(owner.index * OPTIONS + this.option + frame * 8191, 0x2c1b3c6d) >>> 22) + 1) /
      1024
    );
  }

  /** @param {Owner} owner */
  setGoal(owner) {
    done[owner.index] += this.option;
  }
}

const options = Array.from({ length: OPTIONS }, (_, option) => new Option(option));
const minds = Array.from({ length: count }, (_, index) => {
  const mind = new Think(Object.assign(new GameEntity(), { index }));
  for (const option of options) mind.addEvaluator(option);
  return mind;
});

function step() {
  frame++;
  for (let i = 0; i < minds.length; i++) minds[i].arbitrate();
}

await serve(step, [done]);
