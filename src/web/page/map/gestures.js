// Turns a mouse, a pen or fingers into taps, drags and zooms.

/** @typedef {{ clientX: number, clientY: number }} Point */
/**
 * @typedef {object} GestureListener
 * @property {(at: Point) => void} tap
 * @property {(at: Point | null) => void} hover
 * @property {(from: Point, to: Point) => void} drag
 * @property {(steps: number, around: Point) => void} zoom
 */

/** In CSS pixels. A pointer that moves less has tapped. */
const SLOP = 8;
const WHEEL_PER_STEP = 100;
/** Fingers zoom by a step each time that they spread by this factor. */
const SPREAD_PER_STEP = 1.35;

/**
 * @param {HTMLElement} element
 * @param {GestureListener} listener
 */
export function listenToGestures(element, listener) {
  /** @type {Map<number, Point>} */
  const down = new Map();
  let [isTap, spread, wheel] = [false, 0, 0];

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    down.set(event.pointerId, event);
    const [first, second] = down.values();
    isTap = !second;
    spread = second ? distance(first, second) : 0;
  });
  element.addEventListener("pointermove", (event) => {
    const last = down.get(event.pointerId);
    if (!last) return listener.hover(event);
    if (isTap && distance(last, event) < SLOP) return;
    isTap = false;
    down.set(event.pointerId, event);
    const [first, second] = down.values();
    if (!second) return listener.drag(last, event);
    const steps = Math.trunc(Math.log(distance(first, second) / spread) / Math.log(SPREAD_PER_STEP));
    if (steps === 0) return;
    spread = distance(first, second);
    listener.zoom(Math.sign(steps), {
      clientX: (first.clientX + second.clientX) / 2,
      clientY: (first.clientY + second.clientY) / 2,
    });
  });
  element.addEventListener("pointerup", (event) => {
    if (down.delete(event.pointerId) && isTap) listener.tap(event);
  });
  element.addEventListener("pointercancel", (event) => down.delete(event.pointerId));
  element.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && listener.hover(null));
  element.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // A pinch on a touchpad comes as small turns with Control held.
      const isFine = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
      wheel += isFine ? event.deltaY * (event.ctrlKey ? 4 : 1) : Math.sign(event.deltaY) * WHEEL_PER_STEP;
      if (Math.abs(wheel) < WHEEL_PER_STEP) return;
      listener.zoom(-Math.sign(wheel), event);
      wheel = 0;
    },
    { passive: false },
  );
}

/** @type {(a: Point, b: Point) => number} */
function distance(a, b) {
  return Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
}
