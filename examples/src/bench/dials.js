// The bench's sliders.

import { byId, element } from "../shared/dom.js";
import { slider } from "../shared/slider.js";
import { groupsOf, paceOf } from "./numbers.js";
import { attempt } from "./problem.js";

/** @import { Rig } from "./rig.js" */

/** @param {import("../shared/slider.js").Dial} dial One whose values the runtime judges. */
function checkedSlider(dial) {
  const set = (/** @type {number} */ value) =>
    attempt("edit-problem", `${value} was not taken.`, () => dial.set(value));
  return slider({ ...dial, open: true, set });
}

/**
 * @param {Rig} rig
 * @param {import("./numbers.js").Tunable} number
 */
function numberSlider(rig, { path, initial, ...dial }) {
  return checkedSlider({
    ...dial,
    get: () => rig.numberAt(path) ?? initial,
    set: (value) => rig.setNumber(path, value),
  });
}

/**
 * @param {Rig} rig
 * @param {string} name
 */
function readingSlider({ readings }, name) {
  return checkedSlider({
    id: `reading.${name}`,
    label: name,
    get: () => readings.get(name) ?? 0,
    set: (value) => readings.set(name, value),
  });
}

/**
 * @param {Rig} rig
 * @param {string} id
 */
function geneSlider(rig, id) {
  return checkedSlider({
    id: `genome.${id}`,
    label: id,
    get: () => rig.brain.genome[id],
    set(value) {
      rig.setGenes({ [id]: value });
      byId("preset", HTMLSelectElement).value = "";
    },
  });
}

/**
 * Makes a slider for each gene that the profile reads.
 * @param {Rig} rig
 */
export function showGeneDials(rig) {
  byId("gene-dials").replaceChildren(...rig.names.genes.map((id) => geneSlider(rig, id)));
}

/** @param {Rig} rig */
export function showDials(rig) {
  const groups = groupsOf(rig.source).map(({ name, numbers }) => {
    const sliders = numbers.map((number) => numberSlider(rig, number));
    return element("details", { id: name }, element("summary", {}, name), ...sliders);
  });
  byId("number-dials").replaceChildren(...groups);
  byId("pace").replaceChildren(...paceOf(rig.source).map((number) => numberSlider(rig, number)));
  byId("reading-dials").replaceChildren(...rig.names.sensors.map((id) => readingSlider(rig, id)));
  showGeneDials(rig);
}
