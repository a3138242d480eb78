// Where the pictures are.

import { fetchPatiently } from "./link/server.js";

const OF_CARDS = ["barren-1", "barren-2", "barren-3", "wormhole", "pulsar", "blackhole"];
/** @type {Map<string, string>} */
const held = new Map();

/** @param {string} name */
export function art(name) {
  return held.get(name) ?? `/assets/page/art/${name.toLowerCase()}.webp`;
}

/** Fetches every card's picture once, and holds it. A later request would tell a listener what is in the hand. */
export function loadCardArt() {
  const load = async (/** @type {string} */ name) => {
    const bytes = new Uint8Array(await fetchPatiently(art(name), (answer) => answer.arrayBuffer()));
    held.set(name, `data:image/webp;base64,${btoa(String.fromCharCode(...bytes))}`);
  };
  return Promise.all(OF_CARDS.map(load));
}
