// What several screens share.

import { h } from "../dom.js";
import { cardFace, icon, outline } from "../icons.js";
import { store } from "../stored.js";
import { say, sentence } from "../words.js";

/** @import {Content, Props} from "../dom.js" */
/** @import {Button, Kind, View} from "../protocol.js" */
/** @import {Seat} from "../seat.js" */

/** @param {string} name @param {Content} text A heading that can take the focus. @param {Props} props */
export function heading(name, text, props = {}) {
  return h(name, { tabindex: -1, ...props }, text);
}

/** One that cannot be used stays within the keyboard's reach, and says why when it is pressed.
 * @param {Seat} seat @param {string} blocked @param {() => unknown} act @returns {Props} */
export function unless(seat, blocked, act) {
  return { "aria-disabled": blocked ? true : null, onclick: () => void (blocked ? seat.mention(blocked) : act()) };
}

/** Leaving cannot be undone, so it lies where no stray tap finds it. @param {View} view @param {Button} button */
export function isInMenu({ screen }, { name }) {
  return screen === "match" || name === "Leave";
}

/** A button of the game's. @param {Seat} seat @param {Button} button @param {() => unknown} [act] */
export function gameButton(seat, { name, label, style, note, tip, blocked }, act = () => seat.press(name)) {
  return h(
    `button.${style}`,
    { key: name, title: tip || null, ...unless(seat, blocked, act) },
    h("span", {}, sentence(label)),
    note && [" ", h("small", {}, sentence(note))],
  );
}

/** @param {Parameters<typeof outline>[0]} shape @param {string} label @param {() => unknown} act */
export function iconButton(shape, label, act) {
  return h("button.square", { "aria-label": label, title: label, onclick: () => void act() }, outline(shape));
}

/** @param {Seat} seat */
export function menuButton(seat) {
  return iconButton("menu", say("menu"), () => seat.set({ dialog: "menu" }));
}

/** Between the board and the match in words. @param {Seat} seat */
export function wordsSwitch(seat, look = "") {
  const onclick = () => {
    store("in words", seat.inWords ? "" : "yes");
    seat.playback.skip();
    seat.set({ inWords: !seat.inWords, dialog: null });
  };
  return h("button", { class: look, key: "words", onclick }, say(seat.inWords ? "show_board" : "in_words"));
}

/** @param {Kind} kind */
export function cardIcon(kind) {
  return icon(cardFace(kind.card, kind.aimed ? 0 : null), 25, "face");
}

/** @param {string[]} lines @param {string} [name] */
export function list(lines, name) {
  return (
    lines.length > 0 &&
    h(
      "ul.lines",
      { role: "list", "aria-label": name },
      lines.map((line) => h("li", {}, sentence(line))),
    )
  );
}
