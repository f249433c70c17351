// The small tools: the list of creatures, the console and the breakpoints.

/** @import { Ask, ConsoleExchange, Workbench } from "./protocol.js" */

import { h, span } from "../dom.js";
import { asks, button, patch, stop } from "./patch.js";

/**
 * @param {string} label
 * @param {string} placeholder
 */
function field(label, placeholder) {
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false", maxlength: 2000 };
  return h("input", { "aria-label": label, placeholder, ...plain });
}

/**
 * @param {HTMLInputElement} input
 * @param {string} label
 * @param {() => void} submit
 */
function form(input, label, submit) {
  input.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && submit());
  return h("div", { class: "bar" }, input, h("button", { onclick: submit }, label));
}

export class CreaturePanel {
  #filter = field("Find a creature", "Find by name, id or choice");
  #list = h("div", { class: "list", "data-roves": true });
  element = h("div", { id: "creatures" }, h("div", { class: "bar" }, this.#filter), this.#list);

  /** @param {Ask} ask */
  constructor(ask) {
    this.#filter.addEventListener("input", () => ask({ filter: this.#filter.value }));
    this.#filter.addEventListener(
      "keydown",
      ({ key }) => key === "Enter" && this.#list.querySelector("button")?.click(),
    );
  }

  /** @param {Workbench} bench */
  show({ creatures: { filter, rows, count } }) {
    if (document.activeElement !== this.#filter) this.#filter.value = filter;
    const creatures = rows.map(({ id, glyph, color, name, choice, is_inspected }, index) =>
      h(
        "button",
        { "aria-current": is_inspected && "true", ...stop(index === 0), ...asks({ inspect: id }) },
        span({ colored: color }, glyph),
        h("span", { class: "name" }, `${name} ${id}`),
        h("span", { class: "verdict" }, choice),
      ),
    );
    const rest = count === 0 ? "No creature matches." : count > rows.length && `… ${count - rows.length} more`;
    patch(this.#list, creatures, rest && h("p", { class: "empty" }, rest));
  }
}

export class ConsolePanel {
  /** @type {ConsoleExchange[]} */
  #exchanges = [];
  /** How many lines back the arrows have gone. */
  #recalled = 0;
  #input = field("Lua", "Lua, with world, me and thing(id)");
  #log = h("div", { class: "list transcript", role: "log", tabindex: 0, "aria-label": "Answers" });
  #warning = h("p", { class: "warning" }, "This is the past. A line that changes the world replaces the future.");
  element = h("div", { id: "console" }, this.#log, this.#warning);

  /** @param {Ask} ask */
  constructor(ask) {
    const run = () => {
      ask({ evaluate: this.#input.value });
      [this.#input.value, this.#recalled] = ["", 0];
    };
    this.element.append(form(this.#input, "Run", run));
    this.#input.addEventListener("keydown", (event) => {
      if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
      event.preventDefault();
      const back = this.#recalled + (event.key === "ArrowUp" ? 1 : -1);
      this.#recalled = Math.max(0, Math.min(this.#exchanges.length, back));
      this.#input.value = this.#exchanges[this.#exchanges.length - this.#recalled]?.line ?? "";
    });
  }

  /** @param {Workbench} bench */
  show({ console: exchanges, transport }) {
    this.#warning.hidden = !transport.is_in_past || transport.is_recording;
    if (exchanges === this.#exchanges) return;
    this.#exchanges = exchanges;
    const lines = exchanges.flatMap(({ line, answer, has_failed }) => [
      h("div", { class: "row faint" }, `> ${line}`),
      answer && h("div", { class: `row ${has_failed ? "bad" : "good"}` }, answer),
    ]);
    patch(this.#log, lines);
    this.#log.scrollTop = this.#log.scrollHeight;
  }
}

export class BreakpointPanel {
  #input = field("New breakpoint", "flee by wolf if me.hp < 3");
  #list = h("div", { class: "list" });
  element = h("div", { id: "breakpoints" }, this.#list);

  /** @param {Ask} ask */
  constructor(ask) {
    this.element.append(form(this.#input, "Add", () => ask({ add_breakpoint: this.#input.value })));
  }

  /** @param {Workbench} bench */
  show({ breakpoints }) {
    // One that is refused stays in the field, to be corrected.
    const known = [...this.#list.querySelectorAll("[data-text]")].map((row) => row.getAttribute("data-text"));
    const typed = this.#input.value.trim();
    if (!known.includes(typed) && breakpoints.some(({ text }) => text === typed)) this.#input.value = "";
    const rows = breakpoints.map(({ text, description }) =>
      h(
        "div",
        { class: "breakpoint", "data-text": text },
        h("span", { class: "row" }, description),
        button("✕", { title: `Remove ${text}`, ...asks({ remove_breakpoint: text }) }),
      ),
    );
    const help = "Click the dot beside an option. Or type any part of: OPTION by ACTOR if CONDITION. Or type: error.";
    patch(this.#list, rows, rows.length === 0 && h("p", { class: "empty" }, help));
  }
}
