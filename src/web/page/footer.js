// Under the map: the log or the console, the line that is being typed, and the hint.

/** @import { Scene, Send } from "./protocol.js" */

import { keyButtons } from "./buttons.js";
import { byId, h, redraw, rows, spans } from "./dom.js";
import { LineField } from "./field.js";

export class Footer {
  #send;
  #field;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    this.#field = new LineField(send);
    byId("prompt").append(this.#field.element);
  }

  /**
   * @param {Scene} scene
   * @param {boolean} isDialog Whether a dialog is open, which has the hint and the replies.
   * @param {boolean} isCurrent
   */
  show(scene, isDialog, isCurrent) {
    const lines = scene.console ?? scene.log;
    redraw(byId("log"), lines, () => [h("div", {}, rows(lines))]);
    this.#field.show(scene.line, isCurrent);
    const [hint, replies] = isDialog ? [null, []] : [scene.hint, scene.replies];
    redraw(byId("hint"), [hint, replies], () => [
      h("div", { class: "row" }, spans(hint ?? [])),
      keyButtons(replies, this.#send),
    ]);
  }
}
