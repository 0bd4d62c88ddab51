// Standard agents with and without a recorder, as in ../recording.go.

import { openSync, writeFileSync } from "node:fs";
import { Recorder } from "../../../reference/gump.js";
import { serve, variant } from "./serve.js";
import { brains, columns, tickAll } from "./standard.js";

const FRAMES = 600;
const RING_SECONDS = 30;

function newRecorder() {
  if (variant === "ring") return new Recorder({ seconds: RING_SECONDS });
  if (variant !== "file") return null;
  const file = openSync(process.argv[5], "w");
  return new Recorder({ write: (bytes) => writeFileSync(file, bytes) });
}

const recorder = newRecorder();
for (const brain of brains) brain.record(recorder, "agent");

function step() {
  for (let frame = 0; frame < FRAMES; frame++) tickAll();
  recorder?.flush();
  if (recorder?.error) throw recorder.error;
}

await serve(step, columns);
