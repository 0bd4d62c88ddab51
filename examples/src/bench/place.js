import { slider } from "../shared/controls.js";
import { numberRange } from "./ranges.js";

/** @import { Session } from "./session.js" */
/** @import { Path } from "./text.js" */

/** A place in the profile on the bench, which may be empty. */
export class Place {
  /**
   * @param {Session} session
   * @param {Path} [path]
   * @param {string} [id] The name by which `experiment sweep --vary` knows it.
   */
  constructor(session, path = [], id = "") {
    this.session = session;
    this.path = path;
    this.id = id;
    /** @type {any} */
    this.value = path.reduce((value, step) => value?.[step], session.source);
  }

  get key() {
    return String(this.path.at(-1));
  }

  /** @param {string | number} step */
  at(step) {
    const inner = this.value?.[step];
    const name = typeof step === "number" ? (inner?.name ?? inner?.id ?? step) : step;
    return new Place(this.session, [...this.path, step], this.id ? `${this.id}.${name}` : name);
  }

  /** The places of a list's items. */
  items() {
    return Array.from(this.value ?? [], (_, i) => this.at(i));
  }

  /**
   * @param {unknown} value Undefined empties the place.
   * @param {number} [format] The least format that allows the value.
   */
  set(value, format) {
    this.session.edit(this.path, value, format);
  }

  /**
   * Adds an item to the list that is here, or starts one.
   * @param {unknown} item
   */
  push(item) {
    if (this.value === undefined) this.set([item]);
    else this.at(this.value.length).set(item);
  }

  /**
   * What a control needs to edit this place.
   * @param {string} label
   * @param {any} [fallback] What an empty place means.
   */
  field(label, fallback) {
    const set = (/** @type {unknown} */ value) => this.set(value);
    return { id: this.id, label, value: this.value ?? fallback, set };
  }

  /**
   * @param {string} label
   * @param {number} [fallback]
   */
  slider(label, fallback) {
    const field = this.field(label, fallback);
    return slider({ ...field, ...numberRange(this.id, this.key, field.value) });
  }
}
