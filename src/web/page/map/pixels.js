// Draws pixels by hand. With thousands of small tinted pictures that is many times faster than `drawImage`, and it
// needs no graphics card.

/** @typedef {{ pixels: Uint32Array, width: number, height: number }} Surface Each pixel is 0xAABBGGRR. */
/** @typedef {Surface & { isOpaque: boolean }} Look */

/** @param {number} rgb As 0xRRGGBB. */
export function pixelOf(rgb) {
  return 0xff000000 | ((rgb & 0xff) << 16) | (rgb & 0xff00) | (rgb >>> 16);
}

/**
 * A copy whose colours are multiplied by one colour, and then raised by another.
 * @param {Look} look
 * @param {number} scale
 * @param {number} add
 * @returns {Look}
 */
export function shaded(look, scale, add) {
  const pixels = look.pixels.slice();
  const bytes = new Uint8ClampedArray(pixels.buffer);
  for (let channel = 0; channel < 3; channel++) {
    const shift = 16 - 8 * channel;
    const [factor, offset] = [((scale >> shift) & 0xff) / 255, (add >> shift) & 0xff];
    for (let at = channel; at < bytes.length; at += 4) bytes[at] = bytes[at] * factor + offset;
  }
  return { ...look, pixels };
}

/**
 * The rectangle must lie within the surface.
 * @param {Surface} surface
 * @param {number} pixel
 * @param {number} left
 * @param {number} top
 * @param {number} width
 * @param {number} height
 */
export function fillRectangle(surface, pixel, left, top, width, height) {
  const { pixels, width: pitch } = surface;
  for (let y = top; y < top + height; y++) {
    for (let at = y * pitch + left, end = at + width; at < end; at++) pixels[at] = pixel;
  }
}

/**
 * Lays a picture over a surface, as far as it fits.
 * @param {Surface} surface
 * @param {Look} look
 * @param {number} left
 * @param {number} top
 */
export function blit(surface, look, left, top) {
  const [to, from] = [surface.pixels, look.pixels];
  const startX = Math.max(0, -left);
  const length = Math.min(look.width, surface.width - left) - startX;
  const endY = length > 0 ? Math.min(look.height, surface.height - top) : 0;
  for (let y = Math.max(0, -top); y < endY; y++) {
    let source = y * look.width + startX;
    let target = (top + y) * surface.width + left + startX;
    if (look.isOpaque && length > 64) {
      to.set(from.subarray(source, source + length), target);
      continue;
    }
    for (const end = source + length; source < end; source++, target++) {
      const pixel = from[source] | 0;
      const alpha = pixel >>> 24;
      if (alpha === 255) to[target] = pixel;
      else if (alpha !== 0) to[target] = blend(to[target] | 0, pixel, alpha);
    }
  }
}

/** @type {(under: number, over: number, alpha: number) => number} */
function blend(under, over, alpha) {
  // Red and blue are far enough apart to be multiplied at once.
  const redBlue = Math.imul(over & 0xff00ff, alpha) + Math.imul(under & 0xff00ff, 256 - alpha);
  const green = (over & 0xff00) * alpha + (under & 0xff00) * (256 - alpha);
  return 0xff000000 | ((redBlue >>> 8) & 0xff00ff) | ((green >>> 8) & 0xff00);
}
