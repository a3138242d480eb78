// What a screen reader is told without asking: each turn, whose turn it is, and what a preview found.

import { byId } from "./dom.js";
import { instruction, plain, say } from "./words.js";

/** @import {Note, View} from "./protocol.js" */

const LINES_KEPT = 30;
/** @type {Map<string, string>} */
const lastSaid = new Map();
/** @type {string[]} */
const unsaid = [];

/** @param {string} text */
export function announce(text) {
  unsaid.push(plain(text));
  unsaid.splice(0, unsaid.length - LINES_KEPT);
}

/** Nothing behind an open dialog is heard, so the lines wait until this is called. */
export function speak() {
  const voice = byId("voice");
  for (const text of unsaid.splice(0)) voice.append(Object.assign(document.createElement("p"), { textContent: text }));
  while (voice.children.length > LINES_KEPT) voice.firstChild?.remove();
}

/** Says it, unless it was the last thing said on this topic. @param {string} topic @param {string[]} parts */
export function announceChange(topic, ...parts) {
  const text = sentences(parts);
  if (text && text !== lastSaid.get(topic)) announce(text);
  lastSaid.set(topic, text);
}

/** @param {string[]} parts */
function sentences(parts) {
  return parts
    .filter(Boolean)
    .map((part) => (/[.!?…:。！？]$/.test(part) ? part : `${part}.`))
    .join(" ");
}

/** @param {Note} note */
export function noteInWords({ title, gain, fuel, lines }) {
  return sentences([title, gain, fuel ? say("fuel", { fuel }) : "", ...lines.map((line) => line.text)]);
}

/** @param {View} view @param {View | null} before @param {boolean} inWords */
export function announceView(view, before, inWords) {
  const { match, result } = view;
  const heard = before?.match?.id === match?.id ? before?.match?.told : undefined;
  const newest = Math.max(-1, ...(heard ?? []).map((turn) => turn.id));
  if (match && heard) for (const turn of match.told) if (turn.id > newest) announce(turn.text);
  announceChange("notice", view.notice);
  if (result) announceChange("headline", result.title, result.why);
  else if (match) announceChange("headline", match.headline.badge, instruction(match, inWords), match.headline.aside);
  else announceChange("headline", view.text);
  announceChange("round", match && !result ? match.round : "", match && !result ? match.countdown : "");
  announceChange("ending", match?.endTurn?.style === "danger" ? `${match.endTurn.label} ${match.endTurn.tip}` : "");
  announceChange("next table", view.evening?.next ?? "");
}
