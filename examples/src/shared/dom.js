// Finding and making elements. Text is only ever set as text, never as markup.

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof (type ?? HTMLElement))) throw new Error(`the page lacks #${id}`);
  return /** @type {T} */ (found);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [properties]
 * @param {(Node | string)[]} children
 */
export function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/**
 * Leaves unchanged text alone, so that it can be selected and is not announced again.
 * @param {Element} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * Adds options to a `select`, and calls back with the value of each one that is chosen.
 * @param {string} id
 * @param {string[]} options
 * @param {(value: string) => void} choose
 */
export function offer(id, options, choose) {
  const select = byId(id, HTMLSelectElement);
  select.append(...options.map((option) => new Option(option)));
  select.onchange = () => choose(select.value);
  return select;
}
