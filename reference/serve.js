/** Serves gump.js as a port (docs/spec.md, 9.1): `node reference/serve.js`. */

import { createInterface } from "node:readline";
import { handle } from "./adapter.js";

const PARSE_ERROR = -32700;
const INVALID_REQUEST = -32600;
const INTERNAL_ERROR = -32603;

/**
 * @param {string} line
 * @returns {object} The reply, less its `jsonrpc` key.
 */
function answer(line) {
  let request;
  try {
    request = JSON.parse(line);
  } catch (error) {
    return { id: null, error: { code: PARSE_ERROR, message: String(error) } };
  }
  const id = request?.id ?? null;
  if (typeof request?.method !== "string") {
    return { id, error: { code: INVALID_REQUEST, message: "a request must name a method" } };
  }
  try {
    return { id, result: handle(request.method, request.params) };
  } catch (thrown) {
    const { code, message, stack } = /** @type {Error & {code?: unknown}} */ (thrown);
    const expected = typeof code === "number";
    return { id, error: expected ? { code, message } : { code: INTERNAL_ERROR, message: stack } };
  }
}

for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
  if (line.trim() !== "") console.log(JSON.stringify({ jsonrpc: "2.0", ...answer(line) }));
}
