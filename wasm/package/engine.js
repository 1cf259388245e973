// The caller's side of the UCI engine. It keeps the commands that wait, and interrupts a search on their behalf.

/** @import { FromWorker, Search, ToWorker } from "./worker.js" */
import { newFlag, raise } from "./flag.js";
import { spawn } from "./spawn.js";

/** These wait for a search to end. They end one that has no limit. */
const NEED_AN_IDLE_ENGINE = ["go", "setoption", "ucinewgame", "usinewgame", "bench"];
const STOPS = ["stop", "quit", "gameover"];
const KNOWN = [...NEED_AN_IDLE_ENGINE, ...STOPS, "isready", "ponderhit", "position"];

/**
 * UCI has an engine skip unknown words.
 * @param {string} line
 */
const commandOf = (line) => line.split(/\s+/).find((word) => KNOWN.includes(word)) ?? "";

const newFlags = () => ({ stop: newFlag(), ponderhit: newFlag() });

/**
 * @typedef {object} Question
 * @property {string} lastWord
 * @property {string[]} lines
 * @property {(lines: string[]) => void} resolve
 * @property {(error: Error) => void} reject
 */

/** flenn as a UCI engine in a worker. Commands can be sent at once, and at any time. */
export class Engine {
  #worker;
  #onLine;
  /** @type {string[]} */
  #waiting = [];
  /** The worker gets one line at a time. */
  #isBusy = true;
  /** @type {Search | undefined} */
  #search;
  #flags = newFlags();
  /** @type {Question[]} */
  #questions = [];
  /** @type {Error | undefined} */
  #ending;

  /**
   * @param {object} [options]
   * @param {(line: string) => void} [options.onLine] Gets each line that the engine prints.
   * @param {string} [options.variants] The text of a variants file, in TOML or Fairy-Stockfish's ini.
   * @param {string | URL} [options.nets] The URL of a folder with the nets, if you serve them apart from the package.
   */
  constructor({ onLine, variants, nets } = {}) {
    const folder = nets && new URL(String(nets).replace(/\/?$/, "/"), globalThis.location?.href).href;
    this.#onLine = onLine;
    this.#worker = spawn(
      (message) => this.#receive(message),
      (cause) => this.#fail(cause),
    );
    this.#post({ type: "start", variants, nets: folder });
  }

  /**
   * Sends commands, one on each line. It throws if the engine has ended.
   * @param {string} commands
   */
  send(commands) {
    if (typeof commands !== "string") throw new TypeError(`commands must be a string, not ${typeof commands}`);
    if (this.#ending) throw this.#ending;
    for (const line of commands.split("\n")) if (line.trim()) this.#waiting.push(line);
    // So that `onLine` is never called from within `send`.
    queueMicrotask(() => this.#advance());
  }

  /**
   * Sends commands, and gives what the engine prints up to the line that begins with `lastWord`.
   * @param {string} commands
   * @param {string} lastWord Such as `uciok`, `readyok` or `bestmove`.
   * @returns {Promise<string[]>} It fails if the engine ends first.
   */
  ask(commands, lastWord) {
    return new Promise((resolve, reject) => {
      if (!lastWord) throw new TypeError("ask needs the first word of the answer's last line, such as bestmove");
      this.send(commands);
      this.#questions.push({ lastWord, lines: [], resolve, reject });
    });
  }

  /** Ends the worker at once. `quit` does so after the commands before it. */
  close() {
    this.#end(new Error("the engine has been closed"));
  }

  /** @param {ToWorker} message */
  #post(message) {
    this.#worker.postMessage(message);
  }

  /** @param {FromWorker} message */
  #receive(message) {
    if (this.#ending) return;
    if (message.type === "line") return this.#print(message.line);
    if (message.type === "quit") return this.close();
    if (message.type === "failure") return this.#fail(message.cause);
    if (message.type === "idle" && this.#search) this.#renewFlags();
    this.#search = message.type === "search" ? message.search : undefined;
    this.#isBusy = message.type === "search";
    this.#advance();
  }

  #advance() {
    if (this.#search) return this.#interrupt(this.#search);
    const line = this.#isBusy ? undefined : this.#waiting.shift();
    if (line === undefined) return;
    this.#isBusy = true;
    this.#post({ type: "line", line, flags: this.#flags });
  }

  /**
   * `stop` and `ponderhit` also stay in the queue, since the search may end before it sees their flags.
   * @param {Search} search
   */
  #interrupt(search) {
    const commands = this.#waiting.map(commandOf);
    const blocked = commands.findIndex((command) => NEED_AN_IDLE_ENGINE.includes(command));
    const due = blocked < 0 ? commands : commands.slice(0, blocked);
    const isHit = due.includes("ponderhit");
    const isEndless = search.hasNoLimit || (search.ponders && !isHit);
    if (isHit) raise(this.#flags.ponderhit);
    if (commands.some((command) => STOPS.includes(command)) || (isEndless && blocked >= 0)) raise(this.#flags.stop);
    this.#waiting = this.#waiting.filter((_, at) => due[at] !== "isready");
    for (const command of due) if (command === "isready") this.#print("readyok");
  }

  #renewFlags() {
    Object.values(this.#flags).forEach(raise);
    this.#flags = newFlags();
  }

  /** @param {string} line */
  #print(line) {
    const at = this.#questions.findIndex(({ lastWord }) => line.split(" ", 1)[0] === lastWord);
    const question = at < 0 ? this.#questions[0] : this.#questions.splice(at, 1)[0];
    question?.lines.push(line);
    if (at >= 0) question?.resolve(question.lines);
    this.#onLine?.(line);
  }

  /** @param {string} cause */
  #fail(cause) {
    this.#end(new Error(`the engine failed: ${cause}`));
    this.#onLine?.(`info string error: the engine failed: ${cause}`);
  }

  /** @param {Error} ending */
  #end(ending) {
    this.#ending ??= ending;
    this.#waiting = [];
    this.#worker.terminate();
    Object.values(this.#flags).forEach(raise);
    for (const question of this.#questions.splice(0)) question.reject(ending);
  }
}
