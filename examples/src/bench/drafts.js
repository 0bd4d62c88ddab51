// Keeps the work on each profile in the browser's storage, so that no edit is lost.

/**
 * The work on one profile. examples/testdata/draft.json is one as it is stored.
 * @typedef {object} Draft
 * @property {1} format
 * @property {string} name A world's or a file's.
 * @property {boolean} isFile
 * @property {string} original The profile's text as it came.
 * @property {string} text The last text that the runtime accepted.
 * @property {Record<string, {typed: string, message: string}>} refused By the key of the control.
 * @property {Record<string, number>} readings Those that the user has set.
 * @property {string} preset
 * @property {Record<string, number>} genes Those that the user has set, over the preset's.
 */

const PREFIX = "gai-lab/bench/1/";
const LAST_OPENED = "gai-lab/bench/opened";

/**
 * @param {string} name
 * @param {boolean} isFile
 * @param {string} text
 * @returns {Draft}
 */
export function newDraft(name, isFile, text) {
  const settings = { readings: {}, preset: "grunt", genes: {} };
  return { format: 1, name, isFile, original: text, text, refused: {}, ...settings };
}

/** @param {{name: string, isFile: boolean}} draft */
export function idOf({ name, isFile }) {
  return isFile ? `file:${name}` : name;
}

/** @param {Draft} draft */
export function isEdited({ text, original, refused }) {
  return text !== original || Object.keys(refused).length > 0;
}

/** Each draft is stored by itself, so tabs that work on different profiles do not collide. */
export class Drafts {
  /** @param {{name: string, profile: string}[]} worlds Each has a draft. */
  constructor(worlds) {
    this.worlds = worlds;
    /** @type {Map<string, Draft>} By id, the worlds' first. */
    this.all = new Map();
    /** @type {Map<string, Draft>} Those that the browser would not store. */
    this.unstored = new Map();
    this.read();
  }

  /** Takes up what is stored, which another tab may have changed. */
  read() {
    const drafts = this.worlds.map(({ name, profile }) => newDraft(name, false, profile));
    this.all = new Map(drafts.map((draft) => [idOf(draft), draft]));
    const keys = orUndefined(() => Object.keys(localStorage)) ?? [];
    for (const key of keys.filter((key) => key.startsWith(PREFIX)).sort()) {
      /** @type {Draft | undefined} */
      const stored = orUndefined(() => JSON.parse(localStorage[key]));
      if (stored?.format !== 1) continue;
      // A world's profile may have changed since its draft was stored.
      const { original } = this.all.get(idOf(stored)) ?? stored;
      const text = isEdited(stored) ? stored.text : original;
      this.all.set(idOf(stored), { ...stored, original, text });
    }
    for (const [id, draft] of this.unstored) this.all.set(id, draft);
  }

  /** @param {Draft} draft */
  store(draft) {
    const id = idOf(draft);
    this.all.set(id, draft);
    try {
      localStorage.setItem(PREFIX + id, JSON.stringify(draft));
      this.unstored.delete(id);
    } catch {
      this.unstored.set(id, draft);
    }
  }

  /** @param {Draft} draft */
  forget(draft) {
    this.all.delete(idOf(draft));
    this.unstored.delete(idOf(draft));
    orUndefined(() => localStorage.removeItem(PREFIX + idOf(draft)));
  }

  /**
   * The name under which a file replaces no draft that has edits.
   * @param {string} fileName
   */
  freeName(fileName) {
    for (let copy = 1; ; copy++) {
      const name = copy === 1 ? fileName : `${fileName} (${copy})`;
      const taken = this.all.get(idOf({ name, isFile: true }));
      if (taken === undefined || !isEdited(taken)) return name;
    }
  }

  /** @param {Draft} draft */
  noteOpened(draft) {
    orUndefined(() => sessionStorage.setItem(LAST_OPENED, idOf(draft)));
    orUndefined(() => localStorage.setItem(LAST_OPENED, idOf(draft)));
  }

  /** The draft that this tab last had open, or else that any tab had, or else the first. */
  lastOpened() {
    const id = orUndefined(
      () => sessionStorage.getItem(LAST_OPENED) ?? localStorage.getItem(LAST_OPENED),
    );
    const [first] = this.all.values();
    return this.all.get(id ?? "") ?? first;
  }
}

/**
 * A browser may have its storage turned off, and then any use of it throws.
 * @template T
 * @param {() => T} use
 */
function orUndefined(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}
