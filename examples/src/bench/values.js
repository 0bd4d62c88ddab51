// The controls that edit a value or a test.

import { sourceOf } from "../../../internal/lab/inspect/web/shared/profile.js";
import { tag } from "../../../internal/lab/inspect/web/shared/render.js";
import { preset } from "../../../reference/gump.js";
import { button, menu, nameBox, row } from "../shared/controls.js";
import { curveControls } from "./curve.js";

/** @import { Part } from "../../../internal/lab/inspect/web/shared/render.js" */
/** @import { Place } from "./place.js" */
/** @import { Session } from "./session.js" */

const NO_SOURCE = { sensor: undefined, signal: undefined, gene: undefined };

/**
 * The names that a source of some kind may have. A sensor may have any other too.
 * @param {Session} session
 * @param {string} kind
 * @returns {string[]}
 */
export function namesFor({ source, rig }, kind) {
  const { genes = [], signals = [] } = source;
  if (kind === "signal") return signals.map((/** @type {any} */ { name }) => name);
  if (kind === "sensor") return [...rig.rules.names.sensors, "reading"];
  return [...Object.keys(preset("grunt")), ...genes.map((/** @type {any} */ { id }) => id)];
}

/** @param {Session} session */
function sourceKinds(session) {
  return Object.keys(NO_SOURCE).filter((kind) => namesFor(session, kind).length > 0);
}

/**
 * What is at a place, with a source of another kind.
 * @param {Place} place
 * @param {string} kind
 */
function withSource({ session, value }, kind) {
  const source = { [kind]: namesFor(session, kind)[0] };
  const kept = value?.product ? {} : value;
  return { ...source, ...kept, ...NO_SOURCE, ...source };
}

/** @param {Place} place A value or test that has a source. */
function sourceName(place) {
  const { kind } = sourceOf(place.value);
  const field = place.at(kind).field(`Which ${kind}`);
  return kind === "sensor" ? nameBox(field) : menu(field, namesFor(place.session, kind));
}

/** @param {Part[]} parts */
function group(...parts) {
  return tag("div", { class: "group" }, ...parts);
}

/**
 * @param {Place} place
 * @param {string} what
 */
export function removeButton(place, what) {
  return button(`${place.id}:remove`, `Remove ${what}`, () => place.set(undefined));
}

/** @param {Part[]} parts */
export function buttons(...parts) {
  return tag("div", { class: "buttons" }, ...parts);
}

/**
 * @typedef {object} Role What a value is for.
 * @property {number} [fallback] What it is when it is left out.
 * @property {boolean} [optional] Whether leaving it out means that there is none.
 * @property {boolean} [isFactor] Whether it is in a product, and so cannot be one.
 * @property {number} [format] The least format that has it.
 */

/**
 * @param {Place} place
 * @param {string} label
 * @param {Role} [role]
 * @returns {Part}
 */
export function valueControls(place, label, role = {}) {
  const value = place.value ?? role.fallback;
  const kind = kindOf(value);
  const kinds = [
    ...(role.optional ? ["none"] : []),
    "constant",
    ...sourceKinds(place.session),
    ...(role.isFactor ? [] : ["product"]),
  ];
  const set = (/** @type {string} */ chosen) => changeKind(place, chosen, role);
  const kindMenu = menu(
    { id: `${place.id}:kind`, label: `Kind of ${label}`, value: kind, set },
    kinds,
  );
  if (kind === "none") return group(row(label, kindMenu));
  if (kind === "constant")
    return group(row(label, kindMenu), unlabelled(place.slider(label, value)));
  if (kind === "product") return group(row(label, kindMenu), ...productControls(place.at(kind)));
  return group(
    row(label, kindMenu, sourceName(place)),
    ...curveControls(place),
    place.at("scale").slider("scale", 1),
    place.at("offset").slider("offset", 0),
  );
}

/** @param {Part} slider One whose label is already shown above it. */
function unlabelled(slider) {
  return tag("div", { class: "unlabelled" }, slider);
}

/** @param {import("../../../internal/lab/inspect/web/shared/profile.js").Value} [value] */
function kindOf(value) {
  if (value === undefined) return "none";
  if (typeof value === "number") return "constant";
  return value.product ? "product" : sourceOf(value).kind;
}

/**
 * @param {Place} place
 * @param {string} kind
 * @param {Role} role
 */
function changeKind(place, kind, { fallback = 1, format }) {
  if (kind === "none") place.set(undefined);
  else if (kind === "constant") place.set(fallback, format);
  else if (kind === "product") place.set({ product: [place.value ?? fallback, 1] }, 2);
  else place.set(withSource(place, kind), format);
}

/** @param {Place} list */
function productControls(list) {
  const factors = list.items();
  const last = factors[factors.length - 1];
  return [
    ...factors.map((factor, i) => valueControls(factor, `factor ${i + 1}`, { isFactor: true })),
    buttons(
      button(`${list.id}:add`, "Add a factor", () => list.push(1)),
      ...(factors.length > 2 ? [removeButton(last, `factor ${factors.length}`)] : []),
    ),
  ];
}

/** @param {Session} session */
export function newTest(session) {
  return { sensor: namesFor(session, "sensor")[0] };
}

/**
 * @param {Place} place
 * @param {string} label
 * @param {{removable: boolean, inAny?: boolean}} role
 * @returns {Part}
 */
export function testControls(place, label, { removable, inAny = false }) {
  const { session, value: test } = place;
  const set = (/** @type {string} */ kind) => {
    if (kind === "any") place.set({ any: [test, newTest(session)] }, 2);
    else place.set(withSource(test.any ? place.at("any").at(0) : place, kind));
  };
  const kindMenu = menu(
    {
      id: `${place.id}:kind`,
      label: `Kind of ${label}`,
      value: test.any ? "any" : sourceOf(test).kind,
      set,
    },
    [...sourceKinds(session), ...(inAny ? [] : ["any"])],
  );
  const remove = removable ? [buttons(removeButton(place, label))] : [];
  if (test.any) return group(row(label, kindMenu), ...anyControls(place.at("any")), ...remove);
  const above = test.below === undefined ? { fallback: 0 } : { optional: true };
  return group(
    row(label, kindMenu, sourceName(place)),
    valueControls(place.at("above"), "above", above),
    valueControls(place.at("below"), "below", { optional: true }),
    ...remove,
  );
}

/** @param {Place} list */
function anyControls(list) {
  const role = { removable: list.value.length > 2, inAny: true };
  return [
    ...list.items().map((test, i) => testControls(test, `choice ${i + 1}`, role)),
    buttons(button(`${list.id}:add`, "Add a choice", () => list.push(newTest(list.session)))),
  ];
}
