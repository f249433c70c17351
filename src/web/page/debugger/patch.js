// The debugger is drawn again in each turn of a running game. Its elements are changed in place, so that a click, the
// focus and a tooltip all outlast that. For the same reason a button holds its messages, and has no listener.

/** @import { Attributes, Child } from "../dom.js" */
/** @import { PageMessage, Send } from "../protocol.js" */
/** @import { WorkbenchEvent } from "./protocol.js" */

import { h } from "../dom.js";

/**
 * Makes an element's children like these.
 * @param {Element} element
 * @param {(Child | Child[])[]} children
 */
export function patch(element, ...children) {
  patchChildren(element, h("div", {}, ...children));
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function patchChildren(old, fresh) {
  const [had, wanted] = [[...old.childNodes], [...fresh.childNodes]];
  for (const [index, node] of wanted.entries()) {
    const mine = had.at(index);
    if (!mine) old.append(node);
    else if (mine.nodeName !== node.nodeName) mine.replaceWith(node);
    else if (isStyled(mine) && isStyled(node)) patchElement(mine, node);
    else if (mine.nodeValue !== node.nodeValue) mine.nodeValue = node.nodeValue;
  }
  for (const node of had.slice(wanted.length)) node.remove();
}

/** @type {(node: Node) => node is HTMLElement | SVGElement} */
const isStyled = (node) => node instanceof HTMLElement || node instanceof SVGElement;

/**
 * @param {HTMLElement | SVGElement} old
 * @param {HTMLElement | SVGElement} fresh
 */
function patchElement(old, fresh) {
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    // The page's policy forbids a style that is set as an attribute.
    if (name === "style") old.style.cssText = fresh.style.cssText;
    else old.setAttribute(name, value);
  }
  patchChildren(old, fresh);
}

/**
 * The attribute that makes a click on an element send these.
 * @param {PageMessage[]} messages
 */
export function sends(...messages) {
  return { "data-sends": JSON.stringify(messages) };
}

/** @param {WorkbenchEvent[]} events */
export function asks(...events) {
  return sends(...events.map((debug) => ({ debug })));
}

/**
 * @param {string} label
 * @param {Attributes} attributes
 */
export function button(label, attributes) {
  return h("button", { type: "button", "aria-label": attributes.title, ...attributes }, label);
}

/**
 * @param {string} label
 * @param {boolean} isOn
 * @param {WorkbenchEvent} event
 */
export function toggle(label, isOn, event) {
  return button(label, { class: "toggle", "aria-pressed": `${isOn}`, ...asks(event) });
}

/**
 * @template {HTMLElement | SVGElement} Styled
 * @param {Styled} element
 * @param {Record<string, string | number>} variables
 */
export function styled(element, variables) {
  for (const [name, value] of Object.entries(variables)) element.style.setProperty(`--${name}`, `${value}`);
  return element;
}

const STEPS = new Map([
  ["ArrowDown", 1],
  ["ArrowRight", 1],
  ["ArrowUp", -1],
  ["ArrowLeft", -1],
  ["End", Infinity],
  ["Home", -Infinity],
]);

/**
 * Sends what is clicked. Within a `data-roves`, which is one stop for Tab, the arrows go from one `data-stop` to the next.
 * @param {HTMLElement} root
 * @param {Send} send
 */
export function listen(root, send) {
  root.addEventListener("click", ({ target }) => {
    const messages = target instanceof Element && target.closest("[data-sends]")?.getAttribute("data-sends");
    for (const message of JSON.parse(messages || "[]")) send(message);
  });
  root.addEventListener("keydown", (event) => {
    const step = STEPS.get(event.key);
    const from = event.target instanceof Element ? event.target.closest("[data-stop]") : null;
    const stops = [...(from?.closest("[data-roves]")?.querySelectorAll("[data-stop]") ?? [])];
    if (!step || !from || event.defaultPrevented) return;
    event.preventDefault();
    const next = stops[Math.max(0, Math.min(stops.length - 1, stops.indexOf(from) + step))];
    if (next instanceof HTMLElement) next.focus();
  });
}

/** @param {boolean} isFirstStop Whether Tab comes to this one. */
export function stop(isFirstStop) {
  return { "data-stop": true, tabindex: isFirstStop ? 0 : -1 };
}
