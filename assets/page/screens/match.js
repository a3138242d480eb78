// The match: whose turn it is, the scores, the board and what lies under the thumb.

import { centre } from "../board/geometry.js";
import { h } from "../dom.js";
import { crown } from "../icons.js";
import { instruction, say, sentence } from "../words.js";
import { dock } from "./dock.js";
import { isActionable, offerPanel } from "./offer.js";
import { gameButton, heading, iconButton, menuButton } from "./parts.js";
import { partnersHands, scores } from "./players.js";

/** @import {Headline, Match, View} from "../protocol.js" */
/** @import {Seat, Table} from "../seat.js" */

/** While another's turn is played back, it is still theirs. A card in hand says what it does.
 * @param {Seat} seat @param {View} view @param {Table} table @returns {Headline} */
export function headlineOf({ playback: { beat }, inWords }, view, { match, choice: { kind } }) {
  const headline = { ...match.headline, text: instruction(match, inWords) };
  if (beat?.foreign) {
    const badge = view.players.find(({ home }) => home === beat.player)?.name ?? "";
    return { badge, text: "", aside: "", home: beat.player, ours: false, alarm: false, buttons: [] };
  }
  return kind ? { ...headline, text: kind.prompt, aside: kind.effect } : headline;
}

/** @param {Seat} seat @param {Table} table @param {Headline} headline */
export function topBar(seat, { match }, { badge, home, ours, alarm }) {
  const left = seat.secondsLeft;
  const time = left !== null && `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  const look = [home, ours && "ours", alarm && "alarm"].filter(Boolean).join(" ");
  return h(
    "div.top",
    {},
    heading("h1.badge", sentence(badge), { class: look }),
    h("p.round", {}, match.round, " ", match.countdown && h("strong", {}, match.countdown)),
    time && h("p.clock", { role: "timer", class: left <= 10 ? "hurry" : null }, time),
    menuButton(seat),
  );
}

/** @param {Seat} seat @param {Headline} headline */
export function prompt(seat, { text, aside, alarm, buttons }) {
  return h(
    "div.prompt",
    { class: alarm ? "alarm" : null },
    text && h("p", {}, h("span", {}, sentence(text)), " ", aside && h("small", {}, sentence(aside))),
    buttons.length > 0 &&
      h(
        "div.row",
        {},
        buttons.map((button) => gameButton(seat, button)),
      ),
  );
}

/** The line of a moment that nobody may miss. @param {Seat} seat */
function news({ playback: { news: beat } }) {
  if (!beat?.moment) return null;
  const { player, great, kind } = beat.moment;
  const line = h("span", {}, sentence(beat.line));
  return h(`p.news.${player}`, { key: beat.id, class: great ? "great" : null }, kind === "lead" && crown, line);
}

/** For the room beside a large board. @param {Match} match */
function lastTurns({ told }) {
  const lines = told.map(({ id, text }) => h("li", { key: id }, sentence(text))).reverse();
  return h("ul.recent", { "aria-label": say("log") }, lines);
}

/** The other tables, and the ranking. @param {Seat} seat @param {View} view */
function watchersRow(seat, { buttons, evening }) {
  const ranking = h("button", { onclick: () => seat.set({ dialog: "evening" }) }, say("evening"));
  return h(
    "div.row.tables",
    {},
    buttons.map((one) => gameButton(seat, one)),
    evening && ranking,
  );
}

/** @param {Table} table */
function zoomButton({ match, stage: { camera } }) {
  if (camera.whole >= camera.usual && camera.showsAll) return null;
  if (!camera.showsAll) return iconButton("whole", say("whole"), () => camera.glide(camera.middle, camera.whole));
  const at = match.board.ships[match.ship ?? match.fleet[0]?.number]?.at;
  const middle = () => (at == null ? camera.middle : centre(match.board, at));
  return iconButton("target", say(match.hand ? "centre" : "closer"), () => camera.glide(middle(), camera.usual));
}

/** @param {Seat} seat @param {View} view @param {Table} table */
export function matchScreen(seat, view, table) {
  const { match, choice } = table;
  const { beat, past } = seat.playback;
  const [headline, offer] = [headlineOf(seat, view, table), beat ? null : choice.offer];
  const isAsking = offer && choice.cell !== null && isActionable(offer);
  const own = match.hand ? dock(seat, table) : watchersRow(seat, view);
  return h(
    "div.match",
    { key: "match", class: headline.ours ? `ours ${view.you}` : null },
    topBar(seat, table, headline),
    h(
      "div.table",
      { tabindex: 0 },
      scores((past?.view ?? view).players, view.you),
      partnersHands(seat, match, view.players),
    ),
    h(
      "div.board",
      {},
      h("div.slot", { kept: true, role: "img", "aria-label": say("board") }),
      h("div.over", {}, prompt(seat, headline), news(seat)),
      !isAsking && zoomButton(table),
    ),
    h(
      "div.dock",
      { class: isAsking ? "covered" : !match.hand && "watching" },
      offer && offerPanel(seat, choice, offer),
      !isAsking && lastTurns(match),
      h("div.controls", {}, own),
    ),
  );
}
