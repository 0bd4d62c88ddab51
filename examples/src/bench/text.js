// Edits JSON text in place, so that all the rest keeps its order, spelling and layout.

/** @typedef {(string | number)[]} Path The keys and indexes that lead to a place in a document. */

/**
 * Where a value is in a text.
 * @typedef {object} Span
 * @property {string | number} step Its key or index.
 * @property {number} head Where its key starts, or else the value.
 * @property {number} start
 * @property {number} end
 * @property {Span[]} members
 */

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[[\]{}]|[^\s"[\]{},:]+/g;

/**
 * @param {string} text Valid JSON.
 * @param {Path} path All but its last step must exist. A new key or item goes last.
 * @param {unknown} value Undefined removes the key or item.
 */
export function edited(text, path, value) {
  const tokens = text.matchAll(TOKEN);
  let parent = spanFrom(tokens.next().value, tokens);
  for (const step of path.slice(0, -1)) {
    parent = /** @type {Span} */ (parent.members.find((member) => member.step === step));
  }
  const step = path[path.length - 1];
  const index = parent.members.findIndex((member) => member.step === step);
  if (value === undefined) return index < 0 ? text : removed(text, parent, index);
  if (index >= 0) return spliced(text, parent.members[index], oneLine(value));
  return appended(text, parent, typeof step === "number" ? oneLine(value) : pair([step, value]));
}

/**
 * Reads the value that a token starts.
 * @param {any} first A match of TOKEN.
 * @param {Iterator<RegExpExecArray>} tokens Those after it.
 * @returns {Span}
 */
function spanFrom(first, tokens) {
  const { 0: opener, index: start } = first;
  /** @type {Span} */
  const span = { step: 0, head: start, start, end: start + opener.length, members: [] };
  if (opener !== "{" && opener !== "[") return span;
  let token = tokens.next().value;
  while (token[0] !== "}" && token[0] !== "]") {
    const step = opener === "{" ? JSON.parse(token[0]) : span.members.length;
    const member = spanFrom(opener === "{" ? tokens.next().value : token, tokens);
    span.members.push({ ...member, step, head: token.index });
    token = tokens.next().value;
  }
  return { ...span, end: token.index + 1 };
}

/**
 * @param {string} text
 * @param {Span} parent
 * @param {number} index
 */
function removed(text, { start, end, members }, index) {
  const { [index - 1]: before, [index]: gone, [index + 1]: after } = members;
  if (before) return spliced(text, { start: before.end, end: gone.end }, "");
  if (after) return spliced(text, { start: gone.head, end: after.head }, "");
  return spliced(text, { start: start + 1, end: end - 1 }, "");
}

/**
 * The member gets a line of its own if the one before it starts a line.
 * @param {string} text
 * @param {Span} parent
 * @param {string} member
 */
function appended(text, { start, end, members }, member) {
  const last = members.at(-1);
  if (last === undefined) return spliced(text, { start: start + 1, end: end - 1 }, member);
  const gap = text.slice(members.at(-2)?.end ?? start, last.head);
  const indent = /\r?\n[ \t]*$/.exec(gap)?.[0] ?? " ";
  return spliced(text, { start: last.end, end: last.end }, `,${indent}${member}`);
}

/**
 * @param {string} text
 * @param {{start: number, end: number}} part
 * @param {string} replacement
 */
function spliced(text, { start, end }, replacement) {
  return text.slice(0, start) + replacement + text.slice(end);
}

/**
 * @param {unknown} value
 * @returns {string}
 */
function oneLine(value) {
  if (Array.isArray(value)) return `[${value.map(oneLine).join(", ")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const entries = Object.entries(value).filter(([, inner]) => inner !== undefined);
  return `{${entries.map(pair).join(", ")}}`;
}

/** @param {[string, unknown]} entry */
function pair([key, value]) {
  return `${JSON.stringify(key)}: ${oneLine(value)}`;
}
