// Where hexes lie, in the same units as the window's board. Odd rows are shifted right, and the edges wrap.

/** @typedef {[number, number]} Point */
/** @typedef {{columns: number, rows: number}} Grid */

export const RADIUS = 29;
export const STEP = RADIUS * Math.sqrt(3);
export const ROW = 1.5 * RADIUS;

/** @param {Grid} grid @param {number} cell @returns {Point} */
export function centre(grid, cell) {
  const row = Math.floor(cell / grid.columns);
  return [STEP * ((cell % grid.columns) + (row % 2) / 2), ROW * row];
}

/** The distance after which the board repeats. @param {Grid} grid @returns {Point} */
export function period(grid) {
  return [STEP * grid.columns, ROW * grid.rows];
}

/** @param {number} value @param {number} size */
export function wrapped(value, size) {
  return ((value % size) + size) % size;
}

/** The shortest way from one point to any repeat of another.
 * @param {Grid} grid @param {Point} from @param {Point} to @returns {Point} */
export function offset(grid, from, to) {
  const [width, height] = period(grid);
  return [
    wrapped(to[0] - from[0] + width / 2, width) - width / 2,
    wrapped(to[1] - from[1] + height / 2, height) - height / 2,
  ];
}

/** @param {Grid} grid @param {Point} point */
export function cellAt(grid, point) {
  const [column, row] = [Math.floor(point[0] / STEP), Math.floor(point[1] / ROW)];
  const around = [0, 1].flatMap((down) =>
    [0, 1].map((across) => wrapped(row + down, grid.rows) * grid.columns + wrapped(column + across, grid.columns)),
  );
  const distance = (/** @type {number} */ cell) => Math.hypot(...offset(grid, point, centre(grid, cell)));
  return around.sort((one, other) => distance(one) - distance(other))[0];
}

/** @param {Point} from @param {number} radius @param {number} degrees @returns {Point} */
export function polar([x, y], radius, degrees) {
  const turn = (degrees * Math.PI) / 180;
  return [x + radius * Math.cos(turn), y + radius * Math.sin(turn)];
}

/** @param {Point} from @param {Point} to @param {number} share @returns {Point} */
export function between(from, to, share) {
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
}

/** @param {number} progress */
export function eased(progress) {
  return 1 - (1 - Math.min(1, Math.max(0, progress))) ** 3;
}

/** An SVG path through points. @param {Point[]} points */
export function through(points) {
  return `M${points.map(([x, y]) => `${x.toFixed(2)} ${y.toFixed(2)}`).join("L")}`;
}

/** @param {Point} at @param {number} radius */
export function hexagon(at, radius) {
  return `${through([30, 90, 150, 210, 270, 330].map((degrees) => polar(at, radius, degrees)))}Z`;
}

/** An SVG transform. @param {Point} at */
export function placed([x, y], degrees = 0, zoom = 1) {
  return `translate(${x.toFixed(1)} ${y.toFixed(1)}) rotate(${degrees.toFixed(0)}) scale(${zoom.toFixed(3)})`;
}
