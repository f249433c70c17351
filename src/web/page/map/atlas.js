// Sprites and glyphs as pixels, at the size of a cell and in the colours that a frame asks for.

/** @import { Layers, Size, Stencil } from "../protocol.js" */
/** @import { Look } from "./pixels.js" */

import { newPen, sprites } from "../sprites.js";
import { shaded } from "./pixels.js";

const FONT = 'ui-monospace, "Cascadia Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace';
/** Lines and blocks must meet those of the next cell. */
const FILLS_CELL = /[\u2500-\u259f]/;
/** Light that flickers makes new colours for ever, so all are forgotten after this many pixels. */
const MAX_KEPT = 8_000_000;

export class Atlas {
  /** @type {Map<string, { plain: Look, shades: Map<number, Look> }>} */
  #stencils = new Map();
  #kept = 0;
  #scratch = newPen({ width: 1, height: 1 });

  /**
   * The pixels of each of a frame's looks. A look that has not changed is the same object as before.
   * @param {Layers} layers
   * @param {Size} cell
   */
  looks(layers, cell) {
    if (this.#kept > MAX_KEPT) {
      this.#stencils.clear();
      this.#kept = 0;
    }
    const stencils = layers.stencils.map((stencil) => {
      const key = JSON.stringify([stencil, cell]);
      const known = this.#stencils.get(key) ?? { plain: this.#rasterize(stencil, cell), shades: new Map() };
      this.#stencils.set(key, known);
      return known;
    });
    return layers.looks.map(([stencil, scale, add]) => {
      const [{ plain, shades }, key] = [stencils[stencil], scale * 2 ** 24 + add];
      const known = shades.get(key);
      if (known) return known;
      const look = shaded(plain, scale, add);
      shades.set(key, look);
      this.#kept += look.pixels.length;
      return look;
    });
  }

  /** @type {(stencil: Stencil, cell: Size) => Look} */
  #rasterize(stencil, { width, height }) {
    const pen = this.#scratch;
    Object.assign(pen.canvas, { width, height });
    pen.translate(width / 2, height / 2);
    if ("glyph" in stencil) drawGlyph(pen, stencil.glyph.glyph, stencil.glyph.has_outline);
    else drawSprite(pen, sprites.get(stencil.sprite.key), stencil.sprite.angle);
    const pixels = new Uint32Array(pen.getImageData(0, 0, width, height).data.buffer);
    return { pixels, width, height, isOpaque: pixels.every((pixel) => pixel >>> 24 === 255) };
  }
}

/** @type {(pen: CanvasRenderingContext2D, sprite: HTMLCanvasElement | undefined, degrees: number) => void} */
function drawSprite(pen, sprite, degrees) {
  if (!sprite) return;
  const scale = Math.min(pen.canvas.width / sprite.width, pen.canvas.height / sprite.height);
  pen.imageSmoothingEnabled = scale < 1;
  pen.imageSmoothingQuality = "high";
  pen.rotate((degrees * Math.PI) / 180);
  pen.scale(scale, scale);
  pen.drawImage(sprite, -sprite.width / 2, -sprite.height / 2);
}

/** @type {(pen: CanvasRenderingContext2D, glyph: string, hasOutline: boolean) => void} */
function drawGlyph(pen, glyph, hasOutline) {
  const { width, height } = pen.canvas;
  pen.fillStyle = "white";
  pen.textAlign = "center";
  pen.font = `${height < 14 ? "bold " : ""}${Math.min(height * (height < 14 ? 1.15 : 0.9), width * 1.6)}px ${FONT}`;
  const box = pen.measureText(FILLS_CELL.test(glyph) ? "█" : "Hg");
  const [ascent, descent] = [box.actualBoundingBoxAscent, box.actualBoundingBoxDescent];
  if (FILLS_CELL.test(glyph)) pen.scale((width + 1) / box.width, (height + 1) / (ascent + descent));
  if (hasOutline) {
    pen.lineWidth = height / 7;
    pen.lineJoin = "round";
    pen.strokeText(glyph, 0, (ascent - descent) / 2);
  }
  pen.fillText(glyph, 0, (ascent - descent) / 2);
}
