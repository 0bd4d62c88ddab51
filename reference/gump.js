/**
 * gump.js: the JavaScript reference runtime of GAI Lab.
 *
 * This is our own independent work, from the published overview of GAI. It is not the upstream
 * gump.js, and does not match upstream's code, seeds or data. It implements contract 2 of
 * docs/spec.md, to which the section numbers below refer.
 *
 *     const profile = compileProfile(json, { sensors, verbs });
 *     const brain = new Brain(profile, preset("grunt"), { agent: guard });
 *     brain.tick(dt); // every frame
 *
 * Bad input throws a Refusal and changes nothing. A member whose name starts with `_` is internal.
 *
 * The module needs nothing but ES2020. That is why it has no #private fields, which compile down
 * to slow WeakMaps. Code that runs on every tick counts its loops, as iterators allocate.
 */

/** @typedef {Record<string, number>} Genome Gene ids, each with a value from 0 to 1. */
/** @typedef {"running" | "success" | "failure"} Result */
/** @typedef {"idle" | Result} Status */

/**
 * Reads the world for an agent. `true` is 1 and `false` is 0; NaN counts as 0 (5.2).
 * @template Agent
 * @typedef {(agent: Agent) => number | boolean} Sensor
 */

/**
 * Does one tick's work for an agent. Anything but "running" or "success" counts as "failure".
 * @template Agent
 * @typedef {(agent: Agent, call: Call) => Result} Verb
 */

/**
 * What a verb is told. The object and its `args` are reused: copy whatever has to outlive the call.
 * @typedef {object} Call
 * @property {number} dt Seconds in this tick.
 * @property {boolean} first False if the verb is carrying on from an earlier tick.
 * @property {number} target The intent's target, or -1.
 * @property {readonly number[]} args The values of the node's `args`.
 * @property {() => number} random A draw in [0, 1) from the brain's verb stream.
 */

/**
 * Tells the game that a running verb was cut short, and which target it ran with.
 * @template Agent
 * @typedef {(agent: Agent, target: number) => void} Halt
 */

/**
 * What a game supplies, by name. Only own properties count, and they are called without `this`.
 * @template Agent
 * @typedef {object} Game
 * @property {Record<string, Sensor<Agent>>} [sensors]
 * @property {Record<string, Verb<Agent>>} [verbs]
 * @property {Record<string, Halt<Agent>>} [halts] By verb, for those that have to clean up.
 */

const FORMAT = 1;
/** Only profiles and brains' saves have a second format (11). */
const SECOND_FORMAT = 2;
const MAX_NUMBER = 1e9;
const MAX_FACTOR = 1e6;
const MAX_STAT = 1e12;
const MAX_COUNT = 1e15;
const MAX_CLOCK = 1e24;
const MAX_INT32 = 2147483647;
const MAX_UINT32 = 4294967295;
const MAX_DECLARATIONS = 256;
const MAX_TESTS = 16;
const MAX_ARGS = 16;
const MAX_POINTS = 32;
const MAX_FACTORS = 8;
const MAX_NODES = 10000;
const MAX_TREE_DEPTH = 64;
const MAX_TEXT_DEPTH = 200;
const MAX_PROFILE_BYTES = 1024 * 1024;
const MAX_FINGERPRINT_BYTES = 8 * 1024 * 1024;
const MAX_SAVE_BYTES = 256 * 1024 * 1024;

const DEFAULT_GENE = 0.5;
const DEFAULT_TEMPERATURE = 0.14;
const DEFAULT_CADENCE = 0.25;
const NO_TARGET = -1;

// -------------------------------------------------------------------------------------------------
// Checking input (10)
// -------------------------------------------------------------------------------------------------

/** Bad input. The message lists every problem, one to a line, as `place: message`. */
export class Refusal extends Error {
  /** @param {string} message */
  constructor(message) {
    super(message);
    this.name = "Refusal";
  }
}

const NAME = /^[A-Za-z][A-Za-z0-9_]{0,63}$/;
/** @type {readonly string[]} */
const NO_NAMES = [];

/**
 * A value from outside and its place in a document. A check that fails notes the problem and
 * returns a stand-in, so that reading goes on and `finish` can report everything at once.
 */
class Input {
  /**
   * @param {any} value `undefined` if it is missing.
   * @param {string | number} step Its key or index in the parent, or the name of the document.
   * @param {Input | null} [parent]
   * @param {string[]} [problems] Shared by the whole document.
   */
  constructor(value, step, parent = null, problems = []) {
    this.value = value;
    this.step = step;
    this.parent = parent;
    this.problems = problems;
    /** Whether this very place has a problem. */
    this.bad = false;
  }

  get present() {
    return this.value !== undefined;
  }

  /** Whether the whole document has had no problem so far. */
  get soundSoFar() {
    return this.problems.length === 0;
  }

  /** @returns {string} */
  get place() {
    const { parent, step } = this;
    if (parent === null) return String(step);
    if (typeof step === "number") return `${parent.place}[${step}]`;
    return parent.parent === null ? step : `${parent.place}.${step}`;
  }

  /** @param {string} message */
  report(message) {
    this.bad = true;
    this.problems.push(`${this.place}: ${message}`);
  }

  /** Throws if the document has had any problem. */
  finish() {
    if (!this.soundSoFar) throw new Refusal(this.problems.join("\n"));
  }

  /**
   * The value under one of this object's own keys.
   * @param {string} key
   * @param {unknown} [fallback] Stands in if the key is missing.
   */
  key(key, fallback) {
    const value = hasOwn(this.value, key) ? this.value[key] : undefined;
    return new Input(value === undefined ? fallback : value, key, this, this.problems);
  }

  /**
   * Reports a missing value or a wrong type.
   * @param {boolean} fits
   * @param {string} expected
   * @returns {boolean} `fits`
   */
  expect(fits, expected) {
    if (fits) return true;
    this.report(this.present ? `must be ${expected}, not ${describe(this.value)}` : "is missing");
    return false;
  }

  /**
   * Whether this is an object. Reports each key that is not allowed.
   * @param {readonly string[]} allowed
   * @param {readonly string[]} [later] The keys that format 2 would allow as well.
   */
  object(allowed, later = NO_NAMES) {
    if (!this.expect(isObject(this.value), "an object")) return false;
    const unknown = Object.keys(this.value).filter((key) => !allowed.includes(key));
    if (unknown.length === 0) return true;
    for (const key of unknown.sort(byIdOrder)) {
      if (later.includes(key)) this.report(`unknown key ${quote(key)}; it needs "format": 2`);
      else this.reportUnknown("key", key, allowed);
    }
    return true;
  }

  /** The format by which to read this document. One that does not say 2 is read as format 1. */
  get format() {
    const second = isObject(this.value) && this.key("format").value === SECOND_FORMAT;
    return second ? SECOND_FORMAT : FORMAT;
  }

  /**
   * Like `object`, for one with a `format`. The wrong format or kind hides every other problem.
   * @param {readonly string[]} allowed
   * @param {string} [kind] The `kind` that a save must have.
   * @param {readonly string[]} [later]
   */
  versionedObject(allowed, kind, later) {
    if (!this.expect(isObject(this.value), "an object")) return false;
    const format = this.key("format");
    const hasSecond = kind === undefined || kind === "brain";
    if (typeof format.value === "number" && format.value !== (hasSecond ? this.format : FORMAT)) {
      format.report(`only ${hasSecond ? "formats 1 and 2" : "format 1"} can be read`);
      return false;
    }
    const givenKind = this.key("kind");
    if (kind !== undefined && typeof givenKind.value === "string" && givenKind.value !== kind) {
      givenKind.report(`must be ${quote(kind)}, not ${quote(givenKind.value)}`);
      return false;
    }
    this.object(allowed, later);
    format.number();
    if (kind !== undefined) givenKind.text();
    return true;
  }

  /**
   * Which kind of object this is, or null if it does not have the key of exactly one kind.
   * @param {Record<string, string[]>} kinds Each kind's own key, with the others that it allows.
   * @param {readonly string[]} [later] The keys that format 2 would allow as well.
   */
  variant(kinds, later) {
    if (!this.expect(isObject(this.value), "an object")) return null;
    const found = Object.keys(this.value).filter((key) => hasOwn(kinds, key));
    if (found.length === 1) {
      this.object(found.concat(kinds[found[0]]), later);
      return found[0];
    }
    const ownKeys = Object.keys(kinds);
    this.object(ownKeys.concat(...Object.values(kinds)), later);
    this.report(`must have exactly one of ${ownKeys.join(", ")}`);
    return null;
  }

  /**
   * An object from names to values, read in id order.
   * @template T
   * @param {(entry: Input) => T} readValue
   * @param {Known} [known] The names that it may have, if not every name.
   * @returns {Map<string, T>}
   */
  map(readValue, known) {
    const map = new Map();
    if (!this.expect(isObject(this.value), "an object")) return map;
    for (const key of Object.keys(this.value).sort(byIdOrder)) {
      if (!NAME.test(key)) this.reportNotName(key);
      else if (known && !known.names.has(key))
        this.reportUnknown(known.what, key, known.names.keys());
      else map.set(key, readValue(this.key(key)));
    }
    return map;
  }

  /**
   * The items of a list, or none if it is bad.
   * @returns {Input[]}
   */
  list(min = 0, max = Infinity) {
    if (!this.expect(Array.isArray(this.value), "a list")) return [];
    if (this.value.length < min || this.value.length > max) {
      this.report(`must have from ${min} to ${max} items`);
      return [];
    }
    return Array.from(this.value, (item, index) => new Input(item, index, this, this.problems));
  }

  /** @returns {number} The number, or NaN if it is bad. */
  number(min = -MAX_NUMBER, max = MAX_NUMBER) {
    if (!this.expect(typeof this.value === "number", "a number")) return NaN;
    if (this.value >= min && this.value <= max) return this.value;
    this.report(`must be from ${min} to ${max === MAX_CLOCK ? "1e24" : max}`);
    return NaN;
  }

  /** @returns {number} A number of any size, or NaN if it is bad. */
  finite() {
    return this.number(-Number.MAX_VALUE, Number.MAX_VALUE);
  }

  /**
   * @param {number} min
   * @param {number} max
   * @returns {number} The whole number, or NaN if it is bad.
   */
  whole(min, max) {
    if (!this.expect(typeof this.value === "number", "a number")) return NaN;
    if (Number.isInteger(this.value) && this.value >= min && this.value <= max) return this.value;
    this.report(`must be a whole number from ${min} to ${max}`);
    return NaN;
  }

  /** @returns {boolean} */
  boolean() {
    return this.expect(typeof this.value === "boolean", "true or false") && this.value;
  }

  /** @returns {string} The text, or "" if it is bad. */
  text() {
    return this.expect(typeof this.value === "string", "text") ? this.value : "";
  }

  /**
   * A name that is being declared. It is good unless `bad` is set afterwards.
   * @param {ReadonlyMap<string, unknown>} taken
   */
  newName(taken) {
    const name = this.text();
    if (this.bad) return name;
    if (!NAME.test(name)) this.reportNotName(name);
    else if (taken.has(name)) this.report(`${quote(name)} is already taken`);
    return name;
  }

  /**
   * What this text refers to, or null if it is bad.
   * @template T
   * @param {string} what
   * @param {ReadonlyMap<string, T>} names
   */
  lookUp(what, names) {
    const name = this.text();
    if (!this.bad && !names.has(name)) this.reportUnknown(what, name, names.keys());
    return names.get(name) ?? null;
  }

  /** @param {string} text */
  reportNotName(text) {
    const advice = "use a letter, then letters, digits or _, up to 64 in all";
    this.report(`${quote(text)} is not a name: ${advice}`);
  }

  /**
   * @param {string} what
   * @param {string} text
   * @param {Iterable<string>} allowed
   */
  reportUnknown(what, text, allowed) {
    this.report(`unknown ${what} ${quote(text)}${hint(text, allowed)}`);
  }
}

/** @typedef {{what: string, names: ReadonlyMap<string, unknown>}} Known */

/**
 * Object.hasOwn, which ES2020 lacks.
 * @type {(object: object, key: string) => boolean}
 */
const hasOwn = Function.prototype.call.bind(Object.prototype.hasOwnProperty);

/**
 * Reads one document or argument, and throws if it had any problem.
 * @template T
 * @param {string} name
 * @param {unknown} value
 * @param {(input: Input) => T} read
 */
function check(name, value, read) {
  const input = new Input(value, name);
  const result = read(input);
  input.finish();
  return result;
}

/**
 * @param {string} name
 * @param {unknown} value
 */
function checkUint32(name, value) {
  return check(name, value, (input) => input.whole(0, MAX_UINT32));
}

/**
 * @param {string} name
 * @param {unknown} value
 */
function checkText(name, value) {
  return typeof value === "string" ? value : check(name, value, (input) => input.text());
}

/** @param {number} dt */
function checkDt(dt) {
  if (!(typeof dt === "number" && dt >= 0 && dt <= MAX_NUMBER)) {
    throw new Refusal(`dt: must be from 0 to ${MAX_NUMBER}`);
  }
}

/** @param {unknown} value */
function isObject(value) {
  if (typeof value !== "object" || value === null) return false;
  return !Array.isArray(value) && !ArrayBuffer.isView(value);
}

/** @param {unknown} value */
function describe(value) {
  if (value === null || typeof value === "boolean") return String(value);
  if (typeof value === "string") return `the text ${quote(value)}`;
  if (Array.isArray(value)) return "a list";
  if (ArrayBuffer.isView(value)) return "bytes";
  return typeof value === "object" ? "an object" : `a ${typeof value}`;
}

/**
 * The first 64 code points of a text, as a JSON string.
 * @param {string} text
 */
function quote(text) {
  return JSON.stringify(Array.from(text.slice(0, 128)).slice(0, 64).join(""));
}

/**
 * Compares by code point. JavaScript's own order differs from it past U+FFFF.
 * @param {string} a
 * @param {string} b
 */
function byIdOrder(a, b) {
  let i = 0;
  while (i < a.length && a.charCodeAt(i) === b.charCodeAt(i)) i++;
  return (a.codePointAt(i) ?? -1) - (b.codePointAt(i) ?? -1);
}

/**
 * Suggests the allowed word that is nearest to an unknown one, if any is near enough.
 * @param {string} text
 * @param {Iterable<string>} allowed
 */
function hint(text, allowed) {
  const letters = foldCase(text.slice(0, 256)); // Longer text is far from every name.
  let nearest = "";
  let toBeat = Math.min(3, letters.length);
  for (const word of allowed) {
    const distance = editDistance(letters, 0, word.toLowerCase(), 0, 3);
    if (distance < toBeat || (distance === toBeat && word < nearest)) {
      toBeat = distance;
      nearest = word;
    }
  }
  return nearest === "" ? "" : `; did you mean ${quote(nearest)}?`;
}

/**
 * The code points of a text, with ASCII letters in lower case.
 * @param {string} text
 */
function foldCase(text) {
  return Array.from(text.replace(/[A-Z]/g, (letter) => letter.toLowerCase()));
}

/**
 * The Levenshtein distance between `a` from `i` on and `b` from `j` on, or `limit` if that is less.
 * For a small limit it takes linear time.
 * @param {string[]} a
 * @param {number} i
 * @param {string} b
 * @param {number} j
 * @param {number} limit
 * @returns {number}
 */
function editDistance(a, i, b, j, limit) {
  while (i < a.length && a[i] === b[j]) {
    i++;
    j++;
  }
  if (i === a.length || j === b.length) return Math.min(a.length - i + b.length - j, limit);
  if (limit === 1) return 1;
  const replaced = editDistance(a, i + 1, b, j + 1, limit - 1);
  const removed = editDistance(a, i + 1, b, j, limit - 1);
  return 1 + Math.min(replaced, removed, editDistance(a, i, b, j + 1, limit - 1));
}

// -------------------------------------------------------------------------------------------------
// Documents as text (3.4)
// -------------------------------------------------------------------------------------------------

/**
 * Parses a document if it is text, and otherwise returns it as it is.
 * @param {string} name
 * @param {unknown} source
 * @param {number} maxBytes
 * @returns {unknown}
 */
function parseIfText(name, source, maxBytes) {
  if (typeof source !== "string") return source;
  if (isLargerThan(source, maxBytes))
    throw new Refusal(`${name}: is larger than ${maxBytes} bytes`);
  const text = source.startsWith("\uFEFF") ? source.slice(1) : source;
  try {
    checkNestingAndKeys(name, text);
    return JSON.parse(text);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    const position = /at position (\d+)/.exec(error.message);
    const where = position === null ? "" : ` on line ${lineAt(text, Number(position[1]))}`;
    throw new Refusal(`${name}: is not JSON${where}: ${error.message.replace(/\s+/g, " ")}`);
  }
}

/**
 * Whether a text takes more than so many bytes of UTF-8.
 * @param {string} text
 * @param {number} maxBytes
 */
function isLargerThan(text, maxBytes) {
  if (text.length > maxBytes) return true;
  let bytes = 0;
  for (const char of text) {
    if (char < "\u0080") bytes += 1;
    else if (char < "\u0800") bytes += 2;
    else bytes += char.length === 1 ? 3 : 4;
  }
  return bytes > maxBytes;
}

/**
 * Refuses what JSON.parse would not: a repeated key, and nesting that could overflow a stack.
 * It also names a stray character, such as a no-break space, which JSON.parse may not show.
 * @param {string} name
 * @param {string} text
 */
function checkNestingAndKeys(name, text) {
  /** @type {(Set<string> | null)[]} The keys so far of each open object, and null for a list. */
  const open = [];
  /** @type {string | null} A string that will prove to be a key if a colon follows. */
  let literal = null;
  for (let i = 0; i < text.length; i++) {
    const char = text[i];
    if (char === '"') {
      const start = i;
      i = closingQuote(text, start);
      literal = text.slice(start, i + 1);
    } else if (char === "{" || char === "[") {
      if (open.push(char === "{" ? new Set() : null) > MAX_TEXT_DEPTH) {
        throw new Refusal(
          `${name}: nests deeper than ${MAX_TEXT_DEPTH} on line ${lineAt(text, i)}`,
        );
      }
    } else if (char === "}" || char === "]") {
      open.pop();
    } else if (char > "~") {
      const found = String.fromCodePoint(Number(text.codePointAt(i)));
      const code = Number(found.codePointAt(0)).toString(16).toUpperCase().padStart(4, "0");
      throw new Refusal(
        `${name}: is not JSON on line ${lineAt(text, i)}: U+${code} ${quote(found)} is outside quotes`,
      );
    } else if (char === ":" && literal !== null) {
      const key = unquote(literal);
      const keys = open[open.length - 1];
      if (keys?.has(key)) {
        throw new Refusal(`${name}: repeats the key ${quote(key)} on line ${lineAt(text, i)}`);
      }
      keys?.add(key);
      literal = null;
    }
  }
}

/**
 * @param {string} text
 * @param {number} openingQuote
 */
function closingQuote(text, openingQuote) {
  let i = openingQuote + 1;
  while (i < text.length && text[i] !== '"') i += text[i] === "\\" ? 2 : 1;
  return i;
}

/**
 * A bad literal is returned as it is, for the parse of the whole text to report in its place.
 * @param {string} literal
 * @returns {string}
 */
function unquote(literal) {
  try {
    return literal.includes("\\") ? JSON.parse(literal) : literal.slice(1, -1);
  } catch {
    return literal;
  }
}

