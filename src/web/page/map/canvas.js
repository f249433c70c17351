// Draws a map in an element, and glides from each picture to the next. It does no work while nothing moves.

/** @import { MapView, Pos, Size } from "../protocol.js" */
/** @import { Atlas } from "./atlas.js" */
/** @import { Look } from "./pixels.js" */

import { h } from "../dom.js";
import { Glides, MAX_STEP } from "./glide.js";
import { Ground } from "./ground.js";
import { blit, pixelOf } from "./pixels.js";
import { grainFor, naturalZoom } from "./zoom.js";

const NIGHT = pixelOf(0x0c0c10);
const CURSOR = "#f0c060";
const GLIDE_MS = 110;
/** A glide starts this far on, so that the first picture after a key already shows the move. */
const HEAD_START_MS = 16;
/** The cells that the engine adds around the room that it is told of. */
const MARGIN = 2;
const PREFERS_STILLNESS = matchMedia("(prefers-reduced-motion: reduce)");

export class MapCanvas {
  /** @type {MapView | undefined} */
  map;
  /** @type {number | undefined} The height of a cell in the screen's pixels, once the user has chosen one. */
  zoom;
  /** @type {Pos | undefined} The point in the middle, once the user has chosen one. */
  pan;

  #atlas;
  #onLayout;
  #canvas = h("canvas", { class: "map" });
  #pen = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d", { alpha: false }));
  #image = new ImageData(1, 1);
  /** The element's size, in the screen's pixels. */
  #room = { width: 1, height: 1 };
  /** How many of the screen's pixels go to one of the canvas's, along each side. */
  #grain = 1;
  #cell = { width: 16, height: 16 };
  /** @type {Look[]} */
  #looks = [];
  #ground = new Ground();
  #glides = new Glides();
  #glide = { start: 0, length: 1 };
  /** @type {Pos} How far from its goal the view starts. */
  #lag = [0, 0];
  #request = 0;

