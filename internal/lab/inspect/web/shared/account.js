// Works out what there is to say about one decision. It touches no page.

import { brief, chance } from "./numbers.js";
import { DEFAULT_TEMPERATURE, DEFAULT_TERMS, testsOf } from "./profile.js";
import { missesOf, numberNamed, workOut } from "./values.js";

/** @import { Action } from "./profile.js" */
/** @import { Inputs, Miss } from "./values.js" */

/** @typedef {"gene" | "order" | keyof typeof DEFAULT_TERMS} TermName */

/**
 * One action in a runtime's explanation (spec 5.5).
 * @typedef {{open: boolean, score: number, probability: number} & Record<TermName, number>} Reason
 */

/**
 * @typedef {object} Outcome
 * @property {string | null} [order] The name of the ordered action.
 * @property {Record<string, number>} [cooling] The time left, for each action that is cooling.
 * @property {string} [unit] Of time: "s", which is the default, or a word such as "day".
 * @property {{draw: number, actions: Reason[]}} explanation Its actions are in the profile's order.
 * @property {string | null} [pick] The picked action, or null for none. Leave it out to show only
 *   the odds, with no draw.
 * @property {number} [target] The pick's target, or -1.
 */

/** @typedef {Inputs & Outcome} Decision One decision, as plain data. */

/**
 * @typedef {object} Term
 * @property {TermName} name
 * @property {number} value The runtime's, after clamping.
 * @property {string} origin Where it came from.
 */

/**
 * Why an action was not open.
 * @typedef {object} Shut
 * @property {string} text
 * @property {number} test The place in the gate of the test that failed, from 0, or else -1.
 * @property {Miss[]} misses That test's.
 */

/**
 * @typedef {object} ActionAccount
 * @property {string} name
 * @property {number} score
 * @property {number} probability
 * @property {number} from The least draw that picks it, to within a rounding.
 * @property {Shut | null} shut Null if it is open.
 * @property {Term[]} terms None if it is shut.
 * @property {number} drive The gene's factor of the score.
 * @property {number} pull The factor of order, smell and demand.
 */

/**
 * @typedef {object} Account
 * @property {ActionAccount[]} actions
 * @property {string} headline What was picked. It is empty when only the odds are shown.
 * @property {boolean} unlikely Whether the pick was against the odds.
 * @property {string} draw Where the draw fell. It is empty if there was no pick.
 */

/** A pick is unlikely below this chance, if another action had at least twice its chance. */
const UNLIKELY_BELOW = 0.1;

/**
 * @param {Decision} decision
 * @returns {Account}
 */
export function accountOf(decision) {
  let from = 0;
  const actions = decision.profile.actions.map((action, i) => {
    const reason = decision.explanation.actions[i];
    const account = accountOfAction(action, reason, from, decision);
    from += reason.probability;
    return account;
  });
  const picked = actions.find(({ name }) => name === decision.pick);
  if (picked === undefined) {
    const headline = decision.pick === null ? "Picked nothing: no action was open." : "";
    return { actions, headline, unlikely: false, draw: "" };
  }
  const best = actions.reduce((a, b) => (b.probability > a.probability ? b : a));
  const unlikely = isUnlikely(picked.probability, best.probability);
  const { target = -1 } = decision;
  const what = target < 0 ? picked.name : `${picked.name} (target ${target})`;
  let headline = `Picked ${what}, at a chance of ${chance(picked.probability)}.`;
  if (unlikely) headline += ` An unlikely pick: ${best.name} had ${chance(best.probability)}.`;
  return { actions, headline, unlikely, draw: describeDraw(picked, decision) };
}

/**
 * @param {number} probability The pick's.
 * @param {number} highest That of the likeliest action.
 */
export function isUnlikely(probability, highest) {
  return probability < UNLIKELY_BELOW && 2 * probability <= highest;
}

/**
 * @param {ActionAccount} picked
 * @param {Decision} decision
 */
