// The line above the map.

/** @import { StatusBar } from "./protocol.js" */

import { byId, h, redraw, span, spans } from "./dom.js";

/** @param {StatusBar} status */
export function showStatus(status) {
  const { level, turn, hud, history_end: end } = status;
  redraw(byId("status"), status, () => [
    span("plain", level),
    h("span", { id: "turn", class: end === null ? "faint" : "notice" }, `turn ${turn}`, end !== null && ` of ${end}`),
    progress(status),
    hud.map((line) => h("span", {}, spans(line))),
    span("faint", `seed ${status.seed}`),
  ]);
}

/** @param {StatusBar} status */
function progress({ progress }) {
  if (typeof progress === "string") return progress === "paused" && span("notice", "paused");
  return "over" in progress
    ? span("heading", progress.over)
    : span("faint", `${progress.running} ${progress.running === 1 ? "turn" : "turns"} a second`);
}
