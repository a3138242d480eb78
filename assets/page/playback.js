// Plays the beats that the game sends, one after another. Until they are over, the board is shown as it was.

import { calm } from "./board/camera.js";

/** @import {Beat, Board, View} from "./protocol.js" */

const LONGEST = 6; // Seconds. A longer backlog is hurried.
const LINGERING = 2500; // Milliseconds for which a moment's line stays.

export class Playback {
  /** @param {{changed(): void, frame(beat: Beat | null, progress: number): void}} on */
  constructor(on) {
    this.on = on;
    /** @type {Beat[]} */
    this.beats = [];
    /** The board and the scores as far as the beats have got. @type {{board: Board, view: View} | null} */
    this.past = null;
    /** The moment whose line is on show. @type {Beat | null} */
    this.news = null;
    this.frame = this.timer = 0;
  }

  /** @returns {Beat | undefined} */
  get beat() {
    return this.beats[0];
  }

  /** @param {View} view @param {View | null} before @param {boolean} isWatched False to tell only the news. */
  follow(view, before, isWatched) {
    const [match, old] = [view.match, before?.match];
    if (!match || !before || !old || match.id !== old.id || view.run !== before.run) return this.stop();
    const newest = Math.max(-1, ...old.beats.map((beat) => beat.id));
    const fresh = match.beats.filter((beat) => beat.id > newest);
    if (!fresh.length) return void (match.step !== old.step && !this.beat?.foreign && this.skip());
    const wasIdle = !this.beat;
    this.beats.push(...fresh);
    this.past ??= { board: old.board, view: before };
    const hasMissedSome = newest >= 0 && fresh.length === match.beats.length;
    if (!isWatched || calm.matches || document.hidden || hasMissedSome) this.skip();
    else if (wasIdle) this.begin();
  }

  /** The greatest moment that this skips still has its line. */
  skip() {
    const moments = this.beats.filter((beat) => beat.moment && beat.line).reverse();
    const greatest = moments.find((beat) => beat.moment?.great) ?? moments[0];
    this.stop();
    if (greatest) this.tell(greatest);
  }

  stop() {
    cancelAnimationFrame(this.frame);
    [this.beats, this.past] = [[], null];
    this.on.frame(null, 0);
  }

  /** @param {Beat} beat */
  tell(beat) {
    this.news = beat;
    clearTimeout(this.timer);
    const forget = () => ((this.news = null), this.on.changed());
    this.timer = setTimeout(forget, 1000 * beat.seconds + LINGERING);
  }

  begin() {
    const [beat, began] = [this.beats[0], performance.now()];
    const backlog = this.beats.reduce((sum, { seconds }) => sum + seconds, 0);
    const length = 1000 * beat.seconds * Math.min(1, LONGEST / backlog);
    if (beat.moment && beat.line) this.tell(beat);
    if (beat.kind === "claimed") this.apply(beat); // The planet changes colour as its moment begins.
    const step = () => {
      const progress = (performance.now() - began) / length;
      if (progress < 1) {
        this.on.frame(beat, progress);
        this.frame = requestAnimationFrame(step);
        return;
      }
      this.apply(beat);
      this.beats.shift();
      if (this.beat) this.begin();
      else this.stop();
      this.on.changed();
    };
    this.on.frame(beat, 0);
    this.frame = requestAnimationFrame(step);
  }

  /** Copies what the beat says onto the board that is shown. @param {Beat} beat */
  apply({ kind, ship, card, at, player }) {
    if (!this.past) return;
    const { ships, cards, planets } = this.past.board;
    this.past.board = {
      ...this.past.board,
      ships: ships.map((one) => (one.number === ship?.number ? ship : one)),
      cards: card ? [...cards.filter((one) => one.at !== card.at), card] : cards,
      planets: planets.map((one) => (kind === "claimed" && one.at === at ? { ...one, owner: player } : one)),
    };
  }
}
