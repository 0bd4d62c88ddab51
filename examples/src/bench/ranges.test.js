import assert from "node:assert/strict";
import { test } from "node:test";
import { readingRanges } from "./ranges.js";

test("a reading's slider suits what the profile does with it", () => {
  const x = { sensor: "x" };
  const cases = [
    [{ gate: x }, [0, 1, 0.01]],
    [{ gate: { ...x, above: 5 } }, [0, 10, 0.1]],
    [{ gate: { ...x, above: 1 } }, [0, 2, 0.01]],
    [{ gate: [{ ...x, below: 0 }] }, [-1, 1, 0.01]],
    [{ gate: { ...x, above: 0.001, below: 0.004 } }, [0, 1, 0.001]],
    [
      { gate: { any: [x, { ...x, above: { gene: "greed", scale: 80, offset: 10 } }] } },
      [0, 200, 1],
    ],
    [
      {
        gate: [
          { sensor: "y", above: 20 },
          { ...x, above: { product: [2, { sensor: "y" }] } },
        ],
      },
      [0, 200, 1],
    ],
    [{ tree: { sequence: [{ condition: { ...x, below: -30 } }] } }, [-100, 1, 1]],
    [
      {
        bias: {
          ...x,
          curve: [
            [-5, 0],
            [40, 1],
          ],
        },
      },
      [-5, 50, 0.1],
    ],
    [{ smell: { ...x, scale: 0.01 } }, [0, 100, 1]],
    [{ personal: { ...x, scale: -0.5, offset: 10 } }, [0, 20, 0.1]],
    [{ target: "x" }, [-1, 10, 1]],
  ];
  for (const [action, want] of cases) {
    const { min, max, step } = readingRanges({ actions: [action] }).get("x");
    assert.deepEqual([min, max, step], want, JSON.stringify(action));
  }
});
