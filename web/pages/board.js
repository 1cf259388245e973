// Draws a position on 64 buttons.

/** @import { Move, Position } from "./types.js" */
import { el } from "./dom.js";
import { describe, figure, placeOf, SQUARES, squareAt } from "./pieces.js";

export class Board {
  flipped = false;
  /** @type {Map<string, HTMLButtonElement>} */
  squares = new Map();
  /** @type {Position | undefined} */
  #position;
  /** A dragged piece has arrived already, and must not slide there again. */
  #wasDropped = false;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    for (const name of SQUARES) {
      const { x, y } = placeOf(name, false);
      const attributes = { type: "button", class: `square ${(x + y) % 2 ? "dark" : "light"}`, "data-square": name };
      this.squares.set(name, el("button", { ...attributes, tabindex: name === "e2" ? 0 : -1 }));
    }
    this.#arrange();
  }

  /** @param {boolean} flipped */
  turn(flipped) {
    if (flipped === this.flipped) return;
    this.flipped = flipped;
    this.#arrange();
  }

  #arrange() {
    for (const [name, square] of this.squares) {
      const { x, y } = placeOf(name, this.flipped);
      square.dataset.file = y === 7 ? name[0] : "";
      square.dataset.rank = x === 0 ? name[1] : "";
    }
    const squares = [...this.squares.values()];
    this.root.replaceChildren(...(this.flipped ? squares.reverse() : squares));
  }

  /** @param {Position} position */
  show(position) {
    for (const [name, square] of this.squares) {
      const piece = position.pieces[name];
      const label = piece ? `${name}, ${describe(piece)}` : name;
      if (label === square.ariaLabel && !this.#wasDropped) continue;
      square.ariaLabel = label;
      square.replaceChildren(...(piece ? [figure(piece)] : []));
    }
    const { last } = position;
    this.mark("last", last ? [last.from, last.to] : []);
    this.mark("checked", position.checked);
    this.mark("goal", position.goals);
    if (last && !this.#wasDropped && position.ply === (this.#position?.ply ?? -2) + 1) this.#slide(last, position);
    this.#position = position;
    this.#wasDropped = false;
  }

  /**
   * Gives a class to these squares and no others.
   * @param {string} className
   * @param {string[]} names
   */
  mark(className, names) {
    for (const [name, square] of this.squares) square.classList.toggle(className, names.includes(name));
  }

  /**
   * Leaves a dragged piece where it fell, until the server has judged the move.
   * @param {Element} piece
   * @param {string} name
   */
  drop(piece, name) {
    this.squares.get(name)?.replaceChildren(piece);
    this.#wasDropped = true;
  }

  /** @param {{ clientX: number, clientY: number }} pointer */
  squareUnder({ clientX, clientY }) {
    const { left, top, width } = this.root.getBoundingClientRect();
    return squareAt(
      Math.floor(((clientX - left) * 8) / width),
      Math.floor(((clientY - top) * 8) / width),
      this.flipped,
    );
  }

  /**
   * @param {Move} move
   * @param {Position} after
   */
  #slide(move, after) {
    // After a hit or a transfer the mover is still where it was.
    if (after.pieces[move.from] || matchMedia("(prefers-reduced-motion)").matches) return;
    const [from, to] = [placeOf(move.from, this.flipped), placeOf(move.to, this.flipped)];
    const translate = [`${(from.x - to.x) * 100}% ${(from.y - to.y) * 100}%`, "0 0"];
    const piece = this.squares.get(move.to)?.firstElementChild;
    piece?.animate({ translate, zIndex: [3, 3] }, { duration: 170, easing: "ease-out" });
  }
}
