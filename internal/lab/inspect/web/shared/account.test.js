import assert from "node:assert/strict";
import { test } from "node:test";
import { Brain, compileProfile, randomStream } from "../../../../../reference/gump.js";
import { accountOf } from "./account.js";
import { brief, briefRange, chance } from "./numbers.js";
import { DEFAULT_TERMS, testsOf } from "./profile.js";
import { missesOf, workOut } from "./values.js";

/** @import { Decision } from "./account.js" */

const SENSORS = ["coins", "health", "constructor"];

/**
 * Has gump.js decide, and gives the decision as the view takes it.
 * @param {any} profile
 * @param {Record<string, number>} world What each sensor would read.
 * @returns {Decision}
 */
function decide(profile, world, { genes = { greed: 0.5 }, order = null, salt = 0 } = {}) {
  const readings = {};
  const take = (name) => Object.assign(readings, { [name]: world[name] })[name];
  const sensors = Object.fromEntries(SENSORS.map((name) => [name, () => take(name)]));
  const verbs = Object.fromEntries(profile.actions.map(({ name }) => [name, () => "success"]));
  const brain = new Brain(compileProfile(profile, { sensors, verbs }), genes, { salt });
  brain.order = order;
  brain.think(0.5);
  const { signals, action: pick, target } = brain;
  return { profile, genes, readings, signals, order, explanation: brain.explain(), pick, target };
}

/** @param {number} seed */
function generatedDecision(seed) {
  const random = randomStream(seed);
  const oneOf = (...items) => items[Math.floor(random() * items.length)];
  const maybe = (key, make) => (random() < 0.5 ? { [key]: make() } : {});
  const several = (make) => Array.from({ length: oneOf(2, 3) }, make);
  const number = () => oneOf(0, 0.5, 1, 4 * random() - 2);
  const source = () =>
    oneOf(
      { sensor: oneOf(...SENSORS) },
      { signal: "fear" },
      { gene: oneOf("greed", "chaos", "luck") },
    );
  const curve = () => [-1, 0, 0.5, 1.5].slice(oneOf(0, 1, 2)).map((x) => [x, number()]);
  const sourced = () => ({
    ...source(),
    ...maybe("curve", curve),
    ...maybe("scale", number),
    ...maybe("offset", number),
  });
  const value = () =>
    oneOf(random(), sourced(), { product: several(() => oneOf(number(), sourced())) });
  const plainTest = () => ({ ...source(), ...maybe("above", value), ...maybe("below", value) });
  const gateTest = () => oneOf(plainTest(), { any: several(plainTest) });
  const actions = ["a", "b", "c", "d"].map((name) =>
    Object.assign(
      { name, gene: oneOf("greed", "luck") },
      maybe("gate", () => oneOf(gateTest(), several(gateTest))),
      ...Object.keys(DEFAULT_TERMS).map((term) => maybe(term, value)),
    ),
  );
  const signals = [{ name: "fear", sensor: "health", base: 1, gene: "greed", gain: 1 }];
  const profile = {
    format: 2,
    temperature: oneOf(0, 0.14, 2),
    genes: [{ id: "luck", default: 0.2 }],
    signals,
    actions,
  };
  const reading = () => oneOf(number(), number(), number(), oneOf(Number.NaN, Infinity, -Infinity));
  const world = Object.fromEntries(SENSORS.map((name) => [name, reading()]));
  return decide(profile, world, {
    genes: { greed: random() },
    order: oneOf(null, "a"),
    salt: seed,
  });
}

test("gates, terms and draws are worked out as gump.js does, from only the readings taken", () => {
  const seen = { open: 0, shut: 0 };
  for (let seed = 0; seed < 1500; seed++) {
    const decision = generatedDecision(seed);
    const account = accountOf(decision);
    assert.doesNotMatch(JSON.stringify(account), /not read|undefined|tests pass/, `seed ${seed}`);
    decision.profile.actions.forEach((action, i) => {
      const reason = decision.explanation.actions[i];
      const { drive, pull, from, probability } = account.actions[i];
      const passes = testsOf(action).every((test) => missesOf(test, decision).length === 0);
      assert.equal(passes, reason.open, `seed ${seed}`);
      seen[passes ? "open" : "shut"]++;
      if (!passes) return;
      for (const [term, fallback] of Object.entries(DEFAULT_TERMS)) {
        const { value } = workOut(action[term] ?? fallback, decision);
        const clamped = value > 0 ? Math.min(value, fallback === 0 ? 1 : 1e6) : 0;
        assert.equal(clamped, reason[term], `seed ${seed}, ${term}`);
      }
      assert.equal(drive * pull * reason.personal * reason.bias, reason.score, `seed ${seed}`);
      const { draw } = decision.explanation;
      assert.equal(draw >= from && draw < from + probability, action.name === decision.pick);
    });
  }
  assert.ok(seen.open > 1000 && seen.shut > 1000, JSON.stringify(seen));
});

