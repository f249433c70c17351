// The way to the engine in an exported game: a worker, which boot.js has started.

/** @import { LinkListener, Send } from "./protocol.js" */
/** @import { FromWorker, ToWorker } from "./types.js" */

import { SaveControls } from "./save-controls.js";

/**
 * @param {LinkListener} listener
 * @returns {Send}
 */
export function connect(listener) {
  const worker = window.engineWorker;
  if (!worker) return () => {};
  /** @param {ToWorker} message */
  const post = (message) => worker.postMessage(message);
  const controls = new SaveControls(post);
  let isOpen = false;

  worker.onmessage = (/** @type {MessageEvent<FromWorker>} */ { data }) => {
    if ("update" in data) listener.updated(JSON.parse(data.update));
    else if ("lost" in data) listener.lost(data.lost);
    else if ("opened" in data) {
      isOpen = true;
      if (data.opened.hasSaves) controls.show();
      listener.opened();
    } else controls.hear(data);
  };
  const reportVisibility = () => post({ isHidden: document.hidden });
  document.addEventListener("visibilitychange", reportVisibility);
  // In two windows side by side, neither is ever hidden.
  addEventListener("focus", reportVisibility);
  post("open");
  reportVisibility();

  return (message) => {
    if (isOpen) post({ message: JSON.stringify(message) });
  };
}
