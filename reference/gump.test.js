// What the port protocol cannot reach: text, calls back into a brain, infinities and the API itself.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Brain, breed, compileProfile, GenePool, preset, Squad, score } from "./gump.js";

const GRUNT = preset("grunt");
const IDLER = { verbs: { idle: () => "running" } };
const IDLER_TEXT = '{"format": 1, "actions": [{"name": "idle", "gene": "chaos"}]}';

const oneAction = (action, game) =>
  compileProfile({ format: 1, actions: [{ name: "go", gene: "chaos", ...action }] }, game);
const refuses = (run, message) => assert.throws(run, { name: "Refusal", message });

test("a guard patrols, fights, and flees when hurt", () => {
  const profile = compileProfile(
    {
      format: 1,
      temperature: 0,
      actions: [
        { name: "patrol", gene: "curiosity" },
        { name: "attack", gene: "aggression", gate: { sensor: "seesEnemy" } },
        { name: "flee", gene: "caution", smell: { sensor: "hurt" }, gate: { sensor: "hurt" } },
      ],
    },
    {
      sensors: { seesEnemy: (guard) => guard.seesEnemy, hurt: (guard) => 1 - guard.health },
      verbs: {
        patrol: (guard, { dt }) => walk(guard, dt),
        flee: (guard, { dt }) => walk(guard, -4 * dt),
        attack(guard) {
          guard.shots++;
          return "success";
        },
      },
    },
  );
  function walk(guard, distance) {
    guard.x += distance;
    return "running";
  }
  const guard = { x: 0, shots: 0, health: 1, seesEnemy: false };
  const brain = new Brain(profile, GRUNT, { agent: guard });
  const actions = [{}, { seesEnemy: true }, { health: 0.2 }].map((change) => {
    Object.assign(guard, change);
    brain.tick(0.25);
    return brain.action;
  });
  assert.deepEqual(actions, ["patrol", "attack", "flee"]);
  assert.deepEqual([guard.x, guard.shots], [-0.75, 1]);
  assert.deepEqual(
    brain.explain().actions.map((action) => action.probability),
    [0, 0, 1],
  );
});

test("text may have a byte-order mark, and gives the profile that its object does", () => {
  assert.equal(
    compileProfile(`\uFEFF${IDLER_TEXT}`, IDLER).fingerprint,
    compileProfile(JSON.parse(IDLER_TEXT), IDLER).fingerprint,
  );
});

test("bad text is refused with one problem", () => {
  const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);
  for (const [text, message] of [
    ['{"a": "\\":", "b": {"a": 1},\n"\\u0061": 2}', 'profile: repeats the key "a" on line 2'],
    ['{"format": 1,\n\n}', /^profile: is not JSON on line 3: .*$/],
    ['\n{"a": [{}], "a": 2}', 'profile: repeats the key "a" on line 2'],
    ['{"a\\n": 1, "a\\n": 2}', 'profile: repeats the key "a\\n" on line 1'],
    ['{"name": "broken\nline"}', /^profile: is not JSON on line 1: /],
    ["", /^profile: is not JSON/],
    ["~", /^profile: is not JSON(?!.*U\+)/],
    ['{\n“format": 1}', /^profile: is not JSON on line 2: U\+201C "“" is outside quotes$/],
    ['{"name": "é",\u00a0"format": 1}', /^profile: is not JSON on line 1: U\+00A0 /],
    [nested(200), "profile: must be an object, not a list"],
    [nested(201), "profile: nests deeper than 200 on line 1"],
    [nested(500000), "profile: nests deeper than 200 on line 1"],
    [`{"__proto__": {}, ${IDLER_TEXT.slice(1)}`, 'profile: unknown key "__proto__"'],
    [Buffer.from(IDLER_TEXT), "profile: must be an object, not bytes"],
  ]) {
    refuses(() => compileProfile(text, IDLER), message);
  }
});

test("the size of a profile is counted in bytes of UTF-8", () => {
  for (const name of ["ascii", "\u007f\u0080\u07ff\u0800\uffff\u{10000}"]) {
    const text = `{"name": "${name}", ${IDLER_TEXT.slice(1)}`;
    const full = text + " ".repeat(2 ** 20 - Buffer.byteLength(text));
    assert.doesNotThrow(() => compileProfile(full, IDLER));
    refuses(() => compileProfile(`${full} `, IDLER), "profile: is larger than 1048576 bytes");
  }
});

