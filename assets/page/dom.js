// Describes elements, and brings the document in line with a description. Elements that stay are kept, and so is focus.

/** @typedef {Record<string, any>} Props */
/** @typedef {{tag: string, props: Props, children: Child[]}} Tree */
/** @typedef {Tree | string} Child */
/** @typedef {Child | number | false | null | undefined | {[index: number]: Content}} Content */

const SVG = "http://www.w3.org/2000/svg";
/** @type {WeakMap<Node, Child>} */
const shown = new WeakMap();

/**
 * A string among the children is always text, never markup.
 * @param {string} name A tag, with classes after dots: "button.primary".
 * @param {Props} [props] Attributes; `on…` handlers; `vars` for CSS variables; `key` to tell siblings apart;
 *   `kept` for an element whose children something else draws.
 * @param {Content[]} children
 * @returns {Tree}
 */
export function h(name, props = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  if (tag === "button") props = { type: "button", ...props }; // Else any button in a form would send it.
  if (classes.length) props = { ...props, class: [...classes, props.class].filter(Boolean).join(" ") };
  return { tag, props, children: flat(children) };
}

/** @param {Content} content @param {Child[]} into */
function flat(content, into = []) {
  if (Array.isArray(content)) for (const part of content) flat(part, into);
  else if (typeof content === "number") into.push(String(content));
  else if (content) into.push(/** @type {Child} */ (content));
  return into;
}

/** @param {Child | undefined} child */
function identity(child) {
  return typeof child === "object" ? `${child.tag} ${child.props.key ?? ""}` : "";
}

/** @param {Element} parent @param {Content} content */
export function patch(parent, content) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    const name = shown.has(node) ? identity(shown.get(node)) : "foreign";
    spare.get(name)?.push(node) ?? spare.set(name, [node]);
  }
  const children = flat(content);
  const nodes = children.map((child) => spare.get(identity(child))?.shift() ?? create(parent, child));
  // Removing first means that what stays is seldom moved, which would take its focus away.
  for (const unused of spare.values()) for (const node of unused) node.remove();
  let place = parent.firstChild;
  nodes.forEach((node, index) => {
    update(node, children[index]);
    if (node === place) place = place.nextSibling;
    else parent.insertBefore(node, place);
  });
}

/** @param {Element} parent @param {Child} child */
function create(parent, child) {
  if (typeof child === "string") return document.createTextNode("");
  const isDrawn = child.tag === "svg" || parent.namespaceURI === SVG;
  return isDrawn ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

/** @param {ChildNode} node @param {Child} child */
function update(node, child) {
  const before = shown.get(node);
  if (before === child) return;
  shown.set(node, child);
  if (typeof child === "string") return void (node.nodeValue = child);
  const element = /** @type {HTMLElement} */ (node);
  const old = typeof before === "object" ? before.props : {};
  for (const name in old) if (!(name in child.props)) assign(element, name, null);
  for (const name in child.props) if (child.props[name] !== old[name]) assign(element, name, child.props[name]);
  if (!child.props.kept) patch(element, child.children);
}

/** @param {HTMLElement} element @param {string} name @param {any} value */
function assign(element, name, value) {
  if (name === "key" || name === "kept") return;
  if (name.startsWith("on")) Reflect.set(element, name, value);
  else if (name === "vars") for (const key in value) element.style.setProperty(`--${key}`, value[key]);
  else if (value == null || (value === false && !name.startsWith("aria-"))) element.removeAttribute(name);
  else element.setAttribute(name, value);
}

/**
 * Remembers the last result, and gives it again for equal arguments, so that `patch` skips it.
 * @template {any[]} A
 * @template R
 * @param {(...parts: A) => R} draw
 * @returns {(...parts: A) => R}
 */
export function remembered(draw) {
  /** @type {{parts: A, result: R} | undefined} */
  let last;
  return (...parts) => {
    if (!last || !same(parts, last.parts)) last = { parts, result: draw(...parts) };
    return last.result;
  };
}

/** Whether two values read from JSON are equal. @param {any} one @param {any} other @returns {boolean} */
export function same(one, other) {
  if (one === other) return true;
  if (!one || !other || typeof one !== "object" || typeof other !== "object") return false;
  const keys = Object.keys(one);
  return keys.length === Object.keys(other).length && keys.every((key) => same(one[key], other[key]));
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
