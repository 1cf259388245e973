// A socket to one game that comes back by itself when it drops.

/** @import { Incoming, Outgoing } from "./types.js" */
import { recall } from "./memory.js";

const LONGEST_WAIT_MS = 3000;
const PATIENCE_MS = 10_000;

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  #listening = new AbortController();
  #failures = 0;
  /** Either the next attempt, or the end of waiting for an answer. */
  #timer = 0;

  /**
   * @param {string} id
   * @param {(message: Incoming) => void} onMessage
   * @param {() => void} onLoss
   */
  constructor(id, onMessage, onLoss) {
    this.id = id;
    this.onMessage = onMessage;
    this.onLoss = onLoss;
    this.open();
  }

  /** Also takes up a seat that was gained since the last time. */
  open() {
    this.close();
    this.#listening = new AbortController();
    const options = { signal: this.#listening.signal };
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/games/${this.id}/socket`);
    const hello = () => socket.send(JSON.stringify({ type: "hello", token: recall(this.id)?.token }));
    socket.addEventListener("open", hello, options);
    socket.addEventListener("message", (event) => this.#receive(JSON.parse(event.data)), options);
    socket.addEventListener("close", () => this.#retry(), options);
    this.#socket = socket;
    this.#expectAnswer();
  }

  close() {
    clearTimeout(this.#timer);
    this.#listening.abort();
    this.#socket?.close();
  }

  /** @param {Outgoing} message */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(message));
    if (message.type !== "reasons") this.#expectAnswer();
  }

  /** A network that has gone silent closes nothing, so only a missing answer shows it. */
  #expectAnswer() {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#retry(), PATIENCE_MS);
  }

  /** @param {Incoming} message */
  #receive(message) {
    clearTimeout(this.#timer);
    if (message.type === "welcome") this.#failures = 0;
    this.onMessage(message);
  }

  #retry() {
    this.close();
    this.#timer = window.setTimeout(() => this.open(), Math.min(200 * 2 ** this.#failures++, LONGEST_WAIT_MS));
    this.onLoss();
  }
}