test("a save is at most 256 MiB", () => {
  refuses(() => GenePool.resume(" ".repeat(2 ** 28 + 1)), "save: is larger than 268435456 bytes");
});

test("text that is a value does not count as a key", () => {
  const text = `{"name": "format", "description": "format", ${IDLER_TEXT.slice(1)}`;
  assert.equal(
    compileProfile(text, IDLER).fingerprint,
    compileProfile(IDLER_TEXT, IDLER).fingerprint,
  );
});

test("a saved clock is at most 1e24", () => {
  const profile = compileProfile(IDLER_TEXT, IDLER);
  const resumeAt = (clock) => Brain.resume(profile, { ...new Brain(profile, GRUNT).save(), clock });
  assert.equal(resumeAt(1e24).save().clock, 1e24);
  refuses(() => resumeAt(1e24 * (1 + Number.EPSILON)), "clock: must be from 0 to 1e24");
});

test("options and a game must be objects", () => {
  refuses(() => breed([GRUNT], [1], null), "options: must be an object, not null");
  refuses(() => new GenePool(null), "options: must be an object, not null");
  refuses(() => compileProfile(IDLER_TEXT, null), "game: must be an object, not null");
});

test("clamping turns -0 into 0", () => {
  assert.equal(score({ gene: 1, order: 0, smell: 0, demand: 0, bias: -0 }), 0);
});

test("a brain's order reads back, and is null when there is none", () => {
  const brain = new Brain(compileProfile(IDLER_TEXT, IDLER), GRUNT);
  assert.equal(brain.order, null);
  brain.order = "idle";
  assert.equal(brain.order, "idle");
});

test("a squad's leader is a snapshot, or null when there is none", () => {
  const squad = new Squad();
  assert.equal(squad.leader, null);
  squad.join(3, new Brain(compileProfile(IDLER_TEXT, IDLER), GRUNT));
  squad.leader.alive = false;
  assert.equal(squad.leader.id, 3);
});

test("a tree that contains itself is too deep", () => {
  const tree = {};
  tree.sequence = [tree, tree];
  const place = `actions[0].tree${".sequence[0]".repeat(64)}`;
  refuses(() => oneAction({ tree }, {}), `${place}: is deeper than 64 nodes`);
});

test("a name is never found on a prototype", () => {
  refuses(
    () => oneAction({ name: "toString", gene: "valueOf", target: "constructor" }, {}),
    [
      'actions[0].gene: unknown gene "valueOf"',
      'actions[0].target: unknown sensor "constructor"',
      'actions[0].name: unknown verb "toString"',
    ].join("\n"),
  );
});

test("a brain, a squad and a pool resume from the text of their saves", () => {
  const profile = oneAction(
    { tree: { sequence: [{ cooldown: { wait: 0 }, seconds: 9 }, { wait: 5 }] } },
    {},
  );
  const brain = new Brain(profile, GRUNT, { salt: 7 });
  const squad = new Squad();
  squad.join(3, brain);
  squad.tick(1);
  const pool = new GenePool({ seed: 1, weights: { constructor: 2 } });
  pool.record(pool.add(GRUNT).id, { constructor: 4 });
  const text = (saved) => `\uFEFF${JSON.stringify(saved.save())}`;
  assert.deepEqual(Brain.resume(profile, text(brain)).save(), brain.save());
  assert.deepEqual(Squad.resume(text(squad), () => ({ profile })).save(), squad.save());
  assert.equal(GenePool.resume(text(pool)).members[0].fitness, 8);
});

test("a refused record changes nothing", () => {
  const pool = new GenePool({ seed: 1, weights: {} });
  const { id } = pool.add(GRUNT);
  refuses(
    () => pool.record(id, { a: 1, b: 2e12 }),
    "b: must total from -1000000000000 to 1000000000000",
  );
  assert.deepEqual(pool.members[0].stats, {});
});

test("an infinite reading is kept, and clamped where it is used", () => {
  const far = { sensor: "far" };
  let args;
  const go = (_, call) => {
    args = [...call.args];
    return "running";
  };
  const tree = { verb: "go", args: [far, { ...far, scale: 0 }] };
  const profile = oneAction(
    { target: "far", bias: far, smell: { ...far, scale: 0 }, tree },
    { sensors: { far: () => Infinity }, verbs: { go } },
  );
  const brain = new Brain(profile, GRUNT);
  brain.tick(1);
  const [{ bias, smell }] = brain.explain().actions;
  assert.deepEqual([brain.target, brain.nanReadings, bias, smell], [2147483647, 0, 1e6, 0]);
  assert.deepEqual(args, [Infinity, NaN]);
  for (const dt of [Infinity, NaN, undefined, "1"]) refuses(() => brain.tick(dt), /^dt: /);
});

