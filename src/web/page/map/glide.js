// Where things are drawn on their way from one cell to the next.

/** @import { Layers, Pos } from "../protocol.js" */

/** A longer move is a jump, and is shown as one. */
export const MAX_STEP = 3;

export class Glides {
  /** Four numbers for each thing, in the order of drawing: its cell, and how far from that it starts. */
  moves = new Float32Array();
  isMoving = false;
  /** @type {Map<number, number>} Each id's place in `moves`. */
  #places = new Map();

  /**
   * @param {Layers} layers
   * @param {Pos} origin
   * @param {number | null} left How much of the last glide is still to go, or null if nothing may glide.
   */
  follow({ things, size }, [originX, originY], left) {
    const [before, moves, places] = [this.moves, new Float32Array((4 * things.length) / 3), new Map()];
    this.isMoving = false;
    for (let from = 0, at = 0; from < things.length; from += 3, at += 4) {
      const id = things[from + 2];
      const x = (moves[at] = originX + (things[from] % size.width));
      const y = (moves[at + 1] = originY + Math.floor(things[from] / size.width));
      if (id < 0) continue;
      places.set(id, at);
      const old = this.#places.get(id);
      if (old === undefined || left === null) continue;
      const dx = before[old] + before[old + 2] * left - x;
      const dy = before[old + 1] + before[old + 3] * left - y;
      if (Math.max(Math.abs(dx), Math.abs(dy)) > MAX_STEP) continue;
      moves[at + 2] = dx;
      moves[at + 3] = dy;
      this.isMoving ||= dx !== 0 || dy !== 0;
    }
    [this.moves, this.#places] = [moves, places];
  }
}
