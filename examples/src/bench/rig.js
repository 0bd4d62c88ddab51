import { Brain, compileProfile, preset } from "../../../reference/gump.js";
import { traced } from "../shared/trace.js";
import { namesIn } from "./names.js";

/** @import { Game, Genome } from "../../../reference/gump.js" */

/** @typedef {{readings: Map<string, number>, secondsRun: Map<string, number>}} Dummy */
/** @typedef {(string | number)[]} Path The keys and indexes that lead to a place in a profile. */

export const FIRST_PRESET = "grunt";
const FIRST_READING = 0.5;
const VERB_SECONDS = 0.5;

/**
 * @param {import("./names.js").Names} names
 * @returns {Game<Dummy>}
 */
function standIns({ sensors, verbs }) {
  return traced({
    sensors: Object.fromEntries(
      sensors.map((name) => [name, ({ readings }) => readings.get(name) ?? 0]),
    ),
    verbs: Object.fromEntries(verbs.map((name) => [name, standInVerb(name)])),
  });
}

/**
 * @param {string} name
 * @returns {import("../../../reference/gump.js").Verb<Dummy>}
 */
function standInVerb(name) {
  return ({ secondsRun }, { first, dt }) => {
    const seconds = dt + (first ? 0 : (secondsRun.get(name) ?? 0));
    secondsRun.set(name, seconds);
    return seconds < VERB_SECONDS ? "running" : "success";
  };
}

/** One brain among stand-ins. A change that the runtime refuses throws, and changes nothing. */
export class Rig {
  /** @param {string} text A profile. */
  constructor(text) {
    this.names = namesIn(text);
    this.game = standIns(this.names);
    this.profile = compileProfile(text, this.game);
    /** @type {any} The profile's document. */
    this.source = JSON.parse(text);
    this.readings = new Map(this.names.sensors.map((name) => [name, FIRST_READING]));
    const genome = preset(FIRST_PRESET);
    for (const gene of this.source.genes ?? []) genome[gene.id] = gene.default ?? 0.5;
    const agent = { readings: this.readings, secondsRun: new Map() };
    this.brain = new Brain(this.profile, genome, { agent });
  }

  /**
   * @param {Path} path
   * @returns {number | undefined} Undefined if the profile leaves it to its default.
   */
  numberAt(path) {
    return valueAt(this.source, path);
  }

  /**
   * @param {Path} path
   * @param {number} value
   */
  setNumber(path, value) {
    const source = structuredClone(this.source);
    valueAt(source, path.slice(0, -1))[path[path.length - 1]] = value;
    this.profile = compileProfile(source, this.game);
    this.source = source;
    this.brain.reload(this.profile);
    this.brain.requestDecision();
  }

  /** @param {Genome} genes Replace those of the same ids. */
  setGenes(genes) {
    this.brain = this.copyBrain(genes);
  }

  /** How each action would fare in a decision now. A copy decides, so the brain is undisturbed. */
  prospects() {
    const copy = this.copyBrain();
    copy.requestDecision();
    copy.think(0);
    return copy.explain()?.actions ?? [];
  }

  /** The profile as a file's text, which is checked because its layout adds to its size. */
  export() {
    const text = `${JSON.stringify(this.source, null, 2)}\n`;
    compileProfile(text, this.game);
    return text;
  }

  /** @param {Genome} [genes] */
  copyBrain(genes) {
    const save = this.brain.save();
    Object.assign(save.genome, genes);
    return Brain.resume(this.profile, save, { agent: this.brain.agent });
  }
}

/**
 * @param {any} root
 * @param {Path} path
 */
function valueAt(root, path) {
  return path.reduce((value, step) => value[step], root);
}