/**
 * @param {string} text
 * @param {number} position
 */
function lineAt(text, position) {
  let line = 1;
  for (let i = 0; i < position; i++) if (text[i] === "\n") line++;
  return line;
}

// -------------------------------------------------------------------------------------------------
// Arithmetic (1)
// -------------------------------------------------------------------------------------------------

/**
 * NaN gives `lo`.
 * @param {number} x
 * @param {number} lo
 * @param {number} hi
 */
function clamp(x, lo, hi) {
  if (x > hi) return hi;
  if (x > lo) return x;
  return lo;
}

/**
 * `clamp(x, 0, 1)`, written out because a call is slow in an engine that does not inline.
 * @param {number} x
 */
function clamp01(x) {
  if (x > 1) return 1;
  if (x > 0) return x;
  return 0;
}

const LOG2_E = Math.LOG2E;
const LN2_HI = 0.6931471803691238;
const LN2_LO = 1.9082149292705877e-10;
const P1 = 0.16666666666666602;
const P2 = -0.0027777777777015593;
const P3 = 6.613756321437934e-5;
const P4 = -1.6533902205465252e-6;
const P5 = 4.1381367970572385e-8;

/** 2^-i at index i, as far as exp(-700) needs. Halving is exact, which `**` need not be. */
const HALVINGS = [1];
for (let i = 0; i < 1010; i++) HALVINGS.push(HALVINGS[i] / 2);

/**
 * e^x for x <= 0, with the same bits on every platform (1.2).
 * @param {number} x
 */
export function exp(x) {
  if (!(x <= 0)) throw new Refusal("x: must be 0 or less");
  if (x < -700) return 0;
  if (x > -HALVINGS[28]) return 1 + x;
  const k = Math.trunc(LOG2_E * x - 0.5);
  const hi = x - k * LN2_HI;
  const lo = k * LN2_LO;
  const r = hi - lo;
  const t = r * r;
  const c = r - t * (P1 + t * (P2 + t * (P3 + t * (P4 + t * P5))));
  return (1 - (lo - (r * c) / (2 - c) - hi)) * HALVINGS[-k | 0];
}

// -------------------------------------------------------------------------------------------------
// Genomes, seeds and streams (2.1 to 2.3)
// -------------------------------------------------------------------------------------------------

const CORE_GENES = [
  "aggression",
  "caution",
  "patience",
  "curiosity",
  "teamwork",
  "leadership",
  "loyalty",
  "discipline",
  "greed",
  "chaos",
  "favouriteNumber",
];

/**
 * Copies a genome, with its keys in id order. The code below relies on that order, which an object
 * keeps because no name looks like an index.
 * @param {Input} input
 * @param {Known} [known]
 * @returns {Genome}
 */
function readGenome(input, known) {
  const genes = input.map((gene) => gene.number(0, 1), known);
  if (!input.bad && genes.size === 0) input.report("has no genes");
  return Object.fromEntries(genes);
}

/**
 * Reads a genome that has to breed with another.
 * @param {Input} input
 * @param {Genome | undefined} first
 */
function readGenomeLike(input, first) {
  const genome = readGenome(input);
  if (input.soundSoFar && first && Object.keys(genome).join() !== Object.keys(first).join()) {
    input.report("has other genes than the first genome");
  }
  return genome;
}

/**
 * The 32-bit FNV-1a hash of ASCII text.
 * @param {string} text
 */
function fnv1a(text) {
  let hash = 2166136261;
  // Taken once, because goja makes an object for every look at a property of a string.
  const { length } = text;
  const codeAt = text.charCodeAt.bind(text);
  const { imul } = Math;
  for (let i = 0; i < length; i++) hash = imul(hash ^ codeAt(i), 16777619);
  return hash >>> 0;
}

/**
 * @param {Genome} genome With its keys in id order.
 * @param {number} salt
 */
function seedOf(genome, salt) {
  let text = "";
  for (const id of Object.keys(genome)) {
    const digits = String(Math.floor(genome[id] * 10000 + 0.5)).padStart(5, "0");
    text += `${id}:${digits[0]}.${digits.slice(1)};`;
  }
  return fnv1a(salt === 0 ? text : `${text}#${salt}`);
}

/**
 * The seed of a genome (2.2).
 * @param {Genome} genome
 * @param {number} [salt] A uint32 that keeps clones from drawing the same numbers.
 */
export function hashGenome(genome, salt = 0) {
  return seedOf(check("genome", genome, readGenome), checkUint32("salt", salt));
}

/** A Mulberry32 generator. */
class Stream {
  /** @param {number} seed */
  constructor(seed) {
    /** Kept signed, so that an engine can hold it as a small integer. */
    this.state = seed | 0;
  }

  draw() {
    this.state = (this.state + 0x6d2b79f5) | 0;
    let t = this.state;
    t = Math.imul(t ^ (t >>> 15), t | 1);
    t ^= t + Math.imul(t ^ (t >>> 7), t | 61);
    return ((t ^ (t >>> 14)) >>> 0) / 4294967296;
  }

  save() {
    return this.state >>> 0;
  }
}

/**
 * A function that gives the draws of a stream (2.3), each in [0, 1).
 * @param {number} seed A uint32.
 * @returns {() => number}
 */
export function randomStream(seed) {
  const stream = new Stream(checkUint32("seed", seed));
  return () => stream.draw();
}

// -------------------------------------------------------------------------------------------------
// Scores, picks and signals (2.4 to 2.7)
// -------------------------------------------------------------------------------------------------

/**
 * @typedef {object} Terms
 * @property {number} gene
 * @property {number} order
 * @property {number} smell
 * @property {number} demand
 * @property {number} [personal] 1 if left out.
 * @property {number} [bias] 1 if left out.
 */

/**
 * The score of an action (2.4).
 * @param {Terms} terms
 */
export function score({ gene, order, smell, demand, personal = 1, bias = 1 }) {
  return scoreClamped(
    clamp01(gene),
    clamp01(order),
    clamp01(smell),
    clamp01(demand),
    clamp(personal, 0, MAX_FACTOR),
    clamp(bias, 0, MAX_FACTOR),
  );
}

/**
 * @param {number} gene
 * @param {number} order
 * @param {number} smell
 * @param {number} demand
 * @param {number} personal
 * @param {number} bias
 */
function scoreClamped(gene, order, smell, demand, personal, bias) {
  const pull = 0.5 + 0.55 * order + 0.4 * smell + 0.2 * demand;
  return (0.05 + 2.2 * gene) * pull * personal * bias;
}

/**
 * How strongly an order pulls (2.5).
 * @param {number} teamwork
 */
export function orderStrength(teamwork) {
  return 0.35 + 0.65 * clamp01(teamwork);
}

/** The score of a gated action. */
const GATED = -Infinity;

/**
 * Replaces each score with its softmax weight.
 * @param {number[]} scores
 * @param {number} temperature
 */
function weighScores(scores, temperature) {
  let best = -1;
  let highest = GATED;
  for (let i = 0; i < scores.length; i++) {
    if (scores[i] > highest) {
      best = i;
      highest = scores[i];
    }
  }
  for (let i = 0; i < scores.length; i++) {
    if (scores[i] === GATED || temperature === 0) scores[i] = i === best ? 1 : 0;
    else scores[i] = exp((scores[i] - highest) / temperature);
  }
}

/** @param {number[]} numbers */
function sum(numbers) {
  let total = 0;
  for (let i = 0; i < numbers.length; i++) total += numbers[i];
  return total;
}

/**
 * @param {number} weight
 * @param {number} total
 */
function probabilityOf(weight, total) {
  return total > 0 ? weight / total : 0;
}

/**
 * The index on which a draw falls, or -1 if every weight is 0.
 * @param {number[]} weights
 * @param {number} draw
 */
function pickWeighted(weights, draw) {
  const threshold = draw * sum(weights);
  let running = 0;
  for (let i = 0; i < weights.length; i++) {
    running += weights[i];
    if (running > threshold) return i;
  }
  return -1;
}

/**
 * Picks an action by softmax (2.6).
 * @param {(number | null)[]} scores null for a gated action.
 * @param {number} draw In [0, 1).
 * @param {number} [temperature]
 * @returns {{probabilities: number[], index: number}} The index is -1 if no action is open.
 */
export function pick(scores, draw, temperature = DEFAULT_TEMPERATURE) {
  const weights = check("scores", scores, (input) =>
    input.list().map((item) => (item.value === null ? GATED : item.finite())),
  );
  if (!(draw >= 0 && draw < 1)) throw new Refusal("draw: must be at least 0 and below 1");
  check("temperature", temperature, (input) => input.number(0, Number.MAX_VALUE));
  weighScores(weights, temperature);
  const total = sum(weights);
  return {
    probabilities: weights.map((weight) => probabilityOf(weight, total)),
    index: pickWeighted(weights, draw),
  };
}

/**
 * The time constant of a signal, in seconds (2.7).
 * @param {number} base
 * @param {number} gene
 * @param {number} gain
 */
export function signalTau(base, gene, gain) {
  return Math.max(0.05, base * (0.6 + clamp01(gene) * gain));
}

/**
 * The value of a signal after `dt` seconds of moving towards a target (2.7).
 * @param {number} value
 * @param {number} target
 * @param {number} dt
 * @param {number} tau From `signalTau`.
 */
export function stepSignal(value, target, dt, tau) {
  if (!(dt >= 0)) throw new Refusal("dt: must be 0 or more");
  return leak(value, target, decayOver(dt, tau));
}

/**
 * The share of its distance from its target that a signal keeps.
 * @param {number} dt
 * @param {number} tau
 */
function decayOver(dt, tau) {
  return exp(-dt / tau);
}

/**
 * @param {number} value
 * @param {number} target
 * @param {number} decay
 */
function leak(value, target, decay) {
  const from = clamp01(value);
  const next = from + (clamp01(target) - from) * (1 - decay);
  return next < 1e-30 ? 0 : next;
}

// -------------------------------------------------------------------------------------------------
// Fitness and breeding (2.8, 2.9)
// -------------------------------------------------------------------------------------------------

/**
 * The weighted sum of some stats, or 0 if that is negative (2.8).
 * @param {Record<string, number>} weights
 * @param {Record<string, number>} stats
 */
export function fitness(weights, stats) {
  return check("fitness", { weights, stats }, (input) =>
    weighStats(
      input.key("weights").map((weight) => weight.finite()),
      input.key("stats").map((stat) => stat.finite()),
    ),
  );
}

/**
 * @param {Map<string, number>} weights In id order.
 * @param {Map<string, number>} stats
 */
function weighStats(weights, stats) {
  let total = 0;
  for (const [name, weight] of weights) total += weight * (stats.get(name) ?? 0);
  return Math.max(0, total);
}

/**
 * @typedef {object} Breeding
 * @property {number} cullPercent The share of a generation that children replace. Default 30.
 * @property {number} parents How many of the best may be parents. Default 5.
 * @property {number} rate The chance that a gene is nudged. Default 0.25.
 * @property {number} step The largest nudge. Default 0.15.
 */

/** @type {Breeding} */
const DEFAULT_BREEDING = { cullPercent: 30, parents: 5, rate: 0.25, step: 0.15 };
const BREEDING_KEYS = Object.keys(DEFAULT_BREEDING);

/**
 * @param {Input} input
 * @param {number} maxParents
 * @param {Partial<Breeding>} defaults
 * @returns {Breeding}
 */
function readBreeding(input, maxParents, defaults) {
  return {
    cullPercent: input.key("cullPercent", defaults.cullPercent).whole(0, 100),
    parents: input.key("parents", defaults.parents).whole(1, maxParents),
    rate: input.key("rate", defaults.rate).number(0, 1),
    step: input.key("step", defaults.step).number(0, 1),
  };
}

/**
 * Breeds one generation (2.9). A GenePool does the same, and keeps the stats and the lineage too.
 * @param {Genome[]} genomes
 * @param {number[]} fitnesses One for each genome.
 * @param {{seed: number} & Partial<Breeding>} options
 * @returns {Genome[]} The next generation, in rank order.
 */
export function breed(genomes, fitnesses, options) {
  /** @type {Genome[]} */
  const given = [];
  check("genomes", { genomes }, (input) => {
    for (const item of input.key("genomes").list()) given.push(readGenomeLike(item, given[0]));
  });
  if (given.length === 0) throw new Refusal("genomes: must not be empty");
  const merits = check("fitness", fitnesses, (input) =>
    input.list(given.length, given.length).map((item) => item.finite()),
  );
  const { stream, breeding } = check("options", options, (input) => {
    if (!input.object(["seed", ...BREEDING_KEYS])) input.finish();
    return {
      stream: new Stream(input.key("seed").whole(0, MAX_UINT32)),
      breeding: readBreeding(input, Infinity, DEFAULT_BREEDING),
    };
  });
  return breedRanked(rank(given, merits), breeding, stream).map((next) => next.genome);
}

/**
 * Sorts from the highest fitness down, keeping the given order on ties. A stable sort is not
 * enough for that: -0 less 0 is -0, which goja's sort takes for a negative number.
 * @template T
 * @param {T[]} items
 * @param {number[]} fitnesses
 */
function rank(items, fitnesses) {
  return items
    .map((_, index) => index)
    .sort((a, b) => fitnesses[b] - fitnesses[a] || a - b)
    .map((index) => items[index]);
}

/** @typedef {{genome: Genome, parentRanks: number[]}} Offspring A survivor has no parent ranks. */

/**
 * @param {Genome[]} ranked
 * @param {Breeding} breeding
 * @param {Stream} stream
 * @returns {Offspring[]}
 */
function breedRanked(ranked, breeding, stream) {
  const count = ranked.length;
  const survivors = count - Math.min(count - 1, Math.floor((count * breeding.cullPercent) / 100));
  return ranked.map((genome, position) => {
    if (position >= survivors) return makeChild(ranked, survivors, breeding, stream);
    return { genome: position === 0 ? genome : nudge(genome, breeding, stream), parentRanks: [] };
  });
}

/**
 * Blends two of the best genomes, and nudges the blend.
 * @param {Genome[]} ranked
 * @param {number} survivors
 * @param {Breeding} breeding
 * @param {Stream} stream
 * @returns {Offspring}
 */
function makeChild(ranked, survivors, breeding, stream) {
  const candidates = Math.min(breeding.parents, survivors);
  const a = Math.floor(stream.draw() * candidates);
  let b = a;
  if (candidates > 1) {
    b = Math.floor(stream.draw() * (candidates - 1));
    if (b >= a) b++;
  }
  const blend = mapGenes(ranked[a], (gene, id) =>
    clamp01(gene + (ranked[b][id] - gene) * stream.draw()),
  );
  return { genome: nudge(blend, breeding, stream), parentRanks: [a, b] };
}

/**
 * @param {Genome} genome
 * @param {Breeding} breeding
 * @param {Stream} stream
 */
function nudge(genome, { rate, step }, stream) {
  return mapGenes(genome, (gene) =>
    stream.draw() < rate ? clamp01(gene + (2 * stream.draw() - 1) * step) : gene,
  );
}

/**
 * @param {Genome} genome
 * @param {(gene: number, id: string) => number} change Called in id order.
 * @returns {Genome}
 */
function mapGenes(genome, change) {
  return Object.fromEntries(Object.keys(genome).map((id) => [id, change(genome[id], id)]));
}

// -------------------------------------------------------------------------------------------------
// Presets and labels (2.10)
// -------------------------------------------------------------------------------------------------

/** The first ten core genes of each preset. */
const PRESETS = new Map([
  ["grunt", [0.5, 0.45, 0.4, 0.4, 0.7, 0.3, 0.7, 0.55, 0.4, 0.3]],
  ["elite", [0.7, 0.6, 0.6, 0.45, 0.75, 0.85, 0.75, 0.85, 0.3, 0.1]],
  ["berserker", [0.95, 0.1, 0.1, 0.4, 0.25, 0.35, 0.4, 0.15, 0.6, 0.8]],
  ["sniper", [0.4, 0.75, 0.95, 0.25, 0.35, 0.3, 0.55, 0.9, 0.3, 0.1]],
  ["scout", [0.3, 0.55, 0.35, 0.95, 0.5, 0.4, 0.5, 0.45, 0.5, 0.45]],
]);

/**
 * A fresh copy of a stock genome.
 * @param {string} name "grunt", "elite", "berserker", "sniper" or "scout".
 * @returns {Genome}
 */
export function preset(name) {
  const row = check("name", name, (input) => input.lookUp("preset", PRESETS) ?? []);
  return Object.fromEntries(CORE_GENES.map((id, column) => [id, row[column] ?? DEFAULT_GENE]));
}

/**
 * The name of the preset that a genome is most like.
 * @param {Genome} genome
 */
export function label(genome) {
  const genes = check("genome", genome, readGenome);
  let nearest = "";
  let least = Infinity;
  for (const [name, row] of PRESETS) {
    const gaps = row.map((value, column) => (genes[CORE_GENES[column]] ?? DEFAULT_GENE) - value);
    const distance = sum(gaps.map((gap) => gap * gap));
    if (distance < least) {
      nearest = name;
      least = distance;
    }
  }
  return nearest;
}

// -------------------------------------------------------------------------------------------------
// Profiles (3, 11.1)
//
// A brain keeps its genes, signals, readings, node states and last decision in one array of
// numbers, its cells. Compiling gives each of these a cell's index, so that a new brain is one
// array copy and a tick looks up no names.
// -------------------------------------------------------------------------------------------------

/** In a sensor's cell: not read yet. No other source is ever NaN, and nor is a kept reading. */
const UNREAD = NaN;

const IDLE = 0;
const RUNNING = 1;
const SUCCESS = 2;
const FAILURE = 3;
/** @type {Status[]} */
const STATUS_NAMES = ["idle", "running", "success", "failure"];

/**
 * A gene, a signal or a sensor.
 * @typedef {object} Source
 * @property {string} key "gene", "signal" or "sensor".
 * @property {string} name
 * @property {number} cell
 * @property {Sensor<any>} sense Called only for a sensor.
 * @property {number} slot A sensor's index in the plan's `sensorNames`.
 */

/**
 * @typedef {object} Value
 * @property {Source | null} source Null for a constant, which is its offset.
 * @property {number} scale
 * @property {number} offset
 * @property {Point[] | null} curve
 * @property {Value[] | null} factors Those of a product, which has nothing else.
 * @property {boolean} plain Whether it has neither a curve nor factors.
 */

/**
 * @typedef {object} Test
 * @property {Source} source
 * @property {Value | null} above
 * @property {Value | null} below
 * @property {Test[] | null} any The tests of an `any`, which has nothing else.
 */

/**
 * @typedef {object} Signal
 * @property {Source} source
 * @property {Source} sensor
 * @property {number} base
 * @property {number} rise NO_RISE if it has none.
 * @property {Source} gene
 * @property {number} gain
 * @property {number} decayCell
 */

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{name: string, run: Verb<any>, halt: Halt<any> | null}} BoundVerb */

/**
 * @typedef {object} Action
 * @property {string} name
 * @property {Source} gene
 * @property {Test[]} gate
 * @property {Source | null} target
 * @property {Value} smell
 * @property {Value} demand
 * @property {Value} personal
 * @property {Value} bias
 * @property {boolean} hold
 * @property {boolean} decideOnEnd
 * @property {Value | null} cooldown
 * @property {number} readyAtCell NO_CELL if it has no cooldown.
 * @property {TreeNode[]} nodes Its tree in preorder, so with the root first.
 * @property {number | null} shape That of its tree, once `shapeOf` has worked it out.
 * @property {number} termsCell The first of the cells that hold its part of the last decision.
 */

