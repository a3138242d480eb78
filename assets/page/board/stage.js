// The board as one SVG picture. Each layer is drawn once, and repeated wherever the camera sees the board again.

import { h, patch, remembered } from "../dom.js";
import { HOMES } from "../words.js";
import { Camera } from "./camera.js";
import { effect, focusOf, movingShip } from "./effects.js";
import { RADIUS, cellAt, centre, hexagon, offset, period } from "./geometry.js";
import { listen } from "./gestures.js";
import { plans, quietLines } from "./lines.js";
import * as pieces from "./pieces.js";
import { costs, offered, tints } from "./targets.js";

/** @import {Choice} from "../choice.js" */
/** @import {Content} from "../dom.js" */
/** @import {Beat, Board, Match, Ship, View} from "../protocol.js" */

const FINGER = 22; // Pixels from its middle to its edge.
// What changes with every tap or frame has a picture of its own, so that the rest is not painted again.
const STILL = ["hexes", "tints", "lines", "globes", "cards", "labels", "costs", "plans", "ships"];
const LIVELY = ["offer", "effect"];

/** @param {string} look */
function glow(look) {
  const stop = (/** @type {number} */ share, /** @type {number} */ opacity) =>
    h("stop.glow", { offset: share, "stop-opacity": opacity });
  return h(`radialGradient.${look}`, { id: `glow-${look}` }, stop(0.2, 0.45), stop(0.6, 0.14), stop(1, 0));
}

/** What pieces are filled with, on the board and off it. */
export const gradients = h("svg.unseen", { "aria-hidden": true, key: "gradients" }, [...HOMES, "unowned"].map(glow));

export class Stage {
  /** @param {Board} board
   * @param {{tap(cell: number): void, hover(cell: number | null): void, back(): void, zoomed(): void}} on */
  constructor({ columns, rows }, on) {
    this.grid = { columns, rows };
    this.on = on;
    this.camera = new Camera(this.grid, () => this.aim());
    /** @type {Board | null} */
    this.board = null;
    /** The hexes that are worth a tap. @type {number[]} */
    this.targets = [];
    this.hasZoomedOut = this.showsAll = false;
    this.draggedAt = -Infinity;
    this.element = document.createElement("div");
    this.element.className = "stage";
    const sheet = (/** @type {string[]} */ layers) => {
      const sources = layers.map((name) => h("g", { id: `layer-${name}` }));
      return h(
        "svg",
        { "aria-hidden": true },
        h("defs", {}, sources),
        h("g.lens"),
        layers === STILL && h("path.beyond"),
      );
    };
    patch(this.element, [STILL, LIVELY].map(sheet));
    this.lenses = [...this.element.querySelectorAll(".lens")];
    this.repeat = remembered((/** @type {[number, number][]} */ shifts) => {
      const uses = (/** @type {string} */ name) => shifts.map(([x, y]) => h("use", { href: `#layer-${name}`, x, y }));
      [STILL, LIVELY].forEach((layers, index) => patch(this.lenses[index], layers.map(uses)));
    });
    /** @type {Map<string, (draw: (...parts: any[]) => Content, ...parts: any[]) => void>} */
    this.painters = new Map();
    this.layer("hexes", pieces.emptyHexes, this.grid);
    this.attend();
  }

  attend() {
    const { camera, grid, on, element } = this;
    listen(element, {
      tap: (at) => on.tap(this.meant(at)),
      hover: (at) => on.hover(at && cellAt(grid, camera.toBoard(at))),
      back: on.back,
      drag: (from, to, zoom) => {
        this.draggedAt = performance.now();
        camera.drag(from, to, zoom);
      },
    });
    const measure = () => element.clientWidth && camera.resize([element.clientWidth, element.clientHeight]);
    new ResizeObserver(measure).observe(element);
  }

  /** Where hexes are smaller than a finger, a near miss counts. @param {[number, number]} pixel */
  meant(pixel) {
    const { camera, grid } = this;
    const point = camera.toBoard(pixel);
    const miss = (/** @type {number} */ cell) => camera.zoom * Math.hypot(...offset(grid, point, centre(grid, cell)));
    const near = this.targets.filter((cell) => miss(cell) < FINGER).sort((one, other) => miss(one) - miss(other));
    return near[0] ?? cellAt(grid, point);
  }

  /** @param {string} selector */
  part(selector) {
    return /** @type {Element} */ (this.element.querySelector(selector));
  }

