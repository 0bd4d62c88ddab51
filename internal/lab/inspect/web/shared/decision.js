// Draws one decision. A page that uses it includes theme.css and decision.css.

import { accountOf } from "./account.js";
import { actionColour } from "./colours.js";
import { brief, chance } from "./numbers.js";
import { render, tag } from "./render.js";

/** @import { Account, ActionAccount, Decision, Term } from "./account.js" */
/** @import { Part } from "./render.js" */

/**
 * @typedef {object} Options
 * @property {(name: string, index: number) => string} [colourOf] An action's colour, for a page
 *   that does not colour actions by their place in the profile.
 * @property {boolean} [readings] False leaves out the readings and signals.
 * @property {string} [empty] What to say when there is no decision.
 */

/**
 * Fills an element with the view of a decision. Call it as often as you like: it changes only what
 * differs, and an action that the reader has unfolded stays so.
 * @param {Element} root
 * @param {Decision | null} decision
 * @param {Options} [options]
 */
export function showDecision(root, decision, options = {}) {
  const { colourOf = (_, i) => actionColour(i), readings = true } = options;
  root.classList.add("decision");
  if (decision === null) {
    render(root, [tag("p", { class: "decision-note" }, options.empty ?? "No decision yet.")]);
    return;
  }
  const account = accountOf(decision);
  const colours = account.actions.map(({ name }, i) => colourOf(name, i));
  const rows = account.actions.map((action, i) => actionRow(action, colours[i], decision.pick));
  const head = ["Action", "Score", "Chance"].map((text) => tag("span", {}, text));
  render(root, [
    tag("div", { class: "decision-pick" }, ...pickParts(account, colours, decision)),
    tag("div", { class: "decision-head" }, ...head),
    tag("div", { class: "decision-actions" }, ...rows),
    ...(readings ? numberList("Readings", decision.readings) : []),
    ...(readings ? numberList("Signals", decision.signals) : []),
  ]);
}

/**
 * The pick, and the draw on a strip that the actions share by their chances.
 * @param {Account} account
 * @param {string[]} colours
 * @param {Decision} decision
 * @returns {Part[]}
 */
function pickParts({ actions, headline, unlikely, draw }, colours, { explanation }) {
  if (headline === "") return [];
  const title = tag("p", { class: `decision-headline${unlikely ? " unlikely" : ""}` }, headline);
  if (draw === "") return [title];
  const shares = actions.map(({ name, probability }, i) => {
    const style = `width: ${100 * probability}%; background: ${colours[i]}`;
    return tag("span", { style, title: `${name}: ${chance(probability)}` });
  });
  const mark = tag("i", { style: `left: ${100 * explanation.draw}%` });
  return [
    title,
    tag("div", { class: "decision-strip", "aria-hidden": "true" }, ...shares, mark),
    tag("p", { class: "decision-note decision-draw" }, draw),
  ];
}

/**
 * @param {ActionAccount} action
 * @param {string} colour
 * @param {Decision["pick"]} pick
 */
function actionRow(action, colour, pick) {
  const { name, shut, score, probability } = action;
  const summary = tag(
    "summary",
    {},
    tag("span", { class: "decision-name" }, name),
    tag("span", { class: "decision-score" }, shut ? "shut" : score.toFixed(3)),
    tag("span", { class: "decision-chance" }, chance(probability)),
    tag("span", { class: "decision-why" }, shut ? shut.text : factorsOf(action)),
  );
  const attributes = {
    class: `decision-action${shut ? " shut" : ""}${name === pick ? " picked" : ""}`,
    "data-action": name,
    style: `--colour: ${colour}; --bar: ${100 * probability}%`,
  };
  const unscored = tag("p", { class: "decision-note" }, "A shut action is not scored.");
  return tag("details", attributes, summary, ...(shut ? [unscored] : termParts(action)));
}

/**
 * The score as a product, less the factors that are 1.
 * @param {ActionAccount} action
 */
function factorsOf({ drive, pull, terms }) {
  const others = terms.filter(({ name, value }) => /personal|bias/.test(name) && value !== 1);
  const factors = [{ name: "drive", value: drive }, { name: "pull", value: pull }, ...others];
  return factors.map(({ name, value }) => `${name} ${brief(value)}`).join(" × ");
}

/** @param {ActionAccount} action */
function termParts({ terms, drive, pull }) {
  const formulas = [
    `drive = 0.05 + 2.2 × gene = ${brief(drive)}`,
    `pull = 0.5 + 0.55 × order + 0.4 × smell + 0.2 × demand = ${brief(pull)}`,
    "score = drive × pull × personal × bias",
  ];
  return [
    tag("dl", { class: "decision-terms" }, ...terms.flatMap(termCells)),
    ...formulas.map((formula) => tag("p", { class: "decision-note" }, formula)),
  ];
}

/** @param {Term} term */
function termCells({ name, value, origin }) {
  return [tag("dt", {}, name), tag("dd", {}, brief(value)), tag("dd", {}, origin)];
}

/**
 * @param {string} title
 * @param {Record<string, number>} numbers
 */
function numberList(title, numbers) {
  const items = Object.entries(numbers).map(([name, value]) => {
    const text = Number.isNaN(value) ? "NaN, taken as 0" : brief(value);
    return tag("li", {}, `${name} `, tag("b", {}, text));
  });
  if (items.length === 0) return [];
  const list = tag("ul", { "aria-label": title }, ...items);
  return [tag("div", { class: "decision-numbers" }, tag("span", {}, title), list)];
}
