// Moves as the players of shogi and xiangqi write them. The move list shows these beside the server's own.

/** @import { Army } from "./army.js" */
/** @import { Ply } from "./types.js" */
import { coordinates, squaresOf } from "./grid.js";

export const NUMERALS = "一二三四五六七八九十";

/**
 * @param {Ply} node
 * @param {{ files: number, ranks: number }} size
 * @param {Army} army
 * @returns {string | undefined} As in a KIF file, `7六歩(77)`, or in Chinese, `炮二平五`.
 */
export function traditional({ uci, san, color }, { files, ranks }, army) {
  const [from, to = from] = squaresOf(uci).map(coordinates);
  const kind = army.kinds.find(({ symbol }) => symbol === (san.match(/^\+?[A-Z]/)?.[0] ?? "P"));
  if (army.tradition === "chess" || !from || !to || !kind) return undefined;
  const sign = army.sign(kind, color);
  if (army.tradition === "shogi") {
    const origin = from === to ? "打" : `${uci.endsWith("+") ? "成" : ""}(${files - from.file}${ranks - from.rank})`;
    return `${files - to.file}${NUMERALS[ranks - 1 - to.rank]}${sign}${origin}`;
  }
  // Each side counts the files from its own right.
  const isRed = color === "white";
  const number = (/** @type {number} */ count) => (isRed ? NUMERALS[count - 1] : count);
  const file = (/** @type {{ file: number }} */ { file }) => number(isRed ? files - file : file + 1);
  const advance = (to.rank - from.rank) * (isRed ? 1 : -1);
  const way = advance > 0 ? "進" : advance < 0 ? "退" : "平";
  return `${sign}${file(from)}${way}${from.file === to.file ? number(Math.abs(advance)) : file(to)}`;
}