  /**
   * @param {HTMLElement} element
   * @param {Atlas} atlas
   * @param {() => void} onLayout Called when the room for cells may have changed.
   */
  constructor(element, atlas, onLayout = () => {}) {
    this.#atlas = atlas;
    this.#onLayout = onLayout;
    element.append(this.#canvas);
    const measure = () => {
      const [width, height] = [element.clientWidth, element.clientHeight].map((side) =>
        Math.max(1, side * devicePixelRatio),
      );
      this.#room = { width, height };
    };
    measure();
    new ResizeObserver(() => {
      measure();
      this.refresh();
    }).observe(element);
  }

  /**
   * @param {MapView} map
   * @param {boolean} isUrgent Whether to draw it now, and not with the browser's next frame.
   */
  show(map, isUrgent = false) {
    const [old, now] = [this.map, performance.now()];
    const [left, before] = [this.#left(now), this.centre(now)];
    this.map = map;
    const isRescaled = this.#layOut();
    const mayGlide = !PREFERS_STILLNESS.matches && !isRescaled && old?.level.name === map.level.name;
    const goal = this.#goal();
    const isNear = Math.max(Math.abs(before[0] - goal[0]), Math.abs(before[1] - goal[1])) <= MAX_STEP;
    this.#lag = mayGlide && isNear ? [before[0] - goal[0], before[1] - goal[1]] : [0, 0];
    this.#glides.follow(map.layers, corner(map), mayGlide ? left : null);
    // Things that step in quick succession must each arrive in time.
    const length = Math.min(GLIDE_MS, Math.max(2 * HEAD_START_MS, now - this.#glide.start));
    this.#glide = { start: now - HEAD_START_MS, length };
    if (isUrgent || isRescaled) this.#draw();
    else this.drawSoon();
  }

  /** Takes in a change of zoom or of size. */
  refresh() {
    this.#layOut();
    this.#draw();
  }

  drawSoon() {
    this.#request ||= requestAnimationFrame(() => this.#draw());
  }

  /** How many whole cells there is room for. */
  cells() {
    const { width, height } = this.#span();
    return { width: Math.max(1, Math.floor(width)), height: Math.max(1, Math.floor(height)) };
  }

  /** The height of a cell, in the screen's pixels. */
  scale() {
    if (!this.map) return 16;
    return (!this.map.is_overview && this.zoom) || naturalZoom(this.map, this.#room);
  }

  /**
   * The point in the middle, in cells.
   * @returns {Pos}
   */
  centre(now = performance.now()) {
    const [[x, y], left] = [this.#goal(), this.pan ? 0 : this.#left(now)];
    return [x + this.#lag[0] * left, y + this.#lag[1] * left];
  }

  /**
   * The point under the pointer, in cells.
   * @param {{ clientX: number, clientY: number }} pointer
   * @returns {Pos}
   */
  pointAt({ clientX, clientY }) {
    const [box, span, [x, y]] = [this.#canvas.getBoundingClientRect(), this.#span(), this.centre()];
    return [
      x + ((clientX - box.left) / box.width - 0.5) * span.width,
      y + ((clientY - box.top) / box.height - 0.5) * span.height,
    ];
  }

  /** @type {() => Size} */
  #span() {
    return { width: this.#image.width / this.#cell.width, height: this.#image.height / this.#cell.height };
  }

  /** @param {number} now */
  #left(now) {
    return Math.max(0, 1 - (now - this.#glide.start) / this.#glide.length);
  }

  /** @type {() => Pos} */
  #goal() {
    if (this.pan || !this.map) return this.pan ?? [0, 0];
    const [{ layers, focus }, [left, top], span] = [this.map, corner(this.map), this.#span()];
    // The picture is larger than the room if it was made for another tab.
    /** @type {(length: number, shown: number, focus: number) => number} */
    const along = (length, shown, focus) => {
      const spare = Math.max(0, (length - shown) / 2 - MARGIN);
      return Math.min(Math.max(focus + 0.5, length / 2 - spare), length / 2 + spare);
    };
    return [
      left + along(layers.size.width, span.width, focus[0]),
      top + along(layers.size.height, span.height, focus[1]),
    ];
  }

  /** Sizes the canvas and the cells, draws the ground, and says whether any size has changed. */
  #layOut() {
    if (!this.map) return false;
    const [{ layers }, room, scale, old] = [this.map, this.#room, this.scale(), this.#cell];
    const grain = grainFor(layers, room, scale);
    const tall = Math.max(1, Math.round(scale / grain));
    this.#cell = { width: Math.max(1, Math.round((tall * layers.cell.width) / layers.cell.height)), height: tall };
    const [width, height] = [Math.ceil(room.width / grain), Math.ceil(room.height / grain)];
    const isResized = width !== this.#image.width || height !== this.#image.height || grain !== this.#grain;
    if (isResized) {
      [this.#image, this.#grain] = [new ImageData(width, height), grain];
      Object.assign(this.#canvas, { width, height });
      this.#canvas.style.width = `${(width * grain) / devicePixelRatio}px`;
      this.#canvas.style.height = `${(height * grain) / devicePixelRatio}px`;
    }
    this.#looks = this.#atlas.looks(layers, this.#cell);
    this.#ground.draw(layers, this.#looks, this.#cell);
    this.#onLayout();
    return isResized || old.height !== tall;
  }

  #draw() {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    if (!this.map) return;
    const [{ width, height, data }, cell, now] = [this.#image, this.#cell, performance.now()];
    const screen = { pixels: new Uint32Array(data.buffer), width, height };
    const [left, [centreX, centreY], [cornerX, cornerY]] = [this.#left(now), this.centre(now), corner(this.map)];
    /** @param {number} x */
    const column = (x) => Math.round((x - centreX) * cell.width + width / 2);
    /** @param {number} y */
    const row = (y) => Math.round((y - centreY) * cell.height + height / 2);

    const [ground, groundX, groundY] = [this.#ground.picture, column(cornerX), row(cornerY)];
    const isCovered =
      groundX <= 0 && groundY <= 0 && groundX + ground.width >= width && groundY + ground.height >= height;
    if (!isCovered) screen.pixels.fill(NIGHT);
    blit(screen, ground, groundX, groundY);
    const [{ things }, { moves }] = [this.map.layers, this.#glides];
    for (let from = 0, at = 0; from < things.length; from += 3, at += 4) {
      const look = this.#looks[things[from + 1]];
      blit(screen, look, column(moves[at] + moves[at + 2] * left), row(moves[at + 1] + moves[at + 3] * left));
    }
    this.#pen.putImageData(this.#image, 0, 0);

    if (this.map.cursor) {
      const [x, y] = this.map.cursor;
      Object.assign(this.#pen, { strokeStyle: CURSOR, lineWidth: 2 });
      this.#pen.strokeRect(column(cornerX + x), row(cornerY + y), cell.width, cell.height);
    }
    if (left > 0 && (this.#glides.isMoving || this.#lag.some(Boolean))) this.drawSoon();
  }
}

/**
 * Where the picture's top left cell is. A shrunken map has cells of its own.
 * @param {MapView} map
 * @returns {Pos}
 */
function corner({ origin, block }) {
  return block.width * block.height > 1 ? [0, 0] : origin;
}