function describeDraw({ name, from, probability }, { profile, explanation: { draw } }) {
  const { temperature = DEFAULT_TEMPERATURE } = profile;
  if (temperature === 0) return "At temperature 0 the first best score wins, whatever the draw.";
  // Enough places that the draw is seen to lie inside the share.
  const room = Math.max(0, Math.min(draw - from, from + probability - draw));
  const places = Math.min(10, Math.max(3, -Math.floor(Math.log10(room))));
  const [at, start, end] = [draw, from, from + probability].map((x) => x.toFixed(places));
  const fell = `The draw, ${at}, fell in the share of ${name}: ${start} to ${end}.`;
  return `${fell} The temperature was ${brief(temperature)}.`;
}

/**
 * @param {Action} action
 * @param {Reason} reason
 * @param {number} from
 * @param {Decision} decision
 * @returns {ActionAccount}
 */
function accountOfAction(action, reason, from, decision) {
  const { open, score, probability, gene, order, smell, demand } = reason;
  return {
    name: action.name,
    score,
    probability,
    from,
    shut: open ? null : whyShut(action, decision),
    terms: open ? termsOf(action, reason, decision) : [],
    drive: 0.05 + 2.2 * gene,
    pull: 0.5 + 0.55 * order + 0.4 * smell + 0.2 * demand,
  };
}

/**
 * @param {Action} action
 * @param {Decision} decision
 * @returns {Shut}
 */
function whyShut(action, decision) {
  const timeLeft = numberNamed(decision.cooling, action.name) ?? 0;
  if (timeLeft > 0) {
    const { unit = "s" } = decision;
    const count = brief(timeLeft);
    const units = unit === "s" || count === "1" ? unit : `${unit}s`;
    return { text: `Still cooling down: ${count} ${units} left.`, test: -1, misses: [] };
  }
  const tests = testsOf(action);
  for (const [i, test] of tests.entries()) {
    const misses = missesOf(test, decision);
    if (misses.length === 0) continue;
    const place = tests.length > 1 ? ` at test ${i + 1} of ${tests.length}` : "";
    const needs = test.any ? ", which needs any one of these" : "";
    const text = `Gate shut${place}${needs}: ${misses.map((miss) => miss.text).join("; ")}.`;
    return { text, test: i, misses };
  }
  return { text: "Gate shut, though its tests pass on these readings.", test: -1, misses: [] };
}

/**
 * @param {Action} action
 * @param {Reason} reason
 * @param {Decision} decision
 * @returns {Term[]}
 */
function termsOf(action, reason, decision) {
  const valueTerms = /** @type {(keyof typeof DEFAULT_TERMS)[]} */ (Object.keys(DEFAULT_TERMS));
  const isDefault = numberNamed(decision.genes, action.gene) === undefined;
  return [
    { name: "gene", value: reason.gene, origin: action.gene + (isDefault ? ", by default" : "") },
    { name: "order", value: reason.order, origin: originOfOrder(action, decision) },
    ...valueTerms.map((name) => {
      return { name, value: reason[name], origin: originOf(action[name], reason[name], decision) };
    }),
  ];
}

/**
 * @param {Action} action
 * @param {Decision} decision
 */
function originOfOrder({ name }, decision) {
  if (!decision.order) return "no order";
  if (decision.order !== name) return `the order is ${decision.order}`;
  return `ordered: ${workOut({ gene: "teamwork", scale: 0.65, offset: 0.35 }, decision).text}`;
}

/**
 * @param {import("./profile.js").Value | undefined} written
 * @param {number} clamped
 * @param {Inputs} inputs
 */
function originOf(written, clamped, inputs) {
  if (written === undefined) return "not set";
  if (typeof written === "number") return "a constant";
  const { value = clamped, text } = workOut(written, inputs);
  return value === clamped ? text : `${text}, clamped from ${brief(value)}`;
}
