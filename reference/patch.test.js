// Saves under a changed profile, reloading, and pools that gain and lose genes (11.6, 11.7).

import assert from "node:assert/strict";
import { test } from "node:test";
import { Brain, compileProfile, GenePool, preset, Squad } from "./gump.js";

const SHOOT = { verb: "shoot" };
const WALK = { verb: "walk" };
const GAME = {
  sensors: { noise: (agent) => agent.onSense?.() ?? 0 },
  verbs: { shoot: () => "success", walk: (agent) => agent.onWalk?.() ?? "running" },
  halts: {
    walk(agent) {
      agent.halts++;
      agent.onHalt?.();
    },
  },
};

const compile = (action, keys) =>
  compileProfile({ format: 2, ...keys, actions: [{ name: "go", gene: "chaos", ...action }] }, GAME);
const signalsNamed = (...names) =>
  names.map((name) => ({ name, sensor: "noise", base: 1, gene: "chaos", gain: 1 }));
const refuses = (run, message) => assert.throws(run, { name: "Refusal", message });

function tickedOnce(profile) {
  const brain = new Brain(profile, preset("grunt"), { agent: { halts: 0 } });
  brain.tick(1);
  return brain;
}

/** A tree that starts a cooldown at node 1, and then walks. */
const shootThenWalk = (seconds) => ({ sequence: [{ cooldown: SHOOT, seconds }, WALK] });

test("a 600 s cooldown survives a change of temperature", () => {
  const grenade = { tree: SHOOT, cooldown: 600 };
  const save = JSON.stringify(tickedOnce(compile(grenade)).save());
  const brain = Brain.resume(compile(grenade, { temperature: 0.5 }), save);
  assert.deepEqual(brain.dropped, []);
  const picks = [599, 1, 1].map((dt) => {
    brain.tick(dt);
    return brain.action;
  });
  assert.deepEqual(picks, [null, null, "go"]);
});

test("a tree keeps its progress and cooldowns while only its numbers change", () => {
  const save = tickedOnce(compile({ tree: shootThenWalk(600) })).save();
  const profile = compile({ tree: shootThenWalk(5) });
  assert.deepEqual(Brain.resume(profile, save).save(), { ...save, profile: profile.fingerprint });
});

test("a timer is kept unless it is longer than the cadence", () => {
  const save = { ...tickedOnce(compile({ tree: WALK })).save(), timer: 2 };
  const [fits, short] = [2, 1].map((cadence) => compile({ tree: WALK }, { cadence }));
  assert.equal(Brain.resume(fits, save).save().timer, 2);
  assert.equal(Brain.resume(short, save).save().timer, new Brain(short, save.genome).save().timer);
});

test("what is dropped is listed in order, for a squad's members too", () => {
  const signals = signalsNamed("b", "kept", "a");
  const brain = tickedOnce(compile({ tree: shootThenWalk(9) }, { signals }));
  assert.deepEqual(brain.dropped, []);
  const squad = new Squad();
  squad.join(0, brain);
  const save = squad.save();
  save.members[0].brain.cooling.push({ action: "go", readyAt: 5 });
  const profile = compile({ tree: WALK }, { signals: signalsNamed("kept") });
  const expected = ["signal a", "signal b", "progress go", "cooldown go node 1"];
  const [member] = Squad.resume(save, () => ({ profile })).members;
  assert.deepEqual(member.brain.dropped, [...expected, "cooldown go"]);
  assert.deepEqual(brain.reload(profile), expected);
  brain.dropped.pop();
  assert.deepEqual(brain.dropped, expected);
});

test("between profiles of format 1, a save loses its clock and a reload does not", () => {
  const [before, after] = [9, 8].map((s) => compile({ tree: shootThenWalk(s) }, { format: 1 }));
  const brain = tickedOnce(before);
  const resumed = Brain.resume(after, brain.save());
  assert.deepEqual(resumed.dropped, ["clock", "progress go", "cooldown go node 1"]);
  assert.deepEqual(Brain.resume(before, resumed.save()).dropped, ["clock"]);
  const save = brain.save();
  assert.deepEqual(brain.reload(after), []);
  assert.deepEqual(brain.save(), { ...save, profile: after.fingerprint });
});

