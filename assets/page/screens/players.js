// The scores, and the cards of one's partners.

import { h } from "../dom.js";
import { badge, crown, icon, outline, teamSign } from "../icons.js";
import { say } from "../words.js";
import { cardIcon } from "./parts.js";

/** @import {Match, Player} from "../protocol.js" */
/** @import {Seat} from "../seat.js" */

/** @param {string} text For a screen reader alone. */
function unseen(text) {
  return h("span.unseen", {}, ` ${text} `);
}

/** @param {Player[]} players @returns {Player[][]} One list for each team, or else a single one. */
export function bySide(players) {
  const sides = [...new Set(players.map(({ side }) => side))].sort();
  return sides.map((side) => players.filter((player) => player.side === side));
}

/** @param {Player} player @param {string | null} you */
function row({ home, name, points, leads, acting, returned, status, side }, you) {
  return h(
    `li.player.${home}`,
    { key: home, class: [acting && "acting", home === you && "you"].filter(Boolean).join(" "), title: status || null },
    badge(home),
    h("span.who", {}, h("bdi", {}, name), status && h("small", {}, status)),
    returned && h("span.returned", { title: say("returned") }, outline("house"), unseen(say("returned"))),
    leads && side === null && [crown, unseen(say("ahead"))],
    h("b", { key: points }, points),
  );
}

/** @param {Player[]} players @param {string | null} you */
export function scores(players, you) {
  const groups = bySide(players).map((members) => {
    const { side, team } = members[0];
    const total = members.reduce((sum, { points }) => sum + points, 0);
    const lead = members.some(({ leads }) => leads) && [crown, unseen(say("ahead"))];
    return h(
      "ul.side",
      {},
      side !== null && h("li.team", {}, icon(teamSign(side, 12)), h("span.who", {}, team), lead, h("b", {}, total)),
      members.map((player) => row(player, you)),
    );
  });
  const look = `of-${players.length} ${groups.length > 1 ? "teams" : ""}`;
  return h("section.scores", { class: look, "aria-label": say("score") }, groups);
}

/** @param {Seat} seat @param {Match} match @param {Player[]} players */
export function partnersHands(seat, match, players) {
  return match.partners.map((hand) => {
    const cards = seat.cardsIn(hand).flatMap(({ kind, copies }) => Array.from({ length: copies }, () => kind));
    const name = players.find(({ home }) => home === hand.home)?.name ?? hand.home;
    const inWords = `${name}. ${say("in_hand", { cards: cards.map(({ title }) => title).join(", ") })}`;
    const pictures = cards.map(cardIcon);
    return (
      cards.length > 0 && h("p.partner", { title: inWords }, badge(hand.home), pictures, h("span.unseen", {}, inWords))
    );
  });
}
