// What a page takes for its WebSocket: one room, with its clock and its engines, which answers as the server would.

/** @import { Room } from "../package/dist/flenn.js" */
import { Effect } from "../package/dist/flenn.js";
import { loadModule, messageOf } from "../package/files.js";
import { refusalOf } from "./refusal.js";
import { SearchThread } from "./search-thread.js";
import { load, otherTabs, save } from "./store.js";

/** A running clock is saved this often, so closing the page gives back no more time. */
const SAVE_CLOCK_EVERY_MS = 2000;

/** Reasons have a worker of their own, so that they never hold up a move. */
const [player, analyst] = [new SearchThread(), new SearchThread()];

export class RoomSocket extends EventTarget {
  /** @type {number} */
  readyState = WebSocket.OPEN;
  #id;
  /** @type {Room | undefined} */
  #room;
  /** @type {string | undefined} */
  #token;
  /** @type {string | undefined} What the players should know has gone wrong. */
  #trouble;
  #welcome = "";
  /** Counts the changes, so that a search of an outdated position is never played. */
  #revision = 0;
  #alarm = 0;
  /** Each step waits for the saves of those before it. */
  #steps = Promise.resolve();
  #listening = new AbortController();

  /** @param {string} id */
  constructor(id) {
    super();
    this.#id = id;
    const options = { signal: this.#listening.signal };
    otherTabs.addEventListener("message", ({ data }) => data === id && this.#step(() => this.#load()), options);
    // The clock must not run while the page waits in the browser's history.
    addEventListener("pagehide", () => this.close(), options);
    queueMicrotask(() => this.dispatchEvent(new Event("open")));
  }

  /** @param {string} message */
  send(message) {
    const { type, token } = JSON.parse(message);
    if (type !== "hello") return this.#step((room) => room && this.#receive(room, message));
    this.#token = token;
    // The page gives up on a silent socket, and the module may take long to download.
    const patience = setInterval(() => this.#tell('{"type":"pong"}'), 1000);
    loadModule()
      .then(
        () => this.#step(() => this.#load()),
        (error) => this.#tell(refusalOf({ code: "unknown-game", message: messageOf(error) })),
      )
      .finally(() => clearInterval(patience));
  }

  close() {
    if (this.readyState === WebSocket.CLOSED) return;
    this.readyState = WebSocket.CLOSED;
    this.#listening.abort();
    clearTimeout(this.#alarm);
    player.stop();
    analyst.stop();
    this.dispatchEvent(new Event("close"));
  }

  /** @param {string} data */
  #tell(data) {
    if (this.readyState === WebSocket.OPEN) this.dispatchEvent(new MessageEvent("message", { data }));
  }

  /** @param {(room: Room | undefined) => unknown} work */
  #step(work) {
    const step = async () => {
      // A move that comes too late must find the game over.
      if (this.readyState === WebSocket.OPEN && this.#room?.tick(performance.now())) await this.#commit(this.#room);
      if (this.readyState === WebSocket.OPEN) await work(this.#room);
    };
    this.#steps = this.#steps.then(step).catch((error) => this.#tell(refusalOf(error)));
  }

  async #load() {
    this.#room = await load(this.#id);
    this.#room.tick(performance.now());
    this.#publish(this.#room);
  }

  /**
   * @param {Room} room
   * @param {string} message
   */
  async #receive(room, message) {
    const { effect, answer } = room.receive(message, this.#token);
    if (answer) this.#tell(answer);
    if (effect === Effect.Changed) await this.#commit(room);
    if (effect === Effect.StopsSearch) analyst.stop();
    if (effect === Effect.NeedsSearch) {
      analyst.start(room, message, (found) => "message" in found && this.#tell(found.message));
    }
  }

  /**
   * Saves a change, and only then shows it, so that no move that was seen can be lost.
   * @param {Room} room
   */
  async #commit(room) {
    room.tick(performance.now());
    await this.#save(room);
    otherTabs.postMessage(this.#id);
    this.#publish(room);
  }

  /**
   * Full storage does not stop the game: the next change saves it all.
   * @param {Room} room
   */
  async #save(room) {
    this.#trouble = undefined;
    await save(this.#id, room).catch((error) => {
      this.#trouble = `the game is not saved: ${messageOf(error)}`;
    });
  }

  /** @param {Room} room */
  #publish(room) {
    if (this.readyState !== WebSocket.OPEN) return;
    this.#revision += 1;
    this.#setAlarm(room);
    this.#startEngine(room);
    const welcome = room.welcome(this.#token);
    if (welcome !== this.#welcome) this.#tell(welcome);
    this.#welcome = welcome;
    this.#tell(room.state(this.#id, this.#token, this.#trouble));
  }

  /** @param {Room} room */
  #setAlarm(room) {
    clearTimeout(this.#alarm);
    const left = room.timeLeft();
    if (left === undefined) return;
    const ring = () => this.#step((room) => room && this.#save(room).then(() => this.#setAlarm(room)));
    this.#alarm = window.setTimeout(ring, Math.min(left, SAVE_CLOCK_EVERY_MS) + 1);
  }

  /** @param {Room} room */
  #startEngine(room) {
    const [pause, revision] = [room.enginePause(), this.#revision];
    if (pause === undefined) return player.stop();
    const paused = new Promise((resolve) => setTimeout(resolve, pause));
    player.start(room, undefined, async (found) => {
      await paused;
      this.#step(() => {
        if (revision !== this.#revision) return;
        if ("message" in found) return this.#tell(room.state(this.#id, this.#token, JSON.parse(found.message).message));
        room.play(found.move);
        return this.#commit(room);
      });
    });
  }
}