/** A brain whose one verb runs `script`, and which logs each call and halt. */
function scripted(name, log, script = () => {}) {
  const profile = oneAction(
    {},
    {
      verbs: {
        go() {
          script();
          log.push(name);
          return "running";
        },
      },
      halts: { go: () => log.push(`halt ${name}`) },
    },
  );
  return new Brain(profile, GRUNT);
}

test("a verb that halts its own brain is halted when the act ends", () => {
  const log = [];
  const brain = scripted("a", log, () => brain.halt());
  brain.tick(1);
  assert.deepEqual([log, brain.action, brain.status], [["a", "halt a"], null, "idle"]);
});

test("a verb cannot tick or save its own brain, which survives the exception", () => {
  const log = [];
  const misuses = [() => brain.tick(1), () => brain.save(), () => {}];
  const brain = scripted("a", log, () => misuses.shift()());
  refuses(() => brain.tick(1), /^brain: cannot/);
  refuses(() => brain.tick(1), /^brain: cannot/);
  brain.tick(1);
  assert.deepEqual(log, ["a"]);
});

test("a halt cannot tick its own brain, which is halted all the same", () => {
  const profile = oneAction(
    {},
    { verbs: { go: () => "running" }, halts: { go: () => brain.tick(1) } },
  );
  const brain = new Brain(profile, GRUNT);
  brain.tick(1);
  refuses(() => brain.halt(), /^brain: cannot/);
  assert.deepEqual([brain.action, brain.status], [null, "idle"]);
});

test("a verb cannot tick its own squad, which survives the exception", () => {
  const log = [];
  const squad = new Squad();
  const misuses = [() => squad.tick(1), () => {}];
  const brain = scripted("a", log, () => misuses.shift()());
  squad.join(0, brain);
  refuses(() => squad.tick(1), /^squad: cannot/);
  squad.tick(1);
  assert.deepEqual(log, ["a"]);
});

test("a verb keeps its call while it ticks another brain of the same profile", () => {
  const seen = [];
  const go = (inner, call) => {
    inner?.tick(2);
    seen.push([call.dt, ...call.args]);
    return "running";
  };
  const profile = oneAction({ tree: { verb: "go", args: [{ gene: "chaos" }] } }, { verbs: { go } });
  new Brain(profile, { chaos: 0.25 }, { agent: new Brain(profile, { chaos: 0.75 }) }).tick(1);
  assert.deepEqual(seen.flat(), [2, 0.75, 1, 0.25]);
});

test("a verb may change the squad while it acts", () => {
  const log = [];
  const squad = new Squad();
  const upheaval = () => {
    squad.join(5, scripted("f", log));
    squad.leave(0);
    squad.kill(1);
    squad.leave(2);
    squad.kill(3);
  };
  for (const [id, name] of ["a", "b", "c", "d", "e"].entries()) {
    squad.join(id, scripted(name, log, name === "b" ? upheaval : undefined));
  }
  squad.tick(1);
  assert.deepEqual(log.splice(0), ["a", "b", "halt b", "e"]);
  squad.tick(1);
  assert.deepEqual(log, ["e", "f"]);
});

test("a sensor may take any member out of the squad while it thinks", () => {
  for (const [leaver, expected] of ["?0 ?1 ?2 1 2", "?0 ?2 0 2", "?0 ?1 0 1"].entries()) {
    const log = [];
    const squad = new Squad();
    const sense = (id) => {
      log.push(`?${id}`);
      if (id === 0) squad.leave(leaver);
      return 1;
    };
    const go = (id) => log.push(id);
    const profile = oneAction({ gate: { sensor: "sense" } }, { sensors: { sense }, verbs: { go } });
    for (const id of [0, 1, 2]) squad.join(id, new Brain(profile, GRUNT, { agent: id }));
    squad.tick(1);
    assert.equal(log.join(" "), expected);
    assert.equal(squad.members.at(-1).brain.order, "go");
  }
});
