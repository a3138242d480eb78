// Before a match: the guest's name, the lobby and the deal.

import { art } from "../art.js";
import { h } from "../dom.js";
import { badge, icon, teamSign } from "../icons.js";
import { recall, store } from "../stored.js";
import { say, sentence } from "../words.js";
import { evening } from "./evening.js";
import { gameButton, heading, isInMenu, list, menuButton, wordsSwitch } from "./parts.js";
import { bySide } from "./players.js";

/** @import {Player, View} from "../protocol.js" */
/** @import {Seat} from "../seat.js" */

/** @param {string | null} home */
export function portrait(home) {
  return h(`img.portrait.${home ?? "Zarv"}`, { src: art(home ?? "Zarv"), alt: "" });
}

/** @param {string} text */
export function messageScreen(text) {
  return h("div.sheet.centred", { key: "message" }, portrait(null), heading("h1", "Cosmic Conquest"), h("p", {}, text));
}

/** @param {Seat} seat @param {View} view */
export function nameScreen(seat, view) {
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const name = String(new FormData(/** @type {HTMLFormElement} */ (event.target)).get("name")).trim();
    store("name", name);
    seat.send({ do: "name", name });
  };
  const field = {
    id: "name",
    name: "name",
    value: view.name || recall("name"),
    maxlength: view.nameLimit,
    required: true,
    autofocus: true,
    autocomplete: "nickname",
    autocapitalize: "words",
    enterkeyhint: "go",
    spellcheck: "false",
    "data-refocus": true,
  };
  return h(
    "form.sheet.naming",
    { key: "name", onsubmit },
    portrait(view.you),
    heading("h1", "Cosmic Conquest"),
    view.title && h("p.aside", {}, view.title),
    h("label", { for: "name" }, say("your_name")),
    h("input", field),
    h("button.primary", { type: "submit" }, say("sit")),
    wordsSwitch(seat, "quiet"),
  );
}

/** @param {Player} player @param {string | null} you */
function seatCard({ home, name, status }, you) {
  return h(
    `li.place.${home}`,
    { key: home, class: home === you ? "you" : null },
    h("img", { src: art(home), alt: "" }),
    h("span.who", {}, h("strong", {}, badge(home), h("bdi", {}, name)), " ", h("small", {}, sentence(status))),
    home === you && h("em", {}, say("you")),
  );
}

/** Also for waiting between tables. @param {Seat} seat @param {View} view */
export function lobbyScreen(seat, view) {
  const seats = bySide(view.players).map((members) => {
    const { side, team } = members[0];
    return [
      side !== null && h("h2", {}, icon(teamSign(side, 12)), team),
      h(
        "ul.places",
        {},
        members.map((player) => seatCard(player, view.you)),
      ),
    ];
  });
  const buttons = view.buttons.filter((button) => !isInMenu(view, button));
  const some = (/** @type {boolean} */ areMain) =>
    buttons.filter(({ style }) => (style === "primary") === areMain).map((one) => gameButton(seat, one));
  const teach = h("button", { key: "teach", onclick: () => seat.set({ dialog: "lessons", lesson: 0 }) }, say("how"));
  return h(
    "div.sheet",
    { key: "lobby" },
    h("div.top", {}, heading("h1", view.title || "Cosmic Conquest"), menuButton(seat)),
    h("p.lead", {}, sentence(view.text)),
    view.screen === "deal" && h("progress", { value: view.dealt, "aria-label": view.text }),
    seats,
    h("div.stack", {}, some(false), teach),
    view.rules.length > 0 && h("section.panel", {}, h("h2", {}, say("rules")), list(view.rules)),
    view.evening && evening(view.evening),
    h("div.stack.foot", {}, some(true)),
  );
}
