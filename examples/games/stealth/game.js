/** The stealth game as a world of the lab: `experiment world -- node game.js`. */

import { readFileSync } from "node:fs";
import { serve } from "../../../reference/game.js";
import { Brain, compileProfile } from "../../../reference/gump.js";
import { bindings, Level, scriptedGuard } from "./level.js";
import { recordLevel } from "./record.js";

const description = {
  name: "stealth",
  about: "Guards keep thieves from the vault at the end of a gallery.",
  agents: 3,
  profile: JSON.parse(readFileSync(new URL("profile.json", import.meta.url), "utf8")),
  sensors: Object.keys(bindings.sensors),
  verbs: Object.keys(bindings.verbs),
  weights: { caught: 1, stolen: -1, collapses: -2, metres: 0 },
  numbers: {
    thieves: { default: 12, min: 1, max: 40, whole: true },
    sight: { default: 5, min: 1, max: 20 },
  },
  controllers: ["scripted"],
};

serve(description, ({ seed, numbers, profile, agents, controller, recorder }) => {
  const level = new Level(seed, agents.length, numbers.thieves, numbers.sight);
  const compiled = compileProfile(profile, bindings);
  const minds = agents.map(({ genome, salt }, index) => {
    const agent = level.guards[index];
    return controller ? scriptedGuard(agent) : new Brain(compiled, genome, { agent, salt });
  });
  level.play(minds, recorder && recordLevel(recorder, level, minds));
  return level.guards.map((guard) => guard.stats);
});
