// "Try again": the position before an error, in which the user looks for a better move.

/** @import { Review } from "./review.js" */
/** @import { Arrow, Controls, Move, Ply, Reasons, Scene } from "./types.js" */
import { button, byId, el, fill } from "./dom.js";
import { points } from "./scores.js";
import { numberOf } from "./tree.js";

/** A move that loses fewer expected points than this is no error in a review either. */
const TOLERANCE = 0.05;
const JUDGING_MS = 1000;

export class Practice {
  /** @type {Ply | undefined} */
  #error;
  /** @type {{ move: Move, isGood?: boolean, words: string } | undefined} */
  #attempt;

  /** @param {Controls} controls */
  constructor(controls) {
    this.controls = controls;
  }

  /** @param {Ply | undefined} error */
  start(error) {
    [this.#error, this.#attempt] = [error, undefined];
    if (error) this.controls.goTo(error.parent);
    else this.controls.draw();
  }

  /**
   * Going to another position ends it.
   * @param {number} node
   */
  leaveFor(node) {
    if (node !== this.#error?.parent) [this.#error, this.#attempt] = [undefined, undefined];
  }

  get isOn() {
    return !!this.#error;
  }

  /** @returns {Arrow[]} */
  get arrows() {
    const { move, isGood } = this.#attempt ?? {};
    return move ? [{ kind: isGood ? "best" : "why", from: move.from, to: move.to }] : [];
  }

  /**
   * @param {Move} move
   * @param {Review} review
   */
  attempt(move, review) {
    if (!this.#error) return;
    if (move.san === review.noteOn(this.#error.id)?.best) {
      this.#attempt = { move, isGood: true, words: `Yes, ${move.san} is the best move.` };
    } else if (move.uci === this.#error.uci) {
      this.#attempt = { move, isGood: false, words: `${move.san} is the move that was played. Try another.` };
    } else {
      this.#attempt = { move, words: `Looking at ${move.san}…` };
      this.controls.send({ type: "reasons", node: this.#error.parent, why: move.uci, movetime: JUDGING_MS, lines: 1 });
    }
    this.controls.draw();
  }

  /** @param {Reasons} found */
  receive({ node, explanation: { why, score } }) {
    if (!why || node !== this.#error?.parent || why.move !== this.#attempt?.move.uci) return;
    const missesMate = "mate" in score && score.mate > 0 && "cp" in why.score;
    const isGood = points(score) - points(why.score) < TOLERANCE && !missesMate;
    const reply = why.refutation_san[0] ? ` The answer is ${why.refutation_san[0]}.` : "";
    const words = isGood ? `Yes, ${why.san} is good too.` : `${why.san} is not enough.${reply} Try another.`;
    this.#attempt = { move: this.#attempt.move, isGood, words };
  }

  /**
   * @param {Scene} scene
   * @param {Review} review
   */
  show({ army, tree, position }, review) {
    const error = this.#error;
    byId("practice").hidden = !error;
    if (!error) return;
    const next = tree.mainLine.slice(error.ply).find(({ id, color }) => color === error.color && review.isError(id));
    const best = position.moves.find(({ san }) => san === review.noteOn(error.id)?.best);
    const reveal = () => {
      if (best) this.#attempt = { move: best, isGood: true, words: `The best move is ${best.san}.` };
      this.controls.draw();
    };
    const isGood = this.#attempt?.isGood;
    fill(
      byId("practice"),
      el("p", {}, `${numberOf(error)} ${error.san} was played. Find a better move for ${army.side(error.color)}.`),
      el("p", { role: "status", class: isGood ? "right" : isGood === false && "wrong" }, this.#attempt?.words),
      el(
        "div",
        { class: "buttons" },
        !isGood && button("Show the move", reveal),
        next && button("Next error", () => this.start(next)),
        button("Done", () => this.start(undefined)),
      ),
    );
  }
}
