// The guard tree of ../guard.go, on gump.js. That has no lone trees, so this is a whole brain
// with one action, which it picks once.

import { Brain, compileProfile } from "../../../reference/gump.js";
import { ops, serve, variant } from "./serve.js";

const DT = 1 / 60;

/** @param {string} sensor */
const when = (sensor) => ({ condition: { sensor } });

const tree = {
  selector: [
    { sequence: [when("hurt"), { verb: "shout" }, { verb: "flee" }] },
    { sequence: [when("seesEnemy"), { verb: "chase" }, { verb: "strike" }] },
    { sequence: [when("hearsNoise"), { verb: "search" }] },
    { sequence: [{ verb: "patrol" }, { verb: "look" }] },
  ],
};

// The calls of each sensor and verb, in the order of ../guard.go.
const calls = new Float64Array(10);
const alarms = [0, 0, 0];

/** @param {number} index */
const sensor = (index) => () => {
  calls[index]++;
  return alarms[index];
};

/**
 * @param {number} index
 * @param {"success" | "running"} result
 */
const verb =
  (index, result = "success") =>
  () => {
    calls[index]++;
    return result;
  };

const profile = compileProfile(
  { format: 1, cadence: 1e9, actions: [{ name: "guard", gene: "chaos", tree }] },
  {
    sensors: { hurt: sensor(0), seesEnemy: sensor(1), hearsNoise: sensor(2) },
    verbs: {
      shout: verb(3),
      flee: verb(4),
      chase: verb(5),
      strike: verb(6),
      search: verb(7),
      patrol: verb(8, variant === "running" ? "running" : "success"),
      look: verb(9),
    },
  },
);
const guard = new Brain(profile, { chaos: 0.5 });

function step() {
  for (let i = 0; i < ops; i++) guard.tick(DT);
}

await serve(step, [calls]);
