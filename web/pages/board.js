// Draws a position, on a button for each square.

/** @import { Move, Position } from "./types.js" */
import { Army } from "./army.js";
import { el, svg } from "./dom.js";
import { coordinates, Grid } from "./grid.js";
import { NUMERALS } from "./notation.js";

const DUCK = "M8 22c5 3 9 2 13 1-3-2-4-5-3-8 2-7 13-7 14 1l6 2-6 3c0 1-1 2-2 3 8 5 4 14-7 14C12 38 7 31 8 22z";

export class Board {
  grid = new Grid(0, 0);
  army = new Army({ army: [], presets: [] });
  /** @type {Map<string, HTMLButtonElement>} */
  squares = new Map();
  #ply = -2;
  /** A dragged piece has arrived already, and must not slide there again. */
  #wasDropped = false;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
  }

  /**
   * @param {{ files: number, ranks: number }} size
   * @param {Army} army
   * @param {boolean} flipped
   */
  setUp({ files, ranks }, army, flipped) {
    const isResized = files !== this.grid.files || ranks !== this.grid.ranks;
    if (!isResized && army === this.army && flipped === this.grid.flipped) return;
    const focused = [...this.squares.values()].find((square) => square === document.activeElement);
    if (isResized) this.#resize(files, ranks);
    [this.army, this.grid.flipped] = [army, flipped];
    this.root.dataset.tradition = army.tradition;
    this.root.classList.toggle("flipped", flipped);
    for (const [name, square] of this.squares) this.#label(name, square);
    const squares = this.grid.squares.flatMap((name) => this.squares.get(name) ?? []);
    this.root.replaceChildren(...(army.tradition === "xiangqi" ? [this.#xiangqiLines()] : []), ...squares);
    focused?.focus({ preventScroll: true });
  }

  /**
   * @param {number} files
   * @param {number} ranks
   */
  #resize(files, ranks) {
    this.grid = new Grid(files, ranks);
    this.root.style.setProperty("--files", `${files}`);
    this.root.style.setProperty("--ranks", `${ranks}`);
    const entrance = this.grid.squareAt(Math.floor(files / 2), Math.max(ranks - 2, 0));
    this.squares.clear();
    for (const name of this.grid.squares) {
      const { file, rank } = coordinates(name);
      const attributes = { type: "button", class: `square ${(file + rank) % 2 ? "light" : "dark"}` };
      this.squares.set(
        name,
        el("button", { ...attributes, "data-square": name, tabindex: name === entrance ? 0 : -1 }),
      );
    }
  }

  /**
   * Moves are written as in chess, so a shogi board has both kinds of coordinates.
   * @param {string} name
   * @param {HTMLElement} square
   */
  #label(name, square) {
    const [{ x, y }, { file, rank }, { files, ranks }] = [this.grid.placeOf(name), coordinates(name), this.grid];
    const native = [y === 0 && files - file, x === files - 1 && NUMERALS[ranks - 1 - rank]].filter(Boolean);
    square.dataset.file = y === ranks - 1 ? name.charAt(0) : "";
    square.dataset.rank = x === 0 ? name.slice(1) : "";
    square.dataset.native = this.army.tradition === "shogi" ? native.join("") : "";
    square.ariaLabel = null;
  }

  /** Its pieces stand where the lines cross. */
  #xiangqiLines() {
    const [right, bottom] = [this.grid.files - 1, this.grid.ranks - 1];
    const [bank, middle] = [(bottom - 1) / 2, right / 2];
    const count = (/** @type {number} */ last) => Array.from({ length: last + 1 }, (_, at) => at);
    const isCut = (/** @type {number} */ x) => this.army.hasRiver && x > 0 && x < right;
    const d = [
      ...count(bottom).map((y) => `M0 ${y}H${right}`),
      ...count(right).map((x) => (isCut(x) ? `M${x} 0V${bank}m0 1V${bottom}` : `M${x} 0V${bottom}`)),
      ...[0, bottom - 2].map((y) => `M${middle - 1} ${y}l2 2m0-2l-2 2`),
    ].join("");
    const river = this.army.hasRiver && svg("text", { x: middle, y: bottom / 2 }, "楚　河　　　　　　漢　界");
    const viewBox = `-0.5 -0.5 ${right + 1} ${bottom + 1}`;
    return svg("svg", { class: "lines", viewBox, "aria-hidden": "true" }, svg("path", { d }), river);
  }

  /** @param {Pick<Position, "pieces" | "walls"> & Partial<Position>} position */
  show({ pieces, walls, last, checked = [], goals = [], ply = 0 }) {
    const wall = this.army.hasDuck ? "duck" : "wall";
    for (const [name, square] of this.squares) {
      const [piece, isWall] = [pieces[name], walls.includes(name)];
      const label = piece ? `${name}, ${this.army.describe(piece)}` : isWall ? `${name}, ${wall}` : name;
      if (label === square.ariaLabel && !this.#wasDropped) continue;
      const duck =
        isWall && wall === "duck" && svg("svg", { class: "duck", viewBox: "0 0 45 45" }, svg("path", { d: DUCK }));
      const native = square.dataset.native && el("small", { class: "native" }, square.dataset.native);
      square.ariaLabel = label;
      square.replaceChildren(
        ...[piece && this.army.figure(piece), duck, native].filter((part) => part instanceof Node),
      );
    }
    this.mark("wall", wall === "wall" ? walls : []);
    this.mark("last", last ? [last.from, last.lands ?? last.to] : []);
    this.mark("checked", checked);
    this.mark("goal", goals);
    // After a hit or a transfer the mover is still where it was.
    if (last && !this.#wasDropped && ply === this.#ply + 1 && !pieces[last.from]) this.#slide(last);
    this.#ply = ply;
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
   * Leaves a moved piece where it was put, until the next position is shown.
   * @param {string} from
   * @param {string} to
   */
  drop(from, to) {
    const piece = this.squares.get(from)?.querySelector(".piece");
    if (piece) this.squares.get(to)?.replaceChildren(piece);
    this.#wasDropped = true;
  }

  /** @param {{ clientX: number, clientY: number }} pointer */
  squareUnder({ clientX, clientY }) {
    const { left, top, width } = this.root.getBoundingClientRect();
    const size = width / this.grid.files;
    return this.grid.squareAt(Math.floor((clientX - left) / size), Math.floor((clientY - top) / size));
  }

  /** @param {Move} move */
  #slide(move) {
    if (matchMedia("(prefers-reduced-motion)").matches) return;
    const target = move.lands ?? move.to;
    const [from, to] = [this.grid.placeOf(move.from), this.grid.placeOf(target)];
    const translate = [`${(from.x - to.x) * 100}% ${(from.y - to.y) * 100}%`, "0 0"];
    const piece = this.squares.get(target)?.querySelector(".piece");
    piece?.animate({ translate, zIndex: [3, 3] }, { duration: 170, easing: "ease-out" });
  }
}

/**
 * The square that an event on a board came from.
 * @param {Event} event
 */
export const squareOf = ({ target }) =>
  (target instanceof Element && target.closest("[data-square]")?.getAttribute("data-square")) || undefined;

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Lets the arrow keys go from square to square. After a click they are left to the page.
 * @param {Board} board
 */
export function walkByKeys(board) {
  let wasClicked = false;
  board.root.addEventListener("pointerdown", () => {
    wasClicked = true;
  });
  board.root.addEventListener("focusout", ({ relatedTarget }) => {
    if (!(relatedTarget instanceof Node && board.root.contains(relatedTarget))) wasClicked = false;
  });
  board.root.addEventListener("focusin", ({ target }) => {
    for (const square of board.squares.values()) square.tabIndex = square === target ? 0 : -1;
  });
  board.root.addEventListener("keydown", (event) => {
    const [step, name] = [STEPS[event.key], squareOf(event)];
    if (["Tab", "Enter", " "].includes(event.key)) wasClicked = false;
    if (!step || !name || wasClicked) return;
    event.preventDefault();
    const { x, y } = board.grid.placeOf(name);
    board.squares.get(board.grid.squareAt(x + step[0], y + step[1]) ?? name)?.focus();
  });
}
