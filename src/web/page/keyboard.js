// Decides which keys are the game's, and which the browser's or a control's.

/** @import { Send } from "./protocol.js" */

const NAMED = /^(Enter|Tab|Escape|Backspace|Delete|Arrow\w+|Home|End|Page(Up|Down)|Clear)$/;
/** These work the control that has the focus. */
const FOR_CONTROLS = /^(Enter|Tab| |Arrow\w+|Home|End|Page(Up|Down))$/;

/**
 * @param {HTMLElement} map Where the focus rests while the game is played.
 * @param {Send} send
 * @param {(event: KeyboardEvent) => boolean} useOnPage Takes a key that only changes how the page looks.
 */
export function listenToKeys(map, send, useOnPage) {
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.defaultPrevented || !(target instanceof Element) || !isForGame(event)) return;
    const isPlaying = target === map || target === document.body || target.matches("[data-plays]");
    if (!isPlaying && key === "Escape") return map.focus();
    if (!isPlaying && (target.matches("input, select, textarea") || FOR_CONTROLS.test(key))) return;
    event.preventDefault();
    if (!useOnPage(event)) send(keyMessage(event));
  });
  // After a click or a tap on a button, the keys must still be the game's. A tab with a field is clicked to type there.
  document.addEventListener("click", ({ target, detail }) => {
    const button = target instanceof Element && detail > 0 && target.closest("button, summary");
    if (!button || button.closest("dialog, [popovertarget]")) return;
    const panel = document.getElementById(button.getAttribute("aria-controls") ?? "");
    const field = panel?.querySelector("input[placeholder]");
    (field instanceof HTMLElement ? field : map).focus({ preventScroll: true });
  });
}

/** @param {KeyboardEvent} event */
export function isForGame({ key, ctrlKey, altKey, metaKey, shiftKey, isComposing }) {
  const isCharacter = [...key].length === 1;
  // AltGr arrives as Control with Alt.
  if (isComposing || metaKey || (ctrlKey && !(altKey && isCharacter))) return false;
  return isCharacter || (NAMED.test(key) && !altKey && !(key === "Tab" && shiftKey));
}

/** @param {KeyboardEvent} event */
export function keyMessage({ key, code, altKey, ctrlKey, shiftKey }) {
  const alt = altKey && !ctrlKey;
  // On a Mac, Alt turns a letter into a symbol.
  const letter = alt && key > "~" ? /^Key(.)$/.exec(code)?.[1] : undefined;
  return { key: { name: (shiftKey ? letter : letter?.toLowerCase()) ?? key, alt } };
}
