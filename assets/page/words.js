// The page's fixed words, which the game sends in the browser's language, and sentences with emblems in them.

import { h } from "./dom.js";
import { badge } from "./icons.js";
import { fetchPatiently } from "./link/server.js";

export const HOMES = ["Zarv", "Cyra", "Nexar", "Vora", "Talis", "Ombra"];
const FIRST_EMBLEM = 0x11;
// eslint-disable-next-line no-control-regex
const [EMBLEM, MARKED] = [/[\u0011-\u0016]\s?/g, /([\u0011-\u0016]\s?[\p{L}\d]?)/u];

/** @type {Record<string, string>} */
let words = {};

export async function loadWords() {
  const given = await fetchPatiently("/api/words", (answer) => answer.json());
  words = given.words;
  document.documentElement.lang = given.language;
  document.documentElement.dir = given.direction;
}

/** @param {string} key Of client/phones/page_words.py. @param {Record<string, string | number>} values */
export function say(key, values = {}) {
  return words[key].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** A sentence of the game's, with its emblems drawn. No line ends between one and its name.
 * @param {string} text */
export function sentence(text) {
  const marked = (/** @type {string} */ part) =>
    h("span.marked", {}, badge(HOMES[part.charCodeAt(0) - FIRST_EMBLEM]), part.slice(1).trimStart());
  return text.split(MARKED).map((part, index) => (index % 2 ? marked(part) : part));
}

/** The same, to be read aloud. @param {string} text */
export function plain(text) {
  return text.replace(EMBLEM, "");
}

/** The headline's text. The game words it for a finger.
 * @param {import("./protocol.js").Match} match @param {boolean} inWords */
export function instruction({ headline: { text }, board, ship }, inWords) {
  const values = { letter: board.ships[ship ?? -1]?.letter };
  if (!inWords && !matchMedia("(hover: hover)").matches) return text;
  return text.replace(say("tap_hex", values), say(inWords ? "pick_move" : "click_hex", values));
}

/** As the game names it: the column's letter, then the row's number.
 * @param {{columns: number}} grid @param {number} cell */
export function hexName({ columns }, cell) {
  return String.fromCharCode(65 + (cell % columns)) + (Math.floor(cell / columns) + 1);
}