/** @param {object} keys Those of the only action. */
function buying(keys, world = { coins: 3, health: 0.9 }) {
  return decide({ format: 2, actions: [{ name: "buy", gene: "greed", ...keys }] }, world);
}

test("a shut gate names its test, and the margin", () => {
  const wanted = {
    "Gate shut: coins is 3, and must be above 5: short by 2.": { sensor: "coins", above: 5 },
    "Gate shut: coins is 3, and must be below 3.": { sensor: "coins", above: 1, below: 3 },
    "Gate shut: coins is 3, and must be above 3.0001: short by 0.0001.": {
      sensor: "coins",
      above: 3.0001,
    },
    "Gate shut at test 2 of 2: health is 0.9, and must be below 0.4 (gene greed 0.5 − 0.1): over by 0.5.":
      [{ sensor: "coins" }, { sensor: "health", below: { gene: "greed", offset: -0.1 } }],
    "Gate shut, which needs any one of these: coins is 3, and must be below 0: over by 3; gene chaos is 0.5, and must be above 1: short by 0.5.":
      {
        any: [
          { sensor: "coins", below: 0 },
          { gene: "chaos", above: 1 },
        ],
      },
  };
  for (const [text, gate] of Object.entries(wanted)) {
    const { actions, headline } = accountOf(buying({ gate }));
    assert.equal(actions[0].shut.text, text);
    assert.equal(headline, "Picked nothing: no action was open.");
  }
});

test("a cooldown, or a reading that was not taken, is given as the reason", () => {
  const shut = buying({ gate: { sensor: "coins", above: 5 } });
  const whyShut = (changes) => accountOf({ ...shut, ...changes }).actions[0].shut.text;
  assert.equal(whyShut({ cooling: { buy: 2.5 } }), "Still cooling down: 2.5 s left.");
  assert.equal(whyShut({ cooling: { buy: 2 }, unit: "day" }), "Still cooling down: 2 days left.");
  assert.equal(whyShut({ cooling: { buy: 1 }, unit: "day" }), "Still cooling down: 1 day left.");
  assert.equal(whyShut({ readings: {} }), "Gate shut: coins was not read.");
});

test("each term says where it came from", () => {
  const bias = {
    product: [
      2,
      {
        sensor: "coins",
        curve: [
          [0, 0],
          [6, 1],
        ],
        scale: 4,
      },
    ],
  };
  const { terms } = accountOf(buying({ smell: { sensor: "coins" }, demand: 0.5, bias })).actions[0];
  assert.deepEqual(terms.map(Object.values), [
    ["gene", 0.5, "greed"],
    ["order", 0, "no order"],
    ["smell", 1, "coins 3, clamped from 3"],
    ["demand", 0.5, "a constant"],
    ["personal", 1, "not set"],
    ["bias", 4, "2 × (coins 3 → curve 0.5 × 4)"],
  ]);
});

test("a pick is unlikely only if it is rare and another was far likelier", () => {
  const equals = Array.from({ length: 20 }, (_, i) => ({ name: `a${i}`, gene: "greed" }));
  assert.equal(accountOf(decide({ format: 1, actions: equals }, {})).unlikely, false);
  const decision = decide({ format: 1, actions: [equals[0], { ...equals[1], bias: 2 }] }, {});
  assert.equal(accountOf({ ...decision, pick: "a1" }).unlikely, false);
  assert.equal(
    accountOf({ ...decision, pick: "a0", target: 7 }).headline,
    "Picked a0 (target 7), at a chance of 1.6%. An unlikely pick: a1 had 98.4%.",
  );
});

test("a draw near the end of a share is shown inside it", () => {
  const decision = buying({});
  decision.explanation.draw = 0.99996;
  assert.match(
    accountOf(decision).draw,
    /0\.99996, fell in the share of buy: 0\.00000 to 1\.00000/,
  );
});

test("numbers are short, and never mislead", () => {
  assert.deepEqual(
    [0.1 + 0.2, 123456, -Infinity].map((x) => brief(x)),
    ["0.3", "123456", "-∞"],
  );
  assert.equal(briefRange(0.0000049, 0.99999), "0 to 1");
  assert.equal(briefRange(-1e-9, 3), "0 to 3");
  assert.equal(briefRange(0.000012, 0.000049), "0.000012 to 0.000049");
  assert.equal(briefRange(100.01, 100.02), "100.01 to 100.02");
  assert.deepEqual([0, 1e-9, 0.99999, 1].map(chance), ["0.0%", "<0.1%", ">99.9%", "100.0%"]);
});
