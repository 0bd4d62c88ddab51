import { element } from "./dom.js";

/**
 * @typedef {object} Dial
 * @property {string} id
 * @property {string} label
 * @property {number} [min] 0 if left out.
 * @property {number} [max] 1 if left out.
 * @property {number} [step] 0.01 if left out.
 * @property {boolean} [open] Whether a typed number may lie beyond the slider's ends.
 * @property {() => number} get
 * @property {(value: number) => void} set May decline the value: the slider shows what `get` says.
 */

/**
 * A slider with a box for typing its number.
 * @param {Dial} dial
 */
export function slider({ id, label, min = 0, max = 1, step = 0.01, open = false, get, set }) {
  const range = element("input", { id, type: "range", step: String(step) });
  const box = element("input", { id: `${id}:exact`, type: "number", step: "any" });
  box.ariaLabel = `${label}, exact value`;
  const show = () => {
    const value = get();
    min = Math.min(min, Math.floor(value));
    max = value > max ? Math.ceil(value) : max;
    Object.assign(range, { min, max, value });
    box.value = String(value);
  };
  /** @param {number} value */
  const change = (value) => {
    if (!Number.isNaN(value)) set(open ? value : Math.min(max, Math.max(min, value)));
    show();
  };
  range.oninput = () => change(range.valueAsNumber);
  box.onchange = () => change(box.valueAsNumber);
  show();
  const breakable = label.split(/(?=\.)/).flatMap((part) => [part, element("wbr")]);
  const caption = element("label", { htmlFor: id }, ...breakable);
  return element("div", { className: "slider" }, caption, range, box);
}
