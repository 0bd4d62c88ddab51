// One agent's ticks and decisions, from the pieces that tick.go and episode.go have packed.

import { lastUpTo, openChunk } from "./chunks.js";
import { ABSENT } from "./model.js";
import { DEFAULT_TERMS } from "./shared/profile.js";
import { workOut } from "./shared/values.js";

/** @import { Chunk } from "./chunks.js" */
/** @import { Model, Profile } from "./model.js" */
/** @import { Decision, Reason } from "./shared/account.js" */
/** @import { Inputs } from "./shared/values.js" */

/**
 * @typedef {object} PieceHead
 * @property {number} profile Or -1, for a mind that is kept as text.
 * @property {Record<string, number> | null} genome
 * @property {string} label
 * @property {string[]} signals
 * @property {string[]} texts
 */

/** @typedef {Chunk<PieceHead>} Piece */

/**
 * @typedef {object} Tick
 * @property {number} frame
 * @property {PieceHead} head
 * @property {Profile | undefined} profile Undefined for a mind that is kept as text.
 * @property {boolean} acted False if a think had no act.
 * @property {boolean} differs Whether Go's brain may not be in the state of the game's.
 * @property {number} action Its place in the profile, or -1.
 * @property {number} target
 * @property {string} order
 * @property {string} nodes A digit for each node of the action's tree: see tree.js.
 * @property {string} notes
 * @property {Record<string, number>} readings Those that were taken.
 * @property {Record<string, number>} signals
 */

/**
 * @typedef {object} Made
 * @property {number} frame
 * @property {Decision} decision
 * @property {number} differs How it differs from Go's, or 0. If it does, only its scores, draw
 *   and pick are known.
 * @property {"same" | "changed" | "unknown"} verdict What-if's, as are the rest.
 * @property {string} needs What the recording lacks.
 * @property {Decision | null} other
 */

/**
 * A number over time. Its visit gives NaN for a tick in which there was none.
 * @typedef {object} Series
 * @property {string} name
 * @property {"gauge" | "signal" | "reading"} kind
 * @property {(from: number, to: number, visit: (frame: number, value: number) => void) => void} each
 */

const VERDICTS = /** @type {const} */ (["same", "changed", "unknown"]);
const NUMBERS_PER_ACTION = 8;

export class AgentHistory {
  /**
   * @param {Model} model
   * @param {number} agent
   */
  static async open(model, agent) {
    const pieces = model.agents[agent].pieces.map(({ chunk }) => openChunk(chunk));
    return new AgentHistory(model, agent, /** @type {Piece[]} */ (await Promise.all(pieces)));
  }

  /**
   * @param {Model} model
   * @param {number} agent
   * @param {Piece[]} pieces
   */
  constructor(model, agent, pieces) {
    this.model = model;
    this.agent = agent;
    this.pieces = pieces;
  }

  /**
   * Finds the latest row of one of the pieces' tables, up to a frame.
   * @param {"ticks" | "decisions"} name
   * @param {number} frame
   */
  latest(name, frame) {
    for (let i = this.pieces.length - 1; i >= 0; i--) {
      const table = this.pieces[i].tables[name];
      const row = table ? lastUpTo(frame, table.column("frame"), table.rows) : -1;
      if (row >= 0) return { piece: this.pieces[i], row };
    }
    return undefined;
  }

  /**
   * The agent's latest tick, up to a frame.
   * @param {number} frame
   */
  tickAt(frame) {
    const found = this.latest("ticks", frame);
    return found && this.tick(found.piece, found.row);
  }

  /**
   * @param {Piece} piece
   * @param {number} row
   * @param {ArrayLike<number>} [exact] The readings and then the signals, with every bit.
   * @returns {Tick}
   */
  tick({ head, tables }, row, exact) {
    const tick = tables.ticks.record(row);
    const profile = this.model.index.profiles[head.profile];
    const sensors = profile?.sensors ?? [];
    const readings = sensors.map((name, i) => [name, exact?.[i] ?? tables.readings.at(row, i)]);
    const signals = head.signals.map((name, i) => {
      return [name, exact?.[sensors.length + i] ?? tables.signals.at(row, i)];
    });
    return {
      frame: tick.frame,
      head,
      profile,
      acted: tick.acted !== 0,
      differs: tick.differs === 1,
      action: tick.action ?? -1,
      target: tick.target ?? -1,
      order: head.texts[tick.order],
      nodes: head.texts[tick.nodes] ?? "",
      notes: head.texts[tick.notes] ?? "",
      readings: Object.fromEntries(readings.filter((_, i) => head.texts[tick.taken][i] === "1")),
      signals: Object.fromEntries(signals),
    };
  }

