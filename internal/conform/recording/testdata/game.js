/**
 * Makes a long game out of a generated case of the method "brain" (docs/spec.md, 9.5), and records
 * it. In each frame every agent follows one of the case's steps, and now and then changes to another.
 */

import { Brain, compileProfile, Recorder, randomStream, Squad } from "./gump.js";

const MEMBERS = 3;
const MISHAP = new Error("the game's own exception");

/** @typedef {Record<string, any>} Params */
/** @typedef {{step: Params, brain: Brain<any>}} Actor */

class Game {
  /**
   * @param {Params} params
   * @param {Recorder} recorder
   */
  constructor(params, recorder) {
    this.params = params;
    this.recorder = recorder;
    this.random = randomStream(params.seed);
    this.profiles = [
      params.profile,
      ...params.steps.flatMap((/** @type {Params} */ step) => step.reload ?? []),
    ].map((profile) => this.compile(profile));
    this.nextId = 0;
    this.loner = this.newActor();
    this.loner.brain.record(recorder, "loner");
    /** Ticked by the loner's verbs, so that calls nest. */
    this.pet = this.newActor();
    this.pet.brain.record(recorder, "pet");
    /** @type {Squad<Actor>} */
    this.squad = new Squad();
    this.squad.record(recorder, "squad");
  }

  /** @param {number} probability */
  chance(probability) {
    return this.random() < probability;
  }

  /**
   * @template T
   * @param {T[]} list
   */
  oneOf(list) {
    return list[Math.floor(this.random() * list.length)];
  }

  /** @param {object} profile */
  compile(profile) {
    /** @type {(names: string[], call: (actor: Actor, name: string) => any) => Params} */
    const bind = (names, call) =>
      Object.fromEntries(
        names.map((name) => [name, (/** @type {Actor} */ actor) => call(actor, name)]),
      );
    const { sensors, verbs } = this.params;
    return compileProfile(profile, {
      sensors: bind(sensors, (actor, name) => this.sense(actor, name)),
      verbs: bind(verbs, (actor, name) => this.perform(actor, name)),
      halts: bind(verbs, () => this.perhapsThrow()),
    });
  }

  newActor() {
    const actor = /** @type {Actor} */ ({ step: this.params.steps[0] });
    actor.brain = new Brain(this.profiles[0], this.params.genome, {
      agent: actor,
      salt: this.nextId++,
    });
    return actor;
  }

  perhapsThrow() {
    if (this.chance(0.002)) throw MISHAP;
  }

  /**
   * @param {Actor} actor
   * @param {string} name
   */
  sense({ step }, name) {
    this.perhapsThrow();
    return step.nan?.includes(name) ? NaN : (own(step.readings, name) ?? 0);
  }

  /**
   * @param {Actor} actor
   * @param {string} name
   */
  perform(actor, name) {
    this.perhapsThrow();
    if (this.chance(0.02)) this.meddle(actor.brain);
    if (actor === this.loner && this.chance(0.1)) this.pet.brain.tick(actor.step.dt / 2);
    return own(actor.step.results, name) ?? "running";
  }

  /**
   * Does one of the things that a game may do to a brain, even from that brain's own verb.
   * @param {Brain<Actor>} brain
   */
  meddle(brain) {
    this.oneOf([
      () => brain.halt(),
      () => brain.requestDecision(),
      () => Object.assign(brain, { order: this.someOrder() }),
      () => brain.record(this.recorder, "renamed \ud800"),
      () => {
        brain.record(null);
        brain.record(this.recorder, "attached again");
      },
    ])();
  }

  someOrder() {
    return this.oneOf(this.params.steps).order ?? this.oneOf(this.params.profile.actions).name;
  }

  playLoner() {
    const { brain, step } = this.loner;
    if (this.chance(0.03)) brain.reload(this.oneOf(this.profiles));
    if (this.chance(0.05)) this.meddle(brain);
    if (step.only !== "act") brain.think(step.dt);
    if (step.only !== "think") brain.act(step.dt);
  }

  playSquad() {
    const { squad } = this;
    while (squad.members.length < MEMBERS) squad.join(this.nextId, this.newActor().brain);
    if (this.chance(0.01)) squad.kill(this.oneOf(squad.members).id);
    if (this.chance(0.02)) squad.leave(this.oneOf(squad.members).id);
    if (this.chance(0.03)) squad.command = this.chance(0.5) ? this.someOrder() : null;
    squad.tick(this.loner.step.dt);
  }

  playFrame() {
    for (const actor of [
      this.loner,
      this.pet,
      ...this.squad.members.map(({ brain }) => brain.agent),
    ]) {
      if (this.chance(0.4)) actor.step = this.oneOf(this.params.steps);
    }
    try {
      this.playLoner();
      this.playSquad();
    } catch (error) {
      if (error !== MISHAP) throw error;
    }
  }
}

/**
 * Looks a key up without the prototype, as a generated name may be "constructor".
 * @param {Params | undefined} object
 * @param {string} key
 */
function own(object, key) {
  return object && Object.getOwnPropertyDescriptor(object, key)?.value;
}

/**
 * @param {Params} params The case, with a `seed`, a count of `frames`, and perhaps a ring's `seconds`.
 * @returns {Uint8Array[]} The recording, in pieces.
 */
export function play(params) {
  /** @type {Uint8Array[]} */
  const pieces = [];
  const { seconds } = params;
  const recorder = new Recorder(seconds ? { seconds } : { write: (bytes) => pieces.push(bytes) });
  const game = new Game(params, recorder);
  for (let frame = 0; frame < params.frames; frame++) game.playFrame();
  recorder.flush();
  return seconds ? [recorder.dump()] : pieces;
}

/**
 * `play`, for package jsvm.
 * @param {string} _method
 * @param {Params} params
 */
export function handle(_method, params) {
  return play(params).map((piece) => Array.from(piece));
}
