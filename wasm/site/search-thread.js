// A worker that runs one search at a time for the page. It is started when it is first needed.

/** @import { Room } from "../package/dist/flenn.js" */
/** @import { Flag } from "../package/flag.js" */
/** @import { Found, Job } from "./search-worker.js" */
import { newFlag, raise } from "../package/flag.js";
import { refusalOf } from "./refusal.js";

export class SearchThread {
  /** @type {Worker | undefined} */
  #worker;
  #jobs = 0;
  /** @type {{ stop: Flag, onFound: (found: Found) => void } | undefined} */
  #current;

  /**
   * Takes the place of the last search.
   * @param {Room} room
   * @param {string | undefined} question Without one, it finds the engine's move.
   * @param {(found: Found) => void} onFound
   */
  start(room, question, onFound) {
    this.stop();
    this.#current = { stop: newFlag(), onFound };
    this.#worker ??= this.#spawn();
    /** @type {Job} */
    const job = { number: ++this.#jobs, room: room.toBytes(), question, stop: this.#current.stop };
    this.#worker.postMessage(job);
  }

  /** Discards what the search has yet to say. */
  stop() {
    if (this.#current) raise(this.#current.stop);
    this.#current = undefined;
  }

  #spawn() {
    const worker = new Worker(new URL("search-worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => data.number === this.#jobs && this.#current?.onFound(data.found);
    worker.onerror = (event) => {
      worker.terminate();
      this.#worker = undefined;
      this.#current?.onFound({ message: refusalOf(new Error(event.message ?? "the engine could not be loaded")) });
    };
    return worker;
  }
}
