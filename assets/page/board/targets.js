// Where the selected ship can end up and what that costs, where a card may go, and the choice that is on show.

import { h } from "../dom.js";
import { SHAPES, cardFace, emblem, flyingShip, tag } from "../icons.js";
import { say } from "../words.js";
import { RADIUS, centre, hexagon, placed } from "./geometry.js";
import { arrow, course } from "./lines.js";
import { planetLabel } from "./pieces.js";

/** @import {Offer} from "../choice.js" */
/** @import {Board, Card, Move} from "../protocol.js" */
/** @import {Grid, Point} from "./geometry.js" */

const CHEAP = 2;
export const fuelSign = h("path.ink", { d: SHAPES.drop });

/** The first move to each hex. @param {Move[]} moves */
function best(moves) {
  return moves.filter((move, index) => moves.findIndex(({ cell }) => cell === move.cell) === index);
}

/** @param {Point} at @param {boolean} isLost @param {number} cost */
export function tint(at, isLost, cost) {
  return h(isLost ? "path.target.fatal" : "path.target", {
    d: hexagon(at, RADIUS - 2),
    opacity: cost > CHEAP ? 0.5 : 1,
  });
}

/** @param {Point} at @param {number} cost */
export function price(at, cost) {
  if (!cost) return tag(at, say("free"), "bare");
  return tag(at, String(cost), "bare", fuelSign);
}

/** @param {Grid} grid @param {Move[]} moves @param {number[]} closed */
export function tints(grid, moves, closed) {
  return [
    h("path.dark", { d: closed.map((cell) => hexagon(centre(grid, cell), RADIUS)).join(""), opacity: 0.85 }),
    best(moves).map(({ cell, lost, cost }) => tint(centre(grid, cell), lost, cost)),
  ];
}

/** @param {Board} board @param {Move[]} moves @param {string} home */
export function costs(board, moves, home) {
  const holds = (/** @type {{at: number | null}[]} */ things, /** @type {number} */ cell) =>
    things.some(({ at }) => at === cell);
  return best(moves).map(({ cell, end, cost, lands, lost, arrow: heading }) => {
    const [cx, cy] = centre(board, cell);
    if (heading !== null && cell !== end) {
      return h(`path.own.${home}`, { d: SHAPES.arrow, transform: placed([cx, cy], 60 * heading, 1.5) });
    }
    if (lost) return tag([cx + 16, cy - 18], "!", "alarm");
    if (lands) return tag([cx, cy], String(cost), "cost", fuelSign);
    if (holds(board.cards, cell) && cell !== end) return h("circle.exit", { cx, cy, r: 25 });
    if (holds(board.cards, cell)) return tag([cx, cy + 20], String(cost), "cost", fuelSign);
    return !holds(board.planets, cell) && !holds(board.ships, cell) && price([cx, cy], cost);
  });
}

/** @param {Board} board @param {Offer} offer @param {Card | null} card The one in hand. @param {string} home */
export function offered(board, { cell, move, found }, card, home) {
  const [at, after] = [centre(board, cell), move?.after];
  const end = centre(board, move?.end ?? cell);
  const planet = board.planets.find((one) => one.at === cell);
  return [
    h("path.cursor", { d: hexagon(at, RADIUS) }),
    move && arrow(board, move.path, move.lost ? "peril" : home),
    found && found.route.length > 0 && course(board, found.route, home, true),
    planet && planetLabel(at, planet),
    after &&
      after.at !== null &&
      !after.landed && [
        h("path.dark", { d: hexagon(end, RADIUS - 2), opacity: 0.75 }),
        after.heading === null
          ? emblem(home, 10, end, after.letter)
          : flyingShip(home, after.letter, end, 60 * after.heading, after.speed, 0.85),
      ],
    card && h("g", { opacity: found?.card ? 1 : 0.55 }, cardFace(card.card, card.heading, at)),
  ];
}
