// The sprites that the engine has sent, by their keys.

/** @import { Icon, SpritePixels } from "./protocol.js" */

/** @type {Map<string, HTMLCanvasElement>} */
export const sprites = new Map();

/** @param {SpritePixels[]} sent */
export function learnSprites(sent) {
  for (const { key, size, pixels } of sent) {
    const bytes = Uint8ClampedArray.from(atob(pixels), (byte) => byte.charCodeAt(0));
    const pen = newPen(size);
    pen.putImageData(new ImageData(bytes, size.width, size.height), 0, 0);
    sprites.set(key, pen.canvas);
  }
}

/**
 * A sprite to put in a line of text.
 * @param {Icon} icon
 */
export function iconCanvas({ key, ink }) {
  const sprite = sprites.get(key);
  const pen = newPen({ width: sprite?.width ?? 1, height: sprite?.height ?? 1 });
  pen.canvas.className = "icon";
  if (sprite) pen.drawImage(sprite, 0, 0);
  if (sprite && ink) {
    Object.assign(pen, { globalCompositeOperation: "multiply", fillStyle: ink });
    pen.fillRect(0, 0, sprite.width, sprite.height);
    pen.globalCompositeOperation = "destination-in";
    pen.drawImage(sprite, 0, 0);
  }
  return pen.canvas;
}

/** @param {{ width: number, height: number }} size */
export function newPen(size) {
  const canvas = Object.assign(document.createElement("canvas"), size);
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
}
