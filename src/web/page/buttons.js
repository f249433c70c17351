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
export function showToolbar({ commands, can_move, actions }, send) {
  redraw(byId("toolbar"), [commands, can_move, actions], () => {
    /** @type {(command: CommandButton, hasKey?: boolean) => HTMLElement} */
    const button = ({ name, label, help, key }, hasKey) =>
      h(
        "button",
        { "data-name": name, title: `${help} (${key})`, onclick: () => send({ command: name }) },
        label,
        hasKey && h("kbd", {}, key),
      );
    const inBar = IN_BAR.flatMap((name) => commands.filter((command) => command.name === name));
    return [
      can_move &&
        dropDown(
          "actions",
          "Actions",
          [{ label: "wait", help: "wait", key: "." }, ...actions].map((key) =>
            keyButton({ ...key, label: key.help }, send),
          ),
        ),
      inBar.map((command) => button(command)),
      dropDown(
        "more",
        "More",
        commands.map((command) => button(command, true)),
      ),
    ];
  });
}

/** @type {(id: string, label: string, buttons: HTMLElement[]) => HTMLElement[]} */
function dropDown(id, label, buttons) {
  const list = h("div", { id, popover: "auto" }, buttons);
  list.addEventListener("click", () => list.hidePopover());
  return [h("button", { "data-name": id, popovertarget: id }, label), list];
}

/**
 * @param {Buttons} buttons
 * @param {Send} send
 */
export function showPad({ can_move, actions }, send) {
  const moves = () =>
    MOVES.map(([arrow, name, label]) =>
      h("button", { "aria-label": label, onclick: () => send({ button: name }) }, arrow),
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
  return (
    keys.length > 0 &&
    h(
      "div",
      { class: "buttons" },
      keys.map((key) => keyButton(key, send)),
    )
  );
}

/** @type {(key: KeyButton, send: Send) => HTMLElement} */
function keyButton({ label, help, key }, send) {
  const attributes = { "data-name": key, title: help, onclick: () => send({ button: key }) };
  return h("button", attributes, h("span", {}, label), h("kbd", {}, key));
}