  /**
   * The agent's latest decision, up to a frame.
   * @param {number} frame
   * @returns {Made | undefined}
   */
  decisionAt(frame) {
    const found = this.latest("decisions", frame);
    if (found === undefined) return undefined;
    const { head, tables } = found.piece;
    const made = tables.decisions.record(found.row);
    const [draw, ...exact] = tables.inputs.row(found.row);
    const { readings, signals, order } = this.tick(found.piece, made.tick, exact);
    const profile = this.model.index.profiles[head.profile].document;
    const secondsLeft = exact.slice(-profile.actions.length);
    const cooling = profile.actions.map(({ name }, i) => [name, secondsLeft[i]]);
    /** @type {(profile: Decision["profile"], scores: string, pick: number, target: number) => Decision} */
    const under = (profile, scores, pick, target) => {
      const inputs = { profile, genes: head.genome ?? {}, readings, signals };
      const cools = profile.actions.filter((action) => action.cooldown !== undefined);
      return {
        ...inputs,
        order,
        unit: this.model.index.unit,
        cooling: Object.fromEntries(cooling.filter(([n]) => cools.some(({ name }) => name === n))),
        explanation: { draw, actions: reasonsOf(tables[scores].row(found.row), inputs) },
        pick: profile.actions[pick]?.name ?? null,
        target,
      };
    };
    const [verdict, needs] = [VERDICTS[made.verdict], head.texts[made.needs]];
    const other = verdict === "unknown" ? undefined : this.model.index.other?.document;
    return {
      frame: made.frame,
      decision: under(profile, "scores", made.action, made.target),
      differs: made.differs,
      verdict,
      needs,
      other: other
        ? under(other, "otherScores", made.otherAction, needs ? -1 : made.otherTarget)
        : null,
    };
  }

  /**
   * The signals and then the readings, under all the profiles that the agent has had.
   * @returns {Series[]}
   */
  series() {
    return /** @type {const} */ (["signal", "reading"]).flatMap((kind) => {
      /** @param {Piece} piece */
      const namesIn = ({ head }) =>
        kind === "signal" ? head.signals : (this.model.index.profiles[head.profile]?.sensors ?? []);
      return [...new Set(this.pieces.flatMap(namesIn))].map((name) => ({
        name,
        kind,
        /** @type {Series["each"]} */
        each: (from, to, visit) => {
          const withGaps = this.withSleepAsGaps(visit);
          for (const piece of this.pieces) {
            visitColumn(piece, kind, namesIn(piece).indexOf(name), [from, to], withGaps);
          }
        },
      }));
    });
  }

  /**
   * Wraps a visit of ticks, so that it is also given a NaN wherever the agent has slept.
   * @param {(frame: number, value: number) => void} visit
   * @returns {typeof visit}
   */
  withSleepAsGaps(visit) {
    let next = Number.POSITIVE_INFINITY;
    return (frame, value) => {
      const slept = frame > next && this.model.stateAt(this.agent, next).state === ABSENT;
      if (slept) visit(next, Number.NaN);
      visit(frame, value);
      next = frame + 1;
    };
  }
}

/**
 * @param {Piece} piece
 * @param {"signal" | "reading"} kind
 * @param {number} column -1 if the piece lacks it.
 * @param {number[]} frames From and up to.
 * @param {(frame: number, value: number) => void} visit
 */
function visitColumn({ head, tables }, kind, column, [from, to], visit) {
  const { ticks, [`${kind}s`]: values } = tables;
  const [frameOf, takenIn] = [ticks.column("frame"), ticks.column("taken")];
  let row = lastUpTo(from - 1, frameOf, ticks.rows) + 1;
  for (; row < ticks.rows && frameOf(row) < to; row++) {
    const taken = column >= 0 && (kind === "signal" || head.texts[takenIn(row)][column] === "1");
    visit(frameOf(row), taken ? values.at(row, column) : Number.NaN);
  }
}

/**
 * @param {Iterable<number>} scores
 * @param {Inputs} inputs
 * @returns {Reason[]}
 */
function reasonsOf([...scores], inputs) {
  const valueTerms = /** @type {(keyof typeof DEFAULT_TERMS)[]} */ (Object.keys(DEFAULT_TERMS));
  return inputs.profile.actions.map((action, i) => {
    const numbers = scores.slice(i * NUMBERS_PER_ACTION, (i + 1) * NUMBERS_PER_ACTION);
    const [score, probability, gene, order, smell, demand, personal, bias] = numbers;
    const terms = { gene, order, smell, demand, personal, bias };
    // Terms are packed as float32. One that was not clamped gets its other bits back, or it would look clamped.
    for (const name of valueTerms) {
      const { value } = workOut(action[name] ?? DEFAULT_TERMS[name], inputs);
      if (value !== undefined && Math.fround(value) === terms[name]) terms[name] = value;
    }
    return { open: score >= 0, score: Math.max(score, 0), probability, ...terms };
  });
}
