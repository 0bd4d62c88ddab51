// The command that measures an exported profile.

import { byId, setText } from "../shared/dom.js";

export const EXPORT_NAME = "tuned.json";

/**
 * Names the first world that has all of a profile's sensors and verbs.
 * @param {import("./names.js").Names} names
 * @param {{name: string, sensors: string[], verbs: string[]}[]} worlds
 */
export function showCommand({ sensors, verbs }, worlds) {
  const world = worlds.find(
    (world) =>
      sensors.every((name) => world.sensors.includes(name)) &&
      verbs.every((name) => world.verbs.includes(name)),
  );
  const command = world
    ? `experiment sweep ${world.name} --profile ${EXPORT_NAME}`
    : `experiment sweep --profile ${EXPORT_NAME} -- GAME`;
  const fit = world
    ? `Run this where you saved the file. It plays the ${world.name} over a range of temperatures.`
    : "None of our worlds has all of this profile's sensors and verbs. GAME is the command that starts your own game.";
  setText(byId("command"), command);
  setText(byId("fit"), fit);
}
