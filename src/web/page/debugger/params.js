// The game's params, each with a control that suits it.

/** @import { Ask, ParamControl, Workbench } from "./protocol.js" */

import { h } from "../dom.js";
import { asks, button, patch, toggle } from "./patch.js";

export class ParamPanel {
  /** @type {Set<EventTarget | null>} The controls that are being dragged or typed in. */
  #held = new Set();
  #list = h("fieldset", { class: "list" });
  #warning = h("p", { class: "warning" });
  element = h("div", { id: "params" }, this.#list, this.#warning);

  /** @param {Ask} ask */
  constructor(ask) {
    this.#list.addEventListener("input", ({ target }) => {
      this.#held.add(target);
      if (!isControl(target) || target.type !== "range") return;
      const text = target.nextElementSibling;
      if (text instanceof HTMLInputElement) this.#held.add(Object.assign(text, { value: target.value }));
    });
    // Each change is an input of history, so a slider makes one only when it is let go.
    this.#list.addEventListener("change", ({ target }) => {
      this.#held.clear();
      if (isControl(target)) ask({ set_param: [target.name, target.value] });
    });
    this.#list.addEventListener("focusout", () => this.#held.clear());
  }

  /**
   * @param {Workbench} bench
   * @param {boolean} isCurrent Whether the engine has heard all that the user has done.
   */
  show({ params, transport: { is_in_past, is_recording } }, isCurrent) {
    this.#list.disabled = is_recording;
    this.#warning.hidden = !(is_in_past || is_recording) || params.length === 0;
    this.#warning.textContent = is_recording
      ? "A recording can only be watched."
      : "This is the past. A change replaces the future.";
    patch(this.#list, params.map(row), params.length === 0 && h("p", { class: "empty" }, "This game has no params."));
    for (const control of [...this.#list.elements].filter(isControl)) {
      const value = params.find(({ name }) => name === control.name)?.value ?? "";
      if (isCurrent && !this.#held.has(control) && control.value !== value) control.value = value;
    }
  }
}

/** @type {(target: unknown) => target is HTMLInputElement | HTMLSelectElement} */
const isControl = (target) => target instanceof HTMLInputElement || target instanceof HTMLSelectElement;

/** @param {ParamControl} param */
function row(param) {
  const { name, value, default: usual } = param;
  const title = `Put ${name} back to ${usual}`;
  const reset = button("↺", { title, disabled: value === usual, ...asks({ set_param: [name, usual] }) });
  return h("div", { class: "param" }, h("span", { class: "name", title: name }, name), controls(param), reset);
}

/** @param {ParamControl} param */
function controls({ name, value, input }) {
  const named = { name, "aria-label": name };
  const text = h("input", { ...named, autocomplete: "off", spellcheck: "false" });
  switch (input.kind) {
    case "slider":
      return [h("input", { ...named, type: "range", min: input.low, max: input.high, step: input.step }), text];
    case "choice":
      return h(
        "select",
        named,
        input.values.map((choice) => h("option", {}, choice)),
      );
    case "switch":
      return toggle(value, value === "true", { set_param: [name, `${value !== "true"}`] });
    case "text":
      return text;
  }
}
