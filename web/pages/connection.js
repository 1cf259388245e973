// A socket to one game that comes back by itself when it drops.

/** @import { Incoming, Outgoing } from "./types.js" */
import { openSocket } from "./host.js";
import { recall } from "./memory.js";

const LONGEST_WAIT_MS = 3000;
/** After this long without a message, the server is asked for one. */
const QUIET_MS = 3000;
const PATIENCE_MS = 7000;
const LONGEST_MESSAGE_BYTES = 4096;
const QUESTIONS = ["look", "reasons", "review", "stop", "games", "ping"];

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  #listening = new AbortController();
  #failures = 0;
  /** The next attempt, the next ping, or the end of waiting for an answer. */
  #timer = 0;
  /** Whether an action has been sent that the server has not yet answered. */
  #isUnconfirmed = false;

  /**
   * @param {string} id
   * @param {(message: Incoming) => void} onMessage
   * @param {(isActionLost: boolean) => void} onLoss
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
    const socket = openSocket(this.id);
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

  /**
   * Questions are asked again after a loss, but an action that cannot be sent is an error.
   * @param {Outgoing} message
   */
  send(message) {
    const [text, isAction] = [JSON.stringify(message), !QUESTIONS.includes(message.type)];
    if (new Blob([text]).size > LONGEST_MESSAGE_BYTES) throw new Error("that is too long");
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(text);
    else if (isAction) throw new Error("the server is away, so that was not done");
    this.#isUnconfirmed ||= isAction;
  }

  /** A network that has gone silent closes nothing, so only a missing answer shows it. */
  #expectAnswer() {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#retry(), PATIENCE_MS);
  }

  /** @param {Incoming} message */
  #receive(message) {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => {
      this.send({ type: "ping" });
      this.#expectAnswer();
    }, QUIET_MS);
    if (message.type === "welcome") this.#failures = 0;
    if (message.type === "state" || message.type === "error") this.#isUnconfirmed = false;
    this.onMessage(message);
  }

  #retry() {
    this.close();
    this.#timer = window.setTimeout(() => this.open(), Math.min(200 * 2 ** this.#failures++, LONGEST_WAIT_MS));
    this.onLoss(this.#isUnconfirmed);
    this.#isUnconfirmed = false;
  }
}