// Offsets from an action's `termsCell`.
const OPEN = 0;
const SMELL = 1;
const DEMAND = 2;
const PERSONAL = 3;
const BIAS = 4;
const TERM_CELLS = 5;

const NO_CELL = -1;
/** A number and not null, with which an engine would box the seconds that it stands in for. */
const NO_RISE = -1;

// Stand-ins for a part that is bad, or that a kind of node lacks. No tick ever reaches one.
/** @type {Source} */
const NO_SOURCE = { key: "", name: "", cell: 0, sense: () => 0, slot: 0 };
/** @type {Test} */
const NO_TEST = { source: NO_SOURCE, above: null, below: null, any: null };
/** @type {BoundVerb} */
const NO_VERB = { name: "", run: () => "failure", halt: null };
const NO_VALUE = constant(0);

const PROFILE_NOTES = ["$schema", "name", "description"];
const PROFILE_KEYS = [
  "format",
  ...PROFILE_NOTES,
  "genes",
  "temperature",
  "cadence",
  "signals",
  "actions",
];
const SIGNAL_KEYS = ["name", "sensor", "base", "gene", "gain"];
const ACTION_KEYS = [
  "name",
  "description",
  "gene",
  "gate",
  "target",
  "smell",
  "demand",
  "personal",
  "bias",
  "hold",
  "decideOnEnd",
  "tree",
];
const SCALING = ["scale", "offset"];
const BOUNDS = ["above", "below"];
const VALUE_KINDS = { gene: SCALING, sensor: SCALING, signal: SCALING };
const TEST_KINDS = { gene: BOUNDS, sensor: BOUNDS, signal: BOUNDS };
const NODE_KINDS = {
  verb: ["args"],
  condition: [],
  sequence: ["reactive"],
  selector: ["reactive"],
  parallel: ["need"],
  inverter: [],
  repeat: ["times"],
  wait: [],
  cooldown: ["seconds"],
  timeout: ["seconds"],
};

/** The keys that format 2 adds to each part of a profile. */
const ADDED_KEYS = {
  profile: ["trees"],
  signal: ["rise"],
  action: ["cooldown"],
  value: ["curve", "product"],
  test: ["any"],
  node: ["use"],
};

/**
 * The keys that a format allows in each part of a profile.
 * @typedef {object} Grammar
 * @property {number} format
 * @property {string[]} profile
 * @property {string[]} signal
 * @property {string[]} action
 * @property {Record<string, string[]>} value
 * @property {Record<string, string[]>} test
 * @property {Record<string, string[]>} node
 * @property {Partial<typeof ADDED_KEYS>} later The keys that it refuses and format 2 allows.
 */

/** @type {Grammar} */
const FIRST_GRAMMAR = {
  format: FORMAT,
  profile: PROFILE_KEYS,
  signal: SIGNAL_KEYS,
  action: ACTION_KEYS,
  value: VALUE_KINDS,
  test: TEST_KINDS,
  node: NODE_KINDS,
  later: ADDED_KEYS,
};

const CURVING = ["curve", ...SCALING];
const FACTOR_KINDS = { gene: CURVING, sensor: CURVING, signal: CURVING };

/** @type {Grammar} */
const SECOND_GRAMMAR = {
  format: SECOND_FORMAT,
  profile: [...PROFILE_KEYS, ...ADDED_KEYS.profile],
  signal: [...SIGNAL_KEYS, ...ADDED_KEYS.signal],
  action: [...ACTION_KEYS, ...ADDED_KEYS.action],
  value: { ...FACTOR_KINDS, product: [] },
  test: { ...TEST_KINDS, any: [] },
  node: { ...NODE_KINDS, use: [] },
  later: {},
};

const TOO_DEEP = `is deeper than ${MAX_TREE_DEPTH} nodes`;
const TOO_MANY_NODES = `is past the limit of ${MAX_NODES} nodes`;

/** A node of any kind. All have the same fields, which keeps the code that ticks them monomorphic. */
class TreeNode {
  /**
   * @param {TreeNode | null} parent
   * @param {number} number Its place in preorder.
   */
  constructor(parent, number) {
    this.kind = "verb";
    this.parent = parent;
    this.number = number;
    // Only the nodes of actions get cells, and not those of named trees.
    this.stateCell = NO_CELL;
    this.progressCell = NO_CELL;
    this.readyAtCell = -1;
    /** @type {TreeNode[]} */
    this.children = [];
    this.verb = NO_VERB;
    /** @type {Value[]} */
    this.args = [];
    this.test = NO_TEST;
    this.reactive = false;
    this.endless = false;
    /** Its `need`, `times`, `wait` or `seconds`. */
    this.amount = NO_VALUE;
    /** @type {Ticker} */
    this.tick = tickVerb;
    /** @type {NamedTree | null} What a `use` stands for. No `use` is left in an action's tree. */
    this.used = null;
    /** @type {TreeNode} The node of a named tree that this is a copy of, or else itself. */
    this.original = this;
  }
}

/**
 * What a document compiles to.
 * @typedef {object} Plan
 * @property {number} format
 * @property {number} temperature
 * @property {number} cadence
 * @property {Map<string, Source>} genes The core genes, then the extra ones.
 * @property {Signal[]} signals
 * @property {Action[]} actions
 * @property {Map<string, Action>} actionsByName
 * @property {string[]} sensorNames Those that the profile names, in id order.
 * @property {Set<string>} verbNames Those that it names, even in a named tree that is not used.
 * @property {number[]} readingCells
 * @property {number[]} blankCells The cells of a new brain, before its genome is written in.
 * @property {number[]} scores Scratch space for a decision, used while no code of the game runs.
 * @property {VerbCall | null} spareCall Null while a verb has it.
 */

/**
 * A compiled profile, which any number of brains can share.
 * @template Agent
 */
class Profile {
  /**
   * @param {Plan} plan
   * @param {string | object} source What the plan was compiled from.
   */
  constructor(plan, source) {
    /** @readonly The uint32 by which a save recognises this profile (3.5). */
    this.fingerprint = fingerprintOf(plan);
    this._plan = plan;
    /** For recordings. It is taken at once, as the game is free to change its object later. */
    this._text = typeof source === "string" ? source : JSON.stringify(source);
  }
}

/**
 * Checks a profile (3) and binds it to a game's sensors and verbs.
 * @template Agent
 * @param {string | object} source JSON text, or the object that it would parse to.
 * @param {Game<Agent>} game
 * @returns {Profile<Agent>}
 */
export function compileProfile(source, game) {
  const compiler = check("game", game, readGame);
  const document = parseIfText("profile", source, MAX_PROFILE_BYTES);
  const plan = check("profile", document, (input) => compiler.readProfile(input));
  return new Profile(plan, source);
}

/** @param {Input} input */
function readGame(input) {
  if (!input.object(["sensors", "verbs", "halts"])) input.finish();
  const sensors = input.key("sensors", {}).map(readFunction);
  const verbs = input.key("verbs", {}).map(readFunction);
  const halts = input.key("halts", {}).map(readFunction, { what: "verb", names: verbs });
  const bound = new Map();
  for (const [name, run] of verbs) bound.set(name, { name, run, halt: halts.get(name) ?? null });
  return new Compiler(sensors, bound);
}

/** @param {Input} input */
function readFunction(input) {
  input.expect(typeof input.value === "function", "a function");
  return input.value;
}

/**
 * @param {number} number
 * @returns {Value}
 */
function constant(number) {
  return { source: null, scale: 0, offset: number, curve: null, factors: null, plain: true };
}

/** Reads one profile. Every method reads keys in the order in which section 10 reports them. */
class Compiler {
  /**
   * @param {Map<string, Sensor<any>>} sensors
   * @param {Map<string, BoundVerb>} verbs
   */
  constructor(sensors, verbs) {
    this.sensors = sensors;
    this.verbs = verbs;
    this.grammar = FIRST_GRAMMAR;
    /** @type {Map<string, Source>} Only these need a cell. */
    this.usedSensors = new Map();
    /** @type {Set<string>} */
    this.verbNames = new Set();
    /** @type {Map<string, Source>} */
    this.genes = new Map();
    /** @type {Map<string, Source>} */
    this.signals = new Map();
    /** @type {Map<string, NamedTree>} */
    this.trees = new Map();
    /** Whether a `use` stands for its whole tree. Until the named trees prove sound, it is one node. */
    this.expanding = false;
    /** @type {Map<string, Action>} */
    this.actions = new Map();
    /** @type {number[]} */
    this.cells = [];
    this.nodeCount = 0;
    for (const id of CORE_GENES) this.genes.set(id, this.newSource("gene", id, DEFAULT_GENE));
    this.cells[RESULT_CELL] = 0;
  }

  /**
   * @param {number} initial
   * @param {number} [count]
   * @returns {number} The index of the first new cell.
   */
  newCells(initial, count = 1) {
    for (let i = 0; i < count; i++) this.cells.push(initial);
    return this.cells.length - count;
  }

  /**
   * @param {string} key
   * @param {string} name
   * @param {number} initial
   * @returns {Source}
   */
  newSource(key, name, initial, sense = NO_SOURCE.sense) {
    return { key, name, cell: this.newCells(initial), sense, slot: 0 };
  }

  /**
   * @param {Input} input
   * @returns {Plan}
   */
  readProfile(input) {
    if (input.format === SECOND_FORMAT) this.grammar = SECOND_GRAMMAR;
    const { format, profile: keys, later } = this.grammar;
    if (!input.versionedObject(keys, undefined, later.profile)) input.finish();
    for (const note of PROFILE_NOTES) input.key(note, "").text();
    for (const gene of input.key("genes", []).list(0, MAX_DECLARATIONS)) this.declareGene(gene);
    const temperature = input.key("temperature", DEFAULT_TEMPERATURE).number(0, MAX_NUMBER);
    const cadence = input.key("cadence", DEFAULT_CADENCE).number(0, MAX_NUMBER);
    const signalList = input.key("signals", []).list(0, MAX_DECLARATIONS);
    const signals = signalList.flatMap((signal) => this.declareSignal(signal) ?? []);
    if (this.hasAdded(input, "trees")) this.declareTrees(input.key("trees"));
    for (const action of input.key("actions").list(1, MAX_DECLARATIONS)) this.declareAction(action);
    const actions = Array.from(this.actions.values());
    return {
      format,
      temperature,
      cadence,
      genes: this.genes,
      signals,
      actions,
      actionsByName: this.actions,
      sensorNames: this.numberSensors(),
      verbNames: this.verbNames,
      readingCells: Array.from(this.usedSensors.values(), (sensor) => sensor.cell),
      blankCells: this.cells,
      scores: Array.from(actions, () => GATED),
      spareCall: null,
    };
  }

  /** Gives each used sensor its slot, and returns their names in that order. */
  numberSensors() {
    const names = Array.from(this.usedSensors.keys()).sort();
    for (let slot = 0; slot < names.length; slot++) {
      /** @type {Source} */ (this.usedSensors.get(names[slot])).slot = slot;
    }
    return names;
  }

  /**
   * Whether an object has a key that format 2 adds, and the profile is of that format.
   * @param {Input} owner
   * @param {string} key
   */
  hasAdded(owner, key) {
    return this.grammar === SECOND_GRAMMAR && owner.key(key).present;
  }

  /** @param {Input} input */
  declareGene(input) {
    if (!input.object(["id", "default", "description"])) return;
    const idInput = input.key("id");
    const id = idInput.newName(this.genes);
    const fallback = input.key("default", DEFAULT_GENE).number(0, 1);
    input.key("description", "").text();
    if (!idInput.bad) this.genes.set(id, this.newSource("gene", id, fallback));
  }

  /**
   * @param {Input} input
   * @returns {Signal | null}
   */
  declareSignal(input) {
    if (!input.object(this.grammar.signal, this.grammar.later.signal)) return null;
    const nameInput = input.key("name");
    const source = this.newSource("signal", nameInput.newName(this.signals), 0);
    if (!nameInput.bad) this.signals.set(source.name, source);
    return {
      source,
      sensor: this.readSensor(input.key("sensor")),
      base: input.key("base").number(0, MAX_NUMBER),
      rise: this.hasAdded(input, "rise") ? input.key("rise").number(0, MAX_NUMBER) : NO_RISE,
      gene: this.readSource(input, "gene"),
      gain: input.key("gain").number(),
      decayCell: this.newCells(NaN),
    };
  }

  /**
   * Reads the named trees as they are written, and measures them without expanding any (11.4).
   * @param {Input} input
   */
  declareTrees(input) {
    const names = isObject(input.value) ? Object.keys(input.value) : [];
    if (names.length > MAX_DECLARATIONS) {
      input.report(`must have from 0 to ${MAX_DECLARATIONS} items`);
      return;
    }
    for (const name of names.filter((key) => NAME.test(key)).sort(byIdOrder)) {
      this.trees.set(name, { place: input.key(name), nodes: [], root: null, size: 0, height: 0 });
    }
    input.map((written) => this.readNamedTree(written));
    if (!input.soundSoFar) return;
    checkNamedTrees(Array.from(this.trees.values()));
    this.expanding = true;
  }

  /**
   * Reads a named tree, whose nodes are counted apart from all others.
   * @param {Input} input
   */
  readNamedTree(input) {
    const { nodes } = /** @type {NamedTree} */ (this.trees.get(String(input.step)));
    this.readNode(input, nodes, null, 1);
    this.nodeCount = 0;
  }

  /** @param {Input} input */
  declareAction(input) {
    if (!input.object(this.grammar.action, this.grammar.later.action)) return;
    const nameInput = input.key("name");
    const name = nameInput.newName(this.actions);
    input.key("description", "").text();
    const target = input.key("target");
    const cools = this.hasAdded(input, "cooldown");
    /** @type {Action} */
    const action = {
      name,
      gene: this.readSource(input, "gene"),
      gate: this.readGate(input.key("gate", [])),
      target: target.present ? this.readSensor(target) : null,
      smell: this.readValue(input.key("smell", 0), 0, 1),
      demand: this.readValue(input.key("demand", 0), 0, 1),
      personal: this.readValue(input.key("personal", 1), 0, MAX_FACTOR),
      bias: this.readValue(input.key("bias", 1), 0, MAX_FACTOR),
      hold: input.key("hold", false).boolean(),
      decideOnEnd: input.key("decideOnEnd", false).boolean(),
      cooldown: cools ? this.readValue(input.key("cooldown"), 0, MAX_NUMBER) : null,
      readyAtCell: cools ? this.newCells(0) : NO_CELL,
      nodes: [],
      shape: null,
      termsCell: this.newCells(0, TERM_CELLS),
    };
    if (!nameInput.bad) this.actions.set(name, action);
    const tree = input.key("tree");
    if (tree.present) {
      this.readNode(tree, action.nodes, null, 1);
    } else {
      const root = this.newNode(tree, action.nodes, null, 1);
      if (!nameInput.bad) root.verb = this.readVerb(nameInput);
    }
    for (const node of action.nodes) this.giveCells(node);
  }

  /** @param {TreeNode} node */
  giveCells(node) {
    node.stateCell = this.newCells(IDLE);
    node.progressCell = this.newCells(0);
    if (node.kind === "cooldown") node.readyAtCell = this.newCells(0);
  }

  /**
   * @param {Input} owner An object with a source key.
   * @param {string} key That key.
   */
  readSource(owner, key) {
    if (key === "sensor") return this.readSensor(owner.key(key));
    return owner.key(key).lookUp(key, key === "gene" ? this.genes : this.signals) ?? NO_SOURCE;
  }

  /** @param {Input} input */
  readSensor(input) {
    const sense = input.lookUp("sensor", this.sensors);
    if (sense === null) return NO_SOURCE;
    const name = input.value;
    const source = this.usedSensors.get(name) ?? this.newSource("sensor", name, UNREAD, sense);
    this.usedSensors.set(name, source);
    return source;
  }

  /** @param {Input} input */
  readVerb(input) {
    const verb = input.lookUp("verb", this.verbs) ?? NO_VERB;
    this.verbNames.add(verb.name);
    return verb;
  }

  /**
   * The range applies to a constant.
   * @param {Input} input
   * @returns {Value}
   */
  readValue(input, min = -MAX_NUMBER, max = MAX_NUMBER, kinds = this.grammar.value) {
    if (typeof input.value === "number") return constant(input.number(min, max));
    if (!input.expect(isObject(input.value), "a number or an object")) return NO_VALUE;
    const key = input.variant(kinds, this.grammar.later.value);
    if (key === null) return NO_VALUE;
    if (key === "product") return this.readProduct(input.key(key));
    const source = this.readSource(input, key);
    const curve = this.hasAdded(input, "curve") ? readCurve(input.key("curve")) : null;
    return {
      source,
      scale: input.key("scale", 1).number(),
      offset: input.key("offset", 0).number(),
      curve,
      factors: null,
      plain: curve === null,
    };
  }

  /**
   * @param {Input} input The list of its values.
   * @returns {Value}
   */
  readProduct(input) {
    const factors = input
      .list(2, MAX_FACTORS)
      .map((factor) => this.readValue(factor, -MAX_NUMBER, MAX_NUMBER, FACTOR_KINDS));
    return { source: NO_SOURCE, scale: NaN, offset: NaN, curve: null, factors, plain: false };
  }

  /**
   * A value that has to be whole if it is a constant.
   * @param {Input} input
   * @param {number} min
   * @param {number} max
   */
  readCount(input, min, max) {
    return typeof input.value === "number"
      ? constant(input.whole(min, max))
      : this.readValue(input);
  }

  /**
   * @param {Input} input
   * @returns {Test}
   */
  readTest(input, kinds = this.grammar.test) {
    const key = input.variant(kinds, this.grammar.later.test);
    if (key === null) return NO_TEST;
    if (key === "any") return this.readAny(input.key(key));
    const below = input.key("below");
    const above = input.key("above", below.present ? undefined : 0);
    return {
      source: this.readSource(input, key),
      above: above.present ? this.readValue(above) : null,
      below: below.present ? this.readValue(below) : null,
      any: null,
    };
  }

  /**
   * @param {Input} input The list of its tests.
   * @returns {Test}
   */
  readAny(input) {
    const any = input.list(2, MAX_TESTS).map((test) => this.readTest(test, TEST_KINDS));
    return { source: NO_SOURCE, above: null, below: null, any };
  }

  /** @param {Input} input */
  readGate(input) {
    if (isObject(input.value)) return [this.readTest(input)];
    if (!input.expect(Array.isArray(input.value), "an object or a list")) return [];
    return input.list(0, MAX_TESTS).map((test) => this.readTest(test));
  }

  /**
   * Adds a blank node to a tree. Passing a limit ends all reading, which bounds the recursion even
   * for an object that contains itself.
   * @param {Input} input
   * @param {TreeNode[]} tree
   * @param {TreeNode | null} parent
   * @param {number} depth
   */
  newNode(input, tree, parent, depth) {
    if (depth > MAX_TREE_DEPTH) input.report(TOO_DEEP);
    else if (++this.nodeCount > MAX_NODES) input.report(TOO_MANY_NODES);
    if (input.bad) input.finish();
    return appendNode(tree, parent);
  }

