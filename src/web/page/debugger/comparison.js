// History without the last edit and with it, side by side and in step.

/** @import { Atlas } from "../map/atlas.js" */
/** @import { Ask, ComparedSide, Workbench } from "./protocol.js" */

import { h, rows } from "../dom.js";
import { MapCanvas } from "../map/canvas.js";
import { asks, button, patch } from "./patch.js";
import { reveal } from "./source.js";
import { pairs, treeRows } from "./tree.js";

/** The height of a cell, in CSS pixels. */
const CELL = 16;

export class ComparisonPanel {
  #old;
  #new;
  #room = "";
  #head = h("div", { class: "about" });
  #buttons = h("div", { class: "group" });
  #slider = h("input", { type: "range", "aria-label": "Turn of both histories" });
  #turn = h("span", { class: "when" });
  #bar = h("div", { class: "bar" }, this.#buttons, this.#slider, this.#turn);
  #sides = h("div", { class: "halves" });
  element = h("div", { id: "comparison" }, this.#head, this.#bar, this.#sides);

  /**
   * @param {Atlas} atlas
   * @param {Ask} ask
   * @param {Ask} askLatest
   */
  constructor(atlas, ask, askLatest) {
    this.#new = new Side("With the edit", atlas, () => {});
    this.#old = new Side("Without the edit", atlas, (canvas) => {
      const { width, height } = canvas.cells();
      const room = JSON.stringify([width, height]);
      if (room === this.#room || this.element.offsetParent === null) return;
      this.#room = room;
      ask({ compare_size: { width: width + 2, height: height + 2 } });
    });
    this.#sides.append(this.#old.element, this.#new.element);
    this.#slider.addEventListener("input", () => askLatest({ compare_turn: this.#slider.valueAsNumber }));
  }

  /**
   * @param {Workbench} bench
   * @param {boolean} isCurrent Whether the engine has heard all that the user has done.
   */
  show({ comparison }, isCurrent) {
    const sides = comparison?.sides;
    const invitation = "Save an edit to a script, and the old history and the new appear here.";
    patch(
      this.#head,
      h("div", { class: "summary", role: "status" }, comparison?.headline ?? invitation),
      sides && button("Go there", { title: "Go there in the game", ...asks("go_to_change") }),
      !comparison && button("Compare now", asks({ compare: { is_whole: false } })),
      comparison?.can_widen && button("Search from the start", asks({ compare: { is_whole: true } })),
      comparison && button(comparison.is_searching ? "Stop" : "Dismiss", asks("close_comparison")),
    );
    this.#bar.hidden = this.#sides.hidden = !sides;
    if (!comparison) this.#room = "";
    if (!sides) return;
    const { turns, turn, is_playing } = sides;
    patch(
      this.#buttons,
      button("◀", { title: "Both one turn back", ...asks({ compare_turn: turn - 1 }) }),
      button(is_playing ? "Pause both" : "Play both", asks({ compare_play: !is_playing })),
      button("▶", { title: "Both one turn forward", ...asks({ compare_turn: turn + 1 }) }),
    );
    Object.assign(this.#slider, { min: turns[0], max: turns[1] }, isCurrent && { value: turn });
    patch(this.#turn, "turn ", h("b", {}, `${turn}`));
    this.#old.show(sides.old);
    this.#new.show(sides.new);
  }
}

class Side {
  #canvas;
  #stage = h("div", { class: "stage" });
  #summary = h("div", { class: "summary" });
  #tree = h("ul", { class: "tree" });
  #text = h("div", { class: "thought", tabindex: 0, role: "group" }, this.#tree);
  /** @type {Element | undefined} */
  #chosen;

  /**
   * @param {string} title
   * @param {Atlas} atlas
   * @param {(canvas: MapCanvas) => void} onLayout
   */
  constructor(title, atlas, onLayout) {
    this.element = h("section", { class: "side" }, h("h3", {}, title), this.#stage, this.#summary, this.#text);
    this.#text.ariaLabel = title;
    this.#canvas = new MapCanvas(this.#stage, atlas, () => onLayout(this.#canvas));
    this.#canvas.zoom = Math.round(CELL * devicePixelRatio);
  }

  /** @param {ComparedSide} side */
  show({ map, summary, tree, differences }) {
    if (map !== this.#canvas.map) this.#canvas.show(map);
    patch(this.#summary, rows(summary), h("div", { class: "differences" }, pairs(differences)));
    patch(this.#tree, treeRows(tree, false));
    const chosen = [...this.#tree.querySelectorAll(".chosen, .error")].at(-1);
    if (chosen && chosen !== this.#chosen) reveal(this.#text, chosen);
    this.#chosen = chosen;
  }
}
