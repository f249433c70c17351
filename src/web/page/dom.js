// Builds elements. Strings always become text nodes, so nothing that a pack wrote can be taken for markup.

/** @import { TextLine, TextRole } from "./protocol.js" */
/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: never) => unknown)>} Attributes */

import { iconCanvas } from "./sprites.js";

/**
 * An attribute whose value is a function, such as `onclick`, is a listener.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * The same for a drawing.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {Element} Filled
 * @param {Filled} element
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...present(children.flat()));
  return element;
}

/** @param {Child[]} children */
function present(children) {
  return children.filter((child) => child instanceof Node || typeof child === "string");
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Builds an element's children again if the data is not what they were built from, and says whether it did.
 * Focus stays on the child that has the same `data-name`.
 * @param {HTMLElement} element
 * @param {unknown} data
 * @param {() => (Child | Child[])[]} build
 */
export function redraw(element, data, build) {
  const text = JSON.stringify(data);
  if (drawnFrom.get(element) === text) return false;
  drawnFrom.set(element, text);
  const focused = element.contains(document.activeElement) && document.activeElement?.getAttribute("data-name");
  element.replaceChildren(...present(build().flat()));
  const heir = focused && element.querySelector(`[data-name="${CSS.escape(focused)}"]`);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
  return true;
}

/**
 * @param {TextRole} role
 * @param {string} text
 */
export function span(role, text) {
  if (typeof role === "string") return h("span", { class: role }, text);
  const element = h("span", { class: "colored" }, text);
  element.style.setProperty("--ink", role.colored);
  return element;
}

/** @param {TextLine} line */
export function spans(line) {
  return line.map(({ role, background, text, icon }) => {
    if (icon) return iconCanvas(icon);
    const element = span(role, text);
    if (background) element.style.background = background;
    return element;
  });
}

/** @param {TextLine[]} lines */
export function rows(lines) {
  return lines.map((line) => h("div", { class: "row" }, spans(line)));
}
