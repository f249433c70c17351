// The map that is played on: a canvas that can be clicked, dragged and zoomed.

/** @import { MapView, PageMessage, Pos, Send } from "../protocol.js" */
/** @import { Atlas } from "./atlas.js" */
/** @import { Point } from "./gestures.js" */

import { h } from "../dom.js";
import { MapCanvas } from "./canvas.js";
import { listenToGestures } from "./gestures.js";
import { zoomSteps } from "./zoom.js";

const ZOOM_KEYS = new Map(Object.entries({ "+": 1, "=": 1, "-": -1, 0: 0 }));

export class GameMap {
  #canvas;
  #send;
  /** @type {Map<string, string>} The last message of each kind, which need not be sent again. */
  #told = new Map();

  /**
   * @param {HTMLElement} element
   * @param {HTMLElement} buttons
   * @param {Atlas} atlas
   * @param {Send} send
   */
  constructor(element, buttons, atlas, send) {
    this.#send = send;
    this.#canvas = new MapCanvas(element, atlas, () => this.#tell({ size: this.#canvas.cells() }));
    listenToGestures(element, {
      tap: (at) => send({ click: this.#cellAt(at) }),
      hover: (at) => this.#tell({ point: at && this.#cellAt(at) }),
      drag: (from, to) => this.#move(this.#canvas.pointAt(from), to),
      zoom: (steps, around) => this.#zoom(steps, around),
    });
    /** @type {(sign: string, label: string, steps: number) => HTMLElement} */
    const button = (sign, label, steps) =>
      h("button", { "aria-label": label, title: label, onclick: () => this.#zoom(steps) }, sign);
    buttons.append(
      button("+", "Zoom in (Alt +)", 1),
      button("−", "Zoom out (Alt -)", -1),
      button("◎", "Reset the view (Alt 0)", 0),
    );
  }

  /**
   * @param {MapView} map
   * @param {{ isReply: boolean, isCurrent: boolean }} timing
   */
  show(map, { isReply, isCurrent }) {
    if (isCurrent && !map.is_panned) {
      this.#canvas.pan = undefined;
      this.#told.delete("pan");
    }
    this.#canvas.show(map, isReply);
  }

  /** Tells an engine that does not know it yet. */
  reportRoom() {
    this.#told.clear();
    if (this.#canvas.map) this.#canvas.refresh();
  }

  /**
   * Says whether the key was one that zooms.
   * @param {KeyboardEvent} event
   */
  zoomByKey({ key, altKey, ctrlKey }) {
    const steps = altKey && !ctrlKey ? ZOOM_KEYS.get(key) : undefined;
    if (steps !== undefined) this.#zoom(steps);
    return steps !== undefined;
  }

  /** @param {PageMessage} message */
  #tell(message) {
    const [[kind], text] = [Object.keys(message), JSON.stringify(message)];
    if (this.#told.get(kind) !== text) this.#send(message);
    this.#told.set(kind, text);
  }

  /** @type {(at: Point) => Pos} */
  #cellAt(at) {
    const [[x, y], map] = [this.#canvas.pointAt(at), this.#canvas.map];
    if (!map || map.block.width * map.block.height === 1) return [Math.floor(x), Math.floor(y)];
    return [map.origin[0] + Math.floor(x * map.block.width), map.origin[1] + Math.floor(y * map.block.height)];
  }

  /**
   * Pans so that a point of the level comes under the pointer.
   * @param {Pos} point
   * @param {Point} pointer
   */
  #move(point, pointer) {
    const canvas = this.#canvas;
    if (!canvas.map || canvas.map.is_overview) return;
    const [centre, under, { width, height }] = [canvas.centre(), canvas.pointAt(pointer), canvas.map.level.size];
    const [x, y] = [width, height].map((most, axis) =>
      Math.min(Math.max(centre[axis] + point[axis] - under[axis], 0), most),
    );
    canvas.pan = [x, y];
    canvas.drawSoon();
    this.#tell({ pan: [Math.floor(x), Math.floor(y)] });
  }

  /**
   * @param {number} steps Zero goes back to the view that the game began with.
   * @param {Point} [around]
   */
  #zoom(steps, around) {
    const canvas = this.#canvas;
    if (!canvas.map) return;
    const [all, now, point] = [zoomSteps(canvas.map.layers.cell), canvas.scale(), around && canvas.pointAt(around)];
    if (steps === 0) {
      canvas.zoom = canvas.pan = undefined;
      this.#tell({ pan: null });
    } else if (!canvas.map.is_overview) {
      canvas.zoom = (steps > 0 ? all.find((step) => step > now) : all.findLast((step) => step < now)) ?? now;
    }
    canvas.refresh();
    // A player stays in view.
    if (point && around && (canvas.pan || !canvas.map.level.has_player)) this.#move(point, around);
  }
}
