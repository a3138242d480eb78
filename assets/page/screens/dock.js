// What a player can use beside the board: ships, cards and the buttons of a turn.

import { h } from "../dom.js";
import { drop, hull, icon } from "../icons.js";
import { say } from "../words.js";
import { cardIcon, gameButton, unless } from "./parts.js";

/** @import {Seat, Table} from "../seat.js" */

const FOR_ORDERS = ["Auto", "End orders"];

/** @param {Seat} seat @param {Table} table */
export function shipButtons(seat, { match, choice }) {
  return match.fleet.map(({ number, title, status, urgent, blocked }) => {
    const { owner, heading, fuel, letter } = match.board.ships[number];
    const pick = () => (seat.playback.skip(), (seat.attended = ""), choice.pickShip(number));
    return h(
      `button.ship.${owner}`,
      {
        key: number,
        "aria-pressed": number === match.ship && !choice.card,
        ...unless(seat, blocked, pick),
      },
      h("span.unseen", {}, [title, say("fuel", { fuel }), status].filter(Boolean).join(", ")),
      h(
        "span.gauge",
        { "aria-hidden": true },
        icon(hull(owner, [0, 0], heading === null ? -90 : 60 * heading), 18),
        letter,
        drop,
        fuel,
      ),
      status && h("small", { class: urgent ? "urgent" : null, "aria-hidden": true }, status),
    );
  });
}

/** @param {Seat} seat @param {Table} table */
export function cardButtons(seat, { match, choice }) {
  return (match.hand ? seat.cardsIn(match.hand) : []).map(({ kind, copies }) =>
    h(
      "button.card",
      {
        key: kind.card,
        "aria-pressed": kind.card === choice.card,
        title: kind.effect,
        ...unless(seat, kind.blocked && `${kind.title}: ${kind.effect} ${kind.blocked}`, () => {
          seat.playback.skip();
          choice.pickCard(kind.card);
        }),
      },
      cardIcon(kind),
      h("span", { class: seat.inWords ? null : "unseen" }, kind.title),
      copies > 1 && h("small", {}, ` ×${copies}`),
    ),
  );
}

/** How far the ship goes on refuelling. @param {Seat} seat @param {Table} table */
export function levels(seat, { match }) {
  if (!match.levels) return null;
  const { level, least, most, about } = match.levels;
  const step = (/** @type {number} */ to, /** @type {string} */ sign, /** @type {string} */ label) => {
    const isOpen = to >= least && to <= most;
    const onclick = () => void (isOpen && seat.send({ do: "level", level: to }));
    return h("button.square", { "aria-label": label, "aria-disabled": isOpen ? null : true, onclick }, sign);
  };
  return h(
    "div.row.levels",
    { key: "levels", title: about },
    step(level - 1, "−", say("less")),
    h("output", {}, say("refuel_to"), " ", drop, level),
    step(level + 1, "+", say("more")),
  );
}

/** @param {Seat} seat @param {Table} table */
export function dock(seat, table) {
  const { buttons, endTurn } = table.match;
  const cards = cardButtons(seat, table);
  const hand = { role: "group", "aria-label": say("cards"), class: cards.length > 7 ? "full" : null };
  const some = (/** @type {boolean} */ areForOrders) =>
    buttons.filter(({ name }) => FOR_ORDERS.includes(name) === areForOrders).map((one) => gameButton(seat, one));
  return [
    h("div.row.fleet", {}, shipButtons(seat, table), some(true)),
    levels(seat, table) ?? h("div.row.hand", hand, cards),
    h("div.row.turn", {}, some(false), endTurn && gameButton(seat, endTurn)),
  ];
}
