/** A gallery with a door at 0 and a vault at its far end. This file knows nothing of the lab. */

import { randomStream } from "../../../reference/gump.js";

export const LENGTH = 60; // metres
const DURATION = 120; // seconds
const DT = 0.25;
const REACH = 1;
const GRAB_CHANCE = 0.1; // on each tick within reach
const THIEF_SPEED = { least: 1.5, most: 3.5 }; // metres a second
// A pace's effort is the fatigue that it adds each second. A guard collapses at 1.
const WALK = { speed: 1.5, effort: 0.01 };
const RUN = { speed: 4, effort: 0.12 };
const REST = { speed: 0, effort: -0.1 };

/** @typedef {{x: number, speed: number, entersAt: number, gone: boolean}} Thief */

class Guard {
  heading = 1;
  fatigue = 0;
  collapsed = false;
  /** @type {Thief | undefined} The nearest thief in sight. */
  quarry;
  stats = { caught: 0, stolen: 0, collapses: 0, metres: 0 };

  /** @param {number} seed */
  constructor(seed) {
    this.random = randomStream(seed);
    this.x = this.random() * LENGTH;
  }

  /**
   * @param {Thief[]} thieves
   * @param {number} sight
   */
  look(thieves, sight) {
    const distance = (/** @type {Thief} */ thief) => Math.abs(thief.x - this.x);
    const seen = thieves.filter((thief) => distance(thief) <= sight);
    this.quarry = seen.sort((a, b) => distance(a) - distance(b))[0];
  }

  /**
   * @param {typeof WALK} pace
   * @returns {"running"}
   */
  move({ speed, effort }) {
    this.x = Math.min(LENGTH, Math.max(0, this.x + this.heading * speed * DT));
    this.stats.metres += speed * DT;
    this.fatigue = Math.max(0, this.fatigue + effort * DT);
    if (this.fatigue === 0) this.collapsed = false;
    if (this.fatigue >= 1 && !this.collapsed) {
      this.collapsed = true;
      this.stats.collapses++;
    }
    return "running";
  }

  patrol() {
    if (this.x === 0) this.heading = 1;
    if (this.x === LENGTH) this.heading = -1;
    return this.move(WALK);
  }

  chase() {
    if (!this.quarry) return "failure";
    this.heading = this.quarry.x < this.x ? -1 : 1;
    this.move(RUN);
    const inReach = Math.abs(this.quarry.x - this.x) <= REACH;
    const grabbed = inReach && this.random() < GRAB_CHANCE;
    if (!grabbed) return "running";
    this.quarry.gone = true;
    this.stats.caught++;
    return "success";
  }
}

/** @satisfies {import("../../../reference/gump.js").Game<Guard>} */
export const bindings = {
  sensors: {
    seesThief: (guard) => guard.quarry !== undefined,
    fatigue: (guard) => guard.fatigue,
  },
  verbs: {
    patrol: (guard) => guard.patrol(),
    chase: (guard) => guard.chase(),
    rest: (guard) => guard.move(REST),
  },
};

/**
 * The game's present AI: chase on sight, and otherwise patrol until tired.
 * @param {Guard} guard
 */
export function scriptedGuard(guard) {
  return {
    tick() {
      if (guard.quarry) guard.chase();
      else if (guard.fatigue > 0.6) guard.move(REST);
      else guard.patrol();
    },
  };
}

export class Level {
  /**
   * @param {number} seed
   * @param {number} guards
   * @param {number} thieves
   * @param {number} sight How far a guard sees, in metres.
   */
  constructor(seed, guards, thieves, sight) {
    const random = randomStream(seed);
    this.sight = sight;
    this.guards = Array.from({ length: guards }, () => new Guard(random() * 2 ** 32));
    this.thieves = Array.from({ length: thieves }, () => ({
      x: 0,
      gone: false,
      speed: THIEF_SPEED.least + random() * (THIEF_SPEED.most - THIEF_SPEED.least),
      entersAt: random() * (DURATION - LENGTH / THIEF_SPEED.least),
    }));
  }

  /**
   * @param {{tick(dt: number): void}[]} minds One for each guard.
   * @param {(thieves: Thief[]) => void} [show] Called after each frame, with the thieves inside.
   */
  play(minds, show) {
    for (let time = 0; time < DURATION; time += DT) {
      for (const [index, guard] of this.guards.entries()) {
        guard.look(this.thievesInside(time), this.sight);
        if (guard.collapsed) guard.move(REST);
        else minds[index].tick(DT);
      }
      for (const thief of this.thievesInside(time)) this.sneak(thief);
      show?.(this.thievesInside(time));
    }
  }

  /** @param {number} time */
  thievesInside(time) {
    return this.thieves.filter((thief) => thief.entersAt <= time && !thief.gone);
  }

  /** @param {Thief} thief */
  sneak(thief) {
    thief.x += thief.speed * DT;
    if (thief.x < LENGTH) return;
    thief.gone = true;
    for (const guard of this.guards) guard.stats.stolen += 1 / this.guards.length;
  }
}
