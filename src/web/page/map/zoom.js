// The sizes at which cells can be drawn. All are in the screen's own pixels, so that pixel art stays sharp.

/** @import { Layers, MapView, Size } from "../protocol.js" */

import { sprites } from "../sprites.js";

const FACTORS = [1 / 32, 1 / 16, 1 / 8, 3 / 16, 1 / 4, 3 / 8, 1 / 2, 3 / 4, 1, 1.5, 2, 3, 4, 5, 6, 8, 12, 16];
/** Heights of a cell, in CSS pixels. */
const [SMALLEST, READABLE, USUAL, ROOMY, LARGEST] = [4, 24, 32, 64, 128];
/** A larger screen is drawn at a fraction of its resolution. */
const MAX_PIXELS = 1_700_000;
/** The fewest pixels in which a glyph among sprites can be read. */
const GLYPH_HEIGHT = 16;

/**
 * The heights that a cell can have, from the least.
 * @param {Size} art The size at which a cell was drawn.
 */
export function zoomSteps(art) {
  const steps = FACTORS.map((factor) => Math.round(art.height * factor));
  const fitting = steps.filter((step) => step >= SMALLEST * devicePixelRatio && step <= LARGEST * devicePixelRatio);
  return fitting.length > 0 ? fitting : [Math.round(USUAL * devicePixelRatio)];
}

/**
 * The height of a cell until the user zooms. It shows the whole level, unless a player would then be too small.
 * @param {MapView} map
 * @param {Size} room
 */
export function naturalZoom({ layers: { cell: art }, level, is_overview }, room) {
  const steps = zoomSteps(art);
  const most = Math.min(room.height / level.size.height, ((room.width / level.size.width) * art.height) / art.width);
  /** @param {number} limit */
  const within = (limit) => steps.findLast((step) => step <= limit) ?? steps[0];
  const whole = within(Math.min(most, ROOMY * devicePixelRatio));
  const isEnough = is_overview || !level.has_player || whole >= READABLE * devicePixelRatio;
  return isEnough ? whole : within(USUAL * devicePixelRatio);
}

/**
 * How many of the screen's pixels go to one that is drawn, along each side. Pixel art that is enlarged needs no more
 * pixels than it has.
 * @param {Layers} layers
 * @param {Size} room
 * @param {number} scale The height of a cell.
 */
export function grainFor({ stencils }, room, scale) {
  const least = Math.ceil(Math.sqrt((room.width * room.height) / MAX_PIXELS));
  const heights = stencils.flatMap((stencil) => ("sprite" in stencil && sprites.get(stencil.sprite.key)?.height) || []);
  const keepsArt = (/** @type {number} */ grain) => heights.every((height) => (scale / grain) % height === 0);
  for (let grain = Math.floor(scale / GLYPH_HEIGHT); grain > least && heights.length > 0; grain--) {
    if (keepsArt(grain)) return grain;
  }
  return [least, least + 1].find((grain) => scale % grain === 0) ?? least;
}
