// Shows what the engine sends, and tells it what the user does.

/** @import { PageMessage, Parts, Update } from "./protocol.js" */

import { showPad, showToolbar } from "./buttons.js";
import { Debugger } from "./debugger/debugger.js";
import { DialogBox } from "./dialog.js";
import { byId } from "./dom.js";
import { Footer } from "./footer.js";
import { listenToKeys } from "./keyboard.js";
import { connect } from "./link.js";
import { Atlas } from "./map/atlas.js";
import { GameMap } from "./map/game-map.js";
import { showMistake } from "./mistake.js";
import { showSide } from "./side.js";
import { learnSprites } from "./sprites.js";
import { showStatus } from "./status.js";

/** @type {Parts} */
const parts = {
  scene: null,
  map: null,
  page: null,
  buttons: { title: "", commands: [], can_move: false, actions: [] },
};
let sent = 0;
let heard = 0;

const atlas = new Atlas();
const map = new GameMap(byId("map"), byId("zoom"), atlas, send);
const dialog = new DialogBox(/** @type {HTMLDialogElement} */ (byId("dialog")), send);
const footer = new Footer(send);
const workbench = new Debugger(atlas, send);
const post = connect({ opened, updated, lost: announce });
listenToKeys(byId("map"), send, (event) => dialog.scroll(event) || map.zoomByKey(event));

/** @param {PageMessage} message */
function send(message) {
  sent += 1;
  post(message);
}

function opened() {
  sent = heard = 0;
  announce("");
  map.reportRoom();
}

/** @param {Update} update */
function updated({ heard: nowHeard, sprites, farewell, ...changed }) {
  if (farewell) return announce([...farewell, "You can close this tab."].join("\n"));
  const isReply = nowHeard !== heard;
  // While messages are on their way, the engine's word on what is typed or panned is out of date.
  const isCurrent = nowHeard === sent;
  heard = nowHeard;
  learnSprites(sprites);
  const { scene, page, buttons } = Object.assign(parts, changed);

  if (changed.map) map.show(changed.map, { isReply, isCurrent });
  if (changed.buttons) {
    document.title = byId("title").textContent = buttons.title;
    showToolbar(buttons, send);
    showPad(buttons, send);
  }
  if (scene) {
    showStatus(scene.status);
    showSide(scene);
    showMistake(scene, buttons, send);
  }
  const isDialog = dialog.show(scene, page, isCurrent);
  if (scene) footer.show(scene, isDialog, isCurrent);
  workbench.show(changed, isCurrent);
  // The engine sends no more until then, so a slow or hidden tab never falls behind.
  requestAnimationFrame(() => post("shown"));
}

/** @param {string} text What stands in the way of play, or nothing. */
function announce(text) {
  byId("banner").textContent = text;
  byId("banner").hidden = !text;
  for (const part of document.querySelectorAll("header, main, aside")) part.toggleAttribute("inert", !!text);
  if (!text) byId("map").focus();
}
