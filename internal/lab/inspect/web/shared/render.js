// Keeps part of a page equal to a description, and touches only what differs. So a view can be
// drawn on every frame, and keep its focus, selection and open sections. Text is never markup.

/** @typedef {{tag: string, attributes: Record<string, string>, children: Part[]}} Tag */
/** @typedef {Tag | string} Part */

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, Part>} What each node was last made to show. */
const shown = new WeakMap();

/**
 * Describes an element.
 * @param {string} name
 * @param {Record<string, string>} [attributes]
 * @param {Part[]} children
 * @returns {Tag}
 */
export function tag(name, attributes = {}, ...children) {
  return { tag: name, attributes, children };
}

/**
 * Makes an element's children match some parts.
 * @param {Element} parent
 * @param {Part[]} parts
 */
export function render(parent, parts) {
  while (parent.childNodes.length > parts.length) parent.lastChild?.remove();
  parts.forEach((part, i) => {
    const node = parent.childNodes[i];
    if (node === undefined) parent.append(create(part, parent));
    else if (!update(node, part)) node.replaceWith(create(part, parent));
  });
}

/**
 * @param {Part} part
 * @param {Element} parent
 */
function create(part, parent) {
  const isText = typeof part === "string";
  const namespace = !isText && part.tag === "svg" ? SVG : parent.namespaceURI;
  const node = isText ? new Text() : document.createElementNS(namespace, part.tag);
  shown.set(node, isText ? "" : tag(part.tag));
  update(node, part);
  return node;
}

/**
 * @param {Node} node
 * @param {Part} part
 * @returns {boolean} False if the node is of another kind, and has to be replaced.
 */
function update(node, part) {
  const old = shown.get(node);
  if (typeof part === "string") {
    if (typeof old !== "string") return false;
    if (old !== part) node.nodeValue = part;
  } else {
    if (typeof old !== "object" || old.tag !== part.tag || !(node instanceof Element)) return false;
    for (const name in old.attributes) if (!(name in part.attributes)) node.removeAttribute(name);
    for (const [name, value] of Object.entries(part.attributes)) {
      if (old.attributes[name] !== value) node.setAttribute(name, value);
    }
    render(node, part.children);
  }
  shown.set(node, part);
  return true;
}
