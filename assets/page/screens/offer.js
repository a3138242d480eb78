// What a tapped hex holds, or what moving there would do, with the button that does it.

import { placed } from "../board/geometry.js";
import { h } from "../dom.js";
import { SHAPES, drop, icon } from "../icons.js";
import { hexName, say, sentence } from "../words.js";
import { gameButton, iconButton } from "./parts.js";

/** @import {Choice, Offer} from "../choice.js" */
/** @import {Note} from "../protocol.js" */
/** @import {Seat} from "../seat.js" */

/** @param {Note} note */
function noteLines({ lines }) {
  return lines.map(({ text, tone }) => h(`p.${tone}`, {}, sentence(text)));
}

/** @param {Choice} choice */
export function compass(choice) {
  const arrows = [3, 4, 5, 0, 1, 2].map((heading) =>
    h(
      "button.square",
      {
        "aria-label": say(`face_${heading}`),
        "aria-pressed": heading === choice.heading,
        onclick: () => choice.aim(heading),
      },
      icon(h("path", { d: SHAPES.arrow, transform: placed([0, 0], 60 * heading, 1.2) })),
    ),
  );
  return h("div.row.compass", { role: "group", "aria-label": say("aim") }, arrows);
}

/** Whether there is something to confirm. @param {Offer} offer */
export function isActionable({ move, main }) {
  return Boolean(move || main);
}

/** @param {Seat} seat @param {Choice} choice @param {Offer} offer */
export function offerPanel(seat, choice, offer) {
  const { note, move, main, found, mark, number, total } = offer;
  const [isTapped, kind] = [choice.cell !== null, choice.kind];
  if (!note && !main && !mark) return null;
  const others = found?.buttons.filter((button) => button !== main && button !== mark) ?? [];
  const title = note?.title || kind?.title || hexName(choice.match.board, offer.cell);
  const confirm = h(
    move?.lost ? "button.danger" : "button.primary",
    { onclick: () => choice.confirm() },
    say("confirm"),
  );
  return h(
    "section.offer",
    {
      "aria-label": say("preview"),
      class: [isTapped && isActionable(offer) && "asking", note?.grave && "grave"].filter(Boolean).join(" "),
    },
    h(
      "div.gist",
      {},
      h(
        "div",
        {},
        h("p.title", {}, h("strong", {}, sentence(title)), " ", note?.gain && h("em", {}, note.gain)),
        note?.fuel != null && h("p.aside", {}, h("b", {}, drop, note.fuel), " ", note.fuelItems),
        note && noteLines(note),
      ),
      isTapped && mark && iconButton("pin", mark.label, () => seat.press(mark.name)),
      isTapped && iconButton("close", say("cancel"), () => choice.drop()),
    ),
    isTapped && main && kind?.aimed && !seat.inWords && compass(choice),
    isTapped &&
      isActionable(offer) &&
      h(
        "div.row.turn",
        {},
        total > 1 &&
          h("button", { key: "way", onclick: () => choice.nextWay() }, say("way", { number: number + 1, total })),
        others.map((button) => gameButton(seat, button)),
        main ? gameButton(seat, { ...main, style: "primary" }) : confirm,
      ),
  );
}
