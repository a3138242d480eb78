// Turns fingers and the mouse into taps, drags and pinches.

/** @import {Point} from "./geometry.js" */

const TREMBLE = 9; // Pixels that a finger may slip and still tap.

/**
 * Points are in pixels from the middle of `element`.
 * @param {HTMLElement} element
 * @param {{
 *   tap(at: Point): void,
 *   hover(at: Point | null): void,
 *   drag(from: Point, to: Point, zoom: number): void,
 *   back(): void,
 * }} on
 */
export function listen(element, on) {
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  let isTap = false;

  /** @param {MouseEvent} event @returns {Point} */
  function where(event) {
    const box = element.getBoundingClientRect();
    return [event.clientX - box.left - box.width / 2, event.clientY - box.top - box.height / 2];
  }

  /** @returns {{middle: Point, spread: number}} */
  function grip() {
    const [one, other = one] = fingers.values();
    const spread = Math.hypot(one[0] - other[0], one[1] - other[1]);
    return { middle: [(one[0] + other[0]) / 2, (one[1] + other[1]) / 2], spread: spread || 1 };
  }

  element.onpointerdown = (event) => {
    if (event.button) return;
    if (event.isPrimary) fingers.clear(); // A phone that was locked mid-touch never says that the finger left.
    fingers.set(event.pointerId, where(event));
    isTap = fingers.size === 1;
    element.setPointerCapture(event.pointerId);
  };
  element.onpointermove = (event) => {
    const [from, to] = [fingers.get(event.pointerId), where(event)];
    if (!from) return void (event.pointerType === "mouse" && on.hover(to));
    if (isTap && Math.hypot(to[0] - from[0], to[1] - from[1]) < TREMBLE) return;
    isTap = false;
    const before = grip();
    fingers.set(event.pointerId, to);
    const after = grip();
    on.drag(before.middle, after.middle, after.spread / before.spread);
  };
  element.onpointerup = (event) => {
    const at = fingers.get(event.pointerId);
    fingers.delete(event.pointerId);
    if (at && isTap) on.tap(at);
  };
  element.onpointercancel = (event) => fingers.delete(event.pointerId);
  element.onpointerleave = (event) => event.pointerType === "mouse" && on.hover(null);
  element.oncontextmenu = (event) => {
    event.preventDefault();
    if (!fingers.size) on.back();
  };
  element.onwheel = (event) => {
    event.preventDefault();
    const lines = event.deltaMode ? event.deltaY : event.deltaY / 30;
    on.drag(where(event), where(event), 0.96 ** lines);
  };
  // Else Chrome takes a swipe for a fling, and swallows the next tap. Safari would zoom the whole page.
  element.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  element.addEventListener("gesturestart", (event) => event.preventDefault());
  // A tap is followed by a click, which would press whatever the tap has just brought under the finger.
  element.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
}
