// Who won and why, and what comes next.

import { h } from "../dom.js";
import { SHAPES, badge, icon } from "../icons.js";
import { say, sentence } from "../words.js";
import { evening } from "./evening.js";
import { portrait } from "./lobby.js";
import { gameButton, heading, menuButton } from "./parts.js";

/** @import {Result, View} from "../protocol.js" */
/** @import {Seat} from "../seat.js" */

const sparks = Array.from({ length: 14 }, (_, number) => {
  const vars = { turn: `${137.5 * number}deg`, far: `${64 + 14 * (number % 4)}px`, lag: `${60 * number}ms` };
  return h("span.spark", { vars }, icon(h("path", { d: SHAPES.sparkle })));
});

/** @param {Seat} seat @param {View} view @param {Result} result */
export function resultScreen(seat, view, { title, why, won, rows }) {
  const winner = rows[0]?.home ?? null;
  const places = rows.map(({ home, ordinal, name, points, detail }) =>
    h(
      `li.place.${home}`,
      { key: home, class: home === view.you ? "you" : null },
      h("span.ordinal", {}, ordinal),
      " ",
      h("span.who", {}, h("strong", {}, badge(home), h("bdi", {}, name)), " ", h("small", {}, sentence(detail))),
      " ",
      h("b", {}, points),
    ),
  );
  return h(
    "div.sheet.result",
    { key: "result" },
    menuButton(seat),
    h(`div.winner.${winner}`, {}, won && sparks, portrait(winner)),
    heading(`h1.${winner}`, sentence(title)),
    h("p.aside", {}, sentence(why)),
    h("ol.places", { "aria-label": say("score") }, places),
    view.text && h("p.lead", {}, sentence(view.text)),
    view.evening && evening(view.evening),
    h(
      "div.stack.foot",
      {},
      view.buttons.map((button) => gameButton(seat, button)),
    ),
  );
}
