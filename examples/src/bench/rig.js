// One brain among stand-ins for a game's sensors and verbs.

import { Brain, compileProfile } from "../../../reference/gump.js";
import { thinkAll, witnessed } from "../shared/decisions.js";
import { traced } from "../shared/trace.js";
import { namesIn } from "./names.js";

/** @import { Game, Genome } from "../../../reference/gump.js" */

/** @typedef {{read: (sensor: string) => number, secondsRun: Map<string, number>}} Dummy */
/** @typedef {ReturnType<typeof compile>} Compiled */

const VERB_SECONDS = 0.5;

/**
 * Compiles a profile, whatever sensors and verbs it names. It throws the runtime's Refusal.
 * @param {string} text
 */
export function compile(text) {
  const json = text.replace(/^\uFEFF/, "");
  const names = namesIn(json);
  const profile = compileProfile(text, standIns(names));
  /** @type {any} */
  const source = JSON.parse(json);
  return { names, profile, source };
}

/**
 * @param {import("./names.js").Names} names
 * @returns {Game<Dummy>}
 */
function standIns({ sensors, verbs }) {
  /** @type {Game<Dummy>} */
  const game = {
    sensors: Object.fromEntries(sensors.map((name) => [name, ({ read }) => read(name)])),
    verbs: Object.fromEntries(verbs.map((name) => [name, standInVerb(name)])),
  };
  return witnessed(traced(game));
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

export class Rig {
  /**
   * @param {Compiled} rules
   * @param {Genome} genome
   * @param {Dummy["read"]} read
   */
  constructor(rules, genome, read) {
    this.rules = rules;
    this.brain = new Brain(rules.profile, genome, {
      agent: { read, secondsRun: new Map() },
      salt: 1,
    });
  }

  /** @param {number} dt */
  tick(dt) {
    thinkAll(this.rules.source, [this.brain], dt);
    this.brain.act(dt);
  }

  decideNow() {
    this.brain.requestDecision();
    thinkAll(this.rules.source, [this.brain], 0);
  }

  /** @param {Compiled} rules */
  setRules(rules) {
    this.brain.reload(rules.profile);
    this.rules = rules;
  }

  /** @param {Genome} genome If the runtime refuses it, this throws and changes nothing. */
  setGenome(genome) {
    const { agent } = this.brain;
    this.brain = Brain.resume(this.rules.profile, { ...this.brain.save(), genome }, { agent });
  }
}
