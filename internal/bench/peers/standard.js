// Standard agents on gump.js, in the world of ../world.go. An agent is an index into typed arrays,
// so that the game allocates nothing and its every function sees one type.

import { readFileSync } from "node:fs";
import { Brain, compileProfile, randomStream } from "../../../reference/gump.js";
import { ops as count } from "./serve.js";

const DT = 1 / 60;
const CORE_GENES = [
  "aggression",
  "caution",
  "patience",
  "curiosity",
  "teamwork",
  "leadership",
  "loyalty",
  "discipline",
  "greed",
  "chaos",
  "favouriteNumber",
];

let frame = 0;
const phase = new Int32Array(count);
const energy = new Float64Array(count);
const distance = new Float64Array(count);
const walked = new Float64Array(count);
const score = new Float64Array(count);

/** @type {import("../../../reference/gump.js").Game<number>} */
const game = {
  sensors: {
    danger: (id) => ((phase[id] + frame * 3) & 1023) / 1024,
    noise: (id) => (((phase[id] >> 5) + frame * 7) & 1023) / 1024,
    scent: (id) => (((phase[id] >> 10) + frame * 2) & 1023) / 1024,
    food: (id) => (((phase[id] >> 15) + frame) & 1023) / 1024,
    enemy: (id) => ((((phase[id] >> 20) + frame * 2) & 1023) >> 7) - 3,
    energy: (id) => energy[id],
  },
  verbs: {
    move(id, call) {
      if (call.first) distance[id] = 0.2 + call.random();
      const step = call.args[0] * call.dt;
      walked[id] += step;
      energy[id] -= energy[id] * step * 0.1;
      distance[id] -= step;
      return distance[id] <= 0 ? "success" : "running";
    },
    recover(id, call) {
      energy[id] += (1 - energy[id]) * call.args[0] * call.dt;
      return energy[id] > 0.95 ? "success" : "running";
    },
    strike(id, call) {
      score[id] += call.target;
      return call.random() < 0.6 ? "success" : "failure";
    },
    look(id, call) {
      score[id] += call.dt;
      return "running";
    },
    shout(id) {
      score[id]++;
      return "success";
    },
  },
  halts: {
    move(id) {
      distance[id] = 0;
    },
  },
};

const profile = compileProfile(
  readFileSync(new URL("standard.json", import.meta.url), "utf8"),
  game,
);
const genes = randomStream(1);
const births = randomStream(2);
export const brains = Array.from({ length: count }, (_, id) => {
  phase[id] = births() * 2 ** 30;
  energy[id] = births();
  const genome = Object.fromEntries(CORE_GENES.map((gene) => [gene, genes()]));
  return new Brain(profile, genome, { agent: id });
});

export function tickAll() {
  frame++;
  for (let id = 0; id < brains.length; id++) brains[id].tick(DT);
}

export const columns = [energy, distance, walked, score];