test("a root cooldown of format 1 becomes the action's, and those under it move up", () => {
  const inner = { sequence: [{ cooldown: SHOOT, seconds: 5 }] };
  const old = compile({ tree: { cooldown: inner, seconds: 600 } }, { format: 1 });
  const brain = Brain.resume(compile({ tree: inner, cooldown: 600 }), tickedOnce(old).save());
  const { cooling, cooldowns } = brain.save();
  assert.deepEqual(cooling, [{ action: "go", readyAt: 601 }]);
  assert.deepEqual(
    cooldowns.map(({ node, readyAt }) => [node, readyAt]),
    [[1, 6]],
  );
  assert.deepEqual(brain.dropped, ["progress go"]);
});

test("a save has the keys of its own format", () => {
  const profile = compile({ tree: shootThenWalk(9) });
  const save = tickedOnce(profile).save();
  const resume = (change) => () => Brain.resume(profile, { ...save, ...change });
  refuses(resume({ format: 3 }), "format: only formats 1 and 2 can be read");
  refuses(
    resume({ format: 1 }),
    'save: unknown key "cooling"\nsave: unknown key "shape"\ncooldowns[0]: unknown key "shape"',
  );
  refuses(resume({ shape: undefined, cooling: [1] }), /^shape: is missing\ncooling\[0\]: must be/);
  refuses(() => GenePool.resume({ format: 2 }), "format: only format 1 can be read");
});

test("a reload halts only what it drops, and the brain stays in its squad", () => {
  const brain = tickedOnce(compile({ tree: shootThenWalk(9) }));
  const squad = new Squad();
  squad.join(0, brain);
  assert.deepEqual(brain.reload(compile({ tree: shootThenWalk(3), bias: 2 })), []);
  assert.deepEqual([brain.agent.halts, brain.action, brain.status], [0, "go", "running"]);
  assert.deepEqual(brain.reload(compile({ name: "shoot" })), ["progress go", "cooldown go node 1"]);
  assert.deepEqual([brain.agent.halts, brain.action, brain.status], [1, null, "idle"]);
  squad.tick(1);
  assert.equal(squad.order, "shoot");
});

test("if a halt throws in a reload, the brain ends halted and keeps its profile", () => {
  const profile = compile({ tree: { parallel: [WALK, WALK] } });
  const brain = tickedOnce(profile);
  brain.agent.onHalt = () => assert.fail("stuck");
  assert.throws(() => brain.reload(compile({ name: "shoot" })), { message: "stuck" });
  assert.deepEqual([brain.agent.halts, brain.action, brain.dropped], [2, null, []]);
  assert.equal(brain.save().profile, profile.fingerprint);
  assert.deepEqual(brain.reload(compile({ name: "shoot" })), []);
});

test("a reload is refused from the brain's own code, or with no compiled profile", () => {
  const profile = compile({ tree: WALK }, { signals: signalsNamed("s") });
  for (const hook of ["onSense", "onWalk", "onHalt"]) {
    const brain = tickedOnce(profile);
    brain.agent[hook] = () => brain.reload(profile);
    const run = () => (hook === "onHalt" ? brain.halt() : brain.tick(1));
    refuses(run, "brain: cannot be reloaded by its own sensors, verbs or halts");
  }
  const brain = tickedOnce(profile);
  refuses(() => brain.reload({ format: 2 }), "profile: must come from compileProfile");
  assert.deepEqual([brain.agent.halts, brain.status], [0, "running"]);
});

function poolOf(...genomes) {
  const pool = new GenePool({ seed: 1, weights: {}, rate: 1 });
  for (const genome of genomes) pool.add(genome);
  return pool;
}

test("a pool that gains and loses genes breeds as if it had always had them", () => {
  const pool = poolOf({ b: 0.1, z: 0.2 }, { b: 0.3, z: 0.4 });
  pool.addGene("constructor", 0.5);
  pool.addGene("z", 1);
  pool.removeGene("b");
  pool.removeGene("toString");
  const twin = poolOf({ constructor: 0.5, z: 0.2 }, { constructor: 0.5, z: 0.4 });
  for (const each of [pool, twin]) {
    each.add({ constructor: 0, z: 0 });
    each.breed();
  }
  assert.deepEqual(pool.save(), twin.save());
});

test("a pool refuses a bad gene, and keeps its members' only one", () => {
  const pool = poolOf({ a: 0.5 });
  const save = pool.save();
  refuses(() => pool.addGene("1st", 0), /^id: "1st" is not a name/);
  refuses(() => pool.addGene("b", 2), "value: must be from 0 to 1");
  refuses(() => pool.removeGene(""), /^id: "" is not a name/);
  refuses(() => pool.removeGene("a"), `id: "a" is the members' only gene`);
  assert.deepEqual(pool.save(), save);
  pool.remove(1);
  assert.doesNotThrow(() => pool.removeGene("a"));
});
