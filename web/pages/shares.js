// The rows of the reasons panel: sentences, topics, facts, gates and tactics. Each can point at the board.

/** @import { Army } from "./army.js" */
/** @import { Child } from "./dom.js" */
/** @import { Arrow, Explanation, Position, Tactics } from "./types.js" */
import { capital, el, listed } from "./dom.js";
import { pawns } from "./scores.js";

/** @typedef {(squares: string[], arrows: Arrow[]) => void} Point */

/** @type {(kind: Arrow["kind"], from: string, to: string) => Arrow} */
export const arrow = (kind, from, to) => ({ kind, from, to });

/**
 * Listeners that point at the board while an element is hovered or has the focus.
 * @param {Point} point
 * @param {string[]} squares
 * @param {Arrow[]} arrows
 */
export function pointing(point, squares, arrows = []) {
  const [light, dim] = [() => point(squares, arrows), () => point([], [])];
  return { "data-squares": squares.join(" "), mouseenter: light, focus: light, mouseleave: dim, blur: dim };
}

/**
 * A gate's formula, with its operator set off.
 * @param {string} formula
 */
const withOperators = (formula) =>
  formula.split(/\b(AND|OR|XOR NOT)\b/).map((part, at) => (at % 2 ? el("b", {}, part) : part));

export class Rows {
  /**
   * @param {{ army: Army, position: Position }} scene
   * @param {Point} point
   */
  constructor({ army, position }, point) {
    this.army = army;
    this.position = position;
    this.point = point;
  }

  /**
   * @param {string[]} squares
   * @param {Arrow[]} arrows
   * @param {Child[]} content
   */
  row(squares, arrows, ...content) {
    return el("div", { class: "row", tabindex: 0, ...pointing(this.point, squares, arrows) }, ...content);
  }

  /**
   * A summary, in which each reason lights its squares.
   * @param {Pick<Explanation, "summary" | "reasons">} explanation
   */
  sentences({ summary, reasons }) {
    let rest = summary;
    /** @type {Child[]} */
    const parts = reasons.flatMap(({ text, squares }) => {
      const before = rest.slice(0, Math.max(rest.indexOf(text), 0));
      rest = rest.slice(before.length + text.length);
      const attributes = { class: "reason", tabindex: 0, ...pointing(this.point, squares) };
      return [this.army.worded(before), el("span", attributes, this.#worded(text))];
    });
    return el("p", { class: "summary" }, ...parts, this.#worded(rest));
  }

  /**
   * A sentence that begins with a move keeps its small letter.
   * @param {string} text
   */
  #worded(text) {
    return this.army.worded(` ${text}`).slice(1);
  }

  /**
   * A number for White, with a bar that grows from the middle.
   * @param {number} cp For the side to move.
   * @param {number} largest
   */
  #share(cp, largest) {
    const forWhite = this.position.turn === "white" ? cp : -cp;
    const bar = el("i", {
      class: forWhite < 0 ? "for-black" : "for-white",
      style: `width: ${(Math.abs(cp) / largest) * 50}%`,
    });
    return [el("span", { class: "bar" }, bar), el("span", { class: "share" }, pawns(forWhite))];
  }

  /**
   * @template {{ cp: number }} Share
   * @param {Share[]} shares
   * @param {(share: Share) => { squares: string[], words: Child }} describe
   */
  #shares(shares, describe) {
    const largest = Math.max(50, ...shares.map(({ cp }) => Math.abs(cp)));
    return shares.map((share) => {
      const { squares, words } = describe(share);
      return this.row(squares, [], words, ...this.#share(share.cp, largest));
    });
  }

  /** @param {Explanation} explanation */
  topics({ groups, facts }) {
    const squaresOf = (/** @type {string} */ topic) =>
      facts.flatMap((fact) => (fact.topic === topic ? fact.squares : []));
    // The same order in every position makes a change easy to see.
    const shown = groups.filter(({ cp }) => Math.abs(cp) >= 0.5).toSorted((a, b) => a.label.localeCompare(b.label));
    return this.#shares(shown, ({ label }) => ({ squares: squaresOf(label), words: el("span", {}, capital(label)) }));
  }

  /** @param {Explanation} explanation */
  facts({ facts }) {
    return this.#shares(facts, ({ topic, text, squares }) => ({
      squares,
      words: el("span", { title: topic }, this.army.worded(text)),
    }));
  }

  /** @param {Explanation} explanation */
  gates({ terms }) {
    return this.#shares(terms, ({ node, label, detail, truth, squares }) => {
      const formula = el("small", {}, ...withOperators(this.#worded(detail)));
      return { squares, words: el("span", { title: `${node}, truth ${truth.toFixed(2)}` }, capital(label), formula) };
    });
  }

  /**
   * Their arrows are drawn only while they are pointed at.
   * @param {Tactics} tactics
   */
  tactics({ forks, pins, hanging }) {
    const named = (/** @type {string} */ square) => `${this.position.pieces[square]?.role} ${square}`;
    const motifs = [
      ...forks.map(({ square, targets }) => ({
        text: `${named(square)} forks ${listed(targets.map(named))}`,
        arrows: targets.map((target) => arrow("fork", square, target)),
      })),
      ...hanging.map(({ square, attacker_squares }) => ({
        text: `${named(square)} hangs`,
        arrows: [...attacker_squares, square].map((attacker) => arrow("hanging", attacker, square)),
      })),
      ...pins.map(({ square, front, behind }) => ({
        text: `${named(square)} pins ${named(front)} to ${named(behind)}`,
        arrows: [arrow("pin", square, behind), arrow("pin", front, front)],
      })),
    ];
    return motifs.map(({ text, arrows }) =>
      this.row([], arrows, el("i", { class: `key ${arrows[0]?.kind}` }), el("span", {}, capital(text))),
    );
  }
}
