// A real text field over the engine's line, so that a phone's keyboard, input methods and the clipboard work.

/** @import { Send, TextField } from "./protocol.js" */

import { h } from "./dom.js";
import { isForGame, keyMessage } from "./keyboard.js";

/** The field leaves these to the engine. */
const FOR_ENGINE = /^(Enter|Escape|ArrowUp|ArrowDown)$/;

export class LineField {
  #label = h("span", { class: "notice" });
  #input = h("input", { autocomplete: "off", autocapitalize: "off", spellcheck: "false", enterkeyhint: "go" });
  #isCurrent = true;
  #isComposing = false;
  element = h("label", { class: "field", hidden: true }, this.#label, this.#input);

  /** @param {Send} send */
  constructor(send) {
    const input = this.#input;
    const report = () => {
      const cursor = [...input.value.slice(0, input.selectionStart ?? undefined)].length;
      send({ line: { text: input.value, cursor } });
    };
    input.addEventListener("input", report);
    input.addEventListener("compositionstart", () => (this.#isComposing = true));
    input.addEventListener("compositionend", () => (this.#isComposing = false));
    input.addEventListener("keydown", (event) => {
      // Until the engine has caught up, the field may lack some of the text, or be about to close.
      if (!isForGame(event) || (this.#isCurrent && !FOR_ENGINE.test(event.key))) return;
      event.preventDefault();
      this.#isCurrent = false;
      send(keyMessage(event));
    });
  }

  /**
   * @param {TextField | null} field
   * @param {boolean} isCurrent Whether the engine has heard all that was typed.
   */
  show(field, isCurrent) {
    const [input, isOpening] = [this.#input, field && this.element.hidden];
    if (!field && document.activeElement === input) document.getElementById("map")?.focus();
    this.element.hidden = !field;
    if (!field) return;
    this.#label.textContent = field.label;
    if (isOpening) input.focus();
    this.#isCurrent = isCurrent || (this.#isCurrent && !isOpening);
    if ((isCurrent || isOpening) && !this.#isComposing && input.value !== field.text) {
      const caret = [...field.text].slice(0, field.cursor).join("").length;
      input.value = field.text;
      input.setSelectionRange(caret, caret);
    }
  }
}