  /**
   * The tree to copy in place of a node, if that is a `use` with no problem.
   * @param {Input} input
   */
  treeToCopy(input) {
    const hasOneKey = isObject(input.value) && Object.keys(input.value).length === 1;
    return hasOneKey ? this.trees.get(input.key("use").value) : undefined;
  }

  /**
   * @param {Input} input
   * @param {TreeNode[]} tree
   * @param {TreeNode | null} parent
   * @param {number} depth
   */
  readNode(input, tree, parent, depth) {
    const named = this.expanding ? this.treeToCopy(input) : undefined;
    if (named?.root) {
      this.nodeCount += named.size;
      checkExtent(input, depth - 1 + named.height, this.nodeCount);
      copyNode(named.root, tree, parent);
      return;
    }
    const node = this.newNode(input, tree, parent, depth);
    const kind = input.variant(this.grammar.node, this.grammar.later.node);
    if (kind === null) return;
    node.kind = kind;
    node.tick = TICKERS[kind];
    const own = input.key(kind);
    for (const child of childrenOf(kind, own)) this.readNode(child, tree, node, depth + 1);
    this.readNodeSettings(node, input, own);
  }

  /**
   * Reads all of a node but its children.
   * @param {TreeNode} node
   * @param {Input} input
   * @param {Input} own The value of the key that gives its kind.
   */
  readNodeSettings(node, input, own) {
    switch (node.kind) {
      case "verb":
        node.verb = this.readVerb(own);
        for (const arg of input.key("args", []).list(0, MAX_ARGS)) {
          node.args.push(this.readValue(arg));
        }
        break;
      case "condition":
        node.test = this.readTest(own);
        break;
      case "sequence":
      case "selector":
        node.reactive = input.key("reactive", false).boolean();
        break;
      case "parallel": {
        const count = own.bad ? MAX_NODES : node.children.length;
        node.amount = this.readCount(input.key("need", count), 1, count);
        break;
      }
      case "repeat":
        node.endless = !input.key("times").present;
        node.amount = this.readCount(input.key("times", 0), 0, MAX_NUMBER);
        break;
      case "wait":
        node.amount = this.readValue(own, 0, MAX_NUMBER);
        break;
      case "cooldown":
      case "timeout":
        node.amount = this.readValue(input.key("seconds"), 0, MAX_NUMBER);
        break;
      case "use":
        node.used = own.lookUp("tree", this.trees);
        break;
    }
  }
}

/**
 * @param {string} kind
 * @param {Input} own The value of the key that gives a node's kind.
 */
function childrenOf(kind, own) {
  if (kind === "verb" || kind === "condition" || kind === "wait" || kind === "use") return [];
  if (kind === "sequence" || kind === "selector" || kind === "parallel") {
    return own.list(1, MAX_NODES);
  }
  return [own];
}

/**
 * Adds a blank node to a tree.
 * @param {TreeNode[]} tree
 * @param {TreeNode | null} parent
 */
function appendNode(tree, parent) {
  const node = new TreeNode(parent, tree.length);
  tree.push(node);
  parent?.children.push(node);
  return node;
}

/**
 * @param {Input} input
 * @returns {Point[]}
 */
function readCurve(input) {
  let lastGoodX = -Infinity;
  return input.list(2, MAX_POINTS).flatMap((point) => {
    const [xInput, yInput] = point.list(2, 2);
    if (point.bad) return [];
    const x = xInput.number();
    if (x <= lastGoodX) xInput.report("must be greater than the x before it");
    if (!xInput.bad) lastGoodX = x;
    return { x, y: yInput.number() };
  });
}

// -------------------------------------------------------------------------------------------------
// Named trees (11.4)
// -------------------------------------------------------------------------------------------------

/**
 * @typedef {object} NamedTree
 * @property {Input} place
 * @property {TreeNode[]} nodes As written, in preorder. Each `use` is one of them.
 * @property {TreeNode | null} root What it starts with once expanded. Null until it is measured.
 * @property {number} size How many nodes it expands to, which may be Infinity.
 * @property {number} height How many nodes deep it expands.
 */

/**
 * Measures every tree, or ends all reading at one that uses itself or expands past a limit.
 * @param {NamedTree[]} trees In id order, and with no problem as written.
 */
function checkNamedTrees(trees) {
  const uses = new Map(
    trees.map((tree) => [tree, new Set(tree.nodes.flatMap(({ used }) => used ?? []))]),
  );
  for (const tree of trees) {
    // The walk of a Set takes in whatever is added during it.
    const reached = new Set(uses.get(tree));
    for (const other of reached) for (const used of uses.get(other) ?? []) reached.add(used);
    if (reached.has(tree)) tree.place.report("uses itself");
    tree.place.finish();
  }
  for (const tree of trees) {
    measure(tree);
    checkExtent(tree.place, tree.height, tree.size);
  }
}

/**
 * Fills in a tree's root, size and height. It recurses by tree and not by node, to spare the stack.
 * @param {NamedTree} tree One that leads to no cycle.
 */
function measure(tree) {
  if (tree.root !== null) return;
  /** @type {number[]} By node number. */
  const depths = [];
  for (const { parent, used } of tree.nodes) {
    if (used !== null) measure(used);
    const nodesAbove = parent === null ? 0 : depths[parent.number];
    depths.push(nodesAbove + 1);
    tree.size += used?.size ?? 1;
    tree.height = Math.max(tree.height, nodesAbove + (used?.height ?? 1));
  }
  tree.root = expanded(tree.nodes[0]);
}

/**
 * The node itself, or for a `use` the root of its tree, which has been measured.
 * @param {TreeNode} node
 */
function expanded(node) {
  return node.used?.root ?? node;
}

/**
 * Ends all reading if expanding would pass a limit.
 * @param {Input} place
 * @param {number} height
 * @param {number} size
 */
function checkExtent(place, height, size) {
  if (height > MAX_TREE_DEPTH) place.report(TOO_DEEP);
  else if (size > MAX_NODES) place.report(TOO_MANY_NODES);
  if (place.bad) place.finish();
}

/**
 * Adds a copy of a node, and of all that is under it, to a tree. Copies share values and tests.
 * @param {TreeNode} original Not a `use`.
 * @param {TreeNode[]} tree
 * @param {TreeNode | null} parent
 */
function copyNode(original, tree, parent) {
  const copy = appendNode(tree, parent);
  Object.assign(copy, original, { parent, number: copy.number, children: [] });
  for (const child of original.children) copyNode(expanded(child), tree, copy);
}

// -------------------------------------------------------------------------------------------------
// Fingerprints and shapes (3.5, 11.5)
//
// Each function gives the words of one part, with a space between them.
// -------------------------------------------------------------------------------------------------

/**
 * Refuses a profile of format 2 whose words are too long to hash (11.4).
 * @param {Plan} plan
 */
function fingerprintOf(plan) {
  const extraGenes = Array.from(plan.genes.values()).slice(CORE_GENES.length);
  const wordsOfNode = sharedNodeWords();
  const parts = [
    numberWord(plan.temperature),
    numberWord(plan.cadence),
    ...extraGenes.map((gene) => `gene ${gene.name} ${numberWord(plan.blankCells[gene.cell])}`),
    ...plan.signals.map(signalWords),
    ...plan.actions.flatMap((action) => [actionWords(action), ...action.nodes.map(wordsOfNode)]),
  ];
  const bytes = parts.reduce((total, part) => total + part.length + 1, 0);
  if (plan.format === SECOND_FORMAT && bytes > MAX_FINGERPRINT_BYTES) {
    throw new Refusal("profile: is too large once its named trees are expanded");
  }
  return hashWords(parts);
}

/** @param {Action} action */
function shapeOf(action) {
  if (action.shape === null) action.shape = hashWords(action.nodes.map(shapeWords));
  return action.shape;
}

/** @param {string[]} parts */
function hashWords(parts) {
  return fnv1a(`${parts.join(" ")} `);
}

/**
 * A `nodeWords` that works out one text for all the copies of a node.
 * @returns {(node: TreeNode) => string}
 */
function sharedNodeWords() {
  const known = new Map();
  return (node) => {
    if (node.original === node) return nodeWords(node);
    if (!known.has(node.original)) known.set(node.original, nodeWords(node));
    return known.get(node.original);
  };
}

const BITS = new DataView(new ArrayBuffer(8));

/** The words of the two numbers that most of a profile's are. A Map takes -0 for 0, as 3.5 does. */
const COMMON_WORDS = new Map([0, 1].map((number) => [number, bitsWord(number)]));

/** @param {number} number */
function numberWord(number) {
  return COMMON_WORDS.get(number) ?? bitsWord(number);
}

/** @param {number} number */
function bitsWord(number) {
  BITS.setFloat64(0, number);
  const half = (/** @type {number} */ at) => BITS.getUint32(at).toString(16).padStart(8, "0");
  return half(0) + half(4);
}

/** @param {boolean} flag */
function flagWord(flag) {
  return flag ? "1" : "0";
}

/** @param {Signal} signal */
function signalWords({ source, sensor, base, rise, gene, gain }) {
  const words = ["signal", source.name, sensor.name, numberWord(base), gene.name, numberWord(gain)];
  if (rise !== NO_RISE) words.push("rise", numberWord(rise));
  return words.join(" ");
}

/**
 * Leaves out the tree, which comes next.
 * @param {Action} action
 */
function actionWords(action) {
  return [
    `action ${action.name} ${action.gene.name} ${action.gate.length}`,
    ...action.gate.map(testWords),
    action.target?.name ?? "-",
    ...[action.smell, action.demand, action.personal, action.bias].map(valueWords),
    flagWord(action.hold),
    flagWord(action.decideOnEnd),
    ...(action.cooldown === null ? [] : ["cools", valueWords(action.cooldown)]),
  ].join(" ");
}

/**
 * @param {Value | null} value
 * @returns {string}
 */
function valueWords(value) {
  if (value === null) return "-";
  const { source, scale, offset, curve, factors } = value;
  if (source === null) return numberWord(offset);
  if (factors !== null) return listWords("product", factors.map(valueWords));
  const curveWords = curve === null ? "" : ` ${listWords("curve", curve.map(pointWords))}`;
  return `${source.key} ${source.name}${curveWords} ${numberWord(scale)} ${numberWord(offset)}`;
}

/** @param {Point} point */
function pointWords({ x, y }) {
  return `${numberWord(x)} ${numberWord(y)}`;
}

/**
 * @param {string} key
 * @param {string[]} items The words of each.
 */
function listWords(key, items) {
  return [key, items.length, ...items].join(" ");
}

/**
 * @param {Test} test
 * @returns {string}
 */
function testWords({ source, above, below, any }) {
  if (any !== null) return listWords("any", any.map(testWords));
  return `${source.key} ${source.name} ${valueWords(above)} ${valueWords(below)}`;
}

/**
 * Leaves out the children, which come next in preorder.
 * @param {TreeNode} node
 */
function nodeWords(node) {
  switch (node.kind) {
    case "verb":
      return ["verb", node.verb.name, node.args.length, ...node.args.map(valueWords)].join(" ");
    case "condition":
      return `condition ${testWords(node.test)}`;
    case "sequence":
    case "selector":
      return `${node.kind} ${flagWord(node.reactive)} ${node.children.length}`;
    case "parallel":
      return `parallel ${valueWords(node.amount)} ${node.children.length}`;
    case "inverter":
      return "inverter";
    default:
      return `${node.kind} ${node.endless ? "-" : valueWords(node.amount)}`;
  }
}

/** @param {TreeNode} node */
function shapeWords(node) {
  switch (node.kind) {
    case "verb":
      return `verb ${node.verb.name}`;
    case "sequence":
    case "selector":
    case "parallel":
      return `${node.kind} ${node.children.length}`;
    case "repeat":
      return `repeat ${flagWord(!node.endless)}`;
    default:
      return node.kind;
  }
}

// -------------------------------------------------------------------------------------------------
// The state of a brain, and its readings (5.1, 5.2, 3.2, 11.2)
// -------------------------------------------------------------------------------------------------

/** All the state behind a Brain. */
class Mind {
  /**
   * @param {Profile<any>} profile
   * @param {Genome} genome Checked, with its keys in id order.
   * @param {number} salt
   * @param {any} agent
   */
  constructor(profile, genome, salt, agent) {
    const plan = profile._plan;
    const seed = seedOf(genome, salt);
    this.plan = plan;
    this.agent = agent;
    this.cells = plan.blankCells.slice();
    this.timer = plan.cadence * new Stream(seed ^ 0x85ebca6b).draw();
    this.clock = 0;
    /** The dt for which the signals' decays were worked out. */
    this.decayDt = NaN;
    /** Whether any sensor's cell holds a reading. */
    this.hasReadings = false;
    this.beat = false;
    this.asked = true;
    this.order = "";
    /** @type {Action | null} */
    this.intent = null;
    this.intentTarget = NO_TARGET;
    /** @type {Action | null} */
    this.active = null;
    this.activeTarget = NO_TARGET;
    this.status = IDLE;
    /** True while thinking, acting or halting, when the game's code may call back in. */
    this.busy = false;
    this.haltPending = false;
    /** @type {Track | null} Where the next think, act or halt is recorded. */
    this.track = null;
    /** @type {Track | null} Where the one under way is, whatever has become of `track` since. */
    this.openTrack = null;
    this.decisionStream = new Stream(seed);
    this.verbStream = new Stream(seed ^ 0x9e3779b9);
    this.decisions = 0;
    this.nanReadings = 0;
    /** The draw of the last decision, or NaN if there is none to explain. */
    this.lastDraw = NaN;
    /** The order that stood at the last decision. */
    this.lastOrder = "";
    this.profile = profile;
    this.genome = genome;
    this.salt = salt;
    this.seed = seed;
    /** What the last resume or reload dropped. */
    this.dropped = NO_NAMES;
    for (const id of Object.keys(genome)) {
      const gene = plan.genes.get(id);
      if (gene !== undefined) this.cells[gene.cell] = genome[id];
    }
  }
}

// The core genes take the first cells, in order.
const TEAMWORK_CELL = CORE_GENES.indexOf("teamwork");
const LEADERSHIP_CELL = CORE_GENES.indexOf("leadership");
/** The next cell passes on the result of a curve or a product, which returning it would box. */
const RESULT_CELL = CORE_GENES.length;

/**
 * The cell that holds a source's value, after calling it if it is an unread sensor. Returning the
 * value itself would box a number wherever the engine does not inline this.
 * @param {Mind} mind
 * @param {Source} source
 */
function freshCell(mind, source) {
  if (Number.isNaN(mind.cells[source.cell])) takeReading(mind, source);
  return source.cell;
}

/**
 * @param {Mind} mind
 * @param {Source} sensor
 */
function takeReading(mind, { sense, cell, slot }) {
  const sensed = sense(mind.agent);
  // V8 makes a real call of Number, so it is kept for what is not one already.
  const reading = typeof sensed === "number" ? sensed : Number(sensed);
  if (mind.openTrack !== null) mind.openTrack.tape.putReading(slot, reading);
  const isNumber = !Number.isNaN(reading);
  if (!isNumber) mind.nanReadings++;
  mind.cells[cell] = isNumber ? reading : 0;
  mind.hasReadings = true;
}

/** @param {Mind} mind */
function forgetReadings(mind) {
  if (!mind.hasReadings) return;
  mind.hasReadings = false;
  const { cells } = mind;
  const { readingCells } = mind.plan;
  for (let i = 0; i < readingCells.length; i++) cells[readingCells[i]] = UNREAD;
}

/**
 * @param {Mind} mind
 * @param {Value} value
 */
function evaluate(mind, value) {
  if (value.source === null) return value.offset;
  if (!value.plain) return mind.cells[workOut(mind, value)];
  return mind.cells[freshCell(mind, value.source)] * value.scale + value.offset;
}

/**
 * Evaluates a value with a curve, or a product.
 * @param {Mind} mind
 * @param {Value} value
 * @returns {number} The cell that holds the result, until the next call.
 */
function workOut(mind, value) {
  const { cells } = mind;
  const { source, curve, factors } = value;
  if (factors !== null) {
    multiply(mind, factors);
  } else if (source !== null && curve !== null) {
    followCurve(cells, freshCell(mind, source), curve);
    cells[RESULT_CELL] = cells[RESULT_CELL] * value.scale + value.offset;
  }
  return RESULT_CELL;
}

/**
 * Puts the product of some values in RESULT_CELL.
 * @param {Mind} mind
 * @param {Value[]} factors
 */
function multiply(mind, factors) {
  let product = 1;
  for (let i = 0; i < factors.length; i++) product *= evaluate(mind, factors[i]);
  mind.cells[RESULT_CELL] = product;
}

/**
 * Puts a curve's y in RESULT_CELL.
 * @param {number[]} cells
 * @param {number} xCell
 * @param {Point[]} curve
 */
function followCurve(cells, xCell, curve) {
  const x = cells[xCell];
  let next = 1;
  while (next < curve.length && curve[next].x <= x) next++;
  const { x: x0, y: y0 } = curve[next - 1];
  if (x <= x0 || next === curve.length) {
    cells[RESULT_CELL] = y0;
  } else {
    const { x: x1, y: y1 } = curve[next];
    cells[RESULT_CELL] = y0 + (y1 - y0) * ((x - x0) / (x1 - x0));
  }
}

/**
 * @param {Mind} mind
 * @param {Test} test
 * @returns {boolean}
 */
function passes(mind, { source, above, below, any }) {
  if (any !== null) return passesAny(mind, any);
  const reading = mind.cells[freshCell(mind, source)];
  // Most bounds are constants, which a call of `evaluate` may box.
  if (above !== null) {
    const bound = above.source === null ? above.offset : evaluate(mind, above);
    if (!(reading > bound)) return false;
  }
  return below === null || reading < (below.source === null ? below.offset : evaluate(mind, below));
}

/**
 * @param {Mind} mind
 * @param {Test[]} tests
 */
function passesAny(mind, tests) {
  for (let i = 0; i < tests.length; i++) if (passes(mind, tests[i])) return true;
  return false;
}

/**
 * @param {Mind} mind
 * @param {Action} action
 */
function isOpen(mind, { gate, readyAtCell }) {
  if (readyAtCell !== NO_CELL && mind.cells[readyAtCell] > mind.clock) return false;
  for (let i = 0; i < gate.length; i++) if (!passes(mind, gate[i])) return false;
  return true;
}

// -------------------------------------------------------------------------------------------------
// Trees (4)
// -------------------------------------------------------------------------------------------------

/**
 * Ticks one kind of node, and gives RUNNING, SUCCESS or FAILURE.
 * @typedef {(mind: Mind, node: TreeNode, dt: number, entering: boolean) => number} Ticker
 */

/** @type {Record<string, Ticker>} */
const TICKERS = {
  verb: tickVerb,
  condition: (mind, node) => (passes(mind, node.test) ? SUCCESS : FAILURE),
  sequence: (mind, node, dt, entering) => tickInTurn(mind, node, dt, entering, SUCCESS),
  selector: (mind, node, dt, entering) => tickInTurn(mind, node, dt, entering, FAILURE),
  parallel: tickParallel,
  inverter: tickInverter,
  repeat: tickRepeat,
  wait: tickWait,
  cooldown: tickCooldown,
  timeout: tickTimeout,
};

/**
 * @param {Mind} mind
 * @param {TreeNode} node
 * @param {number} dt
 */
