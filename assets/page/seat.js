// All that the page knows: the game's latest view, and what this browser adds to it.

import { centre } from "./board/geometry.js";
import { Stage } from "./board/stage.js";
import { chime } from "./chime.js";
import { Choice } from "./choice.js";
import { unseal } from "./link/address.js";
import { Server } from "./link/server.js";
import { Playback } from "./playback.js";
import { recall, store } from "./stored.js";
import { announce, announceView } from "./voice.js";
import { say } from "./words.js";

/** @import {Command, Match, Sealed, View} from "./protocol.js" */
/** @typedef {{match: Match, choice: Choice, stage: Stage}} Table */
/** @typedef {"menu" | "lessons" | "evening" | "log"} DialogName */

const LONG_AWAY = 45_000;
const REMARK = 4000; // Milliseconds for which a remark stays.

export class Seat {
  /** @param {{code: string, pad: string}} address @param {() => void} changed */
  constructor({ code, pad }, changed) {
    this.pad = pad;
    this.changed = changed;
    /** @type {View | null} */
    this.view = null;
    /** @type {Table | null} */
    this.table = null;
    /** @type {DialogName | null} */
    this.dialog = null;
    this.lesson = 0;
    /** When the game last stopped answering, if it has. @type {number | null} */
    this.awaySince = null;
    this.isActing = false;
    this.inWords = Boolean(recall("in words")) || new URLSearchParams(location.search).has("words");
    this.refusal = this.remark = "";
    this.remarkTimer = this.viewedAt = 0;
    /** The ship that the camera last went to. */
    this.attended = "";
    this.playback = new Playback({ changed, frame: (beat, progress) => this.table?.stage.animate(beat, progress) });
    this.server = new Server(code, {
      view: (view) => this.follow(view),
      reachable: (is) => this.set({ awaySince: is ? null : (this.awaySince ?? performance.now()) }),
      declined: (text) => this.mention(text),
      refused: (refusal) => this.set({ refusal, dialog: null }),
    });
  }

  /** @param {Partial<Seat>} changes */
  set(changes) {
    Object.assign(this, changes);
    this.changed();
  }

  /** @param {View} view */
  follow(view) {
    const [before, { match }] = [this.view, view];
    [this.view, this.viewedAt] = [view, performance.now()];
    if (match && match.id === this.table?.match.id) this.table.choice.follow((this.table.match = match));
    else this.table = match && this.layTable(view, match);
    const isChoosing = this.table?.choice.isBusy && !this.isActing;
    this.playback.follow(view, before, !this.inWords && !isChoosing && !this.dialog);
    announceView(view, before, this.inWords);
    if (before && match?.headline.ours && !before.match?.headline.ours) chime();
    if (view.name && view.screen !== "name" && !recall("taught")) {
      store("taught", "yes");
      this.dialog = "lessons";
    }
    this.changed();
  }

  /** @param {View} view @param {Match} match @returns {Table} */
  layTable(view, match) {
    const choice = new Choice(match, (command) => this.send(command), this.changed);
    const stage = new Stage(match.board, {
      tap: (cell) => {
        const wasWatching = this.playback.beat?.foreign;
        this.playback.skip();
        if (!wasWatching) {
          this.playback.news = null;
          choice.tap(cell);
        }
        this.set({ remark: "" });
      },
      hover: (cell) => choice.hover(cell),
      back: () => choice.drop(),
      zoomed: this.changed,
    });
    const start = match.board.ships[match.ship ?? -1]?.at ?? match.board.planets.find((p) => p.home === view.you)?.at;
    stage.camera.middle = centre(match.board, start ?? 0);
    stage.camera.startsWhole = !view.you;
    return { match, choice, stage };
  }

  /** Once the beats are over, the camera goes to the ship that is to move. */
  attend() {
    if (!this.table || this.playback.beat) return;
    const { match, stage, choice } = this.table;
    const at = match.board.ships[match.ship ?? -1]?.at;
    const subject = `${match.ship} ${at} ${match.mode}`;
    if (subject !== this.attended && !choice.isBusy) {
      // A wormhole's exits lie all over the board.
      stage.frame(
        at,
        match.moves.some(({ path }) => path[0]?.heading === null),
      );
    }
    this.attended = subject;
  }

  /** A second press before the first is answered would act on what the player has not seen.
   * @param {Command} command */
  async send(command) {
    const isAct = command.do === "press" || command.do === "move";
    if (isAct && this.isActing) return null;
    if (isAct) this.isActing = true;
    const view = await this.server.send({ ...command, step: this.view?.match?.step });
    if (isAct) this.isActing = false;
    return view;
  }

  /** @param {string} name */
  press(name) {
    this.playback.skip();
    this.set({ remark: "" });
    return this.table ? this.table.choice.press(name) : this.send({ do: "press", name });
  }

  /** Shows a line for a moment, such as why a button cannot be used. @param {string} remark */
  mention(remark) {
    announce(remark);
    clearTimeout(this.remarkTimer);
    this.remarkTimer = setTimeout(() => this.set({ remark: "" }), REMARK);
    this.set({ remark });
  }

  /** @param {{sealed: Sealed | null, spent: string[]}} hand One's own, or a partner's. */
  cardsIn(hand) {
    return unseal(hand, this.view?.match?.hand?.kinds ?? [], this.pad);
  }

  /** What to say while the game does not answer. */
  get trouble() {
    if (this.awaySince === null || this.refusal) return "";
    return say(performance.now() - this.awaySince < LONG_AWAY ? "away" : "long_away");
  }

  get secondsLeft() {
    const match = this.view?.match;
    if (match?.secondsLeft == null) return null;
    const passed = match.paused ? 0 : (performance.now() - this.viewedAt) / 1000;
    return Math.max(0, Math.ceil(match.secondsLeft - passed));
  }
}
