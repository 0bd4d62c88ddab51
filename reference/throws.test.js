// Section 5.7, on the scenario that every runtime shares.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Brain, compileProfile, preset } from "./gump.js";

const read = (name) => readFileSync(new URL(`testdata/${name}`, import.meta.url), "utf8");
const scenario = JSON.parse(read("throws.json"));
const byName = (names, make) => Object.fromEntries(names.map((name) => [name, make(name)]));

/** Notes a call of the game, which throws if it is the agent's turn to. */
function called(agent, name) {
  agent.calls.push(name);
  if (agent.throws(agent.calls.length)) throw new Error(name);
}

const verbs = Object.keys(scenario.results);
const profile = compileProfile(scenario.profile, {
  sensors: byName(scenario.sensors, (name) => (agent) => {
    called(agent, `${name}?`);
    return agent.readings[name] ?? 0;
  }),
  verbs: byName(verbs, (name) => (agent, { first }) => {
    called(agent, first ? `+${name}` : name);
    return scenario.results[name];
  }),
  halts: byName(verbs, (name) => (agent) => called(agent, `-${name}`)),
});

function play(brain) {
  for (const readings of scenario.steps) {
    brain.agent.readings = readings;
    brain.tick(0.25);
  }
}

function afterThrowAt(nth) {
  const agent = { calls: [], throws: (count) => count === nth };
  const brain = new Brain(profile, preset("grunt"), { agent });
  assert.throws(() => play(brain), { name: "Error" });
  const save = brain.save();
  const twin = { calls: [], throws: () => false, readings: agent.readings };
  Brain.resume(profile, save, { agent: twin }).tick(0.25);

  agent.throws = () => true;
  try {
    brain.halt();
  } catch (error) {
    assert.equal(error.message, agent.calls[nth]);
  }
  const { nodes, intent, active, status, asked } = brain.save();
  assert.deepEqual(
    [nodes, intent.action, active.action, status, asked],
    [[], "", "", "idle", true],
  );
  return [
    agent.calls[nth - 1],
    `asked=${save.asked}`,
    `nodes=${save.nodes.map(({ node }) => node)}`,
    `halt=${agent.calls.slice(nth)}`,
    `tick=${twin.calls}`,
  ].join(" ");
}

test("whichever call of the game throws, the brain can be saved, resumed and halted", () => {
  const agent = { calls: [], throws: () => false };
  play(new Brain(profile, preset("grunt"), { agent }));
  const lines = agent.calls.map((_, i) => `${afterThrowAt(i + 1)}\n`);
  assert.equal(lines.join(""), read("throws.txt"));
});
