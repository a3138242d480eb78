// Starts the page, and draws it again whenever something has changed.

import { loadCardArt } from "./art.js";
import { gradients } from "./board/stage.js";
import { byId, h, patch } from "./dom.js";
import { readAddress } from "./link/address.js";
import { dialogOf } from "./screens/dialogs.js";
import { lobbyScreen, messageScreen, nameScreen } from "./screens/lobby.js";
import { matchScreen } from "./screens/match.js";
import { wordsSwitch } from "./screens/parts.js";
import { resultScreen } from "./screens/result.js";
import { spokenScreen } from "./screens/spoken.js";
import { Seat } from "./seat.js";
import { announceChange, noteInWords, speak } from "./voice.js";
import { loadWords, plain, say, sentence } from "./words.js";

const HURRY = 10; // Seconds left at which a screen reader is told.

const app = byId("app");
const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));

/** @param {Seat} seat */
function screenOf(seat) {
  const { view, table } = seat;
  if (seat.refusal) return messageScreen(seat.refusal);
  if (!view) return messageScreen(say("connecting"));
  if (view.screen === "name") return nameScreen(seat, view);
  if (view.result && !seat.playback.beat) return resultScreen(seat, view, view.result);
  if (!table) return lobbyScreen(seat, view);
  return seat.inWords ? spokenScreen(seat, view, table) : matchScreen(seat, view, table);
}

/** @param {Seat} seat */
function draw(seat) {
  const { view, table, playback, trouble } = seat;
  const focused = document.activeElement;
  const line = trouble || seat.remark || (seat.refusal ? "" : view?.notice);
  patch(app, [
    gradients,
    view?.screen !== "name" && wordsSwitch(seat, "skip"),
    screenOf(seat),
    line && h("p.remark", {}, sentence(line)),
  ]);
  const slot = app.querySelector(".slot");
  if (slot && view && table) {
    if (slot.firstChild !== table.stage.element) slot.replaceChildren(table.stage.element);
    table.stage.draw(view, table.match, table.choice, playback.past?.board ?? table.match.board, playback.beat);
    seat.attend();
  }
  patch(dialog, view && dialogOf(seat, view));
  if (seat.dialog && !dialog.open) dialog.showModal();
  if (!seat.dialog && dialog.open) dialog.close();
  if (focused && !focused.isConnected) refocus();

  const note = table?.choice.cell != null && table.choice.offer?.note;
  announceChange("offer", note ? noteInWords(note) : "");
  announceChange("trouble", trouble || seat.refusal);
  const isOurs = table?.match.headline.ours;
  announceChange("clock", isOurs && (seat.secondsLeft ?? Infinity) <= HURRY ? say("hurry") : "");
  if (!dialog.open) speak();
  const title = isOurs ? `${plain(table.match.headline.badge)} · Cosmic Conquest` : "Cosmic Conquest";
  if (document.title !== title) document.title = title;
}

/** When the focused control has gone, the keyboard carries on from the nearest place that makes sense. */
function refocus() {
  const within = dialog.open ? dialog : app;
  if (document.activeElement !== document.body) return;
  const next = within.querySelector("[data-refocus]") ?? within.querySelector("h1, h2");
  if (next instanceof HTMLElement) next.focus({ preventScroll: !next.closest(".spoken") });
}

async function start() {
  addEventListener("hashchange", () => location.reload());
  await Promise.all([loadWords(), loadCardArt()]);
  const address = readAddress(location.hash);
  if (!address) return patch(app, messageScreen(say("mistyped")));

  let isDue = false;
  const seat = new Seat(address, () => {
    if (!isDue) queueMicrotask(() => ((isDue = false), draw(seat)));
    isDue = true;
  });
  dialog.onclose = () => dialog.open || seat.set({ dialog: null });
  dialog.onclick = (event) => event.target === dialog && dialog.close();
  addEventListener("keydown", (event) => event.key === "Escape" && !dialog.open && seat.table?.choice.drop());
  setInterval(() => seat.secondsLeft !== null && seat.changed(), 500);
  seat.changed();
  await seat.server.follow();
}

start();