function tickNode(mind, node, dt) {
  const { cells } = mind;
  const entering = cells[node.stateCell] !== RUNNING;
  // Set beforehand, so that if the game's code throws, the tree can still be halted and saved (5.7).
  if (node.parent !== null) cells[node.parent.stateCell] = RUNNING;
  const result = node.tick(mind, node, dt, entering);
  cells[node.stateCell] = RUNNING;
  if (result !== RUNNING) {
    cells[node.stateCell] = IDLE;
    cells[node.progressCell] = 0;
  }
  return result;
}

/**
 * @param {Mind} mind
 * @param {TreeNode} node
 */
function haltNode(mind, node) {
  const { cells } = mind;
  const wasRunning = cells[node.stateCell] === RUNNING;
  // In this order, a halt that throws leaves the verbs that have yet to be told within reach (5.7).
  if (wasRunning) haltChildren(mind, node, 0);
  cells[node.stateCell] = IDLE;
  cells[node.progressCell] = 0;
  if (!wasRunning) return;
  if (node.verb !== NO_VERB) mind.openTrack?.tape.put(TAG_HALTED, node.number);
  const { halt } = node.verb;
  if (halt !== null) halt(mind.agent, mind.activeTarget);
}

/**
 * @param {Mind} mind
 * @param {TreeNode} node
 * @param {number} from The index of the first child to halt.
 */
function haltChildren(mind, { children }, from) {
  for (let i = from; i < children.length; i++) {
    if (mind.cells[children[i].stateCell] !== IDLE) haltNode(mind, children[i]);
  }
}

/** The Call that verbs are given. The brains of a profile pass one around. */
class VerbCall {
  /** @param {Stream} stream */
  constructor(stream) {
    this.dt = 0;
    this.first = false;
    this.target = NO_TARGET;
    /** @type {number[]} */
    this.args = [];
    this._stream = stream;
    /** @type {number[][]} An array for each count of args, since resizing one would allocate. */
    this._argsByCount = [];
  }

  random() {
    return this._stream.draw();
  }

  /** @param {number} count */
  _argsFor(count) {
    const arrays = this._argsByCount;
    while (arrays.length <= count) arrays.push(Array.from(arrays, () => NaN));
    return arrays[count];
  }
}

/** @type {Ticker} */
function tickVerb(mind, node, dt, entering) {
  const { plan } = mind;
  // The spare is out if a verb is ticking another brain, and that verb still needs its own.
  const call = plan.spareCall ?? new VerbCall(mind.verbStream);
  plan.spareCall = null;
  const args = call._argsFor(node.args.length);
  for (let i = 0; i < args.length; i++) args[i] = evaluate(mind, node.args[i]);
  call.dt = dt;
  call.first = entering;
  call.target = mind.activeTarget;
  call.args = args;
  call._stream = mind.verbStream;
  const { run } = node.verb;
  const { openTrack } = mind;
  if (openTrack !== null) openTrack.foldArgs(args);
  const status = statusOf(run(mind.agent, call));
  plan.spareCall = call;
  if (openTrack !== null) openTrack.putVerb(node, entering, status);
  return status;
}

/** @param {unknown} result What a verb returned. */
function statusOf(result) {
  if (result === "running") return RUNNING;
  return result === "success" ? SUCCESS : FAILURE;
}

/**
 * Ticks a sequence or a selector.
 * @param {Mind} mind
 * @param {TreeNode} node
 * @param {number} dt
 * @param {boolean} entering
 * @param {number} onward The result after which the next child has its turn.
 */
function tickInTurn(mind, node, dt, entering, onward) {
  const { children } = node;
  const start = entering || node.reactive ? 0 : childToResume(mind, node);
  for (let i = start; i < children.length; i++) {
    const result = tickNode(mind, children[i], dt);
    if (result !== onward) {
      haltChildren(mind, node, i + 1);
      return result;
    }
  }
  return onward;
}

/**
 * The index of the first running child, or 0 if there is none.
 * @param {Mind} mind
 * @param {TreeNode} node
 */
function childToResume({ cells }, { children }) {
  for (let i = 0; i < children.length; i++) if (cells[children[i].stateCell] === RUNNING) return i;
  return 0;
}

/** @type {Ticker} */
function tickParallel(mind, node, dt, entering) {
  const { cells } = mind;
  const { children } = node;
  if (entering) {
    cells[node.progressCell] = Math.floor(clamp(evaluate(mind, node.amount), 1, children.length));
  }
  const need = cells[node.progressCell];
  let successes = countChildren(mind, node, SUCCESS);
  let failures = countChildren(mind, node, FAILURE);
  for (let i = 0; i < children.length; i++) {
    const { stateCell } = children[i];
    if (cells[stateCell] === IDLE || cells[stateCell] === RUNNING) {
      const result = tickNode(mind, children[i], dt);
      cells[stateCell] = result;
      if (result === SUCCESS) successes++;
      if (result === FAILURE) failures++;
    }
    if (successes >= need || failures > children.length - need) {
      haltChildren(mind, node, 0);
      return successes >= need ? SUCCESS : FAILURE;
    }
  }
  return RUNNING;
}

/**
 * @param {Mind} mind
 * @param {TreeNode} node
 * @param {number} state
 */
function countChildren({ cells }, { children }, state) {
  let count = 0;
  for (let i = 0; i < children.length; i++) if (cells[children[i].stateCell] === state) count++;
  return count;
}

/** @type {Ticker} */
function tickInverter(mind, node, dt) {
  const result = tickNode(mind, node.children[0], dt);
  if (result === RUNNING) return RUNNING;
  return result === SUCCESS ? FAILURE : SUCCESS;
}

/** @type {Ticker} */
function tickRepeat(mind, node, dt, entering) {
  const { cells } = mind;
  if (entering && !node.endless) {
    cells[node.progressCell] = Math.floor(amountOf(mind, node));
    if (cells[node.progressCell] === 0) return SUCCESS;
  }
  const result = tickNode(mind, node.children[0], dt);
  if (result === FAILURE) return FAILURE;
  if (result === RUNNING || node.endless) return RUNNING;
  cells[node.progressCell] -= 1;
  return cells[node.progressCell] <= 0 ? SUCCESS : RUNNING;
}

/** @type {Ticker} */
function tickWait(mind, node, dt, entering) {
  const { cells } = mind;
  if (entering) cells[node.progressCell] = amountOf(mind, node);
  cells[node.progressCell] -= dt;
  return cells[node.progressCell] <= 0 ? SUCCESS : RUNNING;
}

/** @type {Ticker} */
function tickTimeout(mind, node, dt, entering) {
  const { cells } = mind;
  if (entering) cells[node.progressCell] = amountOf(mind, node);
  if (cells[node.progressCell] <= 0) {
    haltChildren(mind, node, 0);
    return FAILURE;
  }
  cells[node.progressCell] -= dt;
  return tickNode(mind, node.children[0], dt);
}

/** @type {Ticker} */
function tickCooldown(mind, node, dt, entering) {
  if (entering && mind.clock < mind.cells[node.readyAtCell]) return FAILURE;
  const result = tickNode(mind, node.children[0], dt);
  if (result === SUCCESS) mind.cells[node.readyAtCell] = mind.clock + amountOf(mind, node);
  return result;
}

/**
 * A node's duration, or its count of repeats.
 * @param {Mind} mind
 * @param {TreeNode} node
 */
function amountOf(mind, node) {
  return clamp(evaluate(mind, node.amount), 0, MAX_NUMBER);
}

// -------------------------------------------------------------------------------------------------
// Thinking, deciding and acting (5.3 to 5.6, 11.3)
// -------------------------------------------------------------------------------------------------

const BUSY = "brain: cannot be ticked or saved by its own sensors or verbs";

/**
 * Runs one half of a tick, then any halt that the game asked for during it.
 * @param {Mind} mind
 * @param {(mind: Mind, dt: number) => void} half
 * @param {number} dt
 */
function runHalf(mind, half, dt) {
  if (mind.busy) throw new Refusal(BUSY);
  mind.busy = true;
  try {
    half(mind, dt);
  } catch (error) {
    if (half === think || half === thinkRecorded) mind.asked = true;
    mind.openTrack?.abandon(mind);
    forgetReadings(mind);
    throw error;
  } finally {
    mind.busy = false;
    if (mind.haltPending) haltMind(mind);
  }
}

/**
 * @param {Mind} mind One that has a track.
 * @param {number} dt
 */
function thinkRecorded(mind, dt) {
  const track = /** @type {Track} */ (mind.track);
  track.openThink(mind, dt);
  think(mind, dt);
  track.foldSignals(mind);
  track.close(mind);
}

/**
 * @param {Mind} mind One that has a track.
 * @param {number} dt
 */
function actRecorded(mind, dt) {
  const track = /** @type {Track} */ (mind.track);
  track.openAct(mind, dt);
  act(mind, dt);
  track.close(mind);
}

/**
 * @param {Mind} mind
 * @param {number} dt
 */
function think(mind, dt) {
  forgetReadings(mind);
  stepSignals(mind, dt);
  keepCadence(mind, dt);
  if (needsDecision(mind)) decide(mind);
}

/**
 * @param {Mind} mind
 * @param {number} dt
 */
function stepSignals(mind, dt) {
  const { cells } = mind;
  const { signals } = mind.plan;
  if (dt !== mind.decayDt) workOutDecays(mind, dt);
  for (let i = 0; i < signals.length; i++) {
    const { source, sensor, rise, decayCell } = signals[i];
    const readingCell = freshCell(mind, sensor);
    if (rise !== NO_RISE) chooseDecay(cells, signals[i], dt);
    cells[source.cell] = leak(cells[source.cell], cells[readingCell], cells[decayCell]);
  }
}

/**
 * Works out the decay of each signal that has no `rise`. It lasts while the game repeats its dt.
 * @param {Mind} mind
 * @param {number} dt
 */
function workOutDecays(mind, dt) {
  const { cells } = mind;
  const { signals } = mind.plan;
  mind.decayDt = dt;
  for (let i = 0; i < signals.length; i++) {
    const { base, rise, gene, gain, decayCell } = signals[i];
    if (rise === NO_RISE) cells[decayCell] = decayOver(dt, signalTau(base, cells[gene.cell], gain));
  }
}

/**
 * Works out the decay of a signal that has a `rise`, for one step. Its sensor has been read.
 * @param {number[]} cells
 * @param {Signal} signal
 * @param {number} dt
 */
function chooseDecay(cells, { source, sensor, base, rise, gene, gain, decayCell }, dt) {
  const reading = cells[sensor.cell];
  const rising = clamp01(reading) > clamp01(cells[source.cell]);
  cells[decayCell] = decayOver(dt, signalTau(rising ? rise : base, cells[gene.cell], gain));
}

/**
 * @param {Mind} mind
 * @param {number} dt
 */
function keepCadence(mind, dt) {
  mind.timer -= dt;
  if (mind.timer > 0) return;
  const { cadence } = mind.plan;
  mind.beat = true;
  mind.timer = cadence === 0 ? 0 : cadence - (-mind.timer % cadence);
}

/** @param {Mind} mind */
function needsDecision(mind) {
  const { intent } = mind;
  if (mind.asked) return true;
  if (intent === null) return mind.beat;
  const holding = intent.hold && intentIsActive(mind) && mind.status === RUNNING;
  return (mind.beat && !holding) || !isOpen(mind, intent);
}

/** @param {Mind} mind */
function intentIsActive(mind) {
  return mind.intent === mind.active && mind.intentTarget === mind.activeTarget;
}

/** @param {Mind} mind */
function decide(mind) {
  const { actions, scores, temperature } = mind.plan;
  mind.asked = false;
  mind.beat = false;
  mind.decisions++;
  mind.lastDraw = NaN;
  mind.lastOrder = mind.order;
  // Every sensor is read before the shared scores are written, as one might tick another brain.
  for (let i = 0; i < actions.length; i++) gatherTerms(mind, actions[i]);
  scoreActions(mind, scores);
  weighScores(scores, temperature);
  mind.lastDraw = mind.decisionStream.draw();
  const index = pickWeighted(scores, mind.lastDraw);
  mind.openTrack?.foldProbabilities(scores);
  const picked = index < 0 ? null : actions[index];
  mind.intentTarget = picked === null ? NO_TARGET : targetOf(mind, picked);
  mind.intent = picked;
  mind.openTrack?.putDecision(mind, index);
}

/**
 * @param {Mind} mind
 * @param {Action} action
 */
function gatherTerms(mind, action) {
  const { cells } = mind;
  const at = action.termsCell;
  const open = isOpen(mind, action);
  cells[at + OPEN] = open ? 1 : 0;
  if (!open) return;
  cells[at + SMELL] = clamp01(evaluate(mind, action.smell));
  cells[at + DEMAND] = clamp01(evaluate(mind, action.demand));
  cells[at + PERSONAL] = clamp(evaluate(mind, action.personal), 0, MAX_FACTOR);
  cells[at + BIAS] = clamp(evaluate(mind, action.bias), 0, MAX_FACTOR);
}

/**
 * Scores every action from the terms that were last gathered.
 * @param {Mind} mind
 * @param {number[]} scores Receives the scores.
 */
function scoreActions(mind, scores) {
  const { cells } = mind;
  const { actions } = mind.plan;
  for (let i = 0; i < actions.length; i++) {
    const at = actions[i].termsCell;
    scores[i] = GATED;
    if (cells[at + OPEN] === 0) continue;
    scores[i] = scoreClamped(
      cells[actions[i].gene.cell],
      orderTerm(mind, actions[i]),
      cells[at + SMELL],
      cells[at + DEMAND],
      cells[at + PERSONAL],
      cells[at + BIAS],
    );
  }
}

/**
 * @param {Mind} mind
 * @param {Action} action
 */
function orderTerm(mind, action) {
  return action.name === mind.lastOrder ? orderStrength(mind.cells[TEAMWORK_CELL]) : 0;
}

/**
 * @param {Mind} mind
 * @param {Action} action
 */
function targetOf(mind, action) {
  if (action.target === null) return NO_TARGET;
  const reading = mind.cells[freshCell(mind, action.target)];
  return reading < 0 ? NO_TARGET : Math.min(reading, MAX_INT32) | 0;
}

/**
 * @param {Mind} mind
 * @param {number} dt
 */
function act(mind, dt) {
  const { intent } = mind;
  mind.clock += dt;
  if (!intentIsActive(mind)) {
    haltActiveTree(mind);
    mind.active = intent;
    mind.activeTarget = mind.intentTarget;
  }
  mind.status = intent === null ? IDLE : tickNode(mind, intent.nodes[0], dt);
  if (intent?.decideOnEnd && mind.status !== RUNNING) mind.asked = true;
  if (intent?.cooldown && mind.status === SUCCESS) startCooling(mind, intent, intent.cooldown);
  forgetReadings(mind);
}

/**
 * @param {Mind} mind
 * @param {Action} action
 * @param {Value} seconds
 */
function startCooling(mind, action, seconds) {
  mind.cells[action.readyAtCell] = mind.clock + clamp(evaluate(mind, seconds), 0, MAX_NUMBER);
}

/** @param {Mind} mind */
function haltActiveTree(mind) {
  if (mind.active !== null) haltNode(mind, mind.active.nodes[0]);
}

/**
 * Halts the active tree whole, even if halts throw, and then throws what the first one did.
 * @param {Mind} mind
 */
function haltEveryVerb(mind) {
  const thrown = [];
  // Each try tells at least one verb more, so a tree needs no more tries than it has nodes.
  while (thrown.length <= MAX_NODES) {
    try {
      haltActiveTree(mind);
      break;
    } catch (error) {
      thrown.push(error);
    }
  }
  if (thrown.length > 0) throw thrown[0];
}

/** @param {Mind} mind */
function haltMind(mind) {
  if (mind.busy) {
    mind.haltPending = true;
    return;
  }
  mind.busy = true;
  mind.track?.openHalt(mind);
  try {
    haltEveryVerb(mind);
  } finally {
    mind.busy = false;
    mind.haltPending = false;
    mind.intent = mind.active = null;
    mind.intentTarget = mind.activeTarget = NO_TARGET;
    mind.status = IDLE;
    mind.asked = true;
    mind.openTrack?.close(mind);
  }
}

/**
 * One action's part in a decision. A cooling action is not open. All the numbers of an action that
 * is not open are 0.
 * @typedef {{name: string, open: boolean, score: number, probability: number} & Required<Terms>} Reason
 */

/** @typedef {{draw: number, actions: Reason[]}} Explanation */

/**
 * Works the scores and probabilities out again, which spares every brain from storing them.
 * @param {Mind} mind
 * @returns {Explanation}
 */
function explainDecision(mind) {
  const { cells, plan } = mind;
  /** @type {number[]} */
  const scores = [];
  scoreActions(mind, scores);
  const openScores = scores.map((value) => (value === GATED ? null : value));
  const { probabilities } = pick(openScores, mind.lastDraw, plan.temperature);
  const actions = plan.actions.map((action, i) => {
    const at = action.termsCell;
    const open = cells[at + OPEN] === 1;
    return {
      name: action.name,
      open,
      gene: open ? cells[action.gene.cell] : 0,
      order: open ? orderTerm(mind, action) : 0,
      smell: open ? cells[at + SMELL] : 0,
      demand: open ? cells[at + DEMAND] : 0,
      personal: open ? cells[at + PERSONAL] : 0,
      bias: open ? cells[at + BIAS] : 0,
      score: open ? scores[i] : 0,
      probability: probabilities[i],
    };
  });
  return { draw: mind.lastDraw, actions };
}

// -------------------------------------------------------------------------------------------------
// Brains (5)
// -------------------------------------------------------------------------------------------------

/**
 * One agent's chooser and doer. Its own sensors and verbs may call anything here, except to tick,
 * save or reload it. An exception that one of them throws passes through, and ends that tick (5.7).
 * @template Agent
 */
export class Brain {
  /**
   * @param {Profile<Agent>} profile From `compileProfile`.
   * @param {Genome} genome It is copied. A gene that it lacks has its default.
   * @param {object} [options]
   * @param {Agent} [options.agent] The game's own value, which sensors and verbs receive.
   * @param {number} [options.salt] A uint32 that keeps clones from drawing the same numbers.
   */
  constructor(profile, genome, options = {}) {
    const known = { what: "gene", names: planOf(profile).genes };
    const genes = check("genome", genome, (input) => readGenome(input, known));
    check("options", options, (input) => input.object(["agent", "salt"]));
    const { agent, salt = 0 } = options;
    this._mind = new Mind(profile, genes, checkUint32("salt", salt), agent);
  }

  /**
   * Carries on from a save. If the profile has changed since, the brain keeps what still fits, and
   * `dropped` lists the rest (11.6).
   * @template Agent
   * @param {Profile<Agent>} profile
   * @param {string | object} save What `save` returned, or its JSON text.
   * @param {{agent?: Agent}} [options]
   * @returns {Brain<Agent>}
   */
  static resume(profile, save, options = {}) {
    check("options", options, (input) => input.object(["agent"]));
    return checkSave(save, (input) => {
      const saved = readBrainSave(input);
      input.finish();
      return resumeBrain(input, /** @type {BrainSave} */ (saved), profile, options.agent);
    });
  }

