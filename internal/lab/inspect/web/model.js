// The index that inspect.go has put in the page: frames, agents, and what each did when.

import { lastUpTo } from "./chunks.js";
import { actionColour, sideColour } from "./shared/colours.js";

/** @import { Chunk } from "./chunks.js" */

/** An agent's states, other than the numbers of actions. agent.go has the same, and the marks. */
export const [IDLE, DEAD, ABSENT, THREW] = [-1, -2, -3, -4];
export const MARK = {
  decided: 1,
  picked: 2,
  halted: 4,
  failed: 8,
  succeeded: 16,
  changed: 32,
  unknown: 64,
};

/** @typedef {{frame: number, chunk: number}} ChunkAt */
/** @typedef {{label: string, parent: number, onward: number}} TreeNode */

/**
 * @typedef {object} Agent
 * @property {string} name
 * @property {number} side Or -1.
 * @property {Record<string, number>} [stats]
 * @property {ChunkAt[]} pieces
 * @property {number} spans The count of its rows in that table.
 * @property {number} marks Likewise.
 * @property {boolean} decidedBefore Whether it had made a decision when its recording started.
 * @property {boolean} continues Whether its first span began before then.
 */

/**
 * @typedef {object} Profile
 * @property {import("./shared/profile.js").Profile} document
 * @property {string} text The document, laid out for reading.
 * @property {Record<string, number>} genes Their defaults.
 * @property {string[]} sensors
 * @property {number[]} actions Each one's number on the page.
 * @property {TreeNode[][]} trees
 */

/**
 * @typedef {object} GameEvent
 * @property {number} frame
 * @property {number} agent Or -1, for the whole game.
 * @property {"note" | "joined" | "left" | "died" | "threw" | "reloaded" | "differs"} kind
 * @property {string} text
 */

/**
 * @typedef {object} Stage
 * @property {{left: number, top: number, right: number, bottom: number} | null} bounds
 * @property {string} xLabel Set if the map is not of space.
 * @property {string} yLabel
 * @property {{label: string, kind: string, colour: string}[]} key
 * @property {ChunkAt[]} chunks
 */

/**
 * @typedef {object} Index
 * @property {string} unit
 * @property {{name: string, colour: string}[]} sides
 * @property {Agent[]} agents
 * @property {string[]} actions
 * @property {Profile[]} profiles
 * @property {Profile | null} other What-if's.
 * @property {GameEvent[]} events By frame.
 * @property {string[]} gauges
 * @property {Stage} stage
 */

export class Model {
  /** @param {Chunk<Index>} chunk */
  constructor({ head, tables }) {
    this.index = head;
    this.agents = head.agents;
    this.times = tables.times.numbers;
    this.frames = this.times.length;
    this.gauges = tables.gauges;
    this.marks = tables.marks;
    this.spanFrame = tables.spans.column("frame");
    this.spanState = tables.spans.column("state");
    /** An agent's rows run from its entry up to the next. */
    this.spanStarts = startsOf(head.agents.map((agent) => agent.spans));
    this.markStarts = startsOf(head.agents.map((agent) => agent.marks));
    this.decimals = decimalsFor(this.times);
    /** @type {GameEvent[][]} By agent. */
    this.eventsOf = head.agents.map(() => []);
    for (const event of head.events) this.eventsOf[event.agent]?.push(event);
  }

  /**
   * @param {number} agent
   * @param {number} frame
   * @returns {number} The row of its span then, which is before its first row if it has none.
   */
  spanAt(agent, frame) {
    return lastUpTo(frame, this.spanFrame, this.spanStarts[agent + 1], this.spanStarts[agent]);
  }

  /**
   * @param {number} agent
   * @param {number} frame
   * @returns {{state: number, since: number}} Since is -1 before its first tick.
   */
  stateAt(agent, frame) {
    const row = this.spanAt(agent, frame);
    if (row < this.spanStarts[agent]) return { state: ABSENT, since: -1 };
    return { state: this.spanState(row), since: this.spanFrame(row) };
  }

  /**
   * Words the time before an agent was recorded.
   * @param {number} agent
   */
  beforeRecording(agent) {
    const isFromTheStart = this.stateAt(agent, 0).since === 0;
    return `before ${isFromTheStart ? "the" : "its"} recording starts`;
  }

  /**
   * The frame nearest to a time.
   * @param {number} time
   */
  frameNear(time) {
    const last = lastUpTo(time, (frame) => this.times[frame], this.frames);
    const before = Math.max(0, last);
    return this.times[before + 1] - time < time - this.times[before] ? before + 1 : before;
  }

  /**
   * The count of the events that come before a frame.
   * @param {number} frame
   */
  eventsBefore(frame) {
    const { events } = this.index;
    return lastUpTo(frame - 1, (i) => events[i].frame, events.length) + 1;
  }

  /** @param {number} frame */
  clock(frame) {
    return this.times[frame].toFixed(this.decimals);
  }

  /**
   * A time with its unit, such as "2.5 s" or "day 12".
   * @param {string | number} time
   */
  withUnit(time) {
    return this.index.unit === "s" ? `${time} s` : `${this.index.unit} ${time}`;
  }

  /** @param {number} frame */
  when(frame) {
    return this.withUnit(this.clock(frame));
  }

  /** @param {string} name */
  colourOfAction(name) {
    return actionColour(this.index.actions.indexOf(name));
  }

  /** @param {number} side */
  colourOfSide(side) {
    return this.index.sides[side].colour || sideColour(side);
  }

  /**
   * The side that an agent is drawn with. It is -1 where there is nothing to tell apart.
   * @param {number} agent
   */
  sideOf(agent) {
    return this.index.sides.length > 1 ? this.agents[agent].side : -1;
  }
}

/** @param {number[]} counts */
function startsOf(counts) {
  const starts = [0];
  for (const count of counts) starts.push(starts[starts.length - 1] + count);
  return starts;
}

/**
 * The fewest decimal places, up to three, that show every time as it is.
 * @param {Iterable<number>} times
 */
function decimalsFor(times) {
  const [MOST, ROUNDING] = [3, 1e-4];
  let decimals = 0;
  for (const time of times) {
    const error = () => Math.abs(time - Math.round(time * 10 ** decimals) / 10 ** decimals);
    while (decimals < MOST && error() > ROUNDING) decimals++;
  }
  return decimals;
}
