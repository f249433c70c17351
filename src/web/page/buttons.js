// Buttons for all that keys do, for a mouse or a finger.

/** @import { Buttons, CommandButton, KeyButton, Send } from "./protocol.js" */

import { byId, h, redraw } from "./dom.js";

/** These commands have a place in the bar. The rest are under "More". */
const IN_BAR = ["step", "slower", "faster", "pause", "explore", "back", "forward", "whole_map", "menu", "help"];

const MOVES = [
  ["↖", "Home", "up and left"],
  ["↑", "ArrowUp", "up"],
  ["↗", "PageUp", "up and right"],
  ["←", "ArrowLeft", "left"],
  ["•", ".", "wait"],
  ["→", "ArrowRight", "right"],
  ["↙", "End", "down and left"],
  ["↓", "ArrowDown", "down"],
  ["↘", "PageDown", "down and right"],
];

/**
 * @param {Buttons} buttons
 * @param {Send} send
 */
export function showToolbar({ commands }, send) {
  redraw(byId("toolbar"), commands, () => {
    const more = h("div", { id: "more", popover: "auto" });
    more.addEventListener("click", () => more.hidePopover());
    /** @type {(command: CommandButton, hasKey?: boolean) => HTMLElement} */
    const button = ({ name, label, help, key }, hasKey) =>
      h(
        "button",
        { "data-name": name, title: `${help} (${key})`, onclick: () => send({ command: name }) },
        label,
        hasKey && h("kbd", {}, key),
      );
    more.append(...commands.map((command) => button(command, true)));
    const inBar = IN_BAR.flatMap((name) => commands.filter((command) => command.name === name));
    return [
      inBar.map((command) => button(command)),
      h("button", { "data-name": "more", popovertarget: "more" }, "More"),
      more,
    ];
  });
}

/**
 * @param {Buttons} buttons
 * @param {Send} send
 */
export function showPad({ can_move, actions }, send) {
  const moves = () =>
    MOVES.map(([arrow, name, label]) =>
      h("button", { "aria-label": label, onclick: () => send({ key: { name } }) }, arrow),
    );
  redraw(byId("pad"), [can_move, actions], () =>
    can_move ? [h("div", { class: "moves" }, moves()), keyButtons(actions, send)] : [],
  );
}

/**
 * @param {KeyButton[]} keys
 * @param {Send} send
 */
export function keyButtons(keys, send) {
  const buttons = keys.map(({ label, key }) =>
    h(
      "button",
      { "data-name": key, title: label, onclick: () => send({ key: { name: key } }) },
      h("span", {}, label),
      h("kbd", {}, key),
    ),
  );
  return buttons.length > 0 && h("div", { class: "buttons" }, buttons);
}
