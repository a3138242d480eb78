// Small drawings shared by the board and the panels. They copy the window's, and take their colours from board.css.

import { art } from "./art.js";
import { placed, polar, through } from "./board/geometry.js";
import { h } from "./dom.js";

/** @import {Point} from "./board/geometry.js" */
/** @import {Content} from "./dom.js" */

/** @type {Point} */
const ORIGIN = [0, 0];
/** Centres a label on its place. Safari applies no CSS transform to SVG text. */
export const MIDDLE = "0.36em";

/** A polygon whose corners take these radii in turn.
 * @param {number} corners @param {number[]} radii @param {number} first Degrees. */
function star(corners, radii, first, middle = ORIGIN) {
  const corner = (/** @type {number} */ n) => polar(middle, radii[n % radii.length], first + (360 * n) / corners);
  return `${through(Array.from({ length: corners }, (_, n) => corner(n)))}Z`;
}

/** Each has a radius of about 10. @type {Record<string, string>} */
const EMBLEMS = {
  Zarv: star(4, [12.8], 0),
  Cyra: star(28, [10], 0),
  Nexar: star(4, [12.4], 45),
  Vora: star(10, [13.6, 7.6], -90),
  Talis: star(3, [15], 30, [0, 2]),
  Ombra: "M-5-11.5H5V-5H11.5V5H5V11.5H-5V5H-11.5V-5H-5Z",
};
const TEAM_SIGNS = [
  star(16, [12, 7.2], 0),
  "M10.4 3.4A10 10 0 1 1 2.7-9.8A8.2 8.2 0 0 0 10.4 3.4Z",
  "M.4 8.4A6.2 6.2 0 1 1-8.4-.4L3-10.5L1-4.5L11-11L4.5-1L10.5-3Z",
];
export const SHAPES = {
  arrow: "M9 0L1 7V2.2H-8V-2.2H1V-7Z",
  arrowhead: "M8 0L-6 7.5V-7.5Z",
  sparkle: star(8, [10, 3], 0),
  drop: "M0-6L3.1-.3A3.6 3.6 0 1 1-3.1-.3Z",
  crown: "M-8 7L-10-5.5L-4.5 0L0-8L4.5 0L10-5.5L8 7Z",
  pin: "M0 0L-8.4-11A11 11 0 1 1 8.4-11Z",
};
const OUTLINES = {
  menu: "M-8-6H8M-8 0H8M-8 6H8",
  close: "M-6-6L6 6M6-6L-6 6",
  tick: "M-7 0L-2 5.5L7-5.5",
  house: "M0-8L8 0H5.6V7.2H-5.6V0H-8Z",
  whole: "M-8-3V-8H-3M3-8H8V-3M8 3V8H3M-3 8H-8V3",
  target: "M0-10V-5M0 5V10M-10 0H-5M5 0H10M6.5 0A6.5 6.5 0 1 1 6.5-.01",
  pin: "M0 9L-5.4 1A6.6 6.6 0 1 1 5.4 1Z",
};

/** @param {string} name @param {number} size @param {Point} at */
export function picture(name, size, [x, y] = ORIGIN) {
  return h("image", { href: art(name), x: x - size / 2, y: y - size / 2, width: size, height: size });
}

/** The player's shape in the player's colour: colour never stands alone.
 * @param {string} home @param {number} radius */
export function emblem(home, radius, at = ORIGIN, letter = "") {
  return h(
    `g.${home}`,
    { transform: placed(at) },
    h("path.emblem", { d: EMBLEMS[home], transform: `scale(${radius / 10})` }),
    letter && h("text.letter", { dy: MIDDLE }, letter),
  );
}

/** @param {number} side @param {number} radius */
export function teamSign(side, radius, at = ORIGIN) {
  const sign = h("path.ink", { d: TEAM_SIGNS[side], transform: "scale(.8)" });
  return h("g", { transform: placed(at, 0, radius / 10) }, h("circle.dark", { r: 10 }), sign);
}

