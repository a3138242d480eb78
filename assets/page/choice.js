// What the player has picked but not yet confirmed: a hex, one of the ways to it, a card and its aim.

import { say } from "./words.js";

/** @import {Button, Command, Kind, Match, Move, Note, Preview} from "./protocol.js" */

/**
 * What is on show for a hex. It holds a move, or what the game found there, or only the hex's note.
 * @typedef {object} Offer
 * @property {number} cell
 * @property {Note | null} note
 * @property {Move | null} move
 * @property {Preview | null} found
 * @property {Button | null} main What a second tap presses.
 * @property {Button | null} mark
 * @property {number} number
 * @property {number} total Of the offers for this hex.
 */

/** Offered before the game has answered, since the hexes closed to a card are known. @returns {Button} */
function placing() {
  return { name: "Place", label: say("place"), style: "primary", note: "", tip: "", blocked: "" };
}

export class Choice {
  /** @param {Match} match @param {(command: Command) => Promise<unknown>} send @param {() => void} changed */
  constructor(match, send, changed) {
    this.match = match;
    this.send = send;
    this.changed = changed;
    /** @type {number | null} */
    this.cell = null;
    /** @type {number | null} */
    this.hovered = null;
    /** @type {string | null} */
    this.card = null;
    this.heading = 0;
    this.way = 0;
    /** The last try of a card. @type {Promise<unknown>} */
    this.tried = Promise.resolve();
  }

  /** @returns {Kind | undefined} */
  get kind() {
    return this.match.hand?.kinds.find((kind) => kind.card === this.card);
  }

  get isBusy() {
    return this.cell !== null || this.card !== null;
  }

  /** Keeps what still makes sense, so that a rival's turn does not end one's planning. @param {Match} match */
  follow(match) {
    const before = this.match;
    this.match = match;
    const wasPlaced = match.hand?.spent.length !== before.hand?.spent.length;
    if (this.card && (wasPlaced || this.kind?.blocked !== "")) this.card = this.cell = null;
    if (match.step === before.step && (match.ship === before.ship || this.card)) return;
    if (match.preview && match.preview.cell === this.cell && this.card) return;
    const [was, is] = [before, match].map(({ moves }) => moves.filter((move) => move.cell === this.cell));
    const isUnchanged = was.length && was.map((move) => move.text).join() === is.map((move) => move.text).join();
    if (!isUnchanged || this.card) this.cell = null;
  }

  /** @returns {Offer | null} */
  get offer() {
    const { match, card } = this;
    const cell = this.cell ?? this.hovered;
    if (cell === null) return null;
    const answer = match.preview?.cell === this.cell ? match.preview : null;
    const found = !answer?.card || answer.card.card === card ? answer : null;
    const isExpected = !found && this.cell !== null && this.kind?.closed.includes(cell) === false;
    const buttons = isExpected ? [placing()] : (found?.buttons ?? []);
    const main = buttons.find(({ name }) => name === (card ? "Place" : "Fly route")) ?? null;
    const mark = found?.buttons.find(({ name }) => name === "Mark") ?? null;
    const lying = match.board.notes.find((note) => note.cell === cell)?.note ?? null;
    const moves = card ? [] : match.moves.filter((move) => move.cell === cell);
    /** @type {(Move | null)[]} */
    const ways = !moves.length || (main && !moves[0].lands) ? [null, ...moves] : moves;
    const number = this.cell === null ? 0 : this.way % ways.length;
    const [move, shared] = [ways[number], { cell, mark, number, total: ways.length }];
    if (move) return { ...shared, move, note: move.note, found: null, main: null };
    return { ...shared, move, note: found?.note ?? (card ? null : lying), found, main };
  }

  /** The first tap on a hex shows what would happen, and the second does it. @param {number} cell */
  tap(cell) {
    const { match } = this;
    if (cell === this.cell) return this.confirm();
    const free = match.fleet.filter((row) => !row.blocked && match.board.ships[row.number].at === cell);
    const other = free.find((row) => row.number !== match.ship);
    if (other && !this.card && !match.moves.some((move) => move.cell === cell)) return this.pickShip(other.number);
    this.point(cell);
  }

  /** @param {number} cell */
  point(cell) {
    const { match, card, heading } = this;
    [this.cell, this.way] = [cell, 0];
    const move = match.moves.find((one) => one.cell === cell);
    const mayHaveRoute = !move?.lands && match.board.planets.some((planet) => planet.at === cell);
    // Only now does the card's name cross the Wi-Fi.
    if (card) this.tried = this.send({ do: "point", cell, card, ...(this.kind?.aimed ? { heading } : {}) });
    else if (match.hand && (!move || mayHaveRoute || match.partners.length)) this.send({ do: "point", cell });
    this.changed();
  }

  confirm() {
    const offer = this.offer;
    if (offer?.move) this.draft(offer.move);
    else if (offer?.main && !offer.main.blocked) this.press(offer.main.name);
    else if (!this.card && !offer?.found?.thinking) this.drop();
  }

  /** @param {Move} move */
  draft({ id }) {
    return this.finish({ do: "move", id });
  }

  /** @param {string} name */
  async press(name) {
    // After a try that did not arrive, the game would place the card where it was tried before.
    if (name === "Place" && !(await this.tried)) return this.drop();
    return name === "Other way" ? this.send({ do: "press", name }) : this.finish({ do: "press", name });
  }

  /** If the game cannot be reached, the choice stays for another try. @param {Command} command */
  async finish(command) {
    const { cell, card } = this;
    if (!(await this.send(command))) return;
    if (this.cell === cell && this.card === card) this.cell = this.card = this.hovered = null;
    this.changed();
  }

  nextWay() {
    this.way += 1;
    this.changed();
  }

  /** @param {number} heading */
  aim(heading) {
    this.heading = heading;
    if (this.cell === null) this.changed();
    else this.point(this.cell);
  }

  /** @param {number | null} cell */
  hover(cell) {
    if (cell === this.hovered) return;
    this.hovered = cell;
    this.changed();
  }

  /** @param {number} number */
  pickShip(number) {
    this.drop();
    return this.send({ do: "ship", number });
  }

  /** A second time puts it down. @param {string} card */
  pickCard(card) {
    const [held, { ship, board }] = [this.card, this.match];
    this.drop();
    this.card = held === card ? null : card;
    this.heading = board.ships[ship ?? -1]?.heading ?? 0;
    this.changed();
  }

  drop() {
    if (this.match.preview || (this.card && this.cell !== null)) this.send({ do: "cancel" });
    this.cell = this.card = null;
    this.changed();
  }
}
