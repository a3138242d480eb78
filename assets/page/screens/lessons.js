// Four cards that teach a first-timer the game, in pictures made of the board's own pieces.

import { RADIUS, centre, hexagon } from "../board/geometry.js";
import { arrow, quietLines } from "../board/lines.js";
import { emptyHexes, globe, planetLabel, underWay } from "../board/pieces.js";
import { fuelSign, price, tint } from "../board/targets.js";
import { h } from "../dom.js";
import { cardFace, tag } from "../icons.js";
import { say } from "../words.js";
import { heading } from "./parts.js";

/** @import {Content} from "../dom.js" */
/** @import {Hop, Ship} from "../protocol.js" */
/** @import {Seat} from "../seat.js" */

const GRID = { columns: 8, rows: 5 };
const at = (/** @type {number} */ cell) => centre(GRID, cell);

/** @param {number} way @param {number[]} cells @returns {Hop[]} */
function hops(way, ...cells) {
  return cells.slice(1).map((to, index) => ({ from: cells[index], to, heading: way }));
}

/** @param {string} owner @param {number} cell @param {number} speed @returns {Ship} */
function ship(owner, cell, speed) {
  return { number: 0, letter: "A", owner, at: cell, speed, heading: 0, fuel: 0, landed: false };
}

/** @param {number} cell @param {string | null} owner */
function planet(cell, owner) {
  const one = { at: cell, home: null, owner, stars: 0, points: 1, label: say("one_point") };
  return [globe(at(cell), one, cell), planetLabel(at(cell), one)];
}

/** @type {Record<string, (home: string) => Content>} */
const PICTURES = {
  claim: (home) => [
    planet(13, null),
    planet(20, home),
    arrow(GRID, hops(0, 18, 19, 20), home),
    underWay(ship(home, 18, 2), at(18)),
    tag([at(20)[0], at(20)[1] - 38], "+1", home),
  ],
  coast: (home) => {
    const none = { trails: [], newCards: [], orders: [], planned: [], threat: [], partners: [], pins: [] };
    const coasts = [{ ship: 0, path: hops(0, 18, 19, 20, 21) }];
    const costs = tag(at(22), "3", "cost", fuelSign);
    const flying = ship(home, 18, 3);
    return [quietLines(GRID, { ...none, coasts }, [flying], null), underWay(flying, at(18)), planet(22, null), costs];
  },
  tap: (home) => [
    [
      [20, 0],
      [21, 1],
      [11, 1],
      [27, 1],
      [10, 1],
      [26, 1],
    ].map(([cell, cost]) => [tint(at(cell), false, cost), price(at(cell), cost)]),
    underWay(ship(home, 19, 1), at(19)),
    h("path.cursor", { d: hexagon(at(21), RADIUS) }),
    h("circle.finger", { cx: at(21)[0] + 12, cy: at(21)[1] + 18, r: 13 }),
  ],
  card: (home) => [
    planet(12, null),
    arrow(GRID, [...hops(0, 26, 27), ...hops(5, 27, 20, 12)], home),
    cardFace("gravity+1", 5, at(27)),
    cardFace("wormhole", null, at(10)),
    cardFace("blackhole", null, at(29)),
    underWay(ship(home, 26, 2), at(26)),
  ],
};
const ORDER = Object.keys(PICTURES);

/** @param {Seat} seat @param {string} home */
export function lessons(seat, home) {
  const [name, isLast] = [ORDER[seat.lesson], seat.lesson === ORDER.length - 1];
  const words = name === "tap" && seat.inWords ? "list" : name;
  const close = () => seat.set({ dialog: null, lesson: 0 });
  const next = () => seat.set({ lesson: seat.lesson + 1 });
  const dots = ORDER.map((_, index) => h("i", { class: index === seat.lesson ? "here" : null }));
  return [
    h("svg.lesson", { viewBox: "62 0 270 165", "aria-hidden": true }, emptyHexes(GRID), PICTURES[name](home)),
    h(
      "div.teaching",
      { "aria-live": "polite", "aria-atomic": true },
      heading("h2", say(`${words}_title`), { id: "dialog-title" }),
      h("p", {}, say(`${words}_text`)),
    ),
    h("div.dots", { "aria-hidden": true }, dots),
    h(
      "div.row.turn",
      {},
      !isLast && h("button", { key: "skip", onclick: close }, say("skip")),
      h("button.primary", { autofocus: true, onclick: isLast ? close : next }, say(isLast ? "play" : "next")),
    ),
  ];
}
