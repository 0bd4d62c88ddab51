// Controls that always show the page's state: a form is described afresh after each change.

import { render, tag } from "../../../internal/lab/inspect/web/shared/render.js";

/** @import { Part, Tag } from "../../../internal/lab/inspect/web/shared/render.js" */

/**
 * @typedef {object} Control
 * @property {"input" | "change" | "click" | "submit" | "toggle"} event When it acts.
 * @property {(text: string) => void} act Is given what the control holds.
 * @property {Record<string, string | boolean>} [shows] Its element's properties, such as `value`.
 * @property {string} [key] What it edits, if that is not its id. Controls may share a key.
 * @property {boolean} [typed] Whether the user types in it.
 */

/**
 * Lets a page refuse what is entered.
 * @typedef {object} Judge
 * @property {(key: string, typed: string | undefined, change: () => void) => void} attempt
 * @property {(key: string) => string | undefined} refusedText Stays in its control until mended.
 */

/** @type {Judge} */
const LENIENT = { attempt: (_key, _typed, change) => change(), refusedText: () => undefined };

/** @type {WeakMap<Tag, Control>} */
const behaviours = new WeakMap();

/**
 * Describes a control.
 * @param {string} name
 * @param {Record<string, string> & {id: string}} attributes
 * @param {Control} behaviour
 * @param {Part[]} children
 */
export function control(name, attributes, behaviour, ...children) {
  // Without this, Back puts old values in the controls, and tells no script.
  const part = tag(name, { ...attributes, autocomplete: "off" }, ...children);
  behaviours.set(part, behaviour);
  return part;
}

export class Form {
  /**
   * @param {HTMLElement} root
   * @param {() => Part[]} describe
   * @param {Judge} [judge]
   */
  constructor(root, describe, judge = LENIENT) {
    this.root = root;
    this.describe = describe;
    this.judge = judge;
    /** @type {Map<string, Control>} By id. */
    this.controls = new Map();
    /** @type {EventTarget | null} A box whose text has been typed, and not yet entered. */
    this.unentered = null;
    for (const type of ["input", "change", "click", "submit", "toggle"]) {
      root.addEventListener(type, (event) => this.handle(event), { capture: true });
    }
    addEventListener("pagehide", () => this.finishTyping());
    this.show();
  }

  /** Brings every control up to date. The focus stays with its id. */
  show() {
    const focused = document.activeElement;
    const focusedId = focused?.id;
    const parts = this.describe();
    this.controls.clear();
    this.collect(parts);
    render(this.root, parts);
    for (const [id, behaviour] of this.controls) this.fill(id, behaviour);
    if (focused instanceof HTMLElement && focusedId && document.activeElement?.id !== focusedId) {
      focused.blur();
      document.getElementById(focusedId)?.focus();
    }
  }

  /** Enters what is being typed. */
  finishTyping() {
    this.unentered?.dispatchEvent(new Event("change", { bubbles: true }));
  }

  /** @param {Part[]} parts */
  collect(parts) {
    for (const part of parts) {
      if (typeof part === "string") continue;
      const behaviour = behaviours.get(part);
      if (behaviour) this.controls.set(part.attributes.id, behaviour);
      this.collect(part.children);
    }
  }

  /**
   * @param {string} id
   * @param {Control} behaviour
   */
  fill(id, { shows = {}, key = id, typed }) {
    const target = document.getElementById(id);
    if (target === null) return;
    const isBeingTyped = target === this.unentered && target === document.activeElement;
    if (isBeingTyped) return;
    const refused = typed ? this.judge.refusedText(key) : undefined;
    target.ariaInvalid = refused === undefined ? null : "true";
    for (const [name, value] of Object.entries(
      refused === undefined ? shows : { value: refused },
    )) {
      if (Reflect.get(target, name) !== value) Reflect.set(target, name, value);
    }
  }

  /** @param {Event} event */
  handle(event) {
    const { target, type } = event;
    if (!(target instanceof HTMLElement)) return;
    const behaviour = this.controls.get(target.id);
    if (behaviour?.typed && type === "input") this.unentered = target;
    if (behaviour?.event !== type) return;
    if (target === this.unentered) this.unentered = null;
    if (type === "submit") event.preventDefault();
    const { key = target.id, typed, act } = behaviour;
    const text = textIn(target);
    if (type === "toggle") act(text);
    else this.judge.attempt(key, typed ? text : undefined, () => act(text));
    this.show();
  }
}

/**
 * What a control holds. A switch or a section holds "true" or "false".
 * @param {HTMLElement} target
 */
function textIn(target) {
  if (target instanceof HTMLDetailsElement) return String(target.open);
  if (target.matches("[type=checkbox]")) return String(target.matches(":checked"));
  return String(Reflect.get(target.querySelector("input") ?? target, "value"));
}
