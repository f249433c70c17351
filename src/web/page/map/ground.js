// The layers that stand still. They are drawn once for each picture, and only where it differs from the last.

/** @import { Layers, Size } from "../protocol.js" */
/** @import { Look } from "./pixels.js" */

import { blit, fillRectangle, pixelOf } from "./pixels.js";

export class Ground {
  /** @type {Look} */
  picture = { pixels: new Uint32Array(), width: 0, height: 0, isOpaque: true };
  /** @type {{ layers: Layers, looks: Look[], cell: Size } | undefined} */
  #last;

  /**
   * @param {Layers} layers
   * @param {Look[]} looks
   * @param {Size} cell
   */
  draw(layers, looks, cell) {
    const { size, backgrounds, floors, tiles } = layers;
    const [width, height] = [size.width * cell.width, size.height * cell.height];
    if (width !== this.picture.width || height !== this.picture.height || cell.height !== this.#last?.cell.height) {
      this.picture = { pixels: new Uint32Array(width * height), width, height, isOpaque: true };
      this.#last = undefined;
    }
    /** @type {(looks: Look[], index: number) => Look | undefined} */
    const lookAt = (looks, index) => (index < 0 ? undefined : looks[index]);
    const last = this.#last;
    for (let at = 0; at < backgrounds.length; at++) {
      const floor = lookAt(looks, floors[at]);
      const tile = lookAt(looks, tiles[at]);
      const isSame =
        last?.layers.backgrounds[at] === backgrounds[at] &&
        lookAt(last.looks, last.layers.floors[at]) === floor &&
        lookAt(last.looks, last.layers.tiles[at]) === tile;
      if (isSame) continue;
      const left = (at % size.width) * cell.width;
      const top = Math.floor(at / size.width) * cell.height;
      if (!floor?.isOpaque && !tile?.isOpaque) {
        fillRectangle(this.picture, pixelOf(backgrounds[at]), left, top, cell.width, cell.height);
      }
      if (floor) blit(this.picture, floor, left, top);
      if (tile) blit(this.picture, tile, left, top);
    }
    this.#last = { layers, looks, cell };
  }
}
