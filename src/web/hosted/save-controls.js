// The buttons that download and load a save, and the notices about saves.

/** @import { SaveNews, ToWorker } from "./types.js" */

import { byId, h } from "./dom.js";

const KEPT = "Your games are saved in this browser as you play. Download one to keep it safe, or to take it elsewhere.";
const NOT_KEPT = "This browser does not let the game keep saves. Before you leave, choose Saves and download yours.";
/** The browser may still be reading a download after the click. */
const DOWNLOAD_MS = 60_000;

export class SaveControls {
  #post;
  #about = h("p", {}, KEPT);
  #notice = h("p", { role: "alert" });
  #strip = h(
    "div",
    { id: "save-notice", hidden: true },
    this.#notice,
    h("button", { onclick: () => this.#dismiss() }, "OK"),
  );

  /** @param {(message: ToWorker) => void} post */
  constructor(post) {
    this.#post = post;
    document.body.append(this.#strip);
  }

  show() {
    const picker = h("input", { type: "file", hidden: true });
    picker.onchange = () => {
      for (const file of picker.files ?? []) this.#post({ load: file });
      // The same file may be chosen again.
      picker.value = "";
    };
    /** @type {(label: string, act: () => void) => HTMLElement} */
    const item = (label, act) => {
      const onclick = () => {
        menu.hidePopover();
        this.#dismiss();
        act();
      };
      return h("button", { onclick }, label);
    };
    const download = item("Download this game", () => this.#post("download"));
    const menu = h(
      "div",
      { id: "saves", popover: "auto" },
      this.#about,
      download,
      item("Load a save…", () => picker.click()),
    );
    byId("toolbar").after(h("button", { id: "saves-button", popovertarget: "saves" }, "Saves"), menu, picker);
  }

  /** @param {SaveNews} news */
  hear(news) {
    if ("file" in news) return download(news.file);
    if ("refusal" in news) return this.#tell(news.refusal);
    this.#about.textContent = news.isKept ? KEPT : NOT_KEPT;
    if (!news.isKept) this.#tell(NOT_KEPT);
    else if (this.#notice.textContent === NOT_KEPT) this.#strip.hidden = true;
  }

  /** @param {string} text */
  #tell(text) {
    this.#strip.hidden = false;
    this.#notice.textContent = text;
  }

  #dismiss() {
    this.#strip.hidden = true;
    byId("map").focus();
  }
}

/** @param {File} file */
function download(file) {
  const href = URL.createObjectURL(file);
  h("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
