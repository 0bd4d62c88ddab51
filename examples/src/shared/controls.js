// The controls that a form is made of.

import { tag } from "../../../internal/lab/inspect/web/shared/render.js";
import { control } from "./form.js";

/** @import { Part } from "../../../internal/lab/inspect/web/shared/render.js" */

/**
 * @template T
 * @typedef {{id: string, label: string, value: T, set: (value: T) => void}} Field
 */

/**
 * @typedef {object} Range
 * @property {number} [min] 0 if left out.
 * @property {number} [max] 1 if left out.
 * @property {number} [step] 0.01 if left out.
 */

/** @type {Set<string>} The ids of the sections that are open. */
export const unfolded = new Set();

/**
 * A box for a number. It sets NaN if it holds none.
 * @param {Field<number>} field
 */
export function numberBox({ id, label, value, set }) {
  return control(
    "input",
    { id: `${id}:exact`, type: "number", step: "any", "aria-label": `${label}, exact value` },
    {
      event: "change",
      key: id,
      typed: true,
      shows: { value: String(value) },
      act: (text) => set(Number.parseFloat(text)),
    },
  );
}

/**
 * A slider with a box, in which any number can be typed.
 * @param {Field<number> & Range} field
 */
export function slider(field) {
  const { id, label, value, set, min = 0, max = 1, step = 0.01 } = field;
  const ends = { min: String(min), max: String(max), step: String(step) };
  const range = control(
    "input",
    { id, type: "range", ...ends, "aria-valuetext": String(value) },
    { event: "input", shows: { value: String(value) }, act: (text) => set(Number(text)) },
  );
  return tag("div", { class: "slider" }, tag("label", { for: id }, label), range, numberBox(field));
}

/**
 * A slider whose box takes only numbers from 0 to 1.
 * @param {Field<number>} field
 */
export function unitSlider(field) {
  const set = (/** @type {number} */ value) => {
    if (!Number.isNaN(value)) field.set(Math.min(1, Math.max(0, value)));
  };
  return slider({ ...field, set });
}

/**
 * A list to choose from, with no visible label.
 * @param {Field<string>} field
 * @param {(string | {value: string, text: string})[]} options
 */
export function menu({ id, label, value, set }, options) {
  const items = options
    .map((option) => (typeof option === "string" ? { value: option, text: option } : option))
    .map((option) => tag("option", { value: option.value }, option.text));
  const attributes = { id, "aria-label": label };
  return control("select", attributes, { event: "change", shows: { value }, act: set }, ...items);
}

/**
 * A box for a name, with no visible label.
 * @param {Field<string>} field
 */
export function nameBox({ id, label, value, set }) {
  return control(
    "input",
    { id, type: "text", "aria-label": label, spellcheck: "false", autocapitalize: "off" },
    { event: "change", typed: true, shows: { value }, act: (text) => set(text.trim()) },
  );
}

/**
 * A label, and controls beside it.
 * @param {string} label
 * @param {Part[]} controls
 */
export function row(label, ...controls) {
  return tag("div", { class: "choice" }, tag("span", {}, label), ...controls);
}

/** @param {Field<boolean>} field */
export function checkbox({ id, label, value, set }) {
  const box = control(
    "input",
    { id, type: "checkbox" },
    { event: "change", shows: { checked: value }, act: (text) => set(text === "true") },
  );
  return tag("label", { class: "check" }, box, label);
}

/**
 * @param {string} id
 * @param {string} label
 * @param {() => void} act
 */
export function button(id, label, act, disabled = false) {
  return control(
    "button",
    { id, type: "button" },
    { event: "click", shows: { disabled }, act },
    label,
  );
}

/**
 * A box for a name, and a button that adds something of that name.
 * @param {string} id
 * @param {string} label
 * @param {(name: string) => void} add The box is emptied unless this throws.
 */
export function adder(id, label, add) {
  const hints = { placeholder: "its name", spellcheck: "false", autocapitalize: "off" };
  const box = tag("input", { type: "text", "aria-label": `${label}: its name`, ...hints });
  const act = (/** @type {string} */ text) => {
    add(text.trim());
    document.forms.namedItem(id)?.reset();
  };
  const attributes = { id, class: "choice adder" };
  return control("form", attributes, { event: "submit", act }, box, tag("button", {}, label));
}

/**
 * A section that folds. Its contents are described only while it is open.
 * @param {string} id
 * @param {string} title
 * @param {() => Part[]} describe
 */
export function section(id, title, describe) {
  const open = unfolded.has(id);
  const act = (/** @type {string} */ text) => unfolded[text === "true" ? "add" : "delete"](id);
  const contents = [tag("summary", {}, title), ...(open ? describe() : [])];
  return control("details", { id }, { event: "toggle", shows: { open }, act }, ...contents);
}
