// The two contracts of the port protocol (11.8).

import assert from "node:assert/strict";
import { test } from "node:test";
import { handle } from "./adapter.js";

const GAME = { sensors: [], verbs: ["go", "stop"] };
const GENOME = { chaos: 0.5 };

const profileOf = (format, name = "go") => ({ format, actions: [{ name, gene: "chaos" }] });
const hello = (contract) => handle("hello", { contract }).contract;
const refuses = (method, params) => assert.throws(() => handle(method, params), { code: -32602 });
const brainParams = (steps) => ({ ...GAME, profile: profileOf(2), genome: GENOME, steps });

function saves() {
  const brain = handle("save", { of: "brain", ...brainParams([{ dt: 1 }]) }).save;
  const members = [{ id: 0, alive: true, brain }];
  return { brain, squad: { format: 1, kind: "squad", command: "", members } };
}

test("format 2 is read only while the last hello agreed on contract 2", () => {
  const compiling = { ...GAME, profile: profileOf(2) };
  refuses("profile", compiling);
  assert.deepEqual([hello(2), hello(3)], [2, 2]);
  const { brain, squad } = saves();
  const resuming = { ...GAME, steps: [] };
  const requests = [
    ["profile", compiling],
    ["tree", { ...GAME, tree: { wait: { product: [1, 2] } }, genomes: [], steps: [] }],
    ["resume", { ...resuming, of: "brain", save: brain, profile: profileOf(1) }],
    ["resume", { ...resuming, of: "squad", save: squad, profiles: [profileOf(1)] }],
  ];
  for (const request of requests) assert.doesNotThrow(() => handle(...request));
  assert.equal(hello(1), 1);
  for (const request of requests) refuses(...request);
});

test("the record of a step that reloads has its halts and what it dropped", () => {
  hello(2);
  const { trace } = handle(
    "brain",
    brainParams([{ dt: 1 }, { dt: 1, reload: profileOf(1, "stop") }]),
  );
  assert.equal("dropped" in trace[0], false);
  assert.deepEqual(trace[1].dropped, ["progress go"]);
  assert.deepEqual(trace[1].events[0], { halted: "go", target: -1 });
});

test("resume lists what it dropped if it is asked to, whatever its steps do", () => {
  hello(2);
  const { brain, squad } = saves();
  const profile = profileOf(2, "stop");
  const ofBrain = {
    ...GAME,
    of: "brain",
    save: brain,
    profile,
    steps: [{ dt: 1, reload: profile }],
  };
  const ofSquad = {
    ...GAME,
    of: "squad",
    save: squad,
    profiles: [profile],
    steps: [{ dt: 1, leave: [0] }],
  };
  assert.equal("dropped" in handle("resume", ofBrain), false);
  assert.deepEqual(handle("resume", { ...ofBrain, listDropped: true }).dropped, ["progress go"]);
  assert.deepEqual(handle("resume", { ...ofSquad, listDropped: true }).dropped, [["progress go"]]);
});

test("a pool's step adds genes, removes genes, and then does the rest", () => {
  hello(2);
  const change = { addGenes: [{ id: "b", value: 1 }], removeGenes: ["chaos"], add: [{ b: 0 }] };
  const { trace } = handle("pool", { seed: 1, weights: {}, steps: [{ add: [GENOME] }, change] });
  assert.deepEqual(
    trace[1].members.map(({ genome }) => genome),
    [{ b: 1 }, { b: 0 }],
  );
});
