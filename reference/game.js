/**
 * Lets GAI Lab play a game as a world (docs/games.md). It needs Node. It imports the gump.js
 * beside it only when it is asked for a recording.
 *
 *     serve({ name, agents, profile, sensors, verbs, weights }, (episode) => statsOfEachAgent);
 */

import { closeSync, openSync, writeFileSync } from "node:fs";
import process from "node:process";

/**
 * What a game tells the lab about itself.
 * @typedef {object} Description
 * @property {string} name
 * @property {string} [about]
 * @property {number} agents How many agents the lab supplies genomes for.
 * @property {object} profile The profile document to play with when the lab is given no other.
 * @property {readonly string[]} sensors The names that a profile may use.
 * @property {readonly string[]} verbs
 * @property {Record<string, number>} weights By stat. An agent's score is the weighted sum.
 * @property {Record<string, {default: number, min: number, max: number, whole?: boolean}>} [numbers]
 *   Settings of the game that the lab may vary.
 * @property {readonly string[]} [controllers] Other ways to play, such as the game's present AI.
 */

/**
 * One episode to play. All chance must come from `seed` and the salts.
 * @typedef {object} Episode
 * @property {number} seed
 * @property {Record<string, number>} numbers
 * @property {object} profile A profile document, not yet compiled.
 * @property {{genome: Record<string, number>, salt: number}[]} agents
 * @property {string} [controller] If given, play with it and ignore the profile and the genomes.
 * @property {string} [record] Where to write a recording, if the game can.
 * @property {import("./gump.js").Recorder} [recorder] Streams to `record`, if that is given. Pass
 *   it to the `record` of each brain or squad. `serve` flushes it when the episode ends.
 */

/** @typedef {Record<string, number>[]} Stats Each agent's stats, in the order of `agents`. */

const LAB_VERSION = 1;
const PARSE_ERROR = -32700;
const INVALID_REQUEST = -32600;
const UNKNOWN_METHOD = -32601;
const INTERNAL_ERROR = -32603;

/**
 * Answers the lab on stdin and stdout, and ends the process when stdin ends.
 * From this call on, whatever the game prints goes to stderr.
 * @param {Description} description
 * @param {(episode: Episode) => Stats | Promise<Stats>} play
 * @returns {Promise<never>}
 */
export async function serve(description, play) {
  const writeReply = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  /** @type {Methods} */
  const methods = new Map();
  methods.set("hello", () => ({ ...description, lab: LAB_VERSION }));
  methods.set("episode", async (episode) => ({
    stats: checkStats(await playRecorded(play, episode)),
  }));

  for await (const line of linesOfStdin()) {
    const request = line.trim(); // A byte-order mark counts as white space.
    if (request === "") continue;
    const reply = await answer(request, methods);
    await new Promise((flushed) => writeReply(`${reply}\n`, flushed));
  }
  await new Promise((flushed) => process.stderr.write("", flushed));
  process.exit(); // A timer or a socket of the game's would keep the process alive.
}

/**
 * Plays an episode, with a `recorder` if it has a `record`. The file is made only when the game
 * takes the recorder, so a game may also ignore `record`, or write the file in its own way.
 * @param {(episode: Episode) => Stats | Promise<Stats>} play
 * @param {Episode} episode
 */
async function playRecorded(play, episode) {
  const path = episode?.record;
  if (!path) return play(episode);
  const gump = await import("./gump.js").catch(() => null);
  /** @type {ReturnType<typeof openRecording> | undefined} */
  let recording;
  Object.defineProperty(episode, "recorder", {
    get() {
      if (!gump?.Recorder)
        throw new Error("to record, keep game.js beside the gump.js of its release");
      recording ??= openRecording(gump, path);
      return recording.recorder;
    },
  });
  try {
    const stats = await play(episode);
    recording?.finish();
    return stats;
  } finally {
    recording?.close();
  }
}

/**
 * @param {typeof import("./gump.js")} gump
 * @param {string} path
 */
function openRecording({ Recorder }, path) {
  const file = openSync(path, "w");
  let isOpen = true;
  const recorder = new Recorder({
    write(bytes) {
      // A brain may outlive its episode, and by then the descriptor could be another file's.
      if (isOpen) writeFileSync(file, bytes);
    },
  });
  return {
    recorder,
    finish() {
      recorder.flush();
      if (recorder.error) throw new Error(`cannot write the recording ${path}: ${recorder.error}`);
    },
    close() {
      recorder.flush(); // What led up to an exception is worth keeping.
      isOpen = false;
      closeSync(file);
    },
  };
}

/** @typedef {Map<string, (params: Episode) => object>} Methods */

/** Splits at line feeds only. Node's readline can also split at U+2028, which JSON text may hold. */
async function* linesOfStdin() {
  let unfinished = "";
  for await (const chunk of process.stdin.setEncoding("utf8")) {
    const lines = (unfinished + chunk).split("\n");
    unfinished = lines.pop() ?? "";
    yield* lines;
  }
  yield unfinished;
}

/**
 * @param {string} line
 * @param {Methods} methods
 * @returns {Promise<string>} The reply.
 */
async function answer(line, methods) {
  let request;
  try {
    request = JSON.parse(line);
  } catch (error) {
    return errorReply(null, PARSE_ERROR, String(error));
  }
  const id = request?.id ?? null;
  if (typeof request?.method !== "string") {
    return errorReply(id, INVALID_REQUEST, "a request must name a method");
  }
  const method = methods.get(request.method);
  if (!method) return errorReply(id, UNKNOWN_METHOD, `unknown method "${request.method}"`);
  try {
    const result = await method(request.params);
    return JSON.stringify({ jsonrpc: "2.0", id, result }, refuseNonFinite);
  } catch (error) {
    console.error(error);
    return errorReply(id, INTERNAL_ERROR, String(error));
  }
}

/**
 * @param {unknown} id
 * @param {number} code
 * @param {string} message
 */
function errorReply(id, code, message) {
  return JSON.stringify({ jsonrpc: "2.0", id, error: { code, message } });
}

/**
 * A replacer for JSON.stringify, which would write NaN and the infinities as null.
 * @param {string} key
 * @param {unknown} value
 */
function refuseNonFinite(key, value) {
  if (typeof value === "number" && !Number.isFinite(value)) {
    throw new RangeError(`"${key}" is ${value}, not a finite number`);
  }
  return value;
}

/**
 * Refuses what JSON would lose. The lab would read an undefined stat, or all those of a Map, as 0.
 * @param {Stats} stats
 */
function checkStats(stats) {
  if (!Array.isArray(stats)) {
    throw new TypeError("an episode must return an array, with an object of stats for each agent");
  }
  for (const [agent, own] of stats.entries()) {
    if (Object.prototype.toString.call(own) !== "[object Object]") {
      throw new TypeError(`the stats of agent ${agent} must be a plain object`);
    }
    for (const [name, value] of Object.entries(own)) {
      if (Number.isFinite(value)) continue;
      const shown = typeof value === "string" ? `"${value}"` : value;
      throw new RangeError(`stat "${name}" of agent ${agent} is ${shown}, not a finite number`);
    }
  }
  return stats;
}
