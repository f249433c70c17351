// The most pressing mistake, with its source, over the running game.

/** @import { Buttons, Scene, Send, SourceSnippet } from "./protocol.js" */

import { byId, h, redraw, spans } from "./dom.js";

/**
 * @param {Scene} scene
 * @param {Buttons} buttons
 * @param {Send} send
 */
export function showMistake({ problem, snippet }, buttons, send) {
  const element = byId("mistake");
  /** @type {(command: string, label: string) => HTMLElement} */
  const button = (command, label) => h("button", { "data-name": command, onclick: () => send({ command }) }, label);
  const canEdit = snippet !== null && buttons.commands.some(({ name }) => name === "edit");
  element.hidden = !problem;
  // It is folded and unfolded by the user, and a mistake somewhere else unfolds it.
  if (redraw(byId("mistake-source"), snippet, () => [snippet && source(snippet)]) || !problem)
    element.setAttribute("open", "");
  redraw(byId("mistake-cause"), problem, () => spans(problem ?? []));
  redraw(byId("mistake-buttons"), canEdit, () => [
    canEdit && button("edit", "Open in editor"),
    button("errors", "Read all errors"),
  ]);
}

/** @param {SourceSnippet} snippet */
function source({ path, line, lines }) {
  const shown = lines.map(({ number, before, marked, after }) =>
    h(
      "div",
      { "aria-current": number === line && "true" },
      h("span", { class: "number" }, `${number}`),
      before,
      marked && h("mark", {}, marked),
      after,
    ),
  );
  return h("figure", { class: "snippet" }, h("figcaption", { class: "faint" }, `${path}:${line}`), h("pre", {}, shown));
}
