// The grid, the planets, the cards and the ships.

import { h } from "../dom.js";
import { SHAPES, cardFace, emblem, flyingShip, picture, tag, teamSign } from "../icons.js";
import { RADIUS, between, centre, hexagon, placed, polar, through } from "./geometry.js";

/** @import {Board, Card, Planet, Ship} from "../protocol.js" */
/** @import {Grid, Point} from "./geometry.js" */
/** @typedef {Record<string, number | null>} Sides The team of each home that shows its sign. */

export const BORDER = RADIUS - 2.5;
/** Of landed ships, from the planet's centre. @type {Point[]} */
export const DOCKS = [
  [16, -19],
  [-16, -19],
];

/** @param {Grid} grid */
export function emptyHexes(grid) {
  const cells = Array.from({ length: grid.columns * grid.rows }, (_, cell) => hexagon(centre(grid, cell), RADIUS - 1));
  return h("path.tiles", { d: cells.join("") });
}

/** @param {Point} at */
function brokenHexagon(at) {
  const corner = (/** @type {number} */ number) => polar(at, BORDER, 30 + 60 * number);
  const bracket = (/** @type {number} */ n) =>
    through([between(corner(n), corner(n - 1), 0.3), corner(n), between(corner(n), corner(n + 1), 0.3)]);
  return [0, 1, 2, 3, 4, 5].map(bracket).join("");
}

/** @param {Point} at @param {Planet} planet @param {number} index */
export function globe(at, { home, owner, stars }, index) {
  const look = owner && owner !== home ? `colony-${owner}` : (home ?? `living-${index % 8}`);
  const star = (/** @type {number} */ number) =>
    h("path.star", {
      d: SHAPES.sparkle,
      transform: placed([at[0] + 14.5 * (number - (stars - 1) / 2), at[1] - 28], 0, 0.85),
    });
  return h(
    `g.${owner ?? "unowned"}`,
    {},
    h("circle", { cx: at[0], cy: at[1], r: 50, fill: `url(#glow-${owner ?? "unowned"})` }),
    h("path.own", { d: hexagon(at, BORDER), opacity: owner ? 0.3 : 0.1 }),
    h("path.border", { d: owner ? hexagon(at, BORDER) : brokenHexagon(at) }),
    picture(look, home ? 46 : 40, at),
    Array.from({ length: stars }, (_, number) => star(number)),
  );
}

/** @param {Point} at @param {Planet} planet */
export function planetLabel([x, y], { home, owner, label }) {
  if (!owner) return tag([x, y + 19.5], label, "points");
  return home ? tag([x, y + 19.5], home, owner, emblem(owner, 4)) : emblem(owner, 6, [x, y + 22]);
}

/** @param {Grid} grid @param {Planet[]} planets */
export function globes(grid, planets) {
  return planets.map((planet, index) => globe(centre(grid, planet.at), planet, index));
}

/** These go over any route. @param {Grid} grid @param {Planet[]} planets @param {Sides} sides */
export function labels(grid, planets, sides) {
  return planets.map((planet) => {
    const [at, side] = [centre(grid, planet.at), sides[planet.owner ?? ""]];
    return [planetLabel(at, planet), side != null && teamSign(side, 8.5, polar(at, RADIUS, 210))];
  });
}

/** A card under a ship shrinks aside. @param {Grid} grid @param {Card[]} placedCards @param {Ship[]} fleet */
export function cards(grid, placedCards, fleet) {
  return placedCards.map(({ at, card, heading }) => {
    const [middle, ship] = [centre(grid, at), fleet.find((one) => one.at === at)];
    if (!ship) return cardFace(card, heading, middle);
    return cardFace(card, heading, polar(middle, 25, (60 * (ship.heading ?? 0) + 90) % 180), 0.66);
  });
}

/** @param {Board} board @param {Ship[]} fleet @param {number | null} selected @param {Sides} sides */
export function ships(board, fleet, selected, sides) {
  const cells = new Set(fleet.flatMap(({ at }) => (at === null ? [] : [at])));
  return [...cells].map((cell) => {
    const [at, crew] = [centre(board, cell), fleet.filter((ship) => ship.at === cell)];
    const ring = (/** @type {Ship} */ ship, /** @type {Point} */ [cx, cy]) =>
      ship.number === selected && h("circle.selected", { cx, cy, r: 15 });
    const marker = (/** @type {Ship} */ ship, /** @type {Point} */ spot) => [
      ring(ship, spot),
      emblem(ship.owner, 9, spot, ship.letter),
    ];
    if (crew.length > 2) return crew.map((ship, n) => marker(ship, polar(at, 20, (360 * n) / crew.length - 90)));
    const [docked, free] = [crew.filter((ship) => ship.landed).reverse(), crew.filter((ship) => !ship.landed)];
    const isOverPlanet = free.length > 0 && board.planets.some((planet) => planet.at === cell);
    return [
      isOverPlanet && h("path.dark", { d: hexagon(at, RADIUS - 4), opacity: 0.6 }),
      docked.map((ship, n) => marker(ship, [at[0] + DOCKS[n][0], at[1] + DOCKS[n][1]])),
      free.map((ship, n) => {
        const aside = 60 * (free[0].heading ?? 0) + 90;
        const spot = free.length > 1 ? polar(at, n ? 12 : -12, aside) : at;
        if (ship.heading === null) return marker(ship, spot);
        if (crew.length === 1) return underWay(ship, at, sides[ship.owner]);
        return [ring(ship, spot), flyingShip(ship.owner, ship.letter, spot, 60 * ship.heading, ship.speed, 0.72)];
      }),
    ];
  });
}

/** A ship that has a hex to itself. @param {Ship} ship @param {Point} at @param {number | null} [side] */
export function underWay({ owner, letter, heading, speed }, at, side) {
  const degrees = 60 * (heading ?? 0);
  return [
    flyingShip(owner, letter, at, degrees, speed),
    tag(polar(polar(at, 4, degrees), 25, ((degrees + 90) % 180) + 180), `»${speed}`, "velocity"),
    side != null && teamSign(side, 8, polar(at, -30, degrees)),
  ];
}
