// Talks to the game that serves the page. It outlasts a locked phone, a lost network and a restart of that game.

import { recall, store } from "../stored.js";

/** @import {Command, Refusal, View} from "../protocol.js" */

const POLL_PATIENCE = 26_000; // The game answers within 20 seconds.
const PATIENCE = 10_000;
const RETRY = 1000;

/** The seat is not this browser's, and asking again would not change that. */
class Refused extends Error {}

/** @param {number} milliseconds */
function pause(milliseconds) {
  return new Promise((resume) => setTimeout(resume, milliseconds));
}

/** Asks until it is answered.
 * @template T
 * @param {string} path @param {(answer: Response) => Promise<T>} read @returns {Promise<T>} */
export async function fetchPatiently(path, read) {
  for (;;) {
    const body = await fetch(path)
      .then((answer) => (answer.ok ? read(answer) : null))
      .catch(() => null);
    if (body) return body;
    await pause(RETRY);
  }
}

/** @param {string} code */
function tokenFor(code) {
  const name = `seat ${code}`;
  const digits = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0"));
  if (!recall(name)) store(name, digits.join(""));
  return recall(name);
}

export class Server {
  /**
   * @param {string} code
   * @param {{
   *   view(view: View): void,
   *   reachable(is: boolean): void,
   *   declined(text: string): void,
   *   refused(text: string): void,
   * }} on
   */
  constructor(code, on) {
    this.code = code;
    this.on = on;
    this.token = tokenFor(code);
    /** @type {View | null} */
    this.view = null;
    this.polling = new AbortController();
    /** @type {Promise<unknown>} */
    this.sending = Promise.resolve();
  }

  async follow() {
    // A request that was open when the phone fell asleep may never be answered, nor fail.
    const wake = () => document.hidden || this.polling.abort();
    document.addEventListener("visibilitychange", wake);
    for (const event of ["online", "pageshow"]) addEventListener(event, wake);
    let [isClaimed, failures, version] = [false, 0, ""];
    for (;;) {
      this.polling = new AbortController();
      try {
        if (!isClaimed) await this.ask("claim", { code: this.code }, PATIENCE, this.polling);
        isClaimed = true;
        const path = `view?version=${encodeURIComponent(version)}`;
        this.take(await this.ask(path, null, version ? POLL_PATIENCE : PATIENCE, this.polling));
        [failures, version] = [0, this.view?.version ?? ""];
        this.on.reachable(true);
      } catch (error) {
        if (error instanceof Refused) return this.on.refused(error.message);
        version = ""; // So that the next answer comes at once, and shows that the game is back.
        if (!failures++) continue;
        this.on.reachable(false);
        await pause(RETRY);
      }
    }
  }

  /**
   * Commands go one at a time, in order. One that fails is not repeated, since it may have arrived.
   * @param {Command & {step?: string}} command
   * @returns {Promise<View | null>} Null if it failed.
   */
  send(command) {
    const sent = this.sending.then(async () => {
      try {
        return await this.ask("do", command, PATIENCE);
      } catch (error) {
        if (error instanceof Refused) this.on.declined(error.message);
        else this.on.reachable(false);
        this.polling.abort();
        return null;
      }
    });
    this.sending = sent;
    return sent.then((view) => (this.take(view), view));
  }

  /** A poll and a command can be answered in either order. @param {View | null} view */
  take(view) {
    if (!view || (view.run === this.view?.run && view.serial <= this.view.serial)) return;
    this.view = view;
    queueMicrotask(() => this.on.view(view)); // A fault in drawing must not pass for a lost connection.
  }

  /** @param {string} path @param {object | null} body @param {number} patience @returns {Promise<View | null>} */
  async ask(path, body, patience, stopper = new AbortController()) {
    const timer = setTimeout(() => stopper.abort(), patience);
    try {
      for (;;) {
        const answer = await fetch(`/api/${path}`, {
          method: body ? "POST" : "GET",
          headers: { Authorization: `Bearer ${this.token}`, "Content-Type": "application/json" },
          body: body && JSON.stringify(body),
          cache: "no-store",
          signal: stopper.signal,
        });
        if (answer.ok) return answer.status === 204 ? null : await answer.json();
        /** @type {Refusal} */
        const refusal = await answer.json();
        if (refusal.error !== "busy") throw new Refused(refusal.text);
        await pause(RETRY);
      }
    } finally {
      clearTimeout(timer);
    }
  }
}
