// One draft on the bench: its running brain, and every change that the user can make to it.

import { numberNamed } from "../../../internal/lab/inspect/web/shared/values.js";
import { preset, Refusal } from "../../../reference/gump.js";
import { readingRanges } from "./ranges.js";
import { compile, Rig } from "./rig.js";
import { edited } from "./text.js";

/** @import { Draft } from "./drafts.js" */
/** @import { Path } from "./text.js" */

/** The key of the control that holds the profile's text. */
export const TEXT = "text";

const FIRST_READING = 0.5;
const FIRST_TARGET = 1;

/** A change that the runtime refuses throws a Refusal, and changes nothing. */
export class Session {
  /**
   * @param {Draft} draft
   * @param {string[]} earlierTexts What Undo goes back through, oldest first.
   */
  constructor(draft, earlierTexts) {
    this.draft = draft;
    this.earlierTexts = earlierTexts;
    /** The key of the control that last changed the text. A run of its changes is undone as one. */
    this.lastKey = "";
    /** What there is to say of the last change, such as why a button did nothing. */
    this.notice = "";
    const rules = compile(draft.text);
    this.ranges = readingRanges(rules.source);
    this.rig = new Rig(rules, genomeOf(draft, rules.source), (sensor) => this.reading(sensor));
    this.rig.decideNow();
  }

  get source() {
    return this.rig.rules.source;
  }

  /** @param {string} sensor */
  reading(sensor) {
    const first = this.ranges.get(sensor)?.isTarget ? FIRST_TARGET : FIRST_READING;
    return numberNamed(this.draft.readings, sensor) ?? first;
  }

  /**
   * Tries a control's change. Typed text that is refused is kept, until it is mended or discarded.
   * @param {string} key
   * @param {string | undefined} typed
   * @param {() => void} change
   */
  attempt(key, typed, change) {
    const { draft, earlierTexts } = this;
    const before = draft.text;
    this.notice = "";
    try {
      change();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (typed === undefined) this.notice = `That was not done.\n${error.message}`;
      else draft.refused[key] = { typed, message: error.message };
      return;
    }
    delete draft.refused[key];
    if (draft.text === before) return;
    const isRun = key === this.lastKey && !/:(add|remove)$/.test(key);
    if (!isRun) earlierTexts.push(before);
    this.lastKey = key;
  }

  undo() {
    this.setText(this.earlierTexts.pop() ?? this.draft.text);
    this.lastKey = "";
    this.notice = "";
  }

  /** Goes back to the text as it came. Undo brings the edits back. */
  revert() {
    this.lastKey = "";
    this.attempt("revert", undefined, () => this.setText(this.draft.original));
  }

  /** @param {string} text */
  setText(text) {
    const rules = compile(text);
    // A gene follows its default again once that is changed.
    for (const { id, default: value } of this.source.genes ?? []) {
      const changed = rules.source.genes?.find((/** @type {any} */ gene) => gene.id === id);
      if (changed?.default !== value) delete this.draft.genes[id];
    }
    this.draft.text = text;
    this.ranges = readingRanges(rules.source);
    this.rig.setRules(rules);
    this.rig.setGenome(genomeOf(this.draft, rules.source));
    this.rig.decideNow();
  }

  /**
   * @param {Path} path
   * @param {unknown} value Undefined removes what is there.
   * @param {number} [format] The least format that allows the value. The profile is raised to it.
   */
  edit(path, value, format = 1) {
    if (typeof value === "number") checkNumber(path.join("."), value);
    const raises = format > this.source.format;
    const text = edited(this.draft.text, path, value);
    this.setText(raises ? edited(text, ["format"], format) : text);
    if (raises) this.notice = `That needs format ${format}, so the profile has been raised to it.`;
  }

  /**
   * @param {string} sensor
   * @param {number} value
   */
  setReading(sensor, value) {
    this.draft.readings[sensor] = checkNumber(sensor, value);
  }

  /**
   * @param {string} id
   * @param {number} value
   */
  setGene(id, value) {
    this.rig.setGenome({ ...this.rig.brain.genome, [id]: checkNumber(id, value) });
    this.draft.genes[id] = value;
  }

  /** @param {string} name Its genes replace the core genes that the user has set. */
  setPreset(name) {
    for (const id of Object.keys(preset(name))) delete this.draft.genes[id];
    this.draft.preset = name;
    this.rig.setGenome(genomeOf(this.draft, this.source));
  }
}

/**
 * An extra gene is left out until the user sets it, so that it has its default.
 * @param {Draft} draft
 * @param {import("../../../internal/lab/inspect/web/shared/profile.js").Profile} source
 */
function genomeOf(draft, { genes = [] }) {
  const genome = preset(draft.preset);
  for (const id of [...Object.keys(genome), ...genes.map((gene) => gene.id)]) {
    const value = numberNamed(draft.genes, id);
    if (value !== undefined) genome[id] = value;
  }
  return genome;
}

/**
 * @param {string} place
 * @param {number} value
 */
function checkNumber(place, value) {
  if (!Number.isFinite(value)) throw new Refusal(`${place}: must be a number`);
  return value;
}
