import assert from "node:assert/strict";
import { test } from "node:test";
import { edited } from "./text.js";

const TEXT =
  '{\r\n\t"a\\u0062": [1.50, {"c": "],\\"{ :"}, []],\r\n\t"d" : {"e":-1E+2}, "f": true\r\n}\r\n';

/** @returns {(string | number)[][]} Each place in a value, and a free one in each list and object. */
function pathsIn(value) {
  if (typeof value !== "object") return [];
  const steps = Array.isArray(value)
    ? [...value.keys(), value.length]
    : [...Object.keys(value), "free"];
  return steps.flatMap((step) => [[step], ...pathsIn(value[step]).map((path) => [step, ...path])]);
}

test("an edit of the text means the same edit of the document", () => {
  for (const path of pathsIn(JSON.parse(TEXT))) {
    for (const value of [undefined, 1e-7, '"$&', { x: [[0, 1]] }]) {
      const want = JSON.parse(TEXT);
      const parent = path.slice(0, -1).reduce((inner, step) => inner[step], want);
      if (value !== undefined) parent[path.at(-1)] = value;
      else if (Array.isArray(parent)) parent.splice(path.at(-1), 1);
      else delete parent[path.at(-1)];
      assert.deepEqual(JSON.parse(edited(TEXT, path, value)), want, path.join("."));
    }
  }
});

test("the rest of the text is left as it was", () => {
  assert.equal(edited(TEXT, ["d", "e"], 3), TEXT.replace("-1E+2", "3"));
  assert.equal(edited(edited(TEXT, ["g"], 3), ["g"], undefined), TEXT);
  assert.equal(edited(`\uFEFF${TEXT}`, ["f"], false), `\uFEFF${TEXT.replace("true", "false")}`);
  assert.equal(edited('{\r\n\t"a": 1\r\n}', ["b"], [1, 2]), '{\r\n\t"a": 1,\r\n\t"b": [1, 2]\r\n}');
});