  /**
   * Takes another profile in place, and keeps what still fits (11.7). Running verbs are halted only
   * if their progress is dropped. If a halt throws, the brain ends halted, with its old profile.
   * @param {Profile<Agent>} profile
   * @returns {string[]} What was dropped.
   */
  reload(profile) {
    const old = this._mind;
    if (old.busy) throw new Refusal("brain: cannot be reloaded by its own sensors, verbs or halts");
    const save = saveBrain(this, SECOND_FORMAT);
    const mind = check("save", save, (input) => resumeMind(input, save, profile, old.agent));
    if (mind.dropped.some((text) => text.startsWith("progress "))) haltMind(old);
    this._mind = mind;
    mind.track = old.track;
    mind.track?.putReload();
    return this.dropped;
  }

  /**
   * Thinks, then acts.
   * @param {number} dt Seconds, from 0 to 1e9.
   */
  tick(dt) {
    this.think(dt);
    this.act(dt);
  }

  /**
   * Steps the signals, and decides if it is time to. Calls no verb.
   * @param {number} dt
   */
  think(dt) {
    checkDt(dt);
    runHalf(this._mind, this._mind.track === null ? think : thinkRecorded, dt);
  }

  /**
   * Ticks the tree of the chosen action.
   * @param {number} dt
   */
  act(dt) {
    checkDt(dt);
    runHalf(this._mind, this._mind.track === null ? act : actRecorded, dt);
  }

  /**
   * Halts the running verbs and drops the chosen action; the next think decides. If the brain is
   * thinking or acting, this happens when it has finished.
   */
  halt() {
    haltMind(this._mind);
  }

  /** Makes the next think decide, whatever the cadence, and even during a hold. */
  requestDecision() {
    this._mind.asked = true;
    this._mind.track?.putEvent(TAG_ASK);
  }

  /**
   * The name of the action that the brain is ordered to favour. Setting it brings no decision.
   * @returns {string | null}
   */
  get order() {
    return this._mind.order || null;
  }

  set order(name) {
    const mind = this._mind;
    const order = checkOrder("order", name);
    if (mind.track !== null && order !== mind.order) mind.track.putText(TAG_ORDER, order);
    mind.order = order;
  }

  /** @returns {Agent} */
  get agent() {
    return this._mind.agent;
  }

  /** @returns {Genome} A copy of the genome as it was given. */
  get genome() {
    return { ...this._mind.genome };
  }

  /** The hash of the genome and the salt. */
  get seed() {
    return this._mind.seed;
  }

  /** The name of the chosen action, or null. */
  get action() {
    return this._mind.intent?.name ?? null;
  }

  /** The target of the chosen action, or -1. */
  get target() {
    return this._mind.intentTarget;
  }

  /** The result of the last act. */
  get status() {
    return STATUS_NAMES[this._mind.status];
  }

  /** @returns {Record<string, number>} Each signal's value, in the profile's order. */
  get signals() {
    const { plan, cells } = this._mind;
    return Object.fromEntries(plan.signals.map(({ source }) => [source.name, cells[source.cell]]));
  }

  /** How many decisions the brain has made. */
  get decisions() {
    return this._mind.decisions;
  }

  /** How many times a sensor has returned NaN, which is likely to be a bug in the game. */
  get nanReadings() {
    return this._mind.nanReadings;
  }

  /** @returns {string[]} What the last resume or reload dropped (11.6), such as "progress attack". */
  get dropped() {
    return [...this._mind.dropped];
  }

  /** @returns {Explanation | null} The last decision since it was made, resumed or reloaded. */
  explain() {
    return Number.isNaN(this._mind.lastDraw) ? null : explainDecision(this._mind);
  }

  /** @returns {BrainSave} Plain JSON data that any runtime can resume. */
  save() {
    if (this._mind.busy) throw new Refusal(BUSY);
    return saveBrain(this, this._mind.plan.format);
  }

  /**
   * Attaches the brain to a recorder, in place of any other. It may be called at any time, and the
   * recording starts with the next think.
   * @param {Recorder | null | undefined} recorder None detaches the brain.
   * @param {string} [name] What the recording calls it.
   */
  record(recorder, name = "") {
    const tape = tapeOf(recorder);
    checkText("name", name);
    const mind = this._mind;
    if (tape === null) mind.track = null;
    else if (mind.track?.tape === tape) mind.track.rename(name, mind.track.squad);
    else mind.track = new Track(tape, this, name);
  }

  /**
   * Says where the agent is on the map, on which x runs right and y runs down. Like `recordNote`
   * and `recordDeath`, it does nothing if the brain is not being recorded.
   * @param {number} x
   * @param {number} y
   */
  recordPlace(x, y) {
    if (typeof x !== "number" || typeof y !== "number") {
      throw new Refusal("place: must be two numbers, x and y");
    }
    this._mind.track?.putPlace(x, y);
  }

  /**
   * Adds a note about the agent to the timeline.
   * @param {string} text
   */
  recordNote(text) {
    checkText("text", text);
    this._mind.track?.putText(TAG_NOTE, text);
  }

  /** Marks the agent's death on the timeline. A squad's `kill` calls it. */
  recordDeath() {
    this._mind.track?.putEvent(TAG_DIED);
  }
}

/** @param {Profile<any>} profile */
function planOf(profile) {
  if (!(profile instanceof Profile)) throw new Refusal("profile: must come from compileProfile");
  return profile._plan;
}

/**
 * @param {string} name
 * @param {string | null} order
 * @returns {string} "" for none.
 */
function checkOrder(name, order) {
  return typeof order === "string" ? order : checkText(name, order ?? "");
}

// -------------------------------------------------------------------------------------------------
// Saving a brain (8.1, 11.6)
// -------------------------------------------------------------------------------------------------

/** @typedef {{action: string, target: number}} IntentSave */
/** @typedef {{node: number, state: Status, progress: number}} NodeSave */
/** @typedef {{action: string, node: number, readyAt: number, shape?: number}} CooldownSave */
/** @typedef {{action: string, readyAt: number}} CoolingSave */

/**
 * @typedef {object} BrainSave
 * @property {number} format
 * @property {"brain"} kind
 * @property {number} profile
 * @property {Genome} genome
 * @property {number} salt
 * @property {number} decisionStream
 * @property {number} verbStream
 * @property {Record<string, number>} signals
 * @property {string} order
 * @property {number} decisions
 * @property {number} nanReadings
 * @property {number} clock
 * @property {number} timer
 * @property {boolean} beat
 * @property {boolean} asked
 * @property {IntentSave} intent
 * @property {IntentSave} active
 * @property {Status} status
 * @property {NodeSave[]} nodes
 * @property {CooldownSave[]} cooldowns Each has a `shape` only in format 2.
 * @property {number} [shape] Only in format 2.
 * @property {CoolingSave[]} [cooling] Only in format 2.
 */

const BRAIN_SAVE_KEYS = [
  "format",
  "kind",
  "profile",
  "genome",
  "salt",
  "decisionStream",
  "verbStream",
  "signals",
  "order",
  "decisions",
  "nanReadings",
  "clock",
  "timer",
  "beat",
  "asked",
  "intent",
  "active",
  "status",
  "nodes",
  "cooldowns",
];
const SECOND_BRAIN_SAVE_KEYS = [...BRAIN_SAVE_KEYS, "shape", "cooling"];
const COOLDOWN_SAVE_KEYS = ["action", "node", "readyAt"];
const STATUSES = new Map(STATUS_NAMES.map((name) => [name, name]));
const SAVED_STATES = new Map(STATUS_NAMES.slice(RUNNING).map((name) => [name, name]));
const MISFIT = "does not fit the tree";

/**
 * @param {Brain<any>} brain
 * @param {number} format
 * @returns {BrainSave}
 */
function saveBrain(brain, format) {
  const mind = brain._mind;
  /** @type {BrainSave} */
  const save = {
    format,
    kind: "brain",
    profile: mind.profile.fingerprint,
    genome: brain.genome,
    salt: mind.salt,
    decisionStream: mind.decisionStream.save(),
    verbStream: mind.verbStream.save(),
    signals: brain.signals,
    order: mind.order,
    decisions: mind.decisions,
    nanReadings: mind.nanReadings,
    clock: mind.clock,
    timer: mind.timer,
    beat: mind.beat,
    asked: mind.asked,
    intent: { action: mind.intent?.name ?? "", target: mind.intentTarget },
    active: { action: mind.active?.name ?? "", target: mind.activeTarget },
    status: brain.status,
    nodes: saveNodes(mind),
    cooldowns: saveCooldowns(mind, format),
  };
  if (format === FORMAT) return save;
  const shape = mind.active === null ? 0 : shapeOf(mind.active);
  return { ...save, shape, cooling: saveCooling(mind) };
}

/**
 * @param {Mind} mind
 * @returns {NodeSave[]}
 */
function saveNodes({ active, cells }) {
  return (active?.nodes ?? [])
    .filter((node) => cells[node.stateCell] !== IDLE)
    .map((node) => ({
      node: node.number,
      state: STATUS_NAMES[cells[node.stateCell]],
      progress: cells[node.progressCell],
    }));
}

/**
 * @param {Mind} mind
 * @param {number} format
 * @returns {CooldownSave[]}
 */
function saveCooldowns({ plan, cells, clock }, format) {
  const entries = [];
  for (const action of plan.actions) {
    for (const node of action.nodes) {
      const cooling = node.kind === "cooldown" && cells[node.readyAtCell] > clock;
      if (!cooling) continue;
      const entry = { action: action.name, node: node.number, readyAt: cells[node.readyAtCell] };
      entries.push(format === FORMAT ? entry : { ...entry, shape: shapeOf(action) });
    }
  }
  return entries;
}

/**
 * @param {Mind} mind
 * @returns {CoolingSave[]}
 */
function saveCooling({ plan, cells, clock }) {
  return plan.actions
    .filter((action) => action.cooldown !== null && clock < cells[action.readyAtCell])
    .map((action) => ({ action: action.name, readyAt: cells[action.readyAtCell] }));
}

/**
 * @template T
 * @param {string | object} save
 * @param {(input: Input) => T} readSave
 */
function checkSave(save, readSave) {
  return check("save", parseIfText("save", save, MAX_SAVE_BYTES), readSave);
}

/**
 * Checks all that does not depend on the profile.
 * @param {Input} input
 * @returns {BrainSave | null}
 */
function readBrainSave(input) {
  const { format } = input;
  const keys = format === FORMAT ? BRAIN_SAVE_KEYS : SECOND_BRAIN_SAVE_KEYS;
  if (!input.versionedObject(keys, "brain")) return null;
  const readCooldown = format === FORMAT ? readCooldownSave : readShapedCooldownSave;
  /** @type {BrainSave} */
  const save = {
    format,
    kind: "brain",
    profile: input.key("profile").whole(0, MAX_UINT32),
    genome: readGenome(input.key("genome")),
    salt: input.key("salt").whole(0, MAX_UINT32),
    decisionStream: input.key("decisionStream").whole(0, MAX_UINT32),
    verbStream: input.key("verbStream").whole(0, MAX_UINT32),
    signals: Object.fromEntries(input.key("signals").map((signal) => signal.number(0, 2))),
    order: input.key("order").text(),
    decisions: input.key("decisions").whole(0, MAX_COUNT),
    nanReadings: input.key("nanReadings").whole(0, MAX_COUNT),
    clock: input.key("clock").number(0, MAX_CLOCK),
    timer: input.key("timer").number(0, MAX_NUMBER),
    beat: input.key("beat").boolean(),
    asked: input.key("asked").boolean(),
    intent: readIntentSave(input.key("intent")),
    active: readIntentSave(input.key("active")),
    status: input.key("status").lookUp("status", STATUSES) ?? "idle",
    nodes: input.key("nodes").list().flatMap(readNodeSave),
    cooldowns: input
      .key("cooldowns")
      .list()
      .flatMap((entry) => readCooldown(entry) ?? []),
  };
  if (format === FORMAT) return save;
  const shape = input.key("shape").whole(0, MAX_UINT32);
  return { ...save, shape, cooling: input.key("cooling").list().flatMap(readCoolingSave) };
}

/**
 * @param {Input} input
 * @returns {IntentSave}
 */
function readIntentSave(input) {
  if (!input.object(["action", "target"])) return { action: "", target: NO_TARGET };
  const action = input.key("action").text();
  const target = input.key("target").whole(NO_TARGET, MAX_INT32);
  return { action, target: action === "" ? NO_TARGET : target | 0 };
}

/**
 * @param {Input} input
 * @returns {NodeSave | []}
 */
function readNodeSave(input) {
  if (!input.object(["node", "state", "progress"])) return [];
  return {
    node: input.key("node").whole(0, MAX_COUNT),
    state: input.key("state").lookUp("state", SAVED_STATES) ?? "idle",
    progress: input.key("progress").number(),
  };
}

/**
 * @param {Input} input
 * @returns {CooldownSave | null}
 */
function readCooldownSave(input, keys = COOLDOWN_SAVE_KEYS) {
  if (!input.object(keys)) return null;
  return {
    action: input.key("action").text(),
    node: input.key("node").whole(0, MAX_COUNT),
    readyAt: input.key("readyAt").number(0, MAX_CLOCK),
  };
}

/**
 * @param {Input} input
 * @returns {CooldownSave | null}
 */
function readShapedCooldownSave(input) {
  const entry = readCooldownSave(input, [...COOLDOWN_SAVE_KEYS, "shape"]);
  return entry && { ...entry, shape: input.key("shape").whole(0, MAX_UINT32) };
}

/**
 * @param {Input} input
 * @returns {CoolingSave | []}
 */
function readCoolingSave(input) {
  if (!input.object(["action", "readyAt"])) return [];
  return {
    action: input.key("action").text(),
    readyAt: input.key("readyAt").number(0, MAX_CLOCK),
  };
}

// -------------------------------------------------------------------------------------------------
// Resuming a brain (8.1, 11.6)
//
// A function that may drop part of a save returns the texts that say what it dropped.
// -------------------------------------------------------------------------------------------------

/**
 * @template Agent
 * @param {Input} input
 * @param {BrainSave} save
 * @param {Profile<Agent>} profile
 * @param {Agent | undefined} agent
 * @returns {Brain<Agent>}
 */
function resumeBrain(input, save, profile, agent) {
  const mind = resumeMind(input, save, profile, agent);
  // The constructor is passed by, as it would refuse genes that the profile no longer has.
  return Object.assign(Object.create(Brain.prototype), { _mind: mind });
}

/**
 * Makes the state of a well-formed save, and reports whatever does not fit the profile.
 * @param {Input} input
 * @param {BrainSave} save
 * @param {Profile<any>} profile
 * @param {unknown} agent
 */
function resumeMind(input, save, profile, agent) {
  const { format } = planOf(profile);
  const mind = new Mind(profile, save.genome, save.salt, agent);
  mind.decisionStream = new Stream(save.decisionStream);
  mind.verbStream = new Stream(save.verbStream);
  mind.order = save.order;
  mind.decisions = save.decisions;
  mind.nanReadings = save.nanReadings;
  let dropped = restoreSignals(save, mind);
  if (save.profile === profile.fingerprint) {
    restoreActivity(input, save, mind);
  } else if (save.format === FORMAT && format === FORMAT) {
    dropped = dropped.concat("clock", progressTexts(save), save.cooldowns.map(cooldownText));
  } else {
    dropped = dropped.concat(carryActivityOver(input, save, mind));
  }
  mind.dropped = dropped.concat(restoreCooling(save.cooling ?? [], mind));
  return mind;
}

/**
 * @param {BrainSave} save
 * @param {Mind} mind
 */
function restoreSignals(save, { plan, cells }) {
  const lacking = new Set(Object.keys(save.signals));
  for (const { name, cell } of plan.signals.map((signal) => signal.source)) {
    if (lacking.has(name)) cells[cell] = save.signals[name];
    lacking.delete(name);
  }
  return Array.from(lacking)
    .sort(byIdOrder)
    .map((name) => `signal ${name}`);
}

/**
 * Restores the clock, the progress and the trees' cooldowns, under the profile that saved them.
 * @param {Input} input
 * @param {BrainSave} save
 * @param {Mind} mind
 */
function restoreActivity(input, save, mind) {
  restoreTime(save, mind);
  restoreProgress(input, save, mind);
  const places = input.key("cooldowns").list();
  for (const [i, entry] of save.cooldowns.entries()) restoreCooldown(places[i], entry, mind);
}

/**
 * Restores as much of them as fits a changed profile.
 * @param {Input} input
 * @param {BrainSave} save
 * @param {Mind} mind
 */
function carryActivityOver(input, save, mind) {
  const { plan, timer: newTimer } = mind;
  restoreTime(save, mind);
  if (mind.timer > plan.cadence) mind.timer = newTimer;
  const keepsProgress = progressFits(save, plan);
  if (keepsProgress) restoreProgress(input, save, mind);
  else mind.asked = true;
  const dropped = keepsProgress ? [] : progressTexts(save);
  return dropped.concat(carryCooldownsOver(input.key("cooldowns").list(), save, mind));
}

/**
 * @param {BrainSave} save
 * @param {Plan} plan
 */
function progressFits({ intent, active, shape }, { actionsByName }) {
  if (intent.action !== "" && !actionsByName.has(intent.action)) return false;
  return active.action === "" || isUnchanged(actionsByName.get(active.action), shape);
}

/**
 * @param {Action | undefined} action
 * @param {number | undefined} savedShape A save of format 1 has none.
 */
function isUnchanged(action, savedShape) {
  return action !== undefined && shapeOf(action) === savedShape;
}

/**
 * The text for a save's progress, or none if it was doing nothing.
 * @param {BrainSave} save
 */
function progressTexts({ intent, active }) {
  const name = active.action || intent.action;
  return name === "" ? [] : [`progress ${name}`];
}

/** @param {CooldownSave} entry */
function cooldownText({ action, node }) {
  return `cooldown ${action} node ${node}`;
}

/**
 * @param {BrainSave} save
 * @param {Mind} mind
 */
function restoreTime(save, mind) {
  mind.clock = save.clock;
  mind.timer = save.timer;
  mind.beat = save.beat;
  mind.asked = save.asked;
}

/**
 * @param {Input} input
 * @param {BrainSave} save
 * @param {Mind} mind
 */
function restoreProgress(input, save, mind) {
  /** @param {"intent" | "active"} key */
  const actionOf = (key) => {
    if (save[key].action === "") return null;
    return input.key(key).key("action").lookUp("action", mind.plan.actionsByName);
  };
  mind.intent = actionOf("intent");
  mind.intentTarget = save.intent.target;
  mind.active = actionOf("active");
  mind.activeTarget = save.active.target;
  mind.status = STATUS_NAMES.indexOf(save.status);
  restoreNodes(input.key("nodes").list(), save.nodes, mind);
}

/**
 * @param {Input[]} places
 * @param {NodeSave[]} entries
 * @param {Mind} mind
 */
function restoreNodes(places, entries, { active, cells }) {
  const running = new Set(
    entries.filter(({ state }) => state === "running").map(({ node }) => node),
  );
  entries.forEach((entry, i) => {
    const node = active?.nodes[entry.node];
    const rising = i === 0 || entry.node > entries[i - 1].node;
    if (node && rising && (node.parent === null || running.has(node.parent.number))) {
      cells[node.stateCell] = STATUS_NAMES.indexOf(entry.state);
      cells[node.progressCell] = entry.progress;
    } else {
      places[i].report(MISFIT);
    }
  });
}

/**
 * @param {Input} place
 * @param {CooldownSave} entry
 * @param {Mind} mind
 */
