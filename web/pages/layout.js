// The pieces that an inventor has put on a board, and their text in a spec.

import { coordinates, Grid, squareName } from "./grid.js";

export const WALL = "*";

export class Layout {
  files = 8;
  ranks = 8;
  /** @type {Map<string, string>} The letter on each square that has one. White's are capitals. */
  cells = new Map();

  /** @param {string} fen */
  constructor(fen) {
    const rows = (fen.split(/[ []/)[0] ?? "").split("/").filter(Boolean).reverse();
    this.ranks = rows.length;
    for (const [rank, row] of rows.entries()) {
      this.files = 0;
      for (const cell of row.match(/\d+|[a-z*]/gi) ?? []) {
        if (!Number(cell)) this.cells.set(squareName(this.files, rank), cell);
        this.files += Number(cell) || 1;
      }
    }
  }

  toString() {
    const squares = new Grid(this.files, this.ranks).squares.map((square) => this.cells.get(square) ?? ".");
    const rows = Array.from({ length: this.ranks }, (_, row) =>
      squares.slice(row * this.files, (row + 1) * this.files),
    );
    const text = rows.map((row) => row.join("").replace(/\.+/g, (empty) => `${empty.length}`)).join("/");
    return this.ranks === 1 ? `${text}/` : text;
  }

  /**
   * Ranks come and go in the middle, so each side stays at home. Files come and go on the right.
   * @param {number} files
   * @param {number} ranks
   */
  resize(files, ranks) {
    const moved = [...this.cells].flatMap(([square, letter]) => {
      const { file, rank } = coordinates(square);
      const isFar = rank >= this.ranks / 2;
      const to = isFar ? rank + ranks - this.ranks : rank;
      return file < files && isFar === to >= ranks / 2 && to >= 0 ? [{ square: squareName(file, to), letter }] : [];
    });
    [this.files, this.ranks, this.cells] = [files, ranks, new Map(moved.map(({ square, letter }) => [square, letter]))];
  }

  /**
   * Puts a letter on a square, or takes it off if it is there.
   * @param {string} square
   * @param {string} letter Empty to clear the square.
   * @param {boolean} mirrors Whether the other side gets the same.
   */
  toggle(square, letter, mirrors) {
    const { file, rank } = coordinates(square);
    const put = this.cells.get(square) === letter ? "" : letter;
    const opposite = put === put.toUpperCase() ? put.toLowerCase() : put.toUpperCase();
    if (mirrors) this.cells.set(squareName(file, this.ranks - 1 - rank), opposite);
    this.cells.set(square, put);
    this.remove("");
  }

  /** @param {string} letter In lower case. Both sides' go. */
  remove(letter) {
    this.cells = new Map([...this.cells].filter(([, other]) => other.toLowerCase() !== letter));
  }
}
