// Records what goes into the runtime and what comes out, so that another runtime can replay it.

/** @import { Brain, Game, GenePool, Squad } from "../../../reference/gump.js" */

/**
 * What a page is running now.
 * @typedef {{profiles: object[], brains: Brain<any>[], squad?: Squad<any>, pool?: GenePool}} Cast
 */

/** @typedef {{readings: Record<string, number>, results: string[]}} Inputs */

/** @type {Map<unknown, Inputs> | null} By agent, while a frame is being traced. */
let recording = null;

/** @param {unknown} agent */
function inputsOf(agent) {
  const inputs = recording?.get(agent) ?? { readings: {}, results: [] };
  recording?.set(agent, inputs);
  return inputs;
}

/**
 * The same game, with its readings and its verbs' results open to `trace`.
 * @template Agent
 * @param {Game<Agent>} game
 * @returns {Game<Agent>}
 */
export function traced(game) {
  const sensors = { ...game.sensors };
  const verbs = { ...game.verbs };
  for (const [name, sense] of Object.entries(sensors)) {
    sensors[name] = (agent) => {
      const reading = Number(sense(agent));
      inputsOf(agent).readings[name] = reading;
      return reading;
    };
  }
  for (const [name, run] of Object.entries(verbs)) {
    verbs[name] = (agent, call) => {
      const result = run(agent, call);
      inputsOf(agent).results.push(result);
      return result;
    };
  }
  return { ...game, sensors, verbs };
}

/** @param {Cast} cast */
function snapshot({ brains, squad, pool }) {
  return {
    brains: brains.map((brain) => ({
      ...inputsOf(brain.agent),
      save: brain.save(),
      explanation: brain.explain(),
    })),
    squad: squad?.save(),
    pool: pool?.save(),
  };
}

/**
 * Plays some frames, and gives a snapshot from before them and one after each.
 * @param {number} frames
 * @param {() => void} playFrame
 * @param {() => Cast} cast
 */
export function trace(frames, playFrame, cast) {
  const snapshots = [snapshot(cast())];
  for (let i = 0; i < frames; i++) {
    recording = new Map();
    playFrame();
    snapshots.push(snapshot(cast()));
    recording = null;
  }
  return { profiles: cast().profiles, snapshots };
}
