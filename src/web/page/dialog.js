// The box over the map: a question, the menu, a page to read or the game's end.

/** @import { Dialog, KeyButton, ListOption, Scene, Send, TextLine, TextPage, TextRole } from "./protocol.js" */
/** @typedef {Dialog & { kind: string, hint: TextLine | null, replies: KeyButton[], startsAtEnd?: boolean }} Content */

import { keyButtons } from "./buttons.js";
import { byId, h, redraw, rows, spans } from "./dom.js";
import { LineField } from "./field.js";

const BLANK = { title: [], text: [], options: [], highlighted: 0, line: null };
/** How far each key scrolls, in screenfuls. */
const SCROLLS = new Map(
  Object.entries({ " ": 0.9, PageDown: 0.9, PageUp: -0.9, ArrowDown: 0.1, ArrowUp: -0.1, Home: -1e6, End: 1e6 }),
);

export class DialogBox {
  #element;
  #send;
  #field;
  #title = h("h2", { id: "dialog-title" });
  #text = h("div", { class: "text" });
  #options = h("div", { class: "options" });
  #body = h("div", { class: "body", tabindex: -1, "data-plays": true }, this.#text, this.#options);
  #foot = h("div", { class: "foot" });

  /**
   * @param {HTMLDialogElement} element
   * @param {Send} send
   */
  constructor(element, send) {
    this.#element = element;
    this.#send = send;
    this.#field = new LineField(send);
    element.append(this.#title, this.#body, this.#field.element, this.#foot);
  }

  /**
   * Says whether there is anything to show.
   * @param {Scene | null} scene
   * @param {TextPage | null} page
   * @param {boolean} isCurrent
   */
  show(scene, page, isCurrent) {
    const content = page ? ofPage(page) : scene && ofScene(scene);
    const element = this.#element;
    const hasFocus = element.contains(document.activeElement) || document.activeElement === byId("map");
    // It is not modal, since the debugger and the toolbar must stay within reach.
    element.open = !!content;
    if (content) this.#fill(content, hasFocus);
    else if (hasFocus) byId("map").focus();
    this.#field.show(content?.line ?? null, isCurrent);
    return !!content;
  }

  /**
   * Scrolls a long text, and says whether the key was used for that.
   * @param {KeyboardEvent} event
   */
  scroll({ key }) {
    const [body, screens] = [this.#body, SCROLLS.get(key)];
    if (!this.#element.open || !screens || (this.#options.hasChildNodes() && !key.startsWith("Page"))) return false;
    const before = body.scrollTop;
    body.scrollBy(0, screens * body.clientHeight);
    return body.scrollTop !== before;
  }

  /**
   * @param {Content} content
   * @param {boolean} takesFocus
   */
  #fill({ kind, title, text, options, highlighted, line, hint, replies, startsAtEnd }, takesFocus) {
    const isOther = this.#element.className !== kind;
    this.#element.className = kind;
    redraw(this.#title, title, () => spans(title));
    const isNew = redraw(this.#text, text, () => rows(text)) || isOther;
    const hasMoved = redraw(this.#options, [options, highlighted], () =>
      options.map((option, index) => this.#option(option, index, index === highlighted)),
    );
    redraw(this.#foot, [hint, replies], () => [
      hint && h("div", { class: "row", role: "status" }, spans(hint)),
      keyButtons(replies, this.#send),
    ]);
    const chosen = this.#options.children[highlighted];
    if (isNew) this.#body.scrollTop = startsAtEnd ? this.#body.scrollHeight : 0;
    else if (hasMoved) chosen?.scrollIntoView({ block: "nearest" });
    if (takesFocus && !line && (isNew || hasMoved || !this.#element.contains(document.activeElement))) {
      (chosen instanceof HTMLElement ? chosen : this.#body).focus({ preventScroll: true });
    }
  }

  /**
   * @param {ListOption} option
   * @param {number} index
   * @param {boolean} isHighlighted
   */
  #option({ key, label, description, is_disabled }, index, isHighlighted) {
    const attributes = {
      tabindex: -1,
      "data-plays": true,
      "aria-current": isHighlighted && "true",
      "aria-disabled": is_disabled && "true",
      onclick: () => this.#send({ choose: index }),
    };
    return h(
      "button",
      attributes,
      key && h("kbd", {}, key),
      h("div", {}, rows([label]), h("small", {}, rows(description))),
    );
  }
}

/** @type {(role: TextRole, text: string) => TextLine} */
const lineOf = (role, text) => [{ role, background: null, text }];

/** @type {(page: TextPage) => Content} */
function ofPage({ title, lines, scroll }) {
  const replies = [{ label: "Close", help: "Close", key: "Escape" }];
  return {
    ...BLANK,
    kind: "page",
    title: lineOf("heading", title),
    text: lines,
    hint: null,
    replies,
    startsAtEnd: scroll > lines.length,
  };
}

/** @type {(scene: Scene) => Content | null} */
function ofScene({ panel, confirmation, dialog, ending, hint, replies }) {
  if (panel && "menu" in panel) {
    const { items, chosen } = panel.menu;
    const options = items.map((item) => ({
      key: null,
      label: lineOf("plain", item),
      description: [],
      is_disabled: false,
    }));
    const notice = hint?.[0]?.role === "notice" ? hint : lineOf("faint", panel.menu.hint);
    return {
      ...BLANK,
      kind: "menu",
      title: lineOf("heading", "Games and saves"),
      options,
      highlighted: chosen,
      hint: notice,
      replies,
    };
  }
  if (confirmation) return { ...BLANK, kind: "question", text: [lineOf("plain", confirmation)], hint: null, replies };
  if (dialog) return { ...dialog, kind: "question", hint, replies };
  const [title, ...text] = ending;
  return title ? { ...BLANK, kind: "ending", title, text, hint, replies } : null;
}
