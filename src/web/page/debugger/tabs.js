// Panels that share one place.

import { h } from "../dom.js";

export class Tabs {
  bar = h("div", { role: "tablist", "data-roves": true });
  /** @type {Map<string, { tab: HTMLElement, count: HTMLElement, panel: HTMLElement }>} */
  #all = new Map();
  #onSelect;

  /**
   * @param {Record<string, HTMLElement>} panels By their labels.
   * @param {() => void} onSelect
   */
  constructor(panels, onSelect) {
    this.#onSelect = onSelect;
    for (const [label, panel] of Object.entries(panels)) {
      const count = h("small");
      const attributes = { role: "tab", "data-stop": true, "aria-controls": panel.id };
      const tab = h("button", { ...attributes, onclick: () => this.select(label) }, label, count);
      Object.assign(panel, { role: "tabpanel", ariaLabel: label });
      this.#all.set(label, { tab, count, panel });
      this.bar.append(tab);
    }
    this.#mark(Object.keys(panels)[0]);
  }

  /** @param {string} label */
  select(label) {
    this.#mark(label);
    this.#onSelect();
  }

  /**
   * @param {string} label
   * @param {number} count
   */
  count(label, count) {
    const element = this.#all.get(label)?.count;
    if (element) element.textContent = count > 0 ? `${count}` : "";
  }

  /** @param {string} chosen */
  #mark(chosen) {
    for (const [label, { tab, panel }] of this.#all) {
      Object.assign(tab, { ariaSelected: `${label === chosen}`, tabIndex: label === chosen ? 0 : -1 });
      panel.hidden = label !== chosen;
    }
  }
}
