// Which part of the endless board is on show.

import { STEP, between, eased, offset, period, wrapped } from "./geometry.js";

/** @import {Grid, Point} from "./geometry.js" */

const THUMB = 45 / STEP; // At this zoom a hex is large enough to tap.
const CLOSEST = 2.2;
const SEAM = 20; // So much of the far edges is seen again.
const GLIDE = 320; // Milliseconds.

export const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class Camera {
  /** @param {Grid} grid @param {() => void} moved */
  constructor(grid, moved) {
    this.grid = grid;
    this.moved = moved;
    /** @type {Point} */
    this.middle = [0, 0];
    /** @type {Point} */
    this.size = [0, 0];
    this.zoom = THUMB;
    this.startsWhole = false;
    this.frame = 0;
  }

  /** The zoom that shows every hex. */
  get whole() {
    const [width, height] = period(this.grid);
    return Math.min(this.size[0] / (width + SEAM), this.size[1] / (height + SEAM), CLOSEST);
  }

  /** The zoom to play at. */
  get usual() {
    return Math.max(THUMB, this.whole);
  }

  get showsAll() {
    return this.zoom <= this.whole * 1.02;
  }

  /** @param {Point} size */
  resize(size) {
    const isWhole = this.size[0] ? this.showsAll : this.startsWhole;
    this.size = size;
    this.set(this.middle, isWhole ? this.whole : this.zoom);
  }

  /** @param {Point} middle @param {number} zoom */
  set(middle, zoom) {
    const [width, height] = period(this.grid);
    this.middle = [wrapped(middle[0], width), wrapped(middle[1], height)];
    this.zoom = Math.min(CLOSEST, Math.max(this.whole, zoom));
    this.moved();
  }

  /** @param {Point} pixel From the middle of the view. @returns {Point} */
  toBoard([x, y]) {
    return [this.middle[0] + x / this.zoom, this.middle[1] + y / this.zoom];
  }

  /** @param {Point} point @returns {Point} */
  toPixel(point) {
    const [x, y] = offset(this.grid, this.middle, point);
    return [x * this.zoom, y * this.zoom];
  }

  /** Keeps what was under one pixel under another. @param {Point} from @param {Point} to @param {number} factor */
  drag(from, to, factor) {
    cancelAnimationFrame(this.frame);
    const [x, y] = this.toBoard(from);
    const zoom = Math.min(CLOSEST, Math.max(this.whole, this.zoom * factor));
    this.set([x - to[0] / zoom, y - to[1] / zoom], zoom);
  }

  /** Moves only if the point is out of sight, or within `margin` of the frame. @param {Point} point */
  reveal(point, margin = STEP) {
    const isOut = this.toPixel(point).some((far, axis) => Math.abs(far) > this.size[axis] / 2 - margin * this.zoom);
    if (isOut && !this.showsAll) this.glide(point);
  }

  /** @param {Point} point */
  glide(point, zoom = this.zoom) {
    cancelAnimationFrame(this.frame);
    if (!this.size[0]) return void ([this.middle, this.startsWhole] = [point, zoom < THUMB]);
    if (calm.matches) return this.set(point, zoom);
    const [from, near, began] = [this.middle, this.zoom, performance.now()];
    const [x, y] = offset(this.grid, from, point);
    const step = () => {
      const share = eased((performance.now() - began) / GLIDE);
      this.set(between(from, [from[0] + x, from[1] + y], share), near + (zoom - near) * share);
      if (share < 1) this.frame = requestAnimationFrame(step);
    };
    step();
  }

  /** How far to shift the board for each repeat of it that is in sight. @returns {Point[]} */
  repeats() {
    const [across, down] = period(this.grid).map((length, axis) => {
      const reach = this.size[axis] / this.zoom / 2 + 2 * STEP;
      const first = Math.floor((this.middle[axis] - reach) / length);
      const last = Math.floor((this.middle[axis] + reach) / length);
      return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * length);
    });
    return across.flatMap((x) => down.map((y) => /** @type {Point} */ ([x, y])));
  }
}