  /** Draws a layer, unless it was last drawn from the same things.
   * @template {any[]} A
   * @param {string} name @param {(...parts: A) => Content} draw @param {A} parts */
  layer(name, draw, ...parts) {
    const paint =
      this.painters.get(name) ?? remembered((how, ...what) => patch(this.part(`#layer-${name}`), how(...what)));
    this.painters.set(name, paint);
    paint(draw, ...parts);
  }

  aim() {
    const { size, middle, zoom, showsAll } = this.camera;
    if (!size[0]) return;
    const [x, y] = [size[0] / 2, size[1] / 2];
    const lens = `translate(${x - middle[0] * zoom} ${y - middle[1] * zoom}) scale(${zoom})`;
    for (const one of this.lenses) one.setAttribute("transform", lens);
    this.repeat(this.camera.repeats());
    const [width, height] = period(this.grid).map((length) => (length + RADIUS) * zoom);
    const once = `M${x - width / 2} ${y - height / 2}h${width}v${height}h${-width}Z`;
    this.part(".beyond").setAttribute("d", `M0 0H${size[0]}V${size[1]}H0Z${once}`);
    if (showsAll !== this.showsAll) queueMicrotask(this.on.zoomed);
    this.showsAll = showsAll;
  }

  /** Brings a hex into sight, unless the player has just moved the board. @param {number | null | undefined} cell */
  reveal(cell, margin = 2 * RADIUS) {
    if (cell == null || !this.camera.size[0] || performance.now() - this.draggedAt < 2500) return;
    this.camera.reveal(centre(this.grid, cell), margin);
  }

  /** Shows the ship that is to move, or for a while the whole board.
   * @param {number | null | undefined} cell @param {boolean} needsAll */
  frame(cell, needsAll) {
    const { camera } = this;
    if (cell == null) return;
    if (needsAll || this.hasZoomedOut) camera.glide(centre(this.grid, cell), needsAll ? camera.whole : camera.usual);
    else this.reveal(cell, 5 * RADIUS);
    this.hasZoomedOut = needsAll;
  }

  /** @param {View} view @param {Match} match @param {Choice} choice @param {Board} board @param {Beat} [beat] */
  draw(view, match, choice, board, beat) {
    const [{ grid }, { kind, offer }, home] = [this, choice, view.you ?? HOMES[0]];
    const own = view.players.find((player) => player.home === view.you)?.side;
    const marked = view.players.filter(({ side }) => own === undefined || side === own);
    const sides = Object.fromEntries(marked.map((player) => [player.home, player.side]));
    const fleet = board.ships.filter((ship) => ship.number !== movingShip(beat));
    const moves = beat || (kind && !offer?.found?.card) ? [] : match.moves;
    const selected = beat ? null : match.ship;
    this.board = board;
    this.targets = kind ? [] : [...match.moves, ...board.notes].map(({ cell }) => cell);
    this.layer("tints", tints, grid, moves, kind?.closed ?? []);
    this.layer("globes", pieces.globes, grid, board.planets);
    this.layer("cards", pieces.cards, grid, board.cards, fleet);
    this.layer("labels", pieces.labels, grid, board.planets, sides);
    this.layer("costs", costs, board, offer?.found?.route.length ? [] : moves, home);
    this.layer("ships", ships, board, fleet, selected, sides);
    if (beat) {
      for (const name of ["lines", "plans", "offer"]) this.layer(name, nothing);
      return;
    }
    this.layer("lines", quietLines, grid, match.marks, board.ships, moves.length && !kind ? selected : null);
    this.layer("plans", plans, grid, match.marks, view.you);
    const card =
      kind && offer ? { at: offer.cell, card: kind.card, heading: kind.aimed ? choice.heading : null } : null;
    if (offer) this.layer("offer", offered, board, offer, card, home);
    else this.layer("offer", nothing);
  }

  /** @param {Beat | null} beat @param {number} progress */
  animate(beat, progress) {
    if (beat && !progress) this.reveal(focusOf(beat));
    patch(this.part("#layer-effect"), beat && this.board && effect(this.board, beat, progress));
  }
}

function nothing() {
  return null;
}

/** With a border round the selected one's hex.
 * @param {Board} board @param {Ship[]} fleet @param {number | null} selected @param {pieces.Sides} sides */
function ships(board, fleet, selected, sides) {
  const ship = board.ships[selected ?? -1];
  const at = ship && !ship.landed ? ship.at : null;
  return [
    at !== null && h("path.selected", { d: hexagon(centre(board, at), pieces.BORDER) }),
    pieces.ships(board, fleet, selected, sides),
  ];
}
