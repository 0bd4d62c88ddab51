// The game helper, as a process that is fed requests.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

const helper = JSON.stringify(new URL("game.js", import.meta.url));
const request = (method, params, id = 1) => JSON.stringify({ jsonrpc: "2.0", id, method, params });
const episode = request("episode", { seed: 7 });

function nodeArguments(play, description = '{ name: "café" }', from = helper) {
  const source = `import { serve } from ${from}; serve(${description}, ${play});`;
  return ["--input-type=module", "--eval", source];
}

function run(input, play, description, from) {
  const options = { input, encoding: "utf8", timeout: 20_000, env: { LC_ALL: "C" } };
  const ended = spawnSync(process.execPath, nodeArguments(play, description, from), options);
  assert.equal(ended.status, 0, ended.stderr);
  const replies = ended.stdout.trimEnd().split("\n");
  return { replies: replies.map((line) => JSON.parse(line)), stderr: ended.stderr };
}

test("hello gives the description", () => {
  const { replies } = run(request("hello", { lab: 1 }), "() => []");
  assert.deepEqual(replies, [{ jsonrpc: "2.0", id: 1, result: { lab: 1, name: "café" } }]);
});

test("a saved episode plays with no hello, however an editor left the file", () => {
  const saved = JSON.stringify({
    format: 1,
    id: "é\u2028",
    method: "episode",
    params: { seed: 7 },
  });
  const { replies } = run(`\uFEFF${saved}\r\n\r\n \n${saved}`, "({ seed }) => [{ seed }]");
  const reply = { jsonrpc: "2.0", id: "é\u2028", result: { stats: [{ seed: 7 }] } };
  assert.deepEqual(replies, [reply, reply]);
});

test("a request may be longer than a pipe's buffer", () => {
  const long = request("episode", { text: "€".repeat(200_000) });
  const { replies } = run(long, "({ text }) => [{ length: text.length }]");
  assert.deepEqual(replies[0].result.stats, [{ length: 200_000 }]);
});

test("async episodes are answered in order", () => {
  const play = "({ ms }) => new Promise((done) => setTimeout(done, ms, [{ ms }]))";
  const input = `${request("episode", { ms: 50 }, 1)}\n${request("episode", { ms: 0 }, 2)}\n`;
  const played = run(input, play).replies.map(({ id, result }) => [id, result.stats[0].ms]);
  assert.deepEqual(played.flat(), [1, 50, 2, 0]);
});

test("the game's prints go to stderr", () => {
  const play = '() => { console.log("one"); process.stdout.write("two"); return []; }';
  const { replies, stderr } = run(episode, play);
  assert.deepEqual(replies[0].result, { stats: [] });
  assert.equal(stderr, "one\ntwo");
});

test("a throw is an error reply, with its stack on stderr, and the game goes on", () => {
  for (const kind of ["function", "async function"]) {
    const play = `${kind} explode() { throw new Error("boom"); }`;
    const { replies, stderr } = run(`${episode}\n${request("hello")}`, play);
    assert.deepEqual(replies[0].error, { code: -32603, message: "Error: boom" });
    assert.equal(replies[1].result.lab, 1);
    assert.match(stderr, /at explode/);
  }
});

test("what JSON would lose is named", () => {
  for (const [stats, message] of [
    ["[{}, { gold: NaN }]", /stat "gold" of agent 1 is NaN/],
    ["[{ gold: -1 / 0 }]", /stat "gold" of agent 0 is -Infinity/],
    ["[{ gold: undefined }]", /stat "gold" of agent 0 is undefined/],
    ['[{ gold: "1" }]', /stat "gold" of agent 0 is "1"/],
    ['[new Map([["gold", 1]])]', /agent 0 must be a plain object/],
    ["undefined", /must return an array/],
  ]) {
    assert.match(run(episode, `() => ${stats}`).replies[0].error.message, message);
  }
  const { replies } = run(request("hello"), "() => []", "{ weights: { gold: Infinity } }");
  assert.match(replies[0].error.message, /"gold" is Infinity/);
});

