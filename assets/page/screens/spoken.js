// The match in words, for a screen reader or the keyboard alone. Every move is a button, under a heading.

import { h } from "../dom.js";
import { announce } from "../voice.js";
import { hexName, plain, say, sentence } from "../words.js";
import { cardButtons, levels, shipButtons } from "./dock.js";
import { headlineOf, prompt, topBar } from "./match.js";
import { compass, offerPanel } from "./offer.js";
import { gameButton, heading, list } from "./parts.js";
import { partnersHands } from "./players.js";

/** @import {Content} from "../dom.js" */
/** @import {Move, View} from "../protocol.js" */
/** @import {Seat, Table} from "../seat.js" */

/** @param {string} title @param {Content[]} content */
function section(title, ...content) {
  return h("section", { key: title }, heading("h2", title), content);
}

/** @param {Seat} seat @param {Table} table */
function moves(seat, { match, choice }) {
  const draft = async (/** @type {Move} */ move) => {
    await choice.draft(move);
    if (seat.view?.match?.step !== match.step) announce(say("drafted", { move: move.text }));
    seat.changed();
  };
  // A button that stayed for another ship would take a second press of Enter.
  const item = (/** @type {Move} */ move) =>
    h(
      "li",
      { key: `${match.ship} ${move.text}` },
      h("button", { onclick: () => void draft(move) }, sentence(move.text)),
    );
  const offered = choice.card ? [] : match.moves;
  return (
    offered.length > 0 &&
    section(say("moves"), h("ul.choices", { role: "list", "aria-label": say("moves") }, offered.map(item)))
  );
}

/** Does what a tap on the board does: it tries a card there, finds a route, or says what lies there.
 * @param {Seat} seat @param {Table} table */
function hexForm(seat, { match: { board }, choice }) {
  const { kind, offer } = choice;
  const titles = new Map(board.notes.map(({ cell, note }) => [cell, plain(note.title)]));
  const option = (/** @type {number} */ cell) =>
    h("option", { key: cell, value: cell }, [hexName(board, cell), titles.get(cell)].filter(Boolean).join(", "));
  const planets = kind ? [] : board.planets.map(({ at }) => at);
  const every = Array.from({ length: board.columns * board.rows }, (_, cell) => cell);
  const others = every.filter((cell) => !planets.includes(cell) && !kind?.closed.includes(cell));
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    choice.point(Number(new FormData(/** @type {HTMLFormElement} */ (event.target)).get("hex")));
  };
  return section(
    say(kind ? "place_card" : "routes"),
    kind?.aimed && compass(choice),
    h(
      "form.row",
      { onsubmit },
      h("label", { for: "hex" }, say("hex")),
      h("select", { id: "hex", name: "hex" }, [...planets, ...others].map(option)),
      h("button", { type: "submit" }, say("preview")),
    ),
    offer && offerPanel(seat, choice, offer),
  );
}

/** @param {Seat} seat @param {View} view @param {Table} table */
export function spokenScreen(seat, view, table) {
  const { match, choice } = table;
  const headline = headlineOf(seat, view, table);
  const buttons = [...match.buttons, ...(match.endTurn ? [match.endTurn] : [])].map((one) => gameButton(seat, one));
  const cards = cardButtons(seat, table);
  const score = view.players.map(({ name, home, team, points, leads, returned, status }) => {
    const notes = [team, leads && say("ahead"), returned && say("returned"), status];
    return [`${name} (${home}): ${points}`, ...notes].filter(Boolean).join(", ");
  });
  return h(
    "div.spoken",
    { key: "spoken" },
    topBar(seat, table, headline),
    prompt(seat, headline),
    match.hand && [
      h(
        "section",
        { key: "turn" },
        heading("h2", say("ships"), { "data-refocus": true }),
        h("div.row.fleet", {}, shipButtons(seat, table)),
        levels(seat, table),
        h("div.row.turn", {}, buttons),
      ),
      moves(seat, table),
      section(
        say("cards"),
        h("div.row.hand", { role: "group", "aria-label": say("cards") }, cards),
        partnersHands(seat, match, view.players),
      ),
      (choice.kind || match.fleet.length > 0) && hexForm(seat, table),
    ],
    section(say("score"), list(score)),
    match.position.map((part) => section(part.heading, list(part.lines, part.heading))),
    match.told.length > 0 && section(say("log"), list(match.told.map(({ text }) => text).reverse(), say("log"))),
  );
}
