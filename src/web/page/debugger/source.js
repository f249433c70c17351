// A script, with the lines that a decision went through.

/** @import { Ask, MindView, SourceText } from "./protocol.js" */

import { h } from "../dom.js";
import { asks, button, patch } from "./patch.js";

const KEYWORDS = "and|break|do|else|elseif|end|for|function|if|in|local|not|or|repeat|return|then|until|while";
const TOKEN = new RegExp(
  String.raw`(--.*|^\s*;.*)|("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')|\b(${KEYWORDS})\b|\b(\d[\w.]*|true|false|nil)\b`,
);
/** For each piece of a line that is split at its tokens: the text between them, and then the pattern's groups. */
const CLASSES = ["", "comment", "string", "keyword", "constant"];

export class SourcePanel {
  /** @type {SourceText | null} */
  #source = null;
  /** @type {number | null} */
  #line = null;
  /** @type {Element[]} */
  #lit = [];
  #head = h("div", { class: "bar" });
  #code = h("pre", { class: "code", tabindex: 0, role: "group", "aria-label": "Source" });
  element = h("div", { id: "source" }, this.#head, this.#code);

  /** @param {Ask} ask */
  constructor(ask) {
    this.#code.addEventListener("dblclick", ({ target }) => {
      const line = target instanceof Element && target.closest("[data-line]")?.getAttribute("data-line");
      if (line && this.#source?.is_on_disk) ask({ edit: Number(line) });
    });
  }

  /**
   * @param {SourceText | null} source
   * @param {MindView} mind
   */
  show(source, { lines, line }) {
    const isNew = source !== this.#source;
    const hasMoved = isNew || line !== this.#line;
    [this.#source, this.#line] = [source, line];
    this.element.hidden = !source;
    if (!source) return;
    const { path, first, is_outdated, is_on_disk } = source;
    patch(
      this.#head,
      h("span", { class: "path", title: path }, h("bdi", {}, `${path}:${line}`)),
      is_outdated && h("span", { class: "badge", title: "The file has changed since this decision." }, "old version"),
      is_on_disk && button("Open in editor", asks({ edit: null })),
    );
    if (isNew) this.#code.replaceChildren(...source.lines.map((text, index) => sourceLine(text, first + index)));

    for (const row of this.#lit) for (const name of ["class", "data-note", "aria-current"]) row.removeAttribute(name);
    /** @type {(line: number | null) => Element | undefined} */
    const rowOf = (line) => this.#code.children[(line ?? -1) - first];
    for (const { line, glow, note } of lines) {
      rowOf(line)?.setAttribute("class", glow);
      rowOf(line)?.setAttribute("data-note", note);
    }
    const marked = rowOf(line);
    marked?.setAttribute("aria-current", "true");
    this.#lit = [marked, ...lines.map(({ line }) => rowOf(line))].filter((row) => row !== undefined);
    if (hasMoved && marked) reveal(this.#code, marked);
  }
}

/**
 * @param {string} text
 * @param {number} number
 */
function sourceLine(text, number) {
  const pieces = text.split(TOKEN).map((piece, index) => {
    const kind = CLASSES[index % CLASSES.length];
    return piece && kind ? h("span", { class: kind }, piece) : piece;
  });
  return h("div", { "data-line": number }, pieces);
}

/**
 * Scrolls a box, and nothing around it, if a row of it is out of sight.
 * @param {Element} box
 * @param {Element} row
 */
export function reveal(box, row) {
  const [outer, inner] = [box.getBoundingClientRect(), row.getBoundingClientRect()];
  const isInSight = inner.top >= outer.top && inner.bottom + inner.height <= outer.bottom;
  if (!isInSight) box.scrollTop += inner.top - outer.top - outer.height / 3;
}
