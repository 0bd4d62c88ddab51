// The controls that edit a profile's actions, signals, extra genes and trees.

import { DEFAULT_GENE, DEFAULT_TERMS } from "../../../internal/lab/inspect/web/shared/profile.js";
import { tag } from "../../../internal/lab/inspect/web/shared/render.js";
import {
  adder,
  button,
  checkbox,
  menu,
  nameBox,
  row,
  section,
  unfolded,
} from "../shared/controls.js";
import { buttons, namesFor, newTest, removeButton, testControls, valueControls } from "./values.js";

/** @import { Part } from "../../../internal/lab/inspect/web/shared/render.js" */
/** @import { Place } from "./place.js" */

/** @param {Place} profile */
export function partControls(profile) {
  const [gene] = namesFor(profile.session, "gene");
  const [sensor] = namesFor(profile.session, "sensor");
  const trees = Object.keys(profile.value.trees ?? {}).map((name) => profile.at("trees").at(name));
  return [
    section("actions", "Actions", () =>
      listControls(profile.at("actions"), "an action", actionControls, (name) => ({ name, gene })),
    ),
    section("signals", "Signals", () =>
      listControls(profile.at("signals"), "a signal", signalControls, (name) => {
        return { name, sensor, base: 1, gene, gain: 1 };
      }),
    ),
    section("genes", "Extra genes", () =>
      listControls(profile.at("genes"), "a gene", geneControls, (id) => ({ id })),
    ),
    ...(trees.length === 0 ? [] : [section("trees", "Named trees", () => trees.map(namedTree))]),
  ];
}

/**
 * A section for each item of a list, and a way to add and remove items.
 * @param {Place} list
 * @param {string} what
 * @param {(item: Place) => Part[]} describe
 * @param {(name: string) => object} make
 */
function listControls(list, what, describe, make) {
  const sections = list.items().map((item) => {
    const name = item.value.name ?? item.value.id;
    return section(item.id, name, () => [
      ...(item.value.description ? [note(item.value.description)] : []),
      ...describe(item),
      buttons(removeButton(item, name)),
    ]);
  });
  const add = (/** @type {string} */ name) => {
    list.push(make(name));
    unfolded.add(`${list.id}.${name}`);
  };
  return [tag("div", {}, ...sections), adder(`${list.id}:add`, `Add ${what}`, add)];
}

/** @param {string} text */
function note(text) {
  return tag("p", { class: "aside" }, text);
}

/** @param {Place} item An action or a signal. */
function geneMenu(item) {
  return row("gene", menu(item.at("gene").field("gene"), namesFor(item.session, "gene")));
}

/** @param {Place} action */
function actionControls(action) {
  const terms = Object.entries(DEFAULT_TERMS);
  const target = action.at("target");
  const setTarget = (/** @type {string} */ name) => target.set(name || undefined);
  return [
    geneMenu(action),
    ...terms.map(([key, fallback]) => valueControls(action.at(key), key, { fallback })),
    valueControls(action.at("cooldown"), "cooldown", { optional: true, format: 2 }),
    row("target sensor", nameBox({ ...target.field("target sensor", ""), set: setTarget })),
    checkbox(action.at("hold").field("hold: put off deciding while the tree runs", false)),
    checkbox(action.at("decideOnEnd").field("decideOnEnd: decide when the tree ends", false)),
    section(`${action.id}:gate`, "gate", () => gateControls(action.at("gate"))),
    section(`${action.id}:tree`, "tree", () => treeControls(action.at("tree"))),
  ];
}

/** @param {Place} gate It may hold one test, a list of tests, or nothing. */
function gateControls(gate) {
  const isOne = gate.value !== undefined && !Array.isArray(gate.value);
  const tests = isOne ? [gate] : gate.items();
  const add = () => {
    const test = newTest(gate.session);
    if (isOne) gate.set([gate.value, test]);
    else gate.push(test);
  };
  return [
    ...tests.map((test, i) => testControls(test, `test ${i + 1}`, { removable: true })),
    buttons(button(`${gate.id}:add`, "Add a test", add)),
  ];
}

/** @param {Place} signal */
function signalControls(signal) {
  const rise = signal.at("rise");
  const setRises = (/** @type {boolean} */ on) => rise.set(on ? signal.value.base : undefined, 2);
  const rises = rise.value !== undefined;
  return [
    row("sensor", nameBox(signal.at("sensor").field("sensor"))),
    geneMenu(signal),
    signal.at("base").slider("base, in seconds"),
    signal.at("gain").slider("gain"),
    checkbox({
      id: `${rise.id}:on`,
      label: "It rises at a speed of its own",
      value: rises,
      set: setRises,
    }),
    ...(rises ? [rise.slider("rise, in seconds")] : []),
  ];
}

/** @param {Place} gene */
function geneControls(gene) {
  return [gene.at("default").slider("default", DEFAULT_GENE)];
}

/** @param {Place} tree */
function namedTree(tree) {
  return section(tree.id, tree.key, () => treeControls(tree));
}

/** @param {Place} tree */
function treeControls(tree) {
  const nodes =
    tree.value === undefined ? [note("The verb of the action's name.")] : nodeControls(tree);
  return [...nodes, note("Add and remove nodes in the profile's text.")];
}

/**
 * A node's outline, with controls for its values and tests.
 * @param {Place} node
 * @returns {Part[]}
 */
function nodeControls(node) {
  const has = (/** @type {string} */ key) => node.value[key] !== undefined;
  if (has("condition"))
    return [testControls(node.at("condition"), "condition", { removable: false })];
  if (has("wait")) return [valueControls(node.at("wait"), "wait")];
  const values = ["seconds", "times", "need"].filter(has);
  const [kind] = Object.keys(node.value).filter(
    (key) => ![...values, "args", "reactive"].includes(key),
  );
  const held = node.at(kind);
  const isLeaf = typeof held.value === "string";
  const title = isLeaf
    ? `${kind} ${held.value}`
    : `${node.value.reactive ? "reactive " : ""}${kind}`;
  const children = isLeaf ? [] : Array.isArray(held.value) ? held.items() : [held];
  return [
    tag(
      "div",
      { class: "group" },
      row(title),
      ...values.map((key) => valueControls(node.at(key), key)),
      ...node
        .at("args")
        .items()
        .map((arg, i) => valueControls(arg, `argument ${i + 1}`)),
      ...children.flatMap(nodeControls),
    ),
  ];
}
