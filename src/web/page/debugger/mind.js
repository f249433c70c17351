// The chosen creature: what it did, its tree beside its source, and what it knows.

/** @import { Ask, Workbench } from "./protocol.js" */

import { h, rows, spans } from "../dom.js";
import { asks, button, patch, toggle } from "./patch.js";
import { reveal, SourcePanel } from "./source.js";
import { pairs, treeRows } from "./tree.js";

const OVERLAYS = { sight: "Sight", path: "Path", memories: "Memories", light: "Whole level" };

export class MindPanel {
  #source;
  #head = h("div", { class: "about" });
  #switches = h("div", { class: "bar switches", role: "group", "aria-label": "On the map" });
  #tree = h("ul", { id: "tree", class: "tree", "aria-label": "Options", "data-roves": true });
  #facts = h("div", { class: "facts" });
  #thought = h("div", { class: "thought" }, this.#tree, this.#facts);
  #body = h("div", { class: "halves" }, this.#thought);
  #empty = h("p", { class: "empty" }, "Click a creature on the map or in the list, to see its mind here.");
  /** The place in the tree of the row that was pointed at last. */
  #pointed = -1;
  element = h("div", { id: "mind" }, this.#head, this.#switches, this.#body, this.#empty);

  /** @param {Ask} ask */
  constructor(ask) {
    this.#source = new SourcePanel(ask);
    this.#body.append(this.#source.element);
  }

  /** @param {Workbench} bench */
  show({ mind, source, switches }) {
    this.#head.hidden = this.#body.hidden = !mind;
    this.#empty.hidden = !!mind;
    patch(
      this.#switches,
      h("span", { class: "faint" }, "On the map"),
      switches.map(([name, isOn]) => toggle(OVERLAYS[name], isOn, { show: [name, !isOn] })),
      mind?.drawings.map(([name, isOn], nth) => toggle(`▦ ${name}`, isOn, { drawing: isOn ? null : nth })),
      mind?.legend && h("span", { class: "row" }, spans(mind.legend)),
    );
    if (!mind) return;
    const { title, summary, tree, facts, is_unfolded, is_pinned } = mind;
    patch(
      this.#head,
      h("h2", {}, title),
      h("div", { class: "summary" }, rows(summary)),
      is_pinned && button("Follow the decision", asks({ point: null })),
      toggle("In full", is_unfolded, { unfold: !is_unfolded }),
    );
    patch(this.#tree, treeRows(tree, true));
    patch(
      this.#facts,
      tree.length === 0 && h("p", { class: "empty" }, "It has no brain."),
      facts.map(({ title, facts }) => h("section", {}, h("h3", {}, title), pairs(facts))),
    );
    const pointed = tree.findIndex((row) => row.is_pointed_at);
    if (pointed >= 0 && pointed !== this.#pointed) reveal(this.#thought, this.#tree.children[pointed]);
    this.#pointed = pointed;
    this.#source.show(source, mind);
  }
}
