// One frame of a beat in motion. The size of an effect follows the size of its event.

import { h } from "../dom.js";
import { MIDDLE, SHAPES, cardFace, flyingShip, tag } from "../icons.js";
import { STEP, between, centre, eased, hexagon, placed, polar, through, wrapped } from "./geometry.js";
import { arrow, ends } from "./lines.js";
import { BORDER, DOCKS } from "./pieces.js";

/** @import {Beat, Board, Moment, Ship} from "../protocol.js" */
/** @import {Point} from "./geometry.js" */

/** Of hexes that light up round a planet. @type {Record<string, number>} */
const RINGS = { colony: 1, capture: 2, home: 4 };

/** The ship that is drawn here in place of its marker. @param {Beat | undefined} beat */
export function movingShip(beat) {
  return beat?.ship && beat.kind !== "refuelled" ? beat.ship.number : null;
}

/** The hex to look at meanwhile. @param {Beat} beat */
export function focusOf(beat) {
  return beat.hop?.to ?? beat.at ?? beat.ship?.at ?? beat.moment?.at ?? null;
}

/** @param {Board} board As the beat begins. @param {Beat} beat @param {number} progress */
export function effect(board, beat, progress) {
  const [{ card, moment, ship, kind }, cell] = [beat, focusOf(beat)];
  if (cell === null) return null;
  const [at, before] = [centre(board, cell), ship && board.ships[ship.number]];
  const isAnnounced = !moment && ["returned", "refuelled", "answered"].includes(kind);
  return h(
    `g.${beat.player}`,
    {},
    moment && momentary(board, moment, progress),
    card && [ripple(at, progress), cardFace(card.card, card.heading, at, 2.4 - 1.4 * eased(2 * progress))],
    isAnnounced && ripple(at, progress),
    isAnnounced && beat.line && tag([at[0], at[1] - 36 - 10 * eased(progress)], beat.line, beat.player),
    ship && before && movingShip(beat) !== null && flight(board, beat, before, ship, progress),
  );
}

/** @param {Point} at @param {number} progress */
function ripple([cx, cy], progress, reach = 26) {
  return h("circle.border", { cx, cy, r: 16 + reach * eased(progress), opacity: 1 - progress });
}

/** @param {Board} board @param {Beat} beat @param {Ship} before @param {Ship} after @param {number} progress */
function flight(board, { kind, hop, foreign, at: cell }, before, after, progress) {
  const [share, start] = [eased(progress), centre(board, before.at ?? cell ?? 0)];
  const [old, aimed] = [before.heading ?? after.heading ?? 0, after.heading ?? before.heading ?? 0];
  const degrees = 60 * old + (wrapped(60 * (aimed - old) + 180, 360) - 180) * share;
  const ship = (/** @type {Point} */ at, zoom = 1, spin = 0) =>
    flyingShip(after.owner, after.letter, at, degrees + spin, after.speed, Math.max(0.01, zoom));
  if (hop && hop.heading === null) {
    const at = centre(board, progress < 0.5 ? hop.from : hop.to);
    return [ripple(at, (2 * progress) % 1), ship(at, Math.abs(1 - 2 * progress), 720 * progress)];
  }
  if (hop) {
    const at = between(...ends(board, hop), progress);
    return [h("path.halo", { d: through([polar(at, -STEP, degrees), at]) }), ship(at)];
  }
  if (kind === "lost") return ship(start, 1 - 2 * progress, 3600 * progress ** 2);
  if (kind === "rested") return ship(start, 1 - 0.5 * share);
  if (kind === "courseset") {
    return [foreign && ripple(start, 1 - progress, 60), ship(start, before.heading === null ? 0.5 + share / 2 : 1)];
  }
  if (kind !== "landed") return [ripple(start, progress), ship(start)];
  const dock = between(start, [start[0] + DOCKS[0][0], start[1] + DOCKS[0][1]], share);
  return [ripple(start, progress), ship(dock, 1 - 0.55 * share)];
}

/** @param {Board} board @param {Moment} moment @param {number} progress */
function momentary(board, { kind, at: cell, player, victim, paths }, progress) {
  const at = centre(board, cell);
  if (kind === "lead") return null; // The crown moves in the list of players.
  if (kind === "lost") return h("g.peril", {}, wave(at, 2, progress), sparks(at, 9, 90, progress));
  if (kind === "last_call") {
    const ages = [0, 1, 2].map((toll) => 1.9 * progress - 0.45 * toll).filter((age) => age > 0 && age < 1);
    return h(
      "g.golden",
      {},
      ages.map((age) => ripple(at, age, 200)),
    );
  }
  if (kind === "bent") {
    const drawn = paths[1].slice(0, Math.ceil(eased((progress - 0.3) / 0.6) * paths[1].length));
    const old = h("g", { opacity: 0.7 - 0.5 * progress }, arrow(board, paths[0], victim ?? player));
    return [old, arrow(board, drawn, victim ?? player)];
  }
  const points = board.planets.find((planet) => planet.at === cell)?.points ?? 1;
  const rising = placed([at[0], at[1] - 56 * eased(3 * progress)], 0, 1.2 + 0.4 * points);
  return [
    wave(at, RINGS[kind], progress),
    h("path.ink", { d: hexagon(at, BORDER), opacity: 1 - eased(2 * progress) }),
    sparks(at, 6 + 4 * RINGS[kind], 40 + 30 * RINGS[kind], progress),
    h("g", { transform: rising }, h("circle.emblem", { r: 12 }), h("text.letter", { dy: MIDDLE }, `+${points}`)),
  ];
}

/** Ring after ring of hexes lights up and dies down.
 * @param {Point} at @param {number} rings @param {number} progress */
function wave(at, rings, progress) {
  return Array.from({ length: rings }, (_, inner) => {
    const [ring, age] = [inner + 1, Math.min(1, Math.max(0, (progress * (rings + 2) - inner) / 3))];
    const spot = (/** @type {number} */ side, /** @type {number} */ along) =>
      polar(polar(at, STEP * ring, 60 * side), STEP * along, 60 * side + 120);
    const hexes = Array.from({ length: 6 * ring }, (__, n) => hexagon(spot(n % 6, Math.floor(n / 6)), BORDER));
    const opacity = 0.6 * Math.sin(Math.PI * age ** 0.6) * (1 - (0.6 * inner) / rings);
    return h("path.own", { d: hexes.join(""), opacity: opacity.toFixed(3) });
  });
}

/** @param {Point} at @param {number} count @param {number} reach @param {number} progress */
function sparks(at, count, reach, progress) {
  return Array.from({ length: count }, (_, spark) => {
    const [degrees, far] = [137.5 * spark, 26 + (reach - 26) * eased(progress) * (0.55 + 0.15 * (spark % 4))];
    const transform = placed(polar(at, far, degrees), degrees, 1 - 0.7 * progress);
    return h("path.ink", { d: SHAPES.sparkle, transform, opacity: 1 - progress ** 2 });
  });
}
