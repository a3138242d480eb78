// The lines on the board: a move, a route over several turns, where ships came from and where they will coast.

import { h } from "../dom.js";
import { SHAPES, emblem, tag } from "../icons.js";
import { RADIUS, STEP, centre, hexagon, offset, placed, polar, through } from "./geometry.js";

/** @import {Hop, Marks, Ship} from "../protocol.js" */
/** @import {Grid, Point} from "./geometry.js" */

/** A hop across the edge ends on the next repeat of the board.
 * @param {Grid} grid @param {Hop} hop @returns {[Point, Point]} */
export function ends(grid, { from, to, heading }) {
  const start = centre(grid, from);
  if (heading !== null) return [start, polar(start, STEP, 60 * heading)];
  const [x, y] = offset(grid, start, centre(grid, to));
  return [start, [start[0] + x, start[1] + y]];
}

/** The flown hops as one path, less `first` and `last` at its ends. @param {Grid} grid @param {Hop[]} path */
function flown(grid, path, first = 0, last = 0) {
  const parts = path.map((hop, index) => {
    if (hop.heading === null) return "";
    const [start, degrees] = [centre(grid, hop.from), 60 * hop.heading];
    const [near, far] = [index ? 0 : first, STEP - (index === path.length - 1 ? last : 0)];
    return through([polar(start, Math.min(near, far), degrees), polar(start, far, degrees)]);
  });
  return parts.join("");
}

/** @param {Grid} grid @param {Hop[]} path */
function jumps(grid, path) {
  return path.map((hop) => hop.heading === null && h("path.jump", { d: through(ends(grid, hop)) }));
}

/** @param {Grid} grid @param {Hop[]} path @param {string} look A home, or "peril". */
export function arrow(grid, path, look) {
  const last = path[path.length - 1];
  if (!last) return null;
  const [d, degrees] = [flown(grid, path, 14, 27), 60 * (last.heading ?? 0)];
  const tip = placed(polar(centre(grid, last.to), -27, degrees), degrees);
  return h(
    `g.${look}`,
    {},
    h("path.halo", { d }),
    h("path.flight", { d }),
    jumps(grid, path),
    last.heading !== null && h("path.own", { d: SHAPES.arrowhead, transform: tip }),
  );
}

/** Numbers the hex on which each turn ends. @param {Grid} grid @param {Hop[][]} turns @param {string} home
 * @param {boolean} isLoud True if it is pointed at, and false for a standing order. */
export function course(grid, turns, home, isLoud) {
  const path = turns.flat();
  const number = (/** @type {Hop[]} */ hops, /** @type {number} */ index) => {
    return tag(centre(grid, hops[hops.length - 1].to), String(index + 1), home);
  };
  return h(
    `g.${home}`,
    { opacity: isLoud ? 1 : 0.7 },
    h(isLoud ? "path.flight" : "path.order", { d: flown(grid, path, 20, 24) }),
    jumps(grid, path),
    turns.map((hops, index) => hops.length > 0 && number(hops, index)),
  );
}

/** What lies under the pieces for information.
 * @param {Grid} grid @param {Marks} marks @param {Ship[]} ships @param {number | null} steered */
export function quietLines(grid, marks, ships, steered) {
  return [
    marks.trails.map(({ owner, fresh, path }) =>
      h(`path.trail.${owner}`, { d: flown(grid, path), opacity: fresh ? 0.4 : 0.2 }),
    ),
    marks.newCards.map((cell) => h("path.new", { d: hexagon(centre(grid, cell), RADIUS - 2.5) })),
    marks.coasts.map(({ ship, path }) => {
      if (ship === steered || !path.length) return null;
      const [cx, cy] = centre(grid, path[path.length - 1].to);
      const dots = h("path.coast", { d: flown(grid, path, 31, 5) });
      return h(`g.${ships[ship].owner}`, {}, dots, h("circle.stop", { cx, cy, r: 4 }));
    }),
  ];
}

/** Plans, orders, the threat to one's home and partners' marks.
 * @param {Grid} grid @param {Marks} marks @param {string | null} you */
export function plans(grid, marks, you) {
  const raid = marks.threat[marks.threat.length - 1];
  const [cx, cy] = centre(grid, raid?.to ?? 0);
  return [
    h(
      "g",
      { opacity: 0.7 },
      marks.partners.map(({ home, path }) => arrow(grid, path, home)),
    ),
    you && marks.orders.length > 0 && course(grid, marks.orders, you, false),
    you && marks.planned.map((path) => arrow(grid, path, you)),
    raid && [arrow(grid, marks.threat, "peril"), h("circle.border.peril", { cx, cy, r: 33 })],
    marks.pins.map(({ home, cell }, index) => {
      const [at, lean] = [centre(grid, cell), 55 + 50 * index];
      const tip = polar(at, 14, lean - 90);
      return [
        h(`path.halo.${home}`, { d: hexagon(at, RADIUS + 2) }),
        h("path.cursor", { d: hexagon(at, RADIUS + 2) }),
        h("path.ink", { d: SHAPES.pin, transform: placed(tip, lean) }),
        emblem(home, 5.5, polar(tip, 18, lean - 90)),
      ];
    }),
  ];
}