test("bad requests get JSON-RPC's codes", () => {
  const { replies } = run(["{", "null", request("toString")].join("\n"), "() => []");
  const codes = replies.map(({ error }) => error.code);
  assert.deepEqual(codes, [-32700, -32600, -32601]);
});

test("a reply comes before stdin ends, and a timer does not keep the game alive", async () => {
  const play = "() => { setInterval(() => {}, 1000); return []; }";
  const game = spawn(process.execPath, nodeArguments(play), { timeout: 20_000 });
  game.stdin.write(`${episode}\n`);
  const [reply] = await once(game.stdout, "data");
  assert.deepEqual(JSON.parse(reply).result, { stats: [] });
  game.stdin.end();
  assert.deepEqual(await once(game, "exit"), [0, null]);
});

/** A path for a recording, in a folder that lasts as long as the test. */
function recordingPath(t) {
  const folder = mkdtempSync(join(tmpdir(), "game"));
  t.after(() => rmSync(folder, { recursive: true }));
  return join(folder, "é 1.gairec");
}

const NOTER = '({ recorder }) => { recorder?.note("the end"); return [{ on: recorder ? 1 : 0 }]; }';

test("only an episode with a record has a recorder, whose file is whole by the reply", (t) => {
  const record = recordingPath(t);
  const { replies } = run(`${request("episode", { record })}\n${episode}`, NOTER);
  assert.deepEqual(
    replies.map(({ result }) => result.stats[0].on),
    [1, 0],
  );
  assert.match(readFileSync(record, "latin1"), /^\x89GAI.*the end/s);
});

test("an episode that throws keeps its recording", (t) => {
  const record = recordingPath(t);
  const play = '({ recorder }) => { recorder.note("last words"); throw new Error("boom"); }';
  assert.equal(run(request("episode", { record }), play).replies[0].error.message, "Error: boom");
  assert.match(readFileSync(record, "latin1"), /last words/);
});

test("a recorder that outlives its episode writes to no other file", (t) => {
  const paths = [recordingPath(t), recordingPath(t)];
  const play = `({ recorder }) => {
    globalThis.first ??= recorder;
    first.note(first === recorder ? "mine" : "stray");
    first.flush();
    return [];
  }`;
  run(paths.map((record) => request("episode", { record })).join("\n"), play);
  const notes = paths.map((path) => readFileSync(path, "latin1").match(/mine|stray/g));
  assert.deepEqual(notes, [["mine"], null]);
});

test("a recording that cannot be written is an error that names the file", (t) => {
  const lost = join(recordingPath(t), "no such folder");
  const unopened = run(request("episode", { record: lost }), NOTER).replies[0].error.message;
  assert.ok(unopened.includes(lost), unopened);
  const record = recordingPath(t);
  const play = `async ({ recorder }) => {
    (await import("node:fs")).default.writeFileSync = () => { throw new Error("disk full"); };
    (await import("node:module")).syncBuiltinESMExports();
    return [];
  }`;
  const { message } = run(request("episode", { record }), play).replies[0].error;
  assert.equal(message, `Error: cannot write the recording ${record}: Error: disk full`);
});

test("game.js by itself serves a game that does not record, and makes no file", (t) => {
  const record = recordingPath(t);
  const copy = join(record, "../game.mjs");
  copyFileSync(new URL("game.js", import.meta.url), copy);
  const from = JSON.stringify(pathToFileURL(copy));
  const reply = (play) => run(request("episode", { record }), play, undefined, from).replies[0];
  assert.deepEqual(reply("(episode) => [{ keys: Object.values(episode).length }]").result.stats, [
    { keys: 1 },
  ]);
  assert.match(reply(NOTER).error.message, /keep game.js beside the gump.js/);
  assert.ok(!existsSync(record));
});
