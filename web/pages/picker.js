// Picks one of the server's legal moves, by click, drag or keyboard.

/** @import { Board } from "./board.js" */
/** @import { Move, Position } from "./types.js" */
import { squareOf, walkByKeys } from "./board.js";
import { el } from "./dom.js";

const DRAG_PIXELS = 5;

/**
 * A square, or for a drop the role in the pocket.
 * @param {Move} move
 */
const originOf = (move) => move.held ?? move.from;

/**
 * Castling is also asked for by going onto the rook, which in Chess960 may be the only way.
 * @param {Move} move
 */
const targetsOf = ({ rook, lands, from, to }) => (rook && lands ? [rook, lands].filter((at) => at !== from) : [to]);

export class Picker {
  /** @type {Move[]} */
  #moves = [];
  /** @type {string | undefined} */
  #selected;
  /** @type {string | undefined} What is selected whenever nothing else is. */
  #fallback;
  #fen = "";
  /** The click that ends a grab is no choice of a target, even for a piece that can promote where it stands. */
  #wasGrabbed = false;
  /** @type {{ squares: string[], answer: (square?: string) => void } | undefined} */
  #question;

  /**
   * @param {Board} board
   * @param {(moves: Move[]) => void} onPick Given every move between the two squares: several, for a promotion.
   */
  constructor(board, onPick) {
    this.board = board;
    this.onPick = onPick;
    walkByKeys(board);
    board.root.addEventListener("pointerdown", (event) => this.#press(event, squareOf(event)));
    board.root.addEventListener("click", (event) => this.#click(event, squareOf(event)));
  }

  /**
   * @param {Position} position
   * @param {Move[]} moves
   * @param {string} [fallback]
   */
  offer(position, moves, fallback) {
    const isSame = position.fen === this.#fen && moves.length > 0;
    if (!isSame) this.cancel();
    [this.#moves, this.#fallback, this.#fen] = [moves, fallback, position.fen];
    this.board.mark("movable", moves.map(originOf));
    this.board.mark("forced", position.must_capture ? moves.map(originOf) : []);
    this.select(isSame ? this.#selected : undefined);
  }

  /** Whether it waits for the last square of a move. */
  get isAsking() {
    return !!this.#question;
  }

  /**
   * @param {string[]} squares
   * @returns {Promise<string | undefined>} One of them, unless the player does anything else.
   */
  askForSquare(squares) {
    return new Promise((resolve) => {
      const answer = (/** @type {string | undefined} */ square) => {
        this.#question = undefined;
        resolve(square);
      };
      this.#question = { squares, answer };
      this.select(undefined);
    });
  }

  cancel() {
    this.#question?.answer();
    this.select(undefined);
  }

  /** @param {string | undefined} wanted */
  select(wanted) {
    const origin = [wanted, this.#fallback].find((origin) => this.#moves.some((move) => originOf(move) === origin));
    const moves = this.#moves.filter((move) => originOf(move) === origin);
    this.#selected = origin;
    this.board.mark("selected", origin ? [origin] : []);
    this.board.mark("target", this.#question?.squares ?? moves.flatMap(targetsOf));
    this.board.mark("capture", moves.filter((move) => move.capture).flatMap(targetsOf));
    for (const [name, square] of this.board.squares) {
      square.ariaPressed = name === origin ? "true" : null;
      square.ariaDescription = square.classList.contains("target") ? "legal move" : null;
    }
    for (const held of document.querySelectorAll("[data-drop]")) {
      held.ariaPressed = String(held.matches(":enabled") && held.getAttribute("data-drop") === origin);
    }
  }

  /**
   * What makes a piece in a pocket answer to the pointer and the keyboard.
   * @param {string} role
   */
  listeners(role) {
    return {
      pointerdown: (/** @type {PointerEvent} */ event) => this.#press(event, role),
      click: (/** @type {MouseEvent} */ event) => this.#click(event, role),
    };
  }

  /**
   * @param {PointerEvent} event
   * @param {string | undefined} name
   */
  #press(event, name) {
    this.#wasGrabbed = event.button === 0 && event.isPrimary && !this.#question && !this.#movesTo(name).length;
    if (this.#wasGrabbed && name) this.#grab(event, name);
  }

  /**
   * A target waits for the whole click, lest the rest of a tap land on the dialog that it opens.
   * @param {MouseEvent} event
   * @param {string | undefined} name
   */
  #click(event, name) {
    const isByKeyboard = event.detail === 0;
    if (this.#wasGrabbed && !isByKeyboard) return;
    if (this.#question) return this.#question.answer(this.#question.squares.find((square) => square === name));
    if (!this.#pick(name) && isByKeyboard) this.select(name === this.#selected ? undefined : name);
  }

  /** @param {string | undefined} target */
  #movesTo(target) {
    return this.#moves.filter((move) => originOf(move) === this.#selected && targetsOf(move).includes(target ?? ""));
  }

  /** @param {string | undefined} target */
  #pick(target, wasDragged = false) {
    const [moves, origin] = [this.#movesTo(target), this.#selected];
    if (!moves.length || !origin || !target) return false;
    const steps = moves.filter((move) => move.kind !== "castle");
    this.select(undefined);
    if (wasDragged) this.board.drop(origin, target);
    this.onPick(steps.length ? steps : moves);
    return true;
  }

  /**
   * @param {PointerEvent} start
   * @param {string} origin
   */
  #grab(start, origin) {
    const wasSelected = origin === this.#selected;
    this.select(origin);
    const piece = start.target instanceof Element && start.target.closest("button")?.querySelector(".piece");
    if (this.#selected !== origin || !piece) return;
    const ghost = el("div", { class: "ghost" }, piece.cloneNode(true));
    ghost.style.width = `${this.board.root.clientWidth / this.board.grid.files}px`;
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
      if (!this.#pick(target, true)) this.select(undefined);
    };
    addEventListener("pointermove", follow, { signal: drag.signal });
    addEventListener("pointerup", release, { signal: drag.signal });
    addEventListener("pointercancel", release, { signal: drag.signal });
  }
}
