// Asks the server about the position on the board, for longer each time, and remembers its answers.

/** @import { Outgoing, Position, Reasons } from "./types.js" */

/** The milliseconds of each search. The engine's hash table carries one into the next. */
export const EFFORTS = [250, 1000, 3000, 8000];
/** Somebody who steps through a game does not set off a search at every move. */
const SETTLE_MS = 80;
const WHY_MS = 1000;
const MOST_REMEMBERED = 500;

/** @typedef {{ position: Position, lines: number, longest: number, why: string }} Wish */

export class Analysis {
  /** @type {Map<string, Reasons>} The best answer for each FEN, the oldest first. */
  #answers = new Map();
  /** @type {Reasons | undefined} The last answer about a move. */
  #answerWhy;
  /** What the server is working on; empty if nothing. */
  #asked = "";
  #timer = 0;

  /** @param {(message: Outgoing) => void} send */
  constructor(send) {
    this.send = send;
  }

  /** The server is no longer working on the last question: the connection is new, or something else was asked. */
  forgetQuestion() {
    clearTimeout(this.#timer);
    this.#asked = "";
  }

  /** For when the rules change, and a FEN no longer means the same. */
  clear() {
    this.#answers.clear();
    this.#answerWhy = undefined;
  }

  /** @param {Position} position */
  of({ fen }) {
    return this.#answers.get(fen);
  }

  /** @param {Pick<Wish, "position" | "why">} wish */
  whyNot({ position, why }) {
    const answer = this.#answerWhy;
    return answer?.fen === position.fen && answer.explanation.why?.move === why ? answer.explanation : undefined;
  }

  get isBusy() {
    return !!this.#asked;
  }

  /** @param {Reasons} answer */
  receive(answer) {
    if (answer.explanation.why) this.#answerWhy = answer;
    const known = this.#answers.get(answer.fen);
    if (known && known.lines >= answer.lines && known.movetime >= answer.movetime) return;
    this.#answers.delete(answer.fen);
    this.#answers.set(answer.fen, answer);
    if (this.#answers.size > MOST_REMEMBERED) this.#answers.delete(this.#answers.keys().next().value ?? "");
  }

  /**
   * Sets the server to whatever is still missing, or stops it.
   * @param {Wish | undefined} wish
   */
  pursue(wish) {
    const question = wish && this.#nextQuestion(wish);
    const asked = question ? JSON.stringify([question, wish.position.fen]) : "";
    if (asked === this.#asked) return;
    clearTimeout(this.#timer);
    this.#asked = asked;
    if (question) this.#timer = window.setTimeout(() => this.send(question), SETTLE_MS);
    else this.send({ type: "stop" });
  }

  /**
   * @param {Wish} wish
   * @returns {Outgoing | undefined}
   */
  #nextQuestion({ position, lines, longest, why }) {
    const [known, about] = [this.of(position), { node: position.node, lines }];
    if (why && !this.whyNot({ position, why })) return { type: "reasons", ...about, why, movetime: WHY_MS };
    const done = known && known.lines >= lines ? known.movetime : 0;
    const movetime = EFFORTS.find((effort) => effort > done && effort <= longest);
    return movetime && known?.explanation.bestmove !== null ? { type: "reasons", ...about, movetime } : undefined;
  }
}
