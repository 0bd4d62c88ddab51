/** @typedef {{sensors: string[], verbs: string[], genes: string[]}} Names */

const NAME = /^[A-Za-z]\w{0,63}$/;

/**
 * The names that a profile's text uses, however bad it is otherwise. What is not a name is left
 * out, so that the runtime reports it at its place in the profile.
 * @param {string} text
 * @returns {Names}
 */
export function namesIn(text) {
  /** @type {Record<keyof Names, unknown[]>} */
  const found = { sensors: [], verbs: [], genes: [] };
  try {
    JSON.parse(text, (key, value) => {
      if (key === "sensor" || key === "target") found.sensors.push(value);
      if (key === "verb") found.verbs.push(value);
      if (key === "gene") found.genes.push(value);
      if (key === "actions" && Array.isArray(value)) found.verbs.push(...value.map(impliedVerb));
      return value;
    });
  } catch {
    // The runtime says what is wrong with the text, and on which line.
  }
  return { sensors: sift(found.sensors), verbs: sift(found.verbs), genes: sift(found.genes) };
}

/**
 * An action with no tree runs the verb of its own name.
 * @param {any} action
 */
function impliedVerb(action) {
  return action?.tree === undefined ? action?.name : undefined;
}

/** @param {unknown[]} values */
function sift(values) {
  const texts = values.filter((value) => typeof value === "string");
  return [...new Set(texts)].filter((text) => NAME.test(text));
}
