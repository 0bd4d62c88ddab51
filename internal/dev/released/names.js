// Prints the public names of gump.js, one to a line: its exports, the members of its classes, and
// the names and types that the npm package passes on.

import { readFileSync } from "node:fs";
import * as gump from "../../../reference/gump.js";

const BUILT_IN = ["constructor", "length", "name", "prototype"];

/**
 * @param {string} owner
 * @param {object} object Its members that start with an underscore are private.
 */
function printMembers(owner, object) {
  for (const [name, member] of Object.entries(Object.getOwnPropertyDescriptors(object))) {
    if (name.startsWith("_") || BUILT_IN.includes(name)) continue;
    console.log(`${owner}.${name}${typeof member.value === "function" ? "()" : ""}`);
    if (member.set) console.log(`${owner}.${name} = value`);
  }
}

for (const [name, value] of Object.entries(gump)) {
  console.log(name);
  printMembers(name, value);
  printMembers(`${name}.prototype`, value.prototype ?? {});
}

// A profile and a verb's call are of classes that are not exported.
const profile = gump.compileProfile(
  { format: 1, actions: [{ name: "look", gene: "curiosity" }] },
  {
    sensors: {},
    verbs: {
      look: (_agent, call) => {
        printMembers("call", call);
        printMembers("call", Object.getPrototypeOf(call));
        return "success";
      },
    },
  },
);
printMembers("profile", profile);
new gump.Brain(profile, gump.preset("grunt")).tick(1);

const index = readFileSync(new URL("../../../reference/npm/index.d.ts", import.meta.url), "utf8");
for (const [, listed, declared] of index.matchAll(/^ {2}(\w+),$|^export type (\w+)/gm)) {
  console.log(`index.d.ts: ${listed ?? declared}`);
}