function restoreCooldown(place, entry, { plan, cells }) {
  const node = plan.actionsByName.get(entry.action)?.nodes[entry.node];
  if (node?.kind === "cooldown") cells[node.readyAtCell] = entry.readyAt;
  else place.report(MISFIT);
}

/**
 * Finds each saved cooldown of a tree a home in a changed profile, if it has one.
 * @param {Input[]} places
 * @param {BrainSave} save
 * @param {Mind} mind
 */
function carryCooldownsOver(places, save, mind) {
  /** The actions whose root cooldown has become their own, which shifts their other nodes by one. */
  const moved = new Set();
  const dropped = [];
  for (const [i, entry] of save.cooldowns.entries()) {
    const { node: number, readyAt, shape } = entry;
    const action = mind.plan.actionsByName.get(entry.action);
    const node = action?.nodes[moved.has(action) ? number - 1 : number];
    if (isUnchanged(action, shape)) {
      restoreCooldown(places[i], entry, mind);
    } else if (number === 0 && action?.cooldown && action.nodes[0].kind !== "cooldown") {
      mind.cells[action.readyAtCell] = readyAt;
      moved.add(action);
    } else if (save.format === FORMAT && node?.kind === "cooldown") {
      mind.cells[node.readyAtCell] = readyAt;
    } else {
      dropped.push(cooldownText(entry));
    }
  }
  return dropped;
}

/**
 * @param {CoolingSave[]} entries
 * @param {Mind} mind
 */
function restoreCooling(entries, { plan, cells }) {
  const dropped = [];
  for (const { action: name, readyAt } of entries) {
    const action = plan.actionsByName.get(name);
    if (action?.cooldown) cells[action.readyAtCell] = readyAt;
    else dropped.push(`cooldown ${name}`);
  }
  return dropped;
}

// -------------------------------------------------------------------------------------------------
// Squads (6, 8.2)
// -------------------------------------------------------------------------------------------------

/**
 * @template Agent
 * @typedef {{id: number, alive: boolean, brain: Brain<Agent>}} SquadMember
 */

/**
 * @typedef {object} SquadSave
 * @property {number} format
 * @property {"squad"} kind
 * @property {string} command
 * @property {{id: number, alive: boolean, brain: BrainSave}[]} members
 */

/**
 * Brains that follow a leader. Members may join, leave or be killed while the squad thinks or
 * acts: those who were alive in it when the pass began, and still are at their turn, run once each.
 * @template Agent
 */
export class Squad {
  constructor() {
    /**
     * The members as an array, or null until it is next needed. A pass walks the length that it
     * started with. So joining may append to this array, but leaving drops it.
     * @type {SquadMember<Agent>[] | null}
     */
    this._list = null;
    /** @type {Map<number, SquadMember<Agent>>} In the order of joining. */
    this._byId = new Map();
    this._command = "";
    this._busy = false;
    /** @type {Tape | null} That of its recorder. */
    this._tape = null;
    this._name = "";
  }

  /**
   * Carries on from a save.
   * @template Agent
   * @param {string | object} save What `save` returned, or its JSON text.
   * @param {(id: number) => {profile: Profile<Agent>, agent?: Agent}} supply Called for each member.
   * @returns {Squad<Agent>}
   */
  static resume(save, supply) {
    /** @type {Squad<Agent>} */
    const squad = new Squad();
    checkSave(save, (input) => {
      if (!input.versionedObject(["format", "kind", "command", "members"], "squad")) return;
      squad._command = input.key("command").text();
      const ids = new Set();
      for (const member of input.key("members").list()) {
        if (!member.object(["id", "alive", "brain"])) continue;
        const id = readNewId(member.key("id"), 0, MAX_INT32, ids);
        const alive = member.key("alive").boolean();
        const saved = readBrainSave(member.key("brain"));
        if (saved === null || !input.soundSoFar) continue;
        const { profile, agent } = supply(id);
        squad._append({
          id,
          alive,
          brain: resumeBrain(member.key("brain"), saved, profile, agent),
        });
      }
    });
    return squad;
  }

  /**
   * Adds a living member.
   * @param {number} id Whole, from 0 to 2147483647, and not in the squad already.
   * @param {Brain<Agent>} brain
   */
  join(id, brain) {
    check("id", id, (input) => input.whole(0, MAX_INT32));
    if (this._byId.has(id)) throw new Refusal(`id: ${id} is already taken`);
    check("brain", brain, (input) => input.expect(brain instanceof Brain, "a Brain"));
    this._append({ id, alive: true, brain });
    if (this._tape !== null) this._enrol(this._tape, id, brain).putEvent(TAG_JOINED);
  }

  /**
   * Removes a member and clears its order. Its brain is not halted.
   * @param {number} id
   */
  leave(id) {
    const member = memberOf(this._byId, id);
    this._list = null;
    this._byId.delete(id);
    member.alive = false; // A pass that is under way still has it in its list.
    const { track } = member.brain._mind;
    if (track !== null && track.tape === this._tape) {
      track.putEvent(TAG_LEFT);
      track.rename(track.name, "");
    }
    member.brain.order = null;
  }

  /**
   * Marks a member dead, clears its order and halts its brain. It stays in the list.
   * @param {number} id
   */
  kill(id) {
    const member = memberOf(this._byId, id);
    if (!member.alive) return;
    member.alive = false;
    member.brain.recordDeath();
    member.brain.order = null;
    member.brain.halt();
  }

  /**
   * Every living member thinks, and then every one acts.
   * @param {number} dt Seconds, from 0 to 1e9.
   */
  tick(dt) {
    this.think(dt);
    this.act(dt);
  }

  /**
   * The leader thinks, and then the others do, under the squad's order.
   * @param {number} dt
   */
  think(dt) {
    const members = this._beginPass(dt);
    const count = members.length;
    try {
      const leader = leaderOf(members);
      if (leader === null) return;
      thinkUnder(this._command, leader.brain, dt);
      const order = this._command || leader.brain.action || "";
      for (let i = 0; i < count; i++) {
        if (members[i].alive && members[i] !== leader) thinkUnder(order, members[i].brain, dt);
      }
    } finally {
      this._busy = false;
    }
  }

  /**
   * The living members act, in the order in which they joined.
   * @param {number} dt
   */
  act(dt) {
    const members = this._beginPass(dt);
    const count = members.length;
    try {
      for (let i = 0; i < count; i++) if (members[i].alive) members[i].brain.act(dt);
    } finally {
      this._busy = false;
    }
  }

  /**
   * The game's order to the whole squad, the leader included.
   * @returns {string | null}
   */
  get command() {
    return this._command || null;
  }

  set command(name) {
    this._command = checkOrder("command", name);
  }

  /** The command if there is one, or else the leader's chosen action, or else null. */
  get order() {
    return this.command ?? leaderOf(this._members)?.brain.action ?? null;
  }

  /** @returns {SquadMember<Agent> | null} The living member with the most leadership. */
  get leader() {
    const leader = leaderOf(this._members);
    return leader && { ...leader };
  }

  /** @returns {SquadMember<Agent>[]} A snapshot, in the order of joining. */
  get members() {
    return this._members.map((member) => ({ ...member }));
  }

  /** @returns {SquadSave} Plain JSON data that any runtime can resume. */
  save() {
    const members = this._members.map(({ id, alive, brain }) => ({
      id,
      alive,
      brain: brain.save(),
    }));
    return { format: FORMAT, kind: "squad", command: this._command, members };
  }

  /**
   * Attaches every member to a recorder, and each that joins later. One that is not on that
   * recorder yet is named by the squad's name and its id, as in "red 3".
   * @param {Recorder | null | undefined} recorder None detaches the squad and its members.
   * @param {string} [name] What the recording calls the squad.
   */
  record(recorder, name = "") {
    const tape = tapeOf(recorder);
    this._name = checkText("name", name);
    this._tape = tape;
    for (const { id, brain } of this._members) {
      if (tape === null) brain.record(null);
      else this._enrol(tape, id, brain);
    }
  }

  /**
   * @param {Tape} tape
   * @param {number} id
   * @param {Brain<Agent>} brain
   * @returns {Track} The member's.
   */
  _enrol(tape, id, brain) {
    const mind = brain._mind;
    if (mind.track?.tape !== tape)
      mind.track = new Track(tape, brain, `${this._name} ${id}`.trim());
    mind.track.rename(mind.track.name, this._name);
    return mind.track;
  }

  get _members() {
    if (this._list === null) this._list = Array.from(this._byId.values());
    return this._list;
  }

  /** @param {SquadMember<Agent>} member */
  _append(member) {
    this._list?.push(member);
    this._byId.set(member.id, member);
  }

  /** @param {number} dt */
  _beginPass(dt) {
    checkDt(dt);
    if (this._busy) throw new Refusal("squad: cannot be ticked by its own sensors or verbs");
    this._busy = true;
    return this._members;
  }
}

/**
 * @template Agent
 * @param {SquadMember<Agent>[]} members
 */
function leaderOf(members) {
  let leader = null;
  let highest = -1;
  for (let i = 0; i < members.length; i++) {
    const leadership = members[i].brain._mind.cells[LEADERSHIP_CELL];
    if (members[i].alive && leadership > highest) {
      leader = members[i];
      highest = leadership;
    }
  }
  return leader;
}

/**
 * @param {string} order
 * @param {Brain<any>} brain
 * @param {number} dt
 */
function thinkUnder(order, brain, dt) {
  brain.order = order;
  brain.think(dt);
}

/**
 * @template Member
 * @param {Map<number, Member>} members
 * @param {number} id
 */
function memberOf(members, id) {
  const member = members.get(id);
  if (member === undefined) throw new Refusal(`id: ${id} is not a member`);
  return member;
}

/**
 * @param {Input} input
 * @param {number} min
 * @param {number} max
 * @param {Set<number>} taken Gains the id.
 */
function readNewId(input, min, max, taken) {
  const id = input.whole(min, max);
  if (!input.bad && taken.has(id)) input.report(`${id} is already taken`);
  taken.add(id);
  return id;
}

// -------------------------------------------------------------------------------------------------
// Gene pools (7, 8.3, 11.7)
// -------------------------------------------------------------------------------------------------

/**
 * @typedef {object} PoolMemberSave
 * @property {number} id
 * @property {Genome} genome
 * @property {Record<string, number>} stats
 * @property {number[]} parents Two ids for a child, and none for a genome that was added.
 * @property {number} born The generation in which it was made.
 */

/** @typedef {PoolMemberSave & {fitness: number}} PoolMember A snapshot of a member. */
/** @typedef {Omit<PoolMemberSave, "stats"> & {stats: Map<string, number>}} PoolEntry */

/**
 * @typedef {Breeding & {
 *   format: number, kind: "pool", weights: Record<string, number>, stream: number,
 *   generation: number, nextId: number, members: PoolMemberSave[],
 * }} PoolSave
 */

const POOL_SAVE_KEYS = [
  "format",
  "kind",
  "weights",
  ...BREEDING_KEYS,
  "stream",
  "generation",
  "nextId",
  "members",
];

/** Genomes that earn stats and are bred by them. */
export class GenePool {
  /**
   * @param {{seed: number, weights: Record<string, number>} & Partial<Breeding>} options `seed` is
   *   a uint32, and `weights` says what each stat adds to a member's fitness.
   */
  constructor(options) {
    const input = new Input(options, "options");
    if (!input.object(["seed", "weights", ...BREEDING_KEYS])) input.finish();
    this._stream = new Stream(input.key("seed").whole(0, MAX_UINT32));
    this._weights = input.key("weights").map((weight) => weight.number());
    this._breeding = readBreeding(input, MAX_NUMBER, DEFAULT_BREEDING);
    this._generation = 0;
    this._nextId = 1;
    /** @type {Map<number, PoolEntry>} By id, in list order. */
    this._entries = new Map();
    /** @type {Genome | undefined} The genome last given, which has the genes of every member. */
    this._lastGenome = undefined;
    input.finish();
  }

  /**
   * Carries on from a save.
   * @param {string | object} save What `save` returned, or its JSON text.
   */
  static resume(save) {
    const pool = new GenePool({ seed: 0, weights: {} });
    checkSave(save, (input) => {
      if (!input.versionedObject(POOL_SAVE_KEYS, "pool")) return;
      pool._weights = input.key("weights").map((weight) => weight.number());
      pool._breeding = readBreeding(input, MAX_NUMBER, {});
      pool._stream = new Stream(input.key("stream").whole(0, MAX_UINT32));
      pool._generation = input.key("generation").whole(0, MAX_COUNT);
      pool._nextId = input.key("nextId").whole(1, MAX_COUNT);
      const ids = new Set();
      for (const member of input.key("members").list()) pool._restoreMember(member, ids);
    });
    return pool;
  }

  /**
   * Adds a genome, which must have the same genes as the present members.
   * @param {Genome} genome
   * @returns {PoolMember}
   */
  add(genome) {
    const genes = check("genome", genome, (input) => readGenomeLike(input, this._sampleGenome()));
    return this._snapshot(this._append(genes, []));
  }

  /**
   * Adds amounts to a member's stats.
   * @param {number} id
   * @param {Record<string, number>} amounts
   */
  record(id, amounts) {
    const { stats } = memberOf(this._entries, id);
    const totals = check("stats", amounts, (input) =>
      input.map((amount) => {
        const total = (stats.get(String(amount.step)) ?? 0) + amount.finite();
        if (Math.abs(total) > MAX_STAT)
          amount.report(`must total from ${-MAX_STAT} to ${MAX_STAT}`);
        return total;
      }),
    );
    for (const [name, total] of totals) stats.set(name, total);
  }

  /** @param {number} id */
  remove(id) {
    this._entries.delete(memberOf(this._entries, id).id);
  }

  /**
   * Gives a gene to each member that lacks it.
   * @param {string} id
   * @param {number} value From 0 to 1.
   */
  addGene(id, value) {
    checkGeneId(id);
    check("value", value, (input) => input.number(0, 1));
    this._changeGenomes((genome) =>
      Object.entries({ [id]: value, ...genome }).sort(([a], [b]) => byIdOrder(a, b)),
    );
  }

  /**
   * Takes a gene from each member that has it. The members' only gene cannot be removed.
   * @param {string} id
   */
  removeGene(id) {
    checkGeneId(id);
    if (Object.keys(this._sampleGenome() ?? {}).join() === id) {
      throw new Refusal(`id: ${quote(id)} is the members' only gene`);
    }
    this._changeGenomes((genome) => Object.entries(genome).filter(([other]) => other !== id));
  }

  /**
   * Adds one child of the fittest members, for a game that replaces agents one at a time.
   * @returns {PoolMember}
   */
  child() {
    const ranked = this._ranked();
    const genomes = ranked.map((entry) => entry.genome);
    const child = makeChild(genomes, genomes.length, this._breeding, this._stream);
    return this._snapshot(this._appendChild(child, ranked));
  }

  /** Replaces the members with the next generation, in rank order and with no stats. */
  breed() {
    const ranked = this._ranked();
    const genomes = ranked.map((entry) => entry.genome);
    this._generation++;
    this._entries = new Map();
    breedRanked(genomes, this._breeding, this._stream).forEach((next, position) => {
      const entry = ranked[position];
      if (next.parentRanks.length > 0) this._appendChild(next, ranked);
      else this._entries.set(entry.id, { ...entry, genome: next.genome, stats: new Map() });
    });
  }

  /** How many times the pool has bred. */
  get generation() {
    return this._generation;
  }

  /** @returns {PoolMember[]} */
  get members() {
    return Array.from(this._entries.values(), (entry) => this._snapshot(entry));
  }

  /** @returns {PoolSave} Plain JSON data that any runtime can resume. */
  save() {
    return {
      format: FORMAT,
      kind: "pool",
      weights: Object.fromEntries(this._weights),
      ...this._breeding,
      stream: this._stream.save(),
      generation: this._generation,
      nextId: this._nextId,
      members: Array.from(this._entries.values(), savePoolEntry),
    };
  }

  /** A Map's first entry would do, but finding it walks past all that were removed before it. */
  _sampleGenome() {
    return this._entries.size > 0 ? this._lastGenome : undefined;
  }

  /** @param {(genome: Genome) => [string, number][]} change Gives the genes to have, in id order. */
  _changeGenomes(change) {
    for (const entry of this._entries.values()) {
      entry.genome = Object.fromEntries(change(entry.genome));
      this._lastGenome = entry.genome;
    }
  }

  _ranked() {
    const entries = Array.from(this._entries.values());
    if (entries.length === 0) throw new Refusal("pool: has no members");
    const fitnesses = entries.map((entry) => weighStats(this._weights, entry.stats));
    return rank(entries, fitnesses);
  }

  /**
   * @param {Genome} genome
   * @param {number[]} parents
   */
  _append(genome, parents) {
    const entry = { id: this._nextId++, genome, stats: new Map(), parents, born: this._generation };
    this._entries.set(entry.id, entry);
    this._lastGenome = genome;
    return entry;
  }

  /**
   * @param {Offspring} child
   * @param {PoolEntry[]} ranked
   */
  _appendChild({ genome, parentRanks }, ranked) {
    const parents = parentRanks.map((position) => ranked[position].id);
    return this._append(genome, parents);
  }

  /**
   * @param {PoolEntry} entry
   * @returns {PoolMember}
   */
  _snapshot(entry) {
    return { ...savePoolEntry(entry), fitness: weighStats(this._weights, entry.stats) };
  }

  /**
   * @param {Input} input
   * @param {Set<number>} ids Those read so far.
   */
  _restoreMember(input, ids) {
    if (!input.object(["id", "genome", "stats", "parents", "born"])) return;
    const idInput = input.key("id");
    const id = readNewId(idInput, 1, MAX_COUNT, ids);
    if (!idInput.bad && id >= this._nextId) idInput.report("must be below nextId");
    const genome = readGenomeLike(input.key("genome"), this._sampleGenome());
    const stats = input.key("stats").map((stat) => stat.number(-MAX_STAT, MAX_STAT));
    const parentList = input.key("parents").list(0, 2);
    const parents = parentList.map((parent) => parent.whole(0, MAX_COUNT));
    const born = input.key("born").whole(0, MAX_COUNT);
    this._entries.set(id, { id, genome, stats, parents, born });
    this._lastGenome = genome;
  }
}

/** @param {string} id */
function checkGeneId(id) {
  check("id", id, (input) => input.newName(new Map()));
}

/**
 * @param {PoolEntry} entry
 * @returns {PoolMemberSave}
 */
function savePoolEntry({ id, genome, stats, parents, born }) {
  const sortedStats = Object.fromEntries(Array.from(stats).sort(([a], [b]) => byIdOrder(a, b)));
  return { id, genome: { ...genome }, stats: sortedStats, parents: [...parents], born };
}

// -------------------------------------------------------------------------------------------------
// Recorders (docs/recording-format.md)
//
// A Recorder checks what the game gives it. Its Tape holds what concerns the whole recording: the
// bytes, the time and the segments. A Track writes the records of one brain to a tape.
// -------------------------------------------------------------------------------------------------

/**
 * Something on a recording's map that is not an agent. A number that is left out is 0.
 * @typedef {object} Shape
 * @property {"box" | "line" | "disc" | "ring"} kind A box or a line runs from (x, y) to (x2, y2).
 *   A disc or a ring has its centre at (x, y).
 * @property {number} [x]
 * @property {number} [y]
 * @property {number} [x2]
 * @property {number} [y2]
 * @property {number} [radius]
 * @property {string} [colour] A CSS colour.
 * @property {string} [label] Listed once in the map's key.
 */