/** @param {string} home */
export function hull(home, at = ORIGIN, degrees = -90, zoom = 1) {
  return h(
    `g.${home}`,
    { transform: placed(at, degrees, zoom) },
    h("path.emblem", { d: "M16 0L-11 12L-5 0L-11-12Z" }),
    h("path.dark", { d: "M16 0L-11 12L-5 0Z", opacity: 0.3 }),
  );
}

/** A ship under way. Its flames grow with its velocity.
 * @param {string} home @param {string} letter @param {Point} at @param {number} degrees @param {number} speed */
export function flyingShip(home, letter, at, degrees, speed, zoom = 1) {
  const flames = (/** @type {number} */ length, /** @type {number} */ width) =>
    [-12.5, 12.5].map((y) => `M-4 ${y}l-5 ${width}L${-4 - length} ${y}L-9 ${y - width}Z`).join("");
  return [
    h(
      `g.${home}`,
      { transform: placed(at, degrees, zoom) },
      h("circle", { cx: 6, r: 30, fill: `url(#glow-${home})` }),
      speed > 0 && h("path.own", { d: flames(16 + 5 * speed, 2.6), opacity: 0.6 }),
      speed > 0 && h("path.ink", { d: flames(10 + 3 * speed, 1.3) }),
      hull(home, [8, 0], 0, 0.95),
    ),
    zoom > 0.6 && emblem(home, 8.5, polar(at, -13 * zoom, degrees), letter),
  ];
}

/** @param {string} card @param {number | null} heading */
export function cardFace(card, heading = 0, at = ORIGIN, zoom = 1) {
  const boost = card.match(/^gravity([+-])(\d)$/);
  if (!boost) return h("g", { transform: placed(at, 0, zoom) }, picture(card, 48));
  const degrees = 60 * (heading ?? 0);
  return h(
    "g",
    { transform: placed(polar(at, heading === null ? 0 : -3 * zoom, degrees), 0, zoom) },
    heading !== null && h("path.ink", { d: SHAPES.arrowhead, transform: placed(polar(ORIGIN, 19, degrees), degrees) }),
    picture(`barren-${boost[2]}`, 36),
    h("circle.dark", { r: 16.5, opacity: 0.3 }),
    h("text.ink", { dy: MIDDLE }, (boost[1] === "+" ? "+" : "−") + boost[2]),
  );
}

/** About as wide as a label's text, without asking the browser to lay it out. @param {string} text */
function widthOf(text) {
  return [...text].reduce((sum, letter) => sum + (letter > "\u2e7f" ? 13 : /[ il.,!1]/.test(letter) ? 5 : 8.2), 0);
}

/** A small label on the board. @param {Point} at @param {string} text @param {string} look Its classes.
 * @param {Content} [sign] Drawn before the text. */
export function tag(at, text, look, sign) {
  const width = Math.max(19, widthOf(text) + (sign ? 11 : 0) + 10);
  return h(
    "g.tag",
    { class: look, transform: placed(at) },
    h("rect", { x: -width / 2, y: -8.5, width, height: 17, rx: 8.5 }),
    sign && h("g", { transform: `translate(${9 - width / 2})` }, sign),
    h("text", { dy: MIDDLE, x: sign ? 5.5 : 0 }, text),
  );
}

/** A drawing among text, which a screen reader passes over. @param {Content} drawing */
export function icon(drawing, radius = 12, look = "") {
  const viewBox = `${-radius} ${-radius} ${2 * radius} ${2 * radius}`;
  return h("svg.icon", { class: look, viewBox, "aria-hidden": true }, drawing);
}

/** @param {keyof OUTLINES} name */
export function outline(name) {
  return icon(h("path.outline", { d: OUTLINES[name] }));
}

/** @param {string} home */
export function badge(home) {
  return icon(emblem(home, 9), 14);
}

export const drop = icon(h("path", { d: SHAPES.drop }), 7, "drop");
export const crown = icon(h("path.gold", { d: SHAPES.crown }), 12, "crown");
