// The squares of a board of any size, and where each is on the screen.

const FILES = "abcdefghijkl";

/** @type {(file: number, rank: number) => string} Both count from zero. */
export const squareName = (file, rank) => `${FILES[file]}${rank + 1}`;

/** @param {string} square */
export const coordinates = (square) => ({ file: FILES.indexOf(square.charAt(0)), rank: Number(square.slice(1)) - 1 });

/**
 * The squares that a move in coordinates names.
 * @param {string} uci
 */
export const squaresOf = (uci) => [...(uci.match(/[a-l]\d+/g) ?? [])];

export class Grid {
  flipped = false;

  /**
   * @param {number} files
   * @param {number} ranks
   */
  constructor(files, ranks) {
    this.files = files;
    this.ranks = ranks;
  }

  /** In reading order, from the top left of the screen. */
  get squares() {
    return Array.from({ length: this.files * this.ranks }, (_, at) =>
      String(this.squareAt(at % this.files, Math.floor(at / this.files))),
    );
  }

  /**
   * A square's column and row, from the top left of the screen.
   * @param {string} square
   */
  placeOf(square) {
    const { file, rank } = coordinates(square);
    return this.flipped ? { x: this.files - 1 - file, y: rank } : { x: file, y: this.ranks - 1 - rank };
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  squareAt(x, y) {
    if (Math.min(x, y) < 0 || x >= this.files || y >= this.ranks) return undefined;
    return this.flipped ? squareName(this.files - 1 - x, y) : squareName(x, this.ranks - 1 - y);
  }
}