/**
 * A Uint8Array that a Blob accepts, spelt in a way that every version of TypeScript can read.
 * @typedef {ReturnType<Uint8Array["slice"]>} Bytes
 */

const SHAPE_KINDS = new Map(["box", "line", "disc", "ring"].map((kind) => [kind, kind]));
const SHAPE_NUMBERS = ["x", "y", "x2", "y2", "radius"];
const SHAPE_TEXTS = ["colour", "label"];
const SHAPE_KEYS = ["kind", ...SHAPE_NUMBERS, ...SHAPE_TEXTS];

/** Keeps all that enters some brains, so that `experiment inspect` can show why each acted. */
export class Recorder {
  /**
   * @param {{write: (bytes: Bytes) => unknown} | {seconds: number}} options With `write`, it
   *   streams: that function is given the recording piece by piece, and may keep the bytes. With
   *   `seconds`, it is a ring: it keeps the last so many seconds in memory, for `dump`.
   */
  constructor(options) {
    this._tape = check("options", options, readRecorderOptions);
  }

  /**
   * Adds a note about the whole game to the timeline.
   * @param {string} text
   */
  note(text) {
    checkText("text", text);
    this._tape.keepBounded();
    this._tape.putText(TAG_NOTE, WHOLE_GAME, text);
  }

  /**
   * Puts shapes on a named layer of the map, in place of those that it had.
   * @param {string} layer
   * @param {readonly Shape[]} shapes
   */
  draw(layer, shapes) {
    checkText("layer", layer);
    const read = check("shapes", { shapes }, (input) => input.key("shapes").list().map(readShape));
    this._tape.putLayer(layer, read);
  }

  /** Gives `write` all that it has not been given yet. Call it when the game ends. */
  flush() {
    if (this._tape.write !== null) this._tape.handOn();
  }

  /** @returns {Bytes} What a ring holds, as a recording. The recorder goes on. */
  dump() {
    if (this._tape.write !== null) {
      throw new Refusal("recorder: streams to its write function, so it has nothing to dump");
    }
    return this._tape.dump();
  }

  /**
   * Why the recording has ended early, or null. It is what `write` threw, or what its promise was
   * rejected with. The game is never stopped by that.
   * @returns {unknown}
   */
  get error() {
    return this._tape.error;
  }
}

/** @param {Input} input */
function readRecorderOptions(input) {
  const kind = input.variant({ write: [], seconds: [] });
  if (kind === "write") return new Tape(readFunction(input.key(kind)), STREAM_SPAN);
  input.finish();
  const seconds = input.key("seconds");
  if (seconds.value <= 0) seconds.report("must be above 0");
  return new Tape(null, seconds.bad ? NaN : seconds.number(0) / 2);
}

/**
 * Copies a shape, less each number that is 0 and each text that is empty.
 * @param {Input} input
 */
function readShape(input) {
  if (!input.object(SHAPE_KEYS)) return {};
  const entries = [
    ["kind", input.key("kind").lookUp("kind", SHAPE_KINDS)],
    ...SHAPE_NUMBERS.map((key) => [key, input.key(key, 0).finite()]),
    ...SHAPE_TEXTS.map((key) => [key, input.key(key, "").text()]),
  ];
  return Object.fromEntries(entries.filter(([, value]) => value));
}

/** @param {Recorder | null | undefined} recorder */
function tapeOf(recorder) {
  if (recorder === null || recorder === undefined) return null;
  if (recorder instanceof Recorder) return recorder._tape;
  throw new Refusal("recorder: must be a Recorder from this copy of gump.js, or null");
}

const TAG_DT = 1;
const TAG_THINK = 2;
const TAG_ACT = 3;
const TAG_HALT = 4;
const TAG_END = 5;
const TAG_THREW = 6;
const TAG_READING = 7;
const TAG_SHORT_READING = 8;
const TAG_VERB = 9;
const TAG_HALTED = 10;
const TAG_DECISION = 11;
const TAG_ASK = 12;
const TAG_JOINED = 13;
const TAG_LEFT = 14;
const TAG_DIED = 15;
const TAG_PLACE = 16;
const TAG_ORDER = 17;
const TAG_NOTE = 18;
const TAG_SEGMENT = 19;
const TAG_PROFILE = 20;
const TAG_SAVE = 21;
const TAG_LAYER = 22;

const RECORDING_HEADER = [0x89, 0x47, 0x41, 0x49, 0x0d, 0x0a, 0x1a, 0x0a, FORMAT, 0, 0, 0];
/** The operand of a note that is about no one agent. Every agent's number is lower. */
const WHOLE_GAME = 0xffffff;
/** The NaN that Go writes. An engine is free to give one any bits. */
const NAN_BYTES = [1, 0, 0, 0, 0, 0, 0xf8, 0x7f];
const STREAM_SPAN = 10;
const RING_SEGMENTS = 3;
const MAX_SEGMENT_BYTES = 32 * 1024 * 1024;
const CHUNK_BYTES = 64 * 1024;
/** A chunk, and room for one more record that has no text. The largest is a decision. */
const BUFFER_BYTES = CHUNK_BYTES + 20 + 8 * MAX_DECLARATIONS;

/** Gathers records in a buffer, and hands them on in chunks, to `write` or to a ring's segments. */
class Tape {
  /**
   * @param {((bytes: Bytes) => any) | null} write Null for a ring.
   * @param {number} span The seconds in a segment.
   */
  constructor(write, span) {
    this.write = write;
    this.span = span;
    /** @type {unknown} Once this is not null, nothing more is handed on. */
    this.error = null;
    /** @type {Bytes} */
    this.bytes = new Uint8Array(BUFFER_BYTES);
    /** @type {DataView} */
    this.view = new DataView(this.bytes.buffer);
    /** How many of the bytes are in use. */
    this.size = 0;
    this.now = 0;
    /** The time from which `now` was last reached, at which a new agent starts. */
    this.before = 0;
    this.handedOnAt = 0;
    this.openCalls = 0;
    this.agents = 0;
    /** @type {Map<string, string>} The record's text for each layer that has shapes. */
    this.layers = new Map();
    /** @type {Uint8Array[][]} The chunks of each segment that a ring keeps, oldest first. */
    this.ring = [];
    /** How many segments have started. */
    this.segments = 0;
    this.segmentTime = 0;
    /** Whether this segment is long or large enough for a think to start the next. */
    this.isDue = false;
    /** How many bytes of this segment a ring has kept. */
    this.segmentBytes = 0;
    /** That of the last dt record in this segment. */
    this.dt = NaN;
    /** @type {Map<string, number>} The number of each profile in this segment, by its text. */
    this.profiles = new Map();
    if (write !== null) {
      this.bytes.set(RECORDING_HEADER);
      this.size = RECORDING_HEADER.length;
    }
    this.startSegment();
  }

  /**
   * Writes the first word of a record, which for most is all of it.
   * @param {number} tag
   * @param {number} operand
   */
  put(tag, operand) {
    if (this.size >= CHUNK_BYTES) this.handOn();
    this.view.setInt32(this.size, tag | (operand << 8), true);
    this.size += 4;
  }

  /**
   * Starts a record that has a body.
   * @param {number} tag
   * @param {number} operand
   * @param {number} bodyBytes How many follow its first word.
   * @returns {number} Where to write them.
   */
  start(tag, operand, bodyBytes) {
    this.put(tag, operand);
    const at = this.size;
    this.size = at + bodyBytes;
    return at;
  }

  /**
   * @param {number} slot
   * @param {number} reading
   */
  putReading(slot, reading) {
    if (this.size >= CHUNK_BYTES) this.handOn();
    const { view, size } = this;
    if (Math.fround(reading) === reading) {
      view.setInt32(size, TAG_SHORT_READING | (slot << 8), true);
      view.setFloat32(size + 4, reading, true);
      this.size = size + 8;
    } else {
      view.setInt32(size, TAG_READING | (slot << 8), true);
      view.setFloat64(size + 4, reading, true);
      if (Number.isNaN(reading)) this.bytes.set(NAN_BYTES, size + 4);
      this.size = size + 12;
    }
  }

  /** @param {number} dt */
  putDt(dt) {
    const at = this.start(TAG_DT, 0, 8);
    this.view.setFloat64(at, dt, true);
    this.dt = dt;
  }

  /**
   * @param {number} tag
   * @param {number} operand
   * @param {string} text
   */
  putText(tag, operand, text) {
    const at = this.start(tag, operand, 4);
    const longest = at + 4 + 3 * text.length + 3;
    if (longest > this.bytes.length) this.grow(longest);
    const end = writeUtf8(this.bytes, at + 4, text);
    this.view.setUint32(at, end - at - 4, true);
    this.size = Math.ceil(end / 4) * 4;
    this.bytes.fill(0, end, this.size);
    if (this.size >= CHUNK_BYTES) this.handOn();
  }

  /** @param {number} length */
  grow(length) {
    const larger = new Uint8Array(length);
    larger.set(this.bytes);
    this.bytes = larger;
    this.view = new DataView(larger.buffer);
  }

  /**
   * @param {string} layer
   * @param {object[]} shapes
   */
  putLayer(layer, shapes) {
    const text = JSON.stringify({ layer, shapes });
    this.keepBounded();
    if (shapes.length > 0) this.layers.set(layer, text);
    else this.layers.delete(layer);
    this.putText(TAG_LAYER, 0, text);
  }

  /**
   * A profile's number in this segment, after writing its record if it has none yet.
   * @param {Profile<any>} profile
   */
  numberOf({ _text: text, _plan: plan }) {
    const number = this.profiles.get(text) ?? this.profiles.size;
    if (this.profiles.has(text)) return number;
    this.profiles.set(text, number);
    const verbs = Array.from(plan.verbNames).sort();
    this.putText(TAG_PROFILE, number, JSON.stringify({ text, sensors: plan.sensorNames, verbs }));
    return number;
  }

  /** Gives out the next agent's number. */
  newAgent() {
    if (this.agents === WHOLE_GAME) {
      this.handOn();
      this.fail(new Refusal(`recorder: has ended, as it can number only ${WHOLE_GAME} agents`));
    }
    return this.agents++;
  }

  /**
   * @param {Track} track One whose time would pass the tape's.
   * @param {number} dt
   */
  advance(track, dt) {
    this.before = track.time;
    this.now = track.time + dt;
    if (this.now >= this.segmentTime + this.span) this.isDue = true;
    if (this.now >= this.handedOnAt + 1) this.handOn();
  }

  /** Starts a segment if a ring's is too large. Call it before any record that is not in a call. */
  keepBounded() {
    if (this.segmentBytes > MAX_SEGMENT_BYTES && this.openCalls === 0) this.startSegment();
  }

  startSegment() {
    if (this.write === null && this.error === null) {
      this.handOn();
      this.ring = [...this.ring.slice(1 - RING_SEGMENTS), []];
    }
    this.segments++;
    this.segmentTime = this.now;
    this.isDue = false;
    this.segmentBytes = 0;
    this.dt = NaN;
    this.profiles.clear();
    this.putText(TAG_SEGMENT, 0, JSON.stringify({ runtime: "gump.js", time: this.now }));
    for (const text of this.layers.values()) this.putText(TAG_LAYER, 0, text);
  }

  /** Empties the buffer. It hands on a copy, as a stream may hold on to its bytes for long. */
  handOn() {
    const { write, size } = this;
    this.size = 0;
    this.handedOnAt = this.now;
    if (size === 0 || this.error !== null) return;
    const chunk = this.bytes.slice(0, size);
    if (write === null) {
      this.ring[this.ring.length - 1].push(chunk);
      this.segmentBytes += size;
      if (this.segmentBytes > MAX_SEGMENT_BYTES) this.isDue = true;
      return;
    }
    try {
      write(chunk)?.then?.(undefined, (/** @type {unknown} */ error) => this.fail(error));
    } catch (error) {
      this.fail(error);
    }
  }

  /** @param {unknown} error */
  fail(error) {
    this.error = this.error ?? error ?? new Error("the recorder's write function failed");
  }

  /** @returns {Bytes} */
  dump() {
    const unsent = this.bytes.subarray(0, this.error === null ? this.size : 0);
    const parts = [RECORDING_HEADER, ...this.ring.flat(), unsent];
    const whole = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
    let at = 0;
    for (const part of parts) {
      whole.set(part, at);
      at += part.length;
    }
    return whole;
  }
}

/**
 * Does the work of a TextEncoder, which ES2020 lacks. Half of a surrogate pair becomes U+FFFD.
 * @param {Uint8Array} bytes With room for three bytes for each unit of the text.
 * @param {number} start
 * @param {string} text
 * @returns {number} The index after the last byte.
 */
function writeUtf8(bytes, start, text) {
  let at = start;
  for (let i = 0; i < text.length; i++) {
    let code = text.charCodeAt(i);
    if (code < 0x80) {
      bytes[at++] = code;
      continue;
    }
    code = Number(text.codePointAt(i));
    if (code > 0xffff) i++;
    else if (code >= 0xd800 && code <= 0xdfff) code = 0xfffd;
    const more = 1 + Number(code > 0x7ff) + Number(code > 0xffff);
    bytes[at++] = (0xff80 >> more) | (code >> (6 * more));
    for (let left = more - 1; left >= 0; left--) bytes[at++] = 0x80 | ((code >> (6 * left)) & 0x3f);
  }
  return at;
}

const FOLDED = new Float64Array(1);
const FOLDED_WORDS = new Int32Array(FOLDED.buffer);

/**
 * Folds a number into the check of a call.
 * @param {number} checksum
 * @param {number} number
 */
function fold(checksum, number) {
  FOLDED[0] = number;
  const words = Math.abs(number) > 0 ? (FOLDED_WORDS[0] + FOLDED_WORDS[1]) | 0 : 0;
  return Math.imul(checksum + words, 0x9e3779b1);
}

/** The `savedIn` of a track that needs a save record. */
const NO_SEGMENT = 0;
/** The recorded score of a gated action. */
const GATED_SCORE = -1;

/** One brain's part in a recording, from when it is attached until it is detached. */
class Track {
  /**
   * @param {Tape} tape
   * @param {Brain<any>} brain
   * @param {string} name
   */
  constructor(tape, brain, name) {
    this.tape = tape;
    this.brain = brain;
    this.agent = tape.newAgent();
    this.name = name;
    this.squad = "";
    this.time = tape.before;
    /** The segment that has its last save record, counted from 1. */
    this.savedIn = NO_SEGMENT;
    /** The check of the open call. A brain has at most one. */
    this.checksum = 0;
  }

  /**
   * @param {string} name
   * @param {string} squad
   */
  rename(name, squad) {
    if (name !== this.name || squad !== this.squad) this.savedIn = NO_SEGMENT;
    this.name = name;
    this.squad = squad;
  }

  /**
   * @param {Mind} mind
   * @param {number} dt
   */
  openThink(mind, dt) {
    const { tape } = this;
    if (tape.isDue || this.savedIn !== tape.segments) this.prepareThink();
    if (dt !== tape.dt) tape.putDt(dt);
    this.open(mind, TAG_THINK);
  }

  /** Writes the start of a segment and a save, each if it is due. */
  prepareThink() {
    const { tape } = this;
    if (tape.isDue && tape.openCalls === 0) tape.startSegment();
    if (this.savedIn !== tape.segments) this.putSave(false);
  }

  /**
   * @param {Mind} mind
   * @param {number} dt
   */
  openAct(mind, dt) {
    const { tape } = this;
    tape.keepBounded();
    if (dt !== tape.dt) tape.putDt(dt);
    if (this.time + dt > tape.now) tape.advance(this, dt);
    this.time = tape.now;
    this.open(mind, TAG_ACT);
  }

  /** @param {Mind} mind */
  openHalt(mind) {
    this.tape.keepBounded();
    this.open(mind, TAG_HALT);
  }

  /**
   * @param {Mind} mind
   * @param {number} tag
   */
  open(mind, tag) {
    const { tape } = this;
    tape.openCalls++;
    tape.put(tag, this.agent);
    this.checksum = 0;
    mind.openTrack = this;
  }

  /** @param {Mind} mind */
  close(mind) {
    const { tape } = this;
    mind.openTrack = null;
    tape.put(TAG_END, ((this.checksum >>> 10) << 2) | mind.status);
    tape.openCalls--;
  }

  /**
   * Closes a call in which the game's code threw.
   * @param {Mind} mind
   */
  abandon(mind) {
    const { tape } = this;
    mind.openTrack = null;
    tape.put(TAG_THREW, 0);
    tape.openCalls--;
    this.savedIn = NO_SEGMENT;
  }

  /** @param {number[]} args */
  foldArgs(args) {
    for (let i = 0; i < args.length; i++) this.checksum = fold(this.checksum, args[i]);
  }

  /** @param {number[]} weights */
  foldProbabilities(weights) {
    const total = sum(weights);
    for (let i = 0; i < weights.length; i++) {
      this.checksum = fold(this.checksum, probabilityOf(weights[i], total));
    }
  }

  /** @param {Mind} mind */
  foldSignals({ plan: { signals }, cells }) {
    let { checksum } = this;
    for (let k = 0; k < signals.length; k++)
      checksum = fold(checksum, cells[signals[k].source.cell]);
    this.checksum = checksum;
  }

  /**
   * @param {TreeNode} node
   * @param {boolean} first
   * @param {number} status
   */
  putVerb(node, first, status) {
    this.tape.put(TAG_VERB, node.number * 8 + (first ? 4 : 0) + status);
  }

  /**
   * Works the scores out again, as the decision has turned them into weights.
   * @param {Mind} mind
   * @param {number} picked The index of the action, or -1.
   */
  putDecision(mind, picked) {
    const { scores } = mind.plan;
    const at = this.tape.start(TAG_DECISION, scores.length, 16 + 8 * scores.length);
    const { view } = this.tape;
    view.setInt32(at, picked, true);
    view.setInt32(at + 4, mind.intentTarget, true);
    view.setFloat64(at + 8, mind.lastDraw, true);
    scoreActions(mind, scores);
    for (let i = 0; i < scores.length; i++) {
      view.setFloat64(at + 16 + 8 * i, Math.max(scores[i], GATED_SCORE), true);
    }
  }

  /** @param {boolean} reloaded */
  putSave(reloaded) {
    const { tape, brain, name, squad, time } = this;
    const profile = tape.numberOf(brain._mind.profile);
    const save = saveBrain(brain, brain._mind.plan.format);
    this.savedIn = tape.segments;
    tape.putText(
      TAG_SAVE,
      this.agent,
      JSON.stringify({ name, squad, time, profile, reloaded, save }),
    );
  }

  putReload() {
    this.tape.keepBounded();
    this.putSave(true);
  }

  /** @param {number} tag That of a record with no body. */
  putEvent(tag) {
    this.tape.keepBounded();
    this.tape.put(tag, this.agent);
  }

  /**
   * @param {number} tag
   * @param {string} text
   */
  putText(tag, text) {
    this.tape.keepBounded();
    this.tape.putText(tag, this.agent, text);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  putPlace(x, y) {
    const { tape } = this;
    tape.keepBounded();
    const at = tape.start(TAG_PLACE, this.agent, 16);
    tape.view.setFloat64(at, x, true);
    tape.view.setFloat64(at + 8, y, true);
  }
}
