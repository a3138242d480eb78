// What opens over a screen: the menu, and what lies one level below it.

import { h } from "../dom.js";
import { recall, store } from "../stored.js";
import { HOMES, say } from "../words.js";
import { evening } from "./evening.js";
import { lessons } from "./lessons.js";
import { gameButton, heading, iconButton, isInMenu, list, wordsSwitch } from "./parts.js";

/** @import {Content} from "../dom.js" */
/** @import {View} from "../protocol.js" */
/** @import {DialogName, Seat} from "../seat.js" */

/** @param {Seat} seat @param {View} view */
function menu(seat, view) {
  const opens = (/** @type {DialogName} */ dialog, /** @type {string} */ label) =>
    h("button", { key: dialog, onclick: () => seat.set({ dialog, lesson: 0 }) }, label);
  const mute = () => (store("muted", recall("muted") ? "" : "yes"), seat.changed());
  const ofGame = view.buttons
    .filter((button) => isInMenu(view, button))
    .map((button) => gameButton(seat, button, () => (seat.set({ dialog: null }), seat.press(button.name))));
  return [
    h(
      "div.stack",
      {},
      view.screen === "match" && ofGame,
      opens("lessons", say("how")),
      view.match && view.match.told.length > 0 && opens("log", say("log")),
      view.evening && opens("evening", say("evening")),
      !view.watcher &&
        h("button", { key: "sound", onclick: mute }, `${say("sound")}: ${say(recall("muted") ? "off" : "on")}`),
      wordsSwitch(seat),
      view.screen !== "match" && ofGame,
    ),
    view.howToWin.length > 0 && [h("h3", {}, say("how_to_win")), list(view.howToWin)],
  ];
}

/** @param {Seat} seat @param {View} view */
export function dialogOf(seat, view) {
  if (!seat.dialog) return null;
  if (seat.dialog === "lessons") return h("div.inside", { key: "lessons" }, lessons(seat, view.you ?? HOMES[0]));
  /** @type {Record<string, () => Content>} */
  const contents = {
    menu: () => menu(seat, view),
    log: () => list(view.match?.told.map(({ text }) => text).reverse() ?? []),
    evening: () => view.evening && evening(view.evening),
  };
  const close = iconButton("close", say("close"), () => seat.set({ dialog: null }));
  const title = h("div.top", {}, heading("h2", say(seat.dialog), { id: "dialog-title" }), close);
  return h("div.inside", { key: seat.dialog }, title, contents[seat.dialog]());
}
