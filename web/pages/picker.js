// Picks one of the server's legal moves, by click, drag or keyboard.

/** @import { Board } from "./board.js" */
/** @import { Move, Position } from "./types.js" */
import { el } from "./dom.js";
import { placeOf, squareAt } from "./pieces.js";

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const DRAG_PIXELS = 5;

/**
 * A square, or for a drop its role.
 * @param {Move} move
 */
const originOf = (move) => (move.kind === "drop" ? String(move.role) : move.from);

/**
 * Castling is also asked for by going onto the rook, which in Chess960 may be the only way.
 * @param {Move} move
 */
const targetsOf = (move) => (move.rook ? [move.rook, move.to].filter((square) => square !== move.from) : [move.to]);

export class Picker {
  /** @type {Move[]} */
  #moves = [];
  /** @type {string | undefined} */
  #selected;
  #fen = "";
  /** After a click on the board, the arrow keys still step through the game. */
  #wasClicked = false;

  /**
   * @param {Board} board
   * @param {(moves: Move[]) => void} onPick Given every move between the two squares: several, for a promotion.
   */
  constructor(board, onPick) {
    this.board = board;
    this.onPick = onPick;
    board.root.addEventListener("pointerdown", () => {
      this.#wasClicked = true;
    });
    board.root.addEventListener("focusout", (event) => {
      if (!(event.relatedTarget instanceof Node && board.root.contains(event.relatedTarget))) this.#wasClicked = false;
    });
    for (const [name, square] of board.squares) {
      this.attach(square, name);
      square.addEventListener("keydown", (event) => this.#walk(event, name));
      square.addEventListener("focus", () => {
        for (const other of board.squares.values()) other.tabIndex = other === square ? 0 : -1;
      });
    }
  }

  /**
   * @param {Position} position
   * @param {Move[]} moves
   */
  offer(position, moves) {
    this.#moves = moves;
    this.board.mark("movable", moves.map(originOf));
    this.board.mark("forced", position.must_capture ? moves.map(originOf) : []);
    this.select(position.fen === this.#fen ? this.#selected : undefined);
    this.#fen = position.fen;
  }

  /** @param {string | undefined} origin */
  select(origin) {
    const moves = this.#moves.filter((move) => originOf(move) === origin);
    this.#selected = moves.length ? origin : undefined;
    this.board.mark("selected", this.#selected ? [this.#selected] : []);
    this.board.mark("target", moves.flatMap(targetsOf));
    this.board.mark("capture", moves.filter((move) => move.capture).flatMap(targetsOf));
    for (const [name, square] of this.board.squares) {
      square.ariaPressed = name === this.#selected ? "true" : null;
      square.ariaDescription = square.classList.contains("target") ? "legal move" : null;
    }
    for (const held of document.querySelectorAll("[data-drop]:enabled")) {
      held.ariaPressed = String(held.getAttribute("data-drop") === this.#selected);
    }
  }

  /**
   * Makes a square or a piece in a pocket answer to the pointer and the keyboard.
   * @param {HTMLElement} element
   * @param {string} name
   */
  attach(element, name) {
    element.addEventListener("pointerdown", (event) => {
      if (event.button === 0 && event.isPrimary && !this.#movesTo(name).length) this.#grab(event, element, name);
    });
    // A target waits for the whole click, lest the rest of a tap land on the dialog that it opens.
    element.addEventListener("click", (event) => {
      const isByKeyboard = event.detail === 0;
      if (!this.#pick(name) && isByKeyboard) this.select(name === this.#selected ? undefined : name);
    });
  }

  /** @param {string} target */
  #movesTo(target) {
    return this.#moves.filter((move) => originOf(move) === this.#selected && targetsOf(move).includes(target));
  }

  /**
   * @param {string} target
   * @param {() => void} [beforePick]
   */
  #pick(target, beforePick) {
    const moves = this.#movesTo(target);
    if (!moves.length) return false;
    const steps = moves.filter((move) => move.kind !== "castle");
    this.select(undefined);
    beforePick?.();
    this.onPick(steps.length ? steps : moves);
    return true;
  }

  /**
   * @param {PointerEvent} start
   * @param {HTMLElement} element
   * @param {string} origin
   */
  #grab(start, element, origin) {
    const wasSelected = origin === this.#selected;
    this.select(origin);
    const piece = element.querySelector(".piece");
    if (!this.#selected || !piece) return;
    const ghost = el("div", { class: "ghost" }, piece.cloneNode(true));
    ghost.style.width = `${this.board.root.clientWidth / 8}px`;
    const drag = new AbortController();
    const follow = (/** @type {PointerEvent} */ event) => {
      if (!ghost.isConnected && Math.hypot(event.x - start.x, event.y - start.y) < DRAG_PIXELS) return;
      if (!ghost.isConnected) document.body.append(ghost);
      piece.classList.add("lifted");
      Object.assign(ghost.style, { left: `${event.x}px`, top: `${event.y}px` });
    };
    const release = (/** @type {PointerEvent} */ event) => {
      const target = ghost.isConnected && event.type === "pointerup" ? this.board.squareUnder(event) : origin;
      drag.abort();
      ghost.remove();
      piece.classList.remove("lifted");
      if (target === origin) return this.select(wasSelected ? undefined : origin);
      if (!target || !this.#pick(target, () => this.board.drop(piece, target))) this.select(undefined);
    };
    addEventListener("pointermove", follow, { signal: drag.signal });
    addEventListener("pointerup", release, { signal: drag.signal });
    addEventListener("pointercancel", release, { signal: drag.signal });
  }

  /**
   * @param {KeyboardEvent} event
   * @param {string} name
   */
  #walk(event, name) {
    const step = STEPS[event.key];
    if (["Tab", "Enter", " "].includes(event.key)) this.#wasClicked = false;
    if (!step || this.#wasClicked) return;
    event.preventDefault();
    const { x, y } = placeOf(name, this.board.flipped);
    this.board.squares.get(squareAt(x + step[0], y + step[1], this.board.flipped) ?? name)?.focus();
  }
}
